/* Finds where each address of a tag file is in this site. */
#pragma once

#include "model/model.h"
#include "settings/tagfile.h"

typedef struct {
    const Model *model;
    Arena *arena;
    GHashTable *by_name;   /* A name, or a qualified name, without its spaces -> SymbolList */
    GHashTable *by_title;  /* -> the first page or group that has it */
    GHashTable *places;    /* "page#label", "page#Its title" and "#label" -> the URL of a heading or @anchor */
    GHashTable *compounds; /* TagEntry -> its symbol, or NULL */
    GHashTable *taken;     /* The overloads that an entry has been matched to. */
} Matcher;

/* It lasts as long as the arena. */
Matcher matcher_new(const Model *model, Arena *arena);

/* The symbol that a compound is about, or NULL. */
const Symbol *matcher_compound(Matcher *matcher, const TagEntry *compound);

/* The entry's URL in this site, or NULL. */
const char *matcher_url(Matcher *matcher, const TagEntry *entry);
