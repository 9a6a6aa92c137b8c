/* Gathers each @todo, @bug, @test and @xrefitem into its list, and lets `@ref todo` lead there. */
#include "model/walk.h"
#include "passes/passes.h"

#include <string.h>

typedef struct {
    Model *model;
    GHashTable *by_page;   /* -> ItemList */
    GHashTable *urls;      /* The label by which Doxygen knows a list's page -> its URL here */
    LIST(DocNode *) links; /* those of @ref, which may name a list */
} ListMaker;

/* No symbol's page has two dashes together in its name. */
static const char *page_of_list(Arena *arena, const char *key) {
    char *name = arena_take(arena, g_ascii_strdown(key, -1));
    return arena_printf(arena, "list--%s", g_strcanon(name, G_CSET_a_2_z G_CSET_DIGITS "_", '-'));
}

static void add_item(ListMaker *maker, Symbol *owner, const DocNode *aside) {
    Arena *arena = maker->model->arena;
    const char *page = page_of_list(arena, aside->aside->key);
    ItemList *list = g_hash_table_lookup(maker->by_page, page);
    if (!list) {
        list = ARENA_NEW(arena, ItemList);
        *list = (ItemList){aside->aside->key, aside->aside->list_title, .page = page};
        LIST_PUSH(arena, maker->model->appendix.lists, list);
        g_hash_table_insert(maker->by_page, (char *)page, list);
    }
    g_hash_table_insert(maker->urls, (char *)aside->aside->key, arena_printf(arena, "%s.html", page));
    LIST_PUSH(arena, list->items, (ListedItem){owner, aside});
}

static void note_node(Symbol *owner, DocNode *node, void *context) {
    ListMaker *maker = context;
    if (node->kind == DOC_ASIDE && node->aside->list_title)
        add_item(maker, owner, node);
    else if (node->kind == DOC_CITE)
        g_hash_table_insert(maker->urls, "citelist", BIBLIOGRAPHY_PAGE ".html");
    else if (node->kind == DOC_LINK && node->number == LINK_EXPLICIT)
        LIST_PUSH(maker->model->arena, maker->links, node);
}

static bool has_deprecations(const Model *model) {
    for (size_t i = 0; i < model->symbols.count; i++)
        if (model->symbols.items[i]->deprecated)
            return true;
    return false;
}

bool pass_item_lists(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    g_autoptr(Arena) scratch = arena_new();
    ListMaker maker = {model, arena_table(scratch), .urls = arena_table(scratch)};
    model_walk_comments(model, note_node, &maker);
    if (has_deprecations(model))
        g_hash_table_insert(maker.urls, "deprecated", "deprecated.html");

    for (size_t i = 0; i < maker.links.count; i++) {
        DocNode *link = maker.links.items[i];
        const char *url = g_hash_table_lookup(maker.urls, link->target);
        if (url && model_find(model, link->target)->count == 0) {
            link->number = LINK_URL;
            link->url = url;
        }
    }
    return true;
}
