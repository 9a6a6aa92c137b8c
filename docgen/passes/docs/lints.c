/* Finds where comments are missing, or no longer fit the code. */

#include "model/coverage.h"
#include "model/doc.h"
#include "model/spelling.h"
#include "passes/passes.h"

#include <string.h>

static bool is_variadic(const Parameter *param) {
    return strcmp(param->name, "...") == 0 ||
           (!*param->name && param->type.text && strcmp(param->type.text, "...") == 0);
}

static bool is_described(const DocEntryList *entries, const Parameter *param) {
    const DocEntry *entry = doc_find_entry(entries, param->name);
    return (entry && entry->text->first) || !*param->name || is_variadic(param);
}

static size_t count_unnamed(const ParameterList *params) {
    size_t count = 0;
    for (size_t i = 0; i < params->count; i++)
        count += !*params->items[i].name || is_variadic(&params->items[i]);
    return count;
}

/* A comment may give any name to a parameter that has none. */
static void check_entries(Model *model, const Symbol *symbol, const DocEntryList *entries, const ParameterList *params,
                          const char *noun) {
    size_t unnamed = count_unnamed(params);
    for (size_t i = 0; i < entries->count; i++) {
        const DocEntry *entry = &entries->items[i];
        NearMiss miss = {.wanted = entry->name};
        bool exists = false;
        for (size_t j = 0; j < params->count; j++) {
            exists |= strcmp(params->items[j].name, entry->name) == 0;
            if (!is_described(entries, &params->items[j]))
                near_miss_offer(&miss, params->items[j].name);
        }
        g_autofree char *hint = near_miss_hint(&miss);
        if (doc_find_entry(entries, entry->name) != entry)
            model_lint(model, entry->location, "duplicate-param", "the %s '%s' is described twice", noun, entry->name);
        else if (!exists && unnamed > 0)
            unnamed--;
        else if (!exists)
            model_lint(model, entry->location, "unknown-param", "'%s' has no %s '%s'%s", symbol->name, noun,
                       entry->name, hint);
    }
}

static void check_params(Model *model, const Symbol *symbol) {
    const Doc *doc = symbol->doc;
    /* A class's comment often describes its constructor's parameters, and a function object's can't always be seen. */
    if (symbol->is_callable)
        check_entries(model, symbol, &doc->params, &symbol->params, "parameter");
    if (symbol->template_params.count > 0 || !(symbol->parent && symbol->parent->template_params.count > 0))
        check_entries(model, symbol, &doc->template_params, &symbol->template_params, "template parameter");
    for (size_t i = 0; i < symbol->params.count && coverage_counts(symbol); i++)
        if (!symbol->params.items[i].is_object && !is_described(&doc->params, &symbol->params.items[i]))
            model_lint(model, symbol->location, "undocumented-param", "the parameter '%s' of '%s' is not described",
                       symbol->params.items[i].name, symbol->name);
}

/* The type is as written, so `void` may stand among macros: `API void CALL`, or `EXTERN(void)`. */
static bool returns_nothing(const Symbol *symbol) {
    if (symbol->kind == KIND_CONSTRUCTOR || symbol->kind == KIND_DESTRUCTOR)
        return true;
    if (!symbol->result.text || strpbrk(symbol->result.text, "*<&"))
        return false;
    g_auto(GStrv) words = g_strsplit_set(symbol->result.text, " ()", -1);
    return g_strv_contains((const char *const *)words, "void");
}

static void check_result(Model *model, const Symbol *symbol) {
    const Doc *doc = symbol->doc;
    if ((doc->returns || doc->return_values.count > 0) && returns_nothing(symbol))
        model_lint(model, doc->returns ? doc->returns->location : doc->return_values.items[0].location, "void-result",
                   "'%s' returns nothing, but its comment describes a result", symbol->name);
}

static void note_example(DocNode *node, void *found) {
    *(bool *)found |= node->kind == DOC_CODE_BLOCK && node->code->example;
}

static bool shows_example(const Symbol *symbol) {
    bool found = false;
    doc_walk(symbol->doc, note_example, &found);
    return found;
}

/* One example serves all overloads, and a C++ class's serves its methods. */
static bool lacks_example(const Model *model, const Symbol *symbol) {
    if (symbol->kind != KIND_FUNCTION && symbol->kind != KIND_METHOD &&
        !(symbol->kind == KIND_MACRO && symbol->is_callable))
        return false;
    if (symbol->deprecated || (symbol->kind == KIND_METHOD && symbol->parent && shows_example(symbol->parent)))
        return false;
    const SymbolList *overloads = model_find(model, symbol->qualified_name);
    for (size_t i = 0; i < overloads->count; i++)
        if (shows_example(overloads->items[i]))
            return false;
    return true;
}

static void check_symbol(Model *model, const Symbol *symbol) {
    if (!coverage_is_documented(symbol)) {
        if (coverage_counts(symbol))
            model_lint(model, symbol->location, "undocumented", "the %s '%s' has no comment",
                       symbol_kind_name(symbol->kind), symbol->qualified_name);
        return;
    }
    if (symbol->doc->copied_from || symbol->original)
        return;
    check_params(model, symbol);
    check_result(model, symbol);
    if (coverage_counts(symbol) && lacks_example(model, symbol))
        model_lint(model, symbol->location, "no-example", "'%s' has no example", symbol->qualified_name);
}

bool pass_lints(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    for (size_t i = 0; i < model->symbols.count; i++)
        check_symbol(model, model->symbols.items[i]);
    return true;
}
