/* Names the headings and anchors of every comment. */

#include "passes/docs/anchors.h"

typedef struct {
    Model *model;
    Arena *scratch;
    Anchors anchors;
    GHashTable *repeats; /* A URL -> how many places have wanted it */
    Symbol *symbol;
} Naming;

/* GitHub's rule, so that links to a heading work both there and here. */
static char *slug_of(const char *text, bool keep_case) {
    GString *slug = g_string_new(NULL);
    for (const char *c = text; *c; c++) {
        if (g_ascii_isalnum(*c) || *c == '_' || *c == '-' || (*c & 0x80))
            g_string_append_c(slug, keep_case ? *c : g_ascii_tolower(*c));
        else if (*c == ' ' || keep_case)
            g_string_append_c(slug, '-');
    }
    return g_string_free(slug->len ? slug : g_string_append(slug, "section"), FALSE);
}

static char *wanted_anchor(const Symbol *symbol, const DocNode *node) {
    if (node->target)
        return slug_of(node->target, true);
    g_autofree char *title = doc_plain_text(node), *slug = slug_of(title, false);
    return symbol->anchor ? g_strconcat(symbol->anchor, "-", slug, NULL) : g_steal_pointer(&slug);
}

static void name_place(DocNode *node, void *context) {
    if (node->kind != DOC_HEADING && node->kind != DOC_ANCHOR)
        return;
    Naming *naming = context;
    Place *place = ARENA_NEW(naming->scratch, Place);
    *place = (Place){naming->symbol, node};
    if (node->target && !g_hash_table_contains(naming->anchors.by_label, node->target))
        g_hash_table_insert(naming->anchors.by_label, (char *)node->target, place);

    g_autofree char *anchor = wanted_anchor(naming->symbol, node);
    char *wanted = arena_printf(naming->model->arena, "%s.html#%s", naming->symbol->page, anchor), *url = wanted;
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(naming->repeats, wanted));
    while (g_hash_table_contains(naming->anchors.by_url, url))
        url = arena_printf(naming->model->arena, "%s-%u", wanted, ++number);
    g_hash_table_insert(naming->repeats, wanted, GUINT_TO_POINTER(number));
    g_hash_table_insert(naming->anchors.by_url, url, place);
    node->target = strchr(url, '#') + 1;
}

Anchors anchors_assign(Model *model, Arena *scratch) {
    Naming naming = {model, scratch, {arena_table(scratch), arena_table(scratch)}, arena_table(scratch), NULL};
    for (size_t i = 0; i < model->symbols.count; i++)
        g_hash_table_insert(naming.anchors.by_url, (char *)model->symbols.items[i]->url, NULL);

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = naming.symbol = model->symbols.items[i];
        if (symbol->doc && g_hash_table_add(seen, symbol->doc))
            doc_walk(symbol->doc, name_place, &naming);
        if (symbol->section_doc && g_hash_table_add(seen, symbol->section_doc))
            doc_walk(symbol->section_doc, name_place, &naming);
    }
    return naming.anchors;
}
