/* What a search by signature knows of a function: the types that it takes, and those that it gives. */

#include "output/search/index.h"

#include <string.h>

/* Whether a function gives a result through this parameter:
 *
 *   @param[out] size     tree **made     context_handle *made     oid *out */
static bool is_output(const Symbol *function, const Parameter *param) {
    const DocEntry *entry = function->doc ? doc_find_entry(&function->doc->params, param->name) : NULL;
    if (entry && entry->direction)
        return strcmp(entry->direction, "out") == 0;
    const Type *type = &param->type;
    bool points_at_pointer = type->pointers > 1 || (type->symbol && type->symbol->is_pointer);
    if (type->pointers == 0 || type->is_function)
        return false;
    bool is_named_so = strcmp(param->name, "out") == 0 || g_str_has_suffix(param->name, "_out");
    return is_named_so || (points_at_pointer && !type->is_const);
}

void append_search_types(json_t *row, SharedTexts *texts, const Symbol *function) {
    json_t *takes = json_array(), *gives = json_array();
    if (function->kind == KIND_METHOD && !(function->specifiers & SPECIFIER_STATIC) && function->parent)
        json_array_append_new(takes, share_text(texts, function->parent->name));
    if (function->kind == KIND_CONSTRUCTOR && function->parent)
        json_array_append_new(gives, share_text(texts, function->parent->name));
    else if (function->result.text)
        json_array_append_new(gives, share_text(texts, function->result.text));
    for (size_t i = 0; i < function->params.count; i++) {
        const Parameter *param = &function->params.items[i];
        if (param->type.text && *param->type.text)
            json_array_append_new(is_output(function, param) ? gives : takes, share_text(texts, param->type.text));
    }
    json_array_append_new(row, takes);
    json_array_append_new(row, gives);
}

json_t *list_search_aliases(const Model *model) {
    json_t *pairs = json_array();
    for (size_t i = 0; i < model->symbols.count; i++) {
        const Symbol *symbol = model->symbols.items[i];
        /* A class's own aliases, such as value_type, mean something else in each class. */
        bool is_member = symbol->parent && symbol_is_record(symbol->parent) && strchr(symbol->qualified_name, ':');
        if (symbol->aliased && !is_member)
            json_array_append_new(pairs, json_pack("[ss]", symbol->name, symbol->aliased->name));
    }
    return pairs;
}
