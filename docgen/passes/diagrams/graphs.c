/* Makes the graphs that the settings or a comment ask for: what each header includes, and what each class is built from. */
#include "passes/diagrams/diagrams.h"

enum { MOST_FIELDS_NAMED = 4 };

/* NULL if the header is outside the project, or is left out of the site. */
static Symbol *symbol_of(const Header *header) {
    Symbol *symbol = header ? header->file->symbol : NULL;
    return symbol && symbol->url ? symbol : NULL;
}

static void add_includes(SymbolGraph *graph, const Header *header) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < header->includes.count; i++) {
        Symbol *included = symbol_of(header->includes.items[i].header);
        if (included && g_hash_table_add(seen, included))
            symbol_graph_add_edge(graph, symbol_of(header), included, EDGE_INCLUDES, NULL);
    }
}

static void add_includers(SymbolGraph *graph, const Header *header) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < header->includers.count; i++) {
        Symbol *includer = symbol_of(header->includers.items[i]);
        if (includer && g_hash_table_add(seen, includer))
            symbol_graph_add_edge(graph, includer, symbol_of(header), EDGE_INCLUDES, NULL);
    }
}

/* `usual` has the GraphKinds that the settings ask for. */
static bool is_wanted(const Symbol *symbol, GraphKind kind, unsigned usual) {
    return symbol && ((usual | symbol->shown_graphs) & ~symbol->hidden_graphs & kind);
}

static void make_header_graphs(Model *model, GraphKind kind, unsigned usual) {
    bool goes_down = kind == GRAPH_INCLUDES;
    const HeaderList *headers = &model->parsed.headers;
    g_autoptr(GHashTable) by_symbol = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < headers->count; i++)
        g_hash_table_insert(by_symbol, symbol_of(headers->items[i]), headers->items[i]);

    for (size_t i = 0; i < headers->count; i++) {
        if (!is_wanted(symbol_of(headers->items[i]), kind, usual))
            continue;
        SymbolGraph graph = symbol_graph_start(symbol_of(headers->items[i]));
        for (guint node = 0; node < graph.nodes->len; node++) {
            const Header *header = g_hash_table_lookup(by_symbol, graph.nodes->pdata[node]);
            if (goes_down)
                add_includes(&graph, header);
            else
                add_includers(&graph, header);
        }
        symbol_graph_finish(&graph, model,
                            goes_down ? "The project's headers that it includes." : "The headers that include it.");
    }
}

/* The class of the project that a field holds or points at, through any aliases; or NULL. */
static const Symbol *class_held_by(const Symbol *field) {
    if (field->kind != KIND_FIELD || !field->type.symbol || field->type.is_function)
        return NULL;
    const Symbol *type = symbol_unaliased(field->type.symbol);
    return symbol_is_record(type) && type->url ? type : NULL;
}

/* "first, last", for the fields of this class that hold that one. */
static char *name_fields(const Symbol *class, const Symbol *held) {
    GString *names = g_string_new(NULL);
    size_t count = 0;
    for (size_t i = 0; i < class->members.count && count <= MOST_FIELDS_NAMED; i++) {
        if (class_held_by(class->members.items[i]) != held)
            continue;
        g_string_append(names, count > 0 ? ", " : "");
        g_string_append(names, count++ < MOST_FIELDS_NAMED ? class->members.items[i]->name : "…");
    }
    return g_string_free(names, false);
}

static void add_collaborators(SymbolGraph *graph, const Symbol *class) {
    for (size_t i = 0; i < class->bases.count; i++) {
        const Symbol *base = class->bases.items[i].symbol;
        if (base && base->url)
            symbol_graph_add_edge(graph, class, base, EDGE_DERIVES, NULL);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < class->members.count && !graph->is_cut_short; i++) {
        const Symbol *held = class_held_by(class->members.items[i]);
        if (!held || !g_hash_table_add(seen, (void *)held))
            continue;
        g_autofree char *fields = name_fields(class, held);
        symbol_graph_add_edge(graph, class, held, EDGE_HOLDS, fields);
    }
}

static void make_collaboration_graphs(Model *model, unsigned usual) {
    for (size_t i = 0; i < model->symbols.count; i++) {
        if (!symbol_is_record(model->symbols.items[i]) ||
            !is_wanted(model->symbols.items[i], GRAPH_COLLABORATION, usual))
            continue;
        SymbolGraph graph = symbol_graph_start(model->symbols.items[i]);
        for (guint node = 0; node < graph.nodes->len; node++)
            add_collaborators(&graph, graph.nodes->pdata[node]);
        symbol_graph_finish(&graph, model,
                            "What it is built from. A solid arrow leads to a base, a dashed one to a "
                            "field's type.");
    }
}

bool pass_graphs(Model *model, const Settings *settings, GError **error) {
    (void)error;
    const StringList *wanted = &settings->output.graphs;
    unsigned usual = (string_list_contains(wanted, "include") ? GRAPH_INCLUDES : 0) |
                     (string_list_contains(wanted, "included_by") ? GRAPH_INCLUDED_BY : 0) |
                     (string_list_contains(wanted, "collaboration") ? GRAPH_COLLABORATION : 0);
    make_header_graphs(model, GRAPH_INCLUDES, usual);
    make_header_graphs(model, GRAPH_INCLUDED_BY, usual);
    make_collaboration_graphs(model, usual);
    return true;
}
