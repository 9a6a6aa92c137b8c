/* Makes the pages that list all that is deprecated, all todos, and the items of each @xrefitem. */
#include "output/xml/ids.h"
#include "output/xml/plan.h"

typedef struct {
    XmlPlan *plan;
    GHashTable *pages; /* a list's key -> its Compound */
    const Symbol *owner;
} Collector;

/* A @page with the list's key is its introduction. */
static Compound *page_for(Collector *collector, const char *key, const char *title) {
    XmlPlan *plan = collector->plan;
    Compound *page = g_hash_table_lookup(collector->pages, key);
    if (!page) {
        page = plan_add_compound(plan, COMPOUND_PAGE, NULL, key, id_of_label(plan, key));
        page->title = title;
        g_hash_table_insert(collector->pages, (char *)key, page);
    }
    return page;
}

/* Symbols that share a comment share its items. */
static void add_item(Collector *collector, const DocNode *blocks, const char *key, const char *title) {
    XmlPlan *plan = collector->plan;
    if (g_hash_table_contains(plan->item_ids, blocks))
        return;
    Compound *page = page_for(collector, key, title);
    const char *id = arena_printf(plan->arena, "%s_1_%s%06u", page->id, key, page->items.count + 1);
    LIST_PUSH(plan->arena, page->items, (ListItem){id, collector->owner, blocks});
    g_hash_table_insert(plan->item_ids, (DocNode *)blocks, (char *)id);
}

static void collect(DocNode *node, void *context) {
    if (node->kind == DOC_ASIDE && node->aside->list_title)
        add_item(context, node, node->aside->key, node->aside->list_title);
}

void plan_lists(XmlPlan *plan) {
    Collector collector = {.plan = plan, .pages = arena_table(plan->arena)};
    for (size_t i = 0; i < plan->compounds.count; i++)
        if (plan->compounds.items[i]->kind == COMPOUND_PAGE)
            g_hash_table_insert(collector.pages, (char *)plan->compounds.items[i]->name, plan->compounds.items[i]);
    for (size_t i = 0; i < plan->model->symbols.count; i++) {
        const Symbol *symbol = collector.owner = plan->model->symbols.items[i];
        if (!symbol->doc || !g_hash_table_contains(plan->targets, symbol))
            continue;
        if (symbol->doc->deprecated)
            add_item(&collector, symbol->doc->deprecated, "deprecated", "Deprecated List");
        doc_walk(symbol->doc, collect, &collector);
    }
}
