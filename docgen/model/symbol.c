/* Small questions about a symbol. */
#include "model/symbol.h"

#include <fnmatch.h>

const char *symbol_kind_name(SymbolKind kind) {
    static const char *const names[KIND_COUNT] = {
        [KIND_NAMESPACE] = "namespace",
        [KIND_GROUP] = "group",
        [KIND_FILE] = "file",
        [KIND_PAGE] = "page",
        [KIND_CLASS] = "class",
        [KIND_STRUCT] = "struct",
        [KIND_UNION] = "union",
        [KIND_ENUM] = "enum",
        [KIND_ENUMERATOR] = "enumerator",
        [KIND_FUNCTION] = "function",
        [KIND_METHOD] = "method",
        [KIND_CONSTRUCTOR] = "constructor",
        [KIND_DESTRUCTOR] = "destructor",
        [KIND_FIELD] = "field",
        [KIND_VARIABLE] = "variable",
        [KIND_ALIAS] = "alias",
        [KIND_MACRO] = "macro",
        [KIND_CONCEPT] = "concept",
    };
    return names[kind];
}

const char *use_kind_name(UseKind kind) {
    static const char *const names[] = {
        [USE_RESULT] = "result",
        [USE_PARAMETER] = "parameter",
        [USE_FIELD] = "field",
        [USE_VARIABLE] = "variable",
        [USE_BASE] = "base",
        [USE_ALIAS] = "alias",
        [USE_TEMPLATE_ARGUMENT] = "template_argument",
    };
    return names[kind];
}

const char *access_name(Access access) {
    static const char *const names[] = {
        [ACCESS_PUBLIC] = "public",
        [ACCESS_PROTECTED] = "protected",
        [ACCESS_PRIVATE] = "private",
    };
    return names[access];
}

const char *const space_names[] = {"host", "device", "kernel", NULL};

bool symbol_is_record(const Symbol *symbol) {
    return symbol->kind == KIND_CLASS || symbol->kind == KIND_STRUCT || symbol->kind == KIND_UNION;
}

bool symbol_is_type(const Symbol *symbol) {
    return symbol_is_record(symbol) || symbol->kind == KIND_ENUM || symbol->kind == KIND_ALIAS;
}

bool symbol_is_function(const Symbol *symbol) {
    return symbol->kind == KIND_FUNCTION || symbol->kind == KIND_METHOD || symbol->kind == KIND_CONSTRUCTOR ||
           symbol->kind == KIND_DESTRUCTOR;
}

Symbol *symbol_unaliased(Symbol *symbol) {
    for (int i = 0; symbol->aliased && i < LONGEST_ALIAS_CHAIN; i++)
        symbol = symbol->aliased;
    return symbol;
}

const Parameter *parameter_find(const ParameterList *params, const char *name) {
    for (size_t i = 0; i < params->count; i++)
        if (g_str_equal(params->items[i].name, name))
            return &params->items[i];
    return NULL;
}

bool symbol_is_excluded(const Symbol *symbol, const StringList *patterns) {
    for (size_t i = 0; i < patterns->count; i++)
        if (fnmatch(patterns->items[i], symbol->qualified_name, 0) == 0 ||
            fnmatch(patterns->items[i], symbol->name, 0) == 0)
            return true;
    return false;
}
