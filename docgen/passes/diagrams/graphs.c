/* Makes the graphs that the settings ask for: what each header includes, and what each class is built from. */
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

static void make_header_graphs(Model *model, void (*add_edges)(SymbolGraph *, const Header *), const char *caption) {
    const HeaderList *headers = &model->parsed.headers;
    g_autoptr(GHashTable) by_symbol = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < headers->count; i++)
        g_hash_table_insert(by_symbol, symbol_of(headers->items[i]), headers->items[i]);

    for (size_t i = 0; i < headers->count; i++) {
        if (!symbol_of(headers->items[i]))
            continue;
        SymbolGraph graph = symbol_graph_start(symbol_of(headers->items[i]));
        for (guint node = 0; node < graph.nodes->len; node++)
            add_edges(&graph, g_hash_table_lookup(by_symbol, graph.nodes->pdata[node]));
        symbol_graph_finish(&graph, model, caption);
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

static void make_collaboration_graphs(Model *model) {
    for (size_t i = 0; i < model->symbols.count; i++) {
        if (!symbol_is_record(model->symbols.items[i]))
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
    if (string_list_contains(wanted, "include"))
        make_header_graphs(model, add_includes, "The project's headers that it includes.");
    if (string_list_contains(wanted, "included_by"))
        make_header_graphs(model, add_includers, "The headers that include it.");
    if (string_list_contains(wanted, "collaboration"))
        make_collaboration_graphs(model);
    return true;
}
