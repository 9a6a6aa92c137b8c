/* Writes a graph of symbols in Graphviz's language. */
#include "passes/diagrams/diagrams.h"

enum { MOST_NODES = 24 };

static const char *const edge_styles[] = {
    [EDGE_INCLUDES] = "arrowhead=vee",
    [EDGE_DERIVES] = "arrowhead=empty",
    [EDGE_HOLDS] = "arrowhead=vee,style=dashed",
};

/* In a label a backslash starts an escape, and an ampersand an entity. */
static void append_quoted(GString *out, const char *text) {
    g_string_append_c(out, '"');
    for (const char *c = text; *c; c++) {
        if (*c == '"' || *c == '\\')
            g_string_append_c(out, '\\');
        g_string_append_c(out, *c);
        if (*c == '&')
            g_string_append(out, "amp;");
    }
    g_string_append_c(out, '"');
}

static guint add_node(SymbolGraph *graph, const Symbol *symbol) {
    const SourceFile *file = symbol->kind == KIND_FILE ? symbol->location.file : NULL;
    bool is_centre = graph->nodes->len == 0;
    g_string_append_printf(graph->statements, "%u [label=", graph->nodes->len);
    append_quoted(graph->statements, file && file->include_name ? file->include_name : symbol->qualified_name);
    if (is_centre)
        g_string_append(graph->statements, ",fillcolor=gray90,style=\"rounded,filled\"");
    else
        append_quoted(g_string_append(graph->statements, ",URL="), symbol->url);
    g_string_append(graph->statements, "]\n");
    g_ptr_array_add(graph->nodes, (void *)symbol);
    return graph->nodes->len - 1;
}

SymbolGraph symbol_graph_start(const Symbol *centre) {
    SymbolGraph graph = {.statements = g_string_new(NULL), .nodes = g_ptr_array_new()};
    add_node(&graph, centre);
    return graph;
}

/* Returns false if the symbol is new and the graph is full. */
static bool find_or_add_node(SymbolGraph *graph, const Symbol *symbol, guint *number) {
    if (g_ptr_array_find(graph->nodes, symbol, number))
        return true;
    if (graph->nodes->len == MOST_NODES) {
        graph->is_cut_short = true;
        return false;
    }
    *number = add_node(graph, symbol);
    return true;
}

void symbol_graph_add_edge(SymbolGraph *graph, const Symbol *from, const Symbol *to, EdgeKind kind, const char *label) {
    guint tail, head;
    if (!find_or_add_node(graph, from, &tail) || !find_or_add_node(graph, to, &head))
        return;
    g_string_append_printf(graph->statements, "%u -> %u [%s", tail, head, edge_styles[kind]);
    if (label)
        append_quoted(g_string_append(graph->statements, ",label="), label);
    g_string_append(graph->statements, "]\n");
    graph->edge_count++;
}

static DocNode *new_diagram(const SymbolGraph *graph, Arena *arena, Location location, const char *caption) {
    DocNode *node = doc_node_new(arena, DOC_DIAGRAM, location);
    node->text = arena_printf(arena,
                              "digraph {\nrankdir=LR nodesep=0.15 ranksep=0.4\n"
                              "node [shape=box,style=rounded,color=gray45,fontsize=10,height=0.28]\n"
                              "edge [color=gray45,fontsize=9,arrowsize=0.7]\n%s}\n",
                              graph->statements->str);
    node->diagram = ARENA_NEW(arena, DocDiagram);
    node->diagram->language = "dot";
    node->diagram->caption =
        graph->is_cut_short ? arena_printf(arena, "%s Only the nearest %d are drawn.", caption, MOST_NODES) : caption;
    return node;
}

void symbol_graph_finish(SymbolGraph *graph, Model *model, const char *caption) {
    Symbol *centre = graph->nodes->pdata[0];
    if (graph->edge_count > 0)
        LIST_PUSH(model->arena, centre->graphs, new_diagram(graph, model->arena, centre->location, caption));
    g_string_free(graph->statements, true);
    g_ptr_array_unref(graph->nodes);
}
