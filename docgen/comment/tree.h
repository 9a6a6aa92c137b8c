/* Builds a well-formed tree from nodes that are opened and closed in any order, as HTML among Markdown is.
 *
 * Text outside a paragraph gets one, an item outside a list gets one, and what is closed while empty is dropped. */

#pragma once

#include "model/doc.h"

/* Nodes that would nest deeper are left out, and their contents kept. */
enum { TREE_MAX_NESTING = 32 };

enum { MAX_SPAN = 100 }; /* Of a cell, in rows or columns. */

/* What a cell's `extra_columns` may be until its table is complete. */
enum { CELL_JOINS_LEFT = 0xffff, CELL_SPANS_TABLE = 0xfffe };

typedef struct {
    DocNode *node;
    DocNode *previous; /* Its sibling. */
    const void *opener;
} OpenNode;

typedef struct {
    Arena *arena;
    OpenNode open[DOC_MAX_DEPTH];
    int depth;
    bool too_deep;
} Tree;

/* Closes all that is open, and goes on at the end of `root`, a DOC_BLOCKS. */
void tree_start(Tree *tree, DocNode *root);

/* The innermost node that is open. */
DocNode *tree_top(const Tree *tree);

void tree_add(Tree *tree, DocNode *node);
void tree_add_text(Tree *tree, const char *text, size_t length, Location location);

/* Adds `node`, and puts what follows into it until tree_close() is called with the same `opener`. */
void tree_open(Tree *tree, DocNode *node, const void *opener);
void tree_close(Tree *tree, const void *opener);

void tree_end_paragraph(Tree *tree);
void tree_close_all(Tree *tree);
