/* What each release changed in the API. The driver fills this in from earlier api.json files. */
#pragma once

#include "base/arena.h"

/* In the order in which a release's changes are listed. */
typedef enum { EVENT_REMOVED, EVENT_CHANGED, EVENT_DEPRECATED, EVENT_ADDED, EVENT_KINDS } EventKind;

/* One thing that happened to one symbol. */
typedef struct {
    EventKind kind;
    const struct Release *release;
    struct Symbol *symbol;      /* as it is today; NULL if it has gone */
    const char *name, *what;    /* as they were then: geo::Grid, and "class" */
    const char *before, *after; /* the signatures; "" on a side that has none */
    const char *reason;         /* may be NULL */
    bool breaks;                /* code that used it may no longer compile, link or mean the same */
} Event;

typedef LIST(const Event *) EventList;

typedef struct Release {
    const char *name;
    const struct Release *previous; /* NULL for the earliest that is known, in which or before which its events were */
    bool is_current;                /* it is what the site documents */
    EventList events;               /* by kind and name; a class stands for its members */
} Release;

typedef LIST(Release *) ReleaseList;
