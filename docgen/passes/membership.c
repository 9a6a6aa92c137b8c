/* Gives each C function and function-like macro to the struct or handle that it is about. */
#include "passes/docs/lookup.h"
#include "passes/passes.h"
#include "passes/roles.h"

#include <string.h>

enum { LONGEST_TYPE_NAME = 200 };

/* Lower case with no underscores, so that `GtkWidget` starts `gtk_widget_show`. A type's `_t` is left off. */
static char *folded(const char *name, bool is_type) {
    size_t length = strlen(name) - (is_type && g_str_has_suffix(name, "_t") ? 2 : 0);
    GString *text = g_string_sized_new(length);
    for (size_t i = 0; i < length; i++)
        if (name[i] != '_')
            g_string_append_c(text, g_ascii_tolower(name[i]));
    return g_string_free(text, FALSE);
}

static Symbol *owner_behind(Symbol *type) {
    Symbol *record = symbol_unaliased(type);
    return symbol_is_record(record) && !record->hidden ? record : NULL;
}

/* A typedef of a system's type on one platform may be a struct of the same name on another. */
static Symbol *owner_on_any_platform(const Model *model, Symbol *type) {
    Symbol *owner = owner_behind(type);
    const SymbolList *namesakes = model_find(model, type->qualified_name);
    for (size_t i = 0; !owner && type->kind == KIND_ALIAS && i < namesakes->count; i++)
        if (namesakes->items[i]->condition)
            owner = owner_behind(namesakes->items[i]);
    return owner;
}

/* The type that the signature mentions and the name starts with, the longest first. */
static Symbol *find_by_name(const Model *model, const Symbol *function) {
    g_autofree char *name = folded(function->name, false);
    Symbol *best = NULL;
    size_t best_length = 0;
    for (size_t i = 0; i < function->signature_links.count; i++) {
        const SignatureLink *link = &function->signature_links.items[i];
        Symbol *owner = link->is_use ? owner_on_any_platform(model, link->target) : NULL;
        Symbol *spelling = link->target;
        for (int j = 0; owner && spelling && j < LONGEST_ALIAS_CHAIN; spelling = spelling->aliased, j++) {
            g_autofree char *prefix = folded(spelling->name, true);
            if (strlen(prefix) > best_length && g_str_has_prefix(name, prefix)) {
                best = owner;
                best_length = strlen(prefix);
            }
        }
    }
    return best;
}

static Symbol *find_by_first_parameter(const Symbol *function) {
    for (size_t i = 0; i < function->params.count; i++) {
        Passing passing = passing_of(function, &function->params.items[i]);
        if (!passing.is_out)
            return passing.type && passing.type->is_opaque ? owner_behind(passing.type) : NULL;
    }
    return NULL;
}

/* The folded name of each C struct, and of each typedef of one -> that struct. */
static GHashTable *index_owners(const Model *model) {
    GHashTable *owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *type = model->symbols.items[i];
        if (symbol_is_type(type) && !type->parent && type->location.file->language == LANGUAGE_C && owner_behind(type))
            g_hash_table_insert(owners, folded(type->name, true), owner_behind(type));
    }
    return owners;
}

static Symbol *find_by_name_alone(GHashTable *owners, const char *name) {
    for (size_t length = MIN(strlen(name), LONGEST_TYPE_NAME); length > 0; length--) {
        if (!name_breaks_at(name, length))
            continue;
        g_autofree char *start = g_strndup(name, length);
        g_autofree char *key = folded(start, false);
        if (g_hash_table_contains(owners, key))
            return g_hash_table_lookup(owners, key);
    }
    return NULL;
}

static Symbol *find_named_owner(Model *model, const Symbol *symbol) {
    Symbol *named = lookup_symbol(model, symbol->member_of, symbol->parent, symbol);
    Symbol *owner = named ? symbol_unaliased(named) : NULL;
    for (const Symbol *scope = owner; scope; scope = scope->parent)
        if (scope == symbol)
            return NULL;
    if (!owner || !symbol_is_record(owner))
        model_lint(model, symbol->location, "broken-link",
                   "'%s' can't belong to '%s', which is no class, struct or handle", symbol->name, symbol->member_of);
    return owner && symbol_is_record(owner) && !owner->hidden ? owner : NULL;
}

static Symbol *find_owner(Model *model, GHashTable *owners, const Symbol *symbol) {
    if (symbol->member_of && (!symbol->parent || symbol->parent->kind == KIND_NAMESPACE) &&
        symbol->kind != KIND_NAMESPACE && symbol->signature)
        return find_named_owner(model, symbol);
    if (symbol->parent || !symbol->is_callable || symbol->location.file->language != LANGUAGE_C)
        return NULL;
    if (symbol->kind == KIND_MACRO)
        return find_by_name_alone(owners, symbol->name);
    if (symbol->kind != KIND_FUNCTION)
        return NULL;
    Symbol *owner = find_by_name(model, symbol);
    return owner ? owner : find_by_first_parameter(symbol);
}

static void drop_moved_members(Symbol *scope) {
    unsigned kept = 0;
    for (size_t i = 0; i < scope->members.count; i++)
        if (scope->members.items[i]->parent == scope)
            scope->members.items[kept++] = scope->members.items[i];
    scope->members.count = kept;
}

/* A row of [members] is @memberof for comments that don't have one. */
static void name_owner(Model *model, Pair row) {
    g_auto(GStrv) patterns = g_strsplit_set(row.value, " \t", -1);
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        for (char **pattern = patterns; *pattern && symbol->is_callable && !symbol->member_of; pattern++)
            if (g_pattern_match_simple(*pattern, symbol->qualified_name))
                symbol->member_of = row.name;
    }
}

bool pass_membership(Model *model, const Settings *settings, GError **error) {
    (void)error;
    for (size_t i = 0; i < settings->members.count; i++)
        name_owner(model, settings->members.items[i]);
    g_autoptr(GHashTable) owners = index_owners(model);
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        Symbol *owner = symbol->hidden ? NULL : find_owner(model, owners, symbol);
        if (!owner)
            continue;
        symbol->parent = owner;
        LIST_PUSH(model->arena, owner->members, symbol);
        /* Comments that are written for Doxygen link to it as a member: grid::grid_resize(). */
        if (symbol->member_of)
            model_add_name(model, symbol, arena_concat(model->arena, owner->qualified_name, "::", symbol->name, NULL));
    }
    for (size_t i = 0; i < model->symbols.count; i++)
        if (model->symbols.items[i]->kind == KIND_NAMESPACE)
            drop_moved_members(model->symbols.items[i]);
    roles_assign(model);
    return true;
}
