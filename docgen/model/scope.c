/* Searches scopes. The model's table of qualified names answers for one scope, and this file says which to try. */
#include "model/scope.h"

#include <string.h>

/* Bases and using-directives may loop or multiply, and a name may have thousands of overloads. */
enum { MOST_SCOPES_VISITED = 300, MOST_NAMESAKES_RANKED = 1000, LONGEST_NAME = 2000, MOST_PARTS = 64 };

typedef struct {
    const ScopeQuery *query;
    const char *name;
    size_t length;
    size_t bare_length; /* without the template arguments at its end */
    int scopes_left;
} Search;

/* `a::Grid<list<T>>` -> the length of `a::Grid`. `operator->` has no arguments, since no `<` opens them. */
static size_t length_without_arguments(const char *name, size_t length) {
    int depth = 0;
    for (size_t i = length; name[length - 1] == '>' && i-- > 0;) {
        depth += (name[i] == '>') - (name[i] == '<');
        if (depth == 0)
            return g_str_has_suffix(name, "operator<=>") ? length : i;
    }
    return length;
}

static Search search_start(const ScopeQuery *query, const char *name) {
    size_t length = strlen(name);
    return (Search){query, name, length, length ? length_without_arguments(name, length) : 0, MOST_SCOPES_VISITED};
}

/* Writes `scope::name` into a buffer of LONGEST_NAME bytes, or "" if it doesn't fit. */
static const char *qualify(char *buffer, const Symbol *scope, const char *name, size_t length) {
    if ((scope ? strlen(scope->qualified_name) : 0) + sizeof "::" + length > LONGEST_NAME)
        return "";
    char *end = scope ? g_stpcpy(g_stpcpy(buffer, scope->qualified_name), "::") : buffer;
    memcpy(end, name, length);
    end[length] = '\0';
    return buffer;
}

static Symbol *best_named(const Search *search, const Symbol *scope, size_t length) {
    char buffer[LONGEST_NAME];
    const ScopeQuery *query = search->query;
    const SymbolList *namesakes = model_find(query->model, qualify(buffer, scope, search->name, length));
    Symbol *best = NULL;
    int best_rank = 0;
    for (size_t i = 0; i < MIN(namesakes->count, MOST_NAMESAKES_RANKED); i++) {
        int rank = query->rank(namesakes->items[i], query->context);
        if (rank > best_rank) {
            best = namesakes->items[i];
            best_rank = rank;
        }
    }
    return best;
}

static Symbol *find_directly(const Search *search, const Symbol *scope) {
    Symbol *found = best_named(search, scope, search->length);
    if (!found && search->bare_length < search->length)
        found = best_named(search, scope, search->bare_length);
    return found;
}

static const SymbolList *imports_of(const Search *search, const Symbol *scope) {
    static const SymbolList none;
    const SourceFile *file = search->query->file;
    if (scope)
        return &scope->imports;
    return file && file->symbol ? &file->symbol->imports : &none;
}

static Symbol *find_member(Search *search, const Symbol *scope) {
    if (search->scopes_left-- <= 0)
        return NULL;
    Symbol *found = find_directly(search, scope);
    const SymbolList *imports = imports_of(search, scope);
    for (size_t i = 0; !found && i < imports->count; i++)
        found = find_member(search, imports->items[i]);
    if (found || !scope)
        return found;
    /* Once a class's ancestors are known, they stand for its bases and for theirs. */
    for (size_t i = 0; !found && i < scope->ancestors.count; i++)
        found = find_directly(search, scope->ancestors.items[i].symbol);
    for (size_t i = 0; !found && scope->ancestors.count == 0 && i < scope->bases.count; i++)
        if (scope->bases.items[i].symbol)
            found = find_member(search, scope->bases.items[i].symbol);
    if (!found && scope->aliased)
        found = find_member(search, scope->aliased);
    return found;
}

Symbol *scope_find_member(const ScopeQuery *query, const Symbol *scope, const char *name) {
    Search search = search_start(query, name);
    return find_member(&search, scope);
}

static bool is_template_parameter(const Symbol *symbol, const Search *search) {
    for (size_t i = 0; i < MIN(symbol->template_params.count, MOST_NAMESAKES_RANKED); i++) {
        const char *name = symbol->template_params.items[i].name;
        if (strncmp(name, search->name, search->bare_length) == 0 && name[search->bare_length] == '\0')
            return true;
    }
    return false;
}

/* A variable is one where it holds the fields of an unnamed struct. */
static bool is_scope(const Symbol *symbol) {
    bool has_fields = (symbol->kind == KIND_FIELD || symbol->kind == KIND_VARIABLE) && symbol->members.count > 0;
    return symbol->kind == KIND_NAMESPACE || symbol->kind == KIND_ENUM || symbol_is_record(symbol) || has_fields;
}

Symbol *scope_find_unqualified(const ScopeQuery *query, const Symbol *from, const char *name) {
    Search search = search_start(query, name);
    for (const Symbol *scope = from; scope; scope = scope->parent) {
        if (is_template_parameter(scope, &search))
            return NULL;
        Symbol *found = is_scope(scope) ? find_member(&search, scope) : NULL;
        if (found)
            return found;
    }
    search.scopes_left = MAX(search.scopes_left, 1);
    return find_member(&search, NULL);
}

int scope_rank_qualifier(const Symbol *candidate, G_GNUC_UNUSED const void *context) {
    if (is_scope(candidate))
        return 2;
    return candidate->kind == KIND_ALIAS;
}

static char *join(const StringList *parts, size_t first) {
    GString *name = g_string_new(NULL);
    for (size_t i = first; i < parts->count; i++)
        g_string_append(g_string_append(name, i > first ? "::" : ""), parts->items[i]);
    return g_string_free(name, FALSE);
}

/* The whole name is tried first, since `std::hash<Grid>` is in the table though no `std` is. */
Symbol *scope_find(const ScopeQuery *query, const Symbol *from, const StringList *parts) {
    if (parts->count == 0 || parts->count > MOST_PARTS)
        return NULL;
    bool is_global = parts->items[0][0] == '\0';
    g_autofree char *whole = join(parts, is_global);
    Symbol *found = is_global ? scope_find_member(query, NULL, whole) : scope_find_unqualified(query, from, whole);
    if (found || parts->count - is_global <= 1)
        return found;
    ScopeQuery for_scope = {query->model, scope_rank_qualifier, NULL, query->file};
    const Symbol *scope = scope_find(&for_scope, from, &(StringList){parts->items, parts->count - 1, 0});
    return scope ? scope_find_member(query, scope, parts->items[parts->count - 1]) : NULL;
}

const char *scope_find_outside(const Model *model, const Symbol *from, const char *name) {
    if (g_hash_table_size(model->outside) == 0)
        return NULL;
    for (const Symbol *scope = from;; scope = scope->parent) {
        char buffer[LONGEST_NAME];
        const char *url = g_hash_table_lookup(model->outside, qualify(buffer, scope, name, strlen(name)));
        if (url || !scope)
            return url;
    }
}
