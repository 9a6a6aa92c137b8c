/* Takes the items of the lists that the settings hide, such as every @todo, out of the comments. */
#include "model/doc.h"
#include "passes/passes.h"

static bool is_hidden_item(const DocNode *node, const StringList *keys) {
    return node->kind == DOC_ASIDE && node->aside->list_title && string_list_contains(keys, node->aside->key);
}

static void drop_items(DocNode *parent, void *keys) {
    DocNode *child = parent->first;
    parent->first = parent->last = NULL;
    while (child) {
        DocNode *next = child->next;
        child->next = NULL;
        if (!is_hidden_item(child, keys))
            doc_append(parent, child);
        child = next;
    }
}

bool pass_hidden_lists(Model *model, const Settings *settings, GError **error) {
    (void)error;
    StringList keys = settings->input.hidden_lists;
    for (size_t i = 0; keys.count > 0 && i < model->symbols.count; i++) {
        doc_walk(model->symbols.items[i]->doc, drop_items, &keys);
        doc_walk(model->symbols.items[i]->section_doc, drop_items, &keys);
    }
    return true;
}
