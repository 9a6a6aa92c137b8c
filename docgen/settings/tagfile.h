/* Reads a Doxygen tag file, which lists the pages of a site and the anchors on them. */
#pragma once

#include "base/arena.h"

/* One address. Every string is set, if only to "". */
typedef struct TagEntry {
    const char *kind; /* Doxygen's word for a compound or a member; or "enumvalue" or "docanchor" */
    const char *name, *title;
    const char *folder;    /* of a file; a folder's own path */
    const char *arguments; /* of a function, with its qualifiers: (int x=0) const */
    const char *page, *anchor;
    const struct TagEntry *parent; /* the compound, or an enumvalue's enumeration; NULL for a compound */
} TagEntry;

typedef LIST(TagEntry *) TagEntryList;

/* Adds the entries, each after all that are inside it. */
bool tagfile_parse(Arena *arena, const char *bytes, size_t size, TagEntryList *entries, GError **error);
