/* Tells whether a declaration repeats an earlier one.
 *
 * The compiler knows, for what it parsed in one unit. Across units, and for what was skimmed, two declarations are the
 * same if they have the same scope, name and overload key.
 */

#include "passes/declare/symbols.h"

#include <string.h>

/* Scanning all of a name's overloads for each out-of-line definition must stay cheap. */
enum { MOST_OVERLOADS_SCANNED = 200 };

static char *identity(const Symbol *scope, const char *name, const Symbol *symbol) {
    SymbolKind kind = symbol_is_record(symbol) || symbol->kind == KIND_ENUM ? KIND_CLASS : symbol->kind;
    bool has_key = symbol->overload_key && kind != KIND_CLASS;
    const char *key = symbol->is_using ? symbol->signature : "";
    if (has_key)
        key = symbol->overload_key;
    return g_strdup_printf("%p %d %s %s", (const void *)scope, kind, name, key);
}

void remember_identity(Declarer *declarer, Placement *placement, const char *name) {
    g_autofree char *key = identity(placement->symbol->parent, name, placement->symbol);
    if (!g_hash_table_contains(declarer->by_identity, key))
        g_hash_table_insert(declarer->by_identity, arena_strdup(declarer->scratch, key), placement);
}

static const Placement *find_identical(Declarer *declarer, const Symbol *scope, const char *name, const Symbol *like) {
    g_autofree char *key = identity(scope, name, like);
    return g_hash_table_lookup(declarer->by_identity, key);
}

Symbol *find_tagged(Declarer *declarer, const Symbol *scope, const char *tag) {
    for (;; scope = scope->parent) {
        const Placement *found = find_identical(declarer, scope, tag, &(Symbol){.kind = KIND_STRUCT});
        if (found || !scope)
            return found ? found->symbol : NULL;
    }
}

static Home home_in(Declarer *declarer, Symbol *scope) {
    return (Home){scope, scope ? arena_printf(declarer->scratch, "%s::", scope->qualified_name) : ""};
}

Home namespace_around(Declarer *declarer, Symbol *scope) {
    while (scope && scope->kind != KIND_NAMESPACE)
        scope = scope->parent;
    return home_in(declarer, scope);
}

static Symbol *find_scope(Declarer *declarer, const Symbol *from, const char *qualifier) {
    for (;; from = from->parent) {
        g_autofree char *name = from ? g_strconcat(from->qualified_name, "::", qualifier, NULL) : g_strdup(qualifier);
        const SymbolList *named = model_find(declarer->model, name);
        for (size_t i = 0; i < named->count; i++)
            if (named->items[i]->kind == KIND_NAMESPACE || symbol_is_record(named->items[i]))
                return named->items[i];
        if (!from)
            return NULL;
    }
}

/* An out-of-line definition spells its types differently, so the one overload with as many parameters will do. */
static Symbol *find_only_match(Declarer *declarer, Home home, const Symbol *like) {
    g_autofree char *name = g_strconcat(home.prefix, like->name, NULL);
    const SymbolList *named = model_find(declarer->model, name);
    Symbol *match = NULL;
    for (size_t i = 0; i < MIN(named->count, MOST_OVERLOADS_SCANNED); i++) {
        Symbol *candidate = named->items[i];
        if (candidate->params.count != like->params.count || candidate->is_callable != like->is_callable ||
            candidate->kind == KIND_MACRO)
            continue;
        if (g_strcmp0(candidate->overload_key, like->overload_key) == 0)
            return candidate;
        if (match)
            return NULL;
        match = candidate;
    }
    return match;
}

/* A specialisation of another library's template, such as std::hash<T>, is listed where it is written. */
static Symbol *find_qualified_type(Declarer *declarer, const Draft *draft, Symbol *scope, Home *home) {
    if (scope)
        *home = home_in(declarer, scope);
    else
        home->prefix = arena_printf(declarer->scratch, "%s::", draft->names.qualifier);
    const Placement *found = find_identical(declarer, home->parent, draft->symbol.name, &draft->symbol);
    return found ? found->symbol : NULL;
}

static Symbol *find_qualified(Declarer *declarer, const Item *item, const Draft *draft, Home *home) {
    Symbol *scope = find_scope(declarer, home->parent, draft->names.specialised);
    if (!scope)
        scope = find_scope(declarer, home->parent, draft->names.qualifier);
    if (item->record->kind <= RECORD_ENUM)
        return find_qualified_type(declarer, draft, scope, home);
    /* A qualified name never declares a new function or variable. */
    home->prefix = NULL;
    bool is_global = !*draft->names.qualifier;
    return scope || is_global ? find_only_match(declarer, home_in(declarer, scope), &draft->symbol) : NULL;
}

/* Two declarations that the compiler told apart stay apart, unless they are one text that was included twice. */
static bool are_known_to_differ(const Placement *earlier, const Item *item, const Symbol *drafted) {
    bool may_differ =
        drafted->overload_key && (item->record->flags & RECORD_HAS_BODY || item->record->kind == RECORD_FUNCTION);
    bool is_same_text =
        earlier->header == item->header && earlier->name == item->record->name_token && !item->record->printed;
    return may_differ && !is_same_text && earlier->header->unit == item->header->unit &&
           !((earlier->record->flags | item->record->flags) & (RECORD_SKIMMED | RECORD_FRIEND));
}

/* `template <class T> friend void swap(Box<T> &, Box<T> &);` only names a template of the namespace around the class. */
static Symbol *find_befriended(Declarer *declarer, const Item *item, const Symbol *drafted, Symbol *class) {
    bool has_no_body = lexed_is(item->header->lexed, item->record->end - 1, ";");
    if (!(item->record->flags & RECORD_FRIEND) || !has_no_body || drafted->template_span.length == 0)
        return NULL;
    Symbol *match = find_only_match(declarer, namespace_around(declarer, class), drafted);
    bool is_free_template = match && match->template_params.count > 0 && !(match->specifiers & SPECIFIER_FRIEND);
    return is_free_template ? match : NULL;
}

Symbol *redeclared_symbol(Declarer *declarer, const Item *item, const Draft *draft, Home *home) {
    const Symbol *drafted = &draft->symbol;
    if (item->entity->entity_symbol && drafted->kind != KIND_NAMESPACE)
        return item->entity->entity_symbol;
    if (draft->names.qualifier)
        return find_qualified(declarer, item, draft, home);
    const Placement *earlier = find_identical(declarer, home->parent, drafted->name, drafted);
    if (earlier)
        return are_known_to_differ(earlier, item, drafted) ? NULL : earlier->symbol;
    return find_befriended(declarer, item, drafted, home->parent);
}
