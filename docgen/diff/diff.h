/* What changed between two versions of an API, as their api.json files show it. */
#pragma once

#include "base/arena.h"
#include "base/json.h"

typedef enum { CHANGE_REMOVED, CHANGE_CHANGED, CHANGE_DEPRECATED, CHANGE_ADDED, CHANGE_KINDS } ChangeKind;

typedef struct {
    ChangeKind kind;
    const json_t *before, *after; /* the symbol; NULL on the side that lacks it */
    const char *reason;           /* may be NULL */
    bool breaks;                  /* code that used it may no longer compile, link or mean the same */
} Change;

typedef LIST(Change) ChangeList;

/* Reads an api.json, and fails on any other file. */
json_t *api_read(const char *path, GError **error);

/* The changes point into the two documents, and are sorted by kind and name. */
ChangeList api_diff(Arena *arena, const json_t *before, const json_t *after);

/* A string member of a symbol, or "". */
const char *api_string(const json_t *symbol, const char *key);

/* The symbol as it is after the change, or else as it was before. */
const json_t *change_subject(const Change *change);

/* A symbol's qualified name. A header goes by its id, which unlike its path doesn't depend on where the checkout was. */
const char *api_object_name(const json_t *symbol);
