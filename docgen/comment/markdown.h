/* A stretch of Markdown in which all that cmark-gfm must not touch, such as code, names, commands and HTML, has been
 * replaced by numbered placeholders. */

#pragma once

#include "comment/tree.h"

#include <glib.h>

typedef enum {
    STEP_NONE,
    STEP_ADD,
    STEP_OPEN,
    STEP_CLOSE,
    STEP_END_PARAGRAPH,
    STEP_JOIN_CELL,  /* Between two bars: in a table, this cell is part of the one to its left. */
    STEP_MAKE_ALERT, /* The quotation that has just begun is the aside `node`. */
} StepKind;

/* What a placeholder does to the tree. */
typedef struct {
    StepKind kind;
    DocNode *node;
    const void *opener;
} Step;

typedef struct {
    GString *text;
    GArray *steps;
    GArray *origins;      /* The Location of each line. */
    GString *definitions; /* Of links, which every flush sees. */
    bool has_markup;      /* Without any, the text is plain paragraphs, and cmark-gfm isn't called. */
} Markdown;

Markdown markdown_new(void);
void markdown_clear(Markdown *markdown);

void markdown_add_step(Markdown *markdown, Step step);
void markdown_add_markup(Markdown *markdown, const char *markup, size_t length);
void markdown_end_line(Markdown *markdown, Location origin);

/* Adds all that has been written to `tree`, and starts afresh. `origin` is that of the unfinished line. */
void markdown_flush(Markdown *markdown, Tree *tree, Location origin);

/* A link without children to `destination`, which leads nowhere if its scheme could do harm. */
DocNode *link_to_destination(Arena *arena, const char *destination, Location location);

/* The same for an image, which is a link where showing it would fetch it from another site. */
DocNode *image_from_destination(Arena *arena, const char *destination, const char *description, Location location);

/* Appends the destination of a Markdown link that stands for @ref and the name from `start` to `end`. */
void markdown_add_reference(GString *text, const char *start, const char *end);

/* tables.c: turns the cells that are CELL_JOINS_LEFT, or hold only a caret, into the spans of their neighbours. */
void table_join_cells(DocNode *table);
