/* Adds symbols and diagnostics to a model, and finds symbols by name. */
#include "model/model.h"

Model *model_new(void) {
    Arena *arena = arena_new();
    Model *model = ARENA_NEW(arena, Model);
    model->arena = arena;
    model->by_name = arena_table(arena);
    model->outside = arena_table(arena);
    return model;
}

void model_free(Model *model) {
    if (!model)
        return;
    arena_free(model->parsed.arena);
    arena_free(model->arena);
}

Symbol *model_add(Model *model, SymbolKind kind, Symbol *parent, const char *name, const char *qualified_name) {
    Symbol *symbol = ARENA_NEW(model->arena, Symbol);
    *symbol = (Symbol){.kind = kind, .parent = parent, .scope = parent, .name = name, .qualified_name = qualified_name};
    LIST_PUSH(model->arena, model->symbols, symbol);
    if (parent)
        LIST_PUSH(model->arena, parent->members, symbol);
    model_add_name(model, symbol, qualified_name);
    return symbol;
}

void model_add_name(Model *model, Symbol *symbol, const char *qualified_name) {
    SymbolList *named = g_hash_table_lookup(model->by_name, qualified_name);
    if (!named) {
        named = ARENA_NEW(model->arena, SymbolList);
        g_hash_table_insert(model->by_name, (char *)qualified_name, named);
    }
    LIST_PUSH(model->arena, *named, symbol);
}

const SymbolList *model_find(const Model *model, const char *qualified_name) {
    static const SymbolList none;
    const SymbolList *named = g_hash_table_lookup(model->by_name, qualified_name);
    return named ? named : &none;
}

G_GNUC_PRINTF(5, 0)
static void add_diagnostic(Model *model, Severity severity, Location at, const char *check, const char *format,
                           va_list arguments) {
    const char *text = arena_take(model->arena, g_strdup_vprintf(format, arguments));
    Diagnostic diagnostic = {severity, at.file ? at.file->path : NULL, at.line, at.column, check, text};
    LIST_PUSH(model->arena, model->diagnostics, diagnostic);
}

void model_warn(Model *model, Location location, const char *check, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_diagnostic(model, SEVERITY_WARNING, location, check, format, arguments);
    va_end(arguments);
}

void model_lint(Model *model, Location location, const char *check, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_diagnostic(model, SEVERITY_LINT, location, check, format, arguments);
    va_end(arguments);
}
