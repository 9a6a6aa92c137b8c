/* The shapes of lines in kernel-doc and GTK-Doc. */

#pragma once

#include "comment/reader.h"

typedef enum {
    OPENING_SYMBOL,   /* `name() - Brief`, `struct name - Brief`, or GTK-Doc's `name:` */
    OPENING_MEMBER,   /* `@name: Text`, above a member */
    OPENING_OVERVIEW, /* `DOC: Title` */
    OPENING_SECTION,  /* `SECTION:name` */
    OPENING_PROGRAM,  /* `PROGRAM:name` */
    OPENING_SIGNAL,   /* `Type::name:` */
    OPENING_PROPERTY, /* `Type:name:` */
} OpeningKind;

/* The first line of a comment, which says what it is about. */
typedef struct {
    OpeningKind kind;
    CommentStyle style;
    const char *name, *name_end;
    const char *rest; /* The annotations, and then the brief. */
    bool is_evident;  /* Whether no sentence would open so. */
} Opening;

bool scan_opening(const char *line, Opening *opening);

/* The colon of `@name:`, `@a.b:`, `@...:` or `@--option VALUE:`, or NULL. */
const char *entry_colon(const char *line);

/* The end of `(nullable) (transfer full)`, before the colon or the line's end that must follow; or `start`. */
const char *scan_annotations(const char *start);

/* Whether `at` is one of the commands that no parameter is likely to be named after, such as @param. */
bool is_unmistakable_command(const char *at);
