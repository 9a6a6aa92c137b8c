/* What the files that make and draw diagrams share. */
#pragma once

#include "model/doc.h"
#include "model/drawing.h"
#include "passes/passes.h"

/* ---- graphviz.c ---- */

/* One graph to lay out. Afterwards it has either its SVG or the reason why not, each to be freed with g_free(). */
typedef struct {
    const char *source;
    char *svg, *failure;
} GraphJob;

/* Takes what it can from the cache, and gives the rest to the `dot` at this path. */
void graphviz_lay_out(const char *dot, GraphJob *jobs, size_t count, const Settings *settings);

/* ---- svg.c ---- */

/* Keeps only what model/drawing.h has room for. */
Shape *svg_read(Arena *arena, const char *svg, GError **error);

/* ---- dot_writer.c ---- */

/* A graph of symbols that grows outwards from one of them, until it is as large as is still readable. */
typedef struct {
    GString *statements;
    GPtrArray *nodes; /* The symbols, nearest first. */
    size_t edge_count;
    bool is_cut_short;
} SymbolGraph;

typedef enum { EDGE_INCLUDES, EDGE_DERIVES, EDGE_HOLDS } EdgeKind;

SymbolGraph symbol_graph_start(const Symbol *centre);

/* Adds whichever end is new. The label may be NULL. */
void symbol_graph_add_edge(SymbolGraph *graph, const Symbol *from, const Symbol *to, EdgeKind kind, const char *label);

/* Frees the graph. If it has an edge, it becomes one of the centre's diagrams. */
void symbol_graph_finish(SymbolGraph *graph, Model *model, const char *caption);
