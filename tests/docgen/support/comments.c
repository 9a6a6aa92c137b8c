/* Looks at the comments of a sandbox's model. */
#include "support/comments.h"

Symbol *named(const Model *model, const char *name) {
    const SymbolList *found = model_find(model, name);
    if (found->count == 0)
        g_error("there is no symbol '%s'", name);
    return found->items[0];
}

const char *text_of(Sandbox *box, const DocNode *node) {
    return arena_take(box->arena, doc_plain_text(node));
}

const char *brief_of(Sandbox *box, const Symbol *symbol) {
    return text_of(box, symbol->doc ? symbol->doc->brief : NULL);
}

static void note_link(DocNode *node, void *out) {
    g_autofree char *text = doc_plain_text(node);
    if (node->kind == DOC_LINK && node->symbol)
        g_string_append_printf(out, "[%s>%s%s%s]", text, node->symbol->qualified_name, node->text ? "#" : "",
                               node->text ? node->text : "");
}

const char *links_of(Sandbox *box, const Symbol *symbol) {
    GString *out = g_string_new(NULL);
    doc_walk(symbol->doc, note_link, out);
    return arena_take(box->arena, g_string_free(out, FALSE));
}

const char *findings(Sandbox *box, const Model *model) {
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < model->diagnostics.count; i++)
        g_string_append_printf(out, "%d: %s [%s]\n", model->diagnostics.items[i].line, model->diagnostics.items[i].text,
                               model->diagnostics.items[i].check);
    return arena_take(box->arena, g_string_free(out, FALSE));
}

Model *model_of(Sandbox *box, const char *header) {
    sandbox_write(box, "a.hpp", header);
    return sandbox_model(box);
}
