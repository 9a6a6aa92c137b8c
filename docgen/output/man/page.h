/* One man page, while it is written. */
#pragma once

#include "output/layout/layout.h"
#include "output/man/roff.h"

typedef struct {
    const Site *site;
    Arena *arena;
    Roff roff;
    const char *section; /* the title of the latest one, in capitals */
    const char *heading; /* of the layout, held back until something is written under it */
    bool is_nested;      /* within an overload or a member, whose parts get titles and not sections */
} ManPage;

/* Functions, function-like macros and types have pages. Overloads share one. */
bool man_has_page(const Symbol *symbol);

/* What `man` is asked for: the qualified name, unless that would make a bad file name. */
const char *man_page_name(const Symbol *symbol);

const char *man_signature(const Symbol *symbol, Arena *arena);

/* Starts a section, unless the page is in it already, or writes a title where the page `is_nested`. */
void man_begin(ManPage *page, const char *title);

/* All that the site says of a symbol, but for its signature. */
void man_describe(ManPage *page, const Symbol *symbol);
