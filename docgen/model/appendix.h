/* What a site gathers from all its comments onto pages of its own, and the pages that lead on from an earlier site. */
#pragma once

#include "base/arena.h"

/* One @todo, @bug, @test or @xrefitem. */
typedef struct {
    struct Symbol *symbol; /* whose comment it is in */
    const struct DocNode *aside;
} ListedItem;

typedef struct {
    const char *key, *title;
    const char *page; /* from the site's root, with no extension */
    LIST(ListedItem) items;
} ItemList;

/* A work that a comment cites. */
typedef struct {
    const char *key;
    const char *label;       /* as a citation shows it: [3] */
    const char *description; /* its authors, title, place and year */
    const char *url;         /* where it can be read, or NULL */
} CitedWork;

#define BIBLIOGRAPHY_PAGE "list--citelist"

/* Where one anchor of an earlier page now is. */
typedef struct {
    const char *anchor, *name, *url;
} MovedAnchor;

/* Stands at the address of a page of an earlier site. */
typedef struct {
    const char *path; /* with its extension */
    const char *name, *url;
    bool has_lines; /* whether it showed a file's source, with an anchor such as l00041 on each line */
    LIST(MovedAnchor) anchors;
} Redirect;

typedef struct {
    LIST(ItemList *) lists;
    LIST(CitedWork) bibliography;
    LIST(Redirect *) redirects;
} Appendix;
