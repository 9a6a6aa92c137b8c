/* Splits a written name, tries it in each scope in turn, and picks among overloads. */

#include "passes/docs/lookup.h"

#include "model/spelling.h"

#include <string.h>

/* Bounds the search through bases, whose graph may have cycles and very many paths. */
enum { MAX_SCOPES = 200, MAX_NAME_BYTES = 500 };

/* Finding a near miss reads every name in the project, so a big one gets hints for its first few faults. */
enum { MAX_HINT_COMPARISONS = 100000 };

typedef struct {
    const Model *model;
    const Symbol *except;
    char path[MAX_NAME_BYTES + 1]; /* a::b, without template arguments. */
    const char *arguments;         /* From the opening parenthesis, or NULL. */
    bool is_global;
    int scopes_left;
} Query;

static bool is_name_char(char c) {
    return g_ascii_isalnum(c) || c == '_' || (c & 0x80);
}

/* The length of `operator+=` or `operator()` at `at`, or 0. */
static size_t operator_length(const char *start, const char *at) {
    if (!g_str_has_prefix(at, "operator") || is_name_char(at[strlen("operator")]) ||
        (at > start && is_name_char(at[-1])))
        return 0;
    const char *sign = at + strlen("operator") + (at[strlen("operator")] == ' ');
    return (size_t)(sign - at) + (g_str_has_prefix(sign, "()") ? 2 : strcspn(sign, "("));
}

static Query parse_query(const Model *model, const char *name, const Symbol *except) {
    Query query = {
        .model = model, .except = except, .is_global = g_str_has_prefix(name, "::"), .scopes_left = MAX_SCOPES};
    size_t length = 0;
    int depth = 0;
    for (const char *at = name + strspn(name, "#:"); *at && length + 2 < MAX_NAME_BYTES; at++) {
        size_t signs = *at == 'o' && depth == 0 ? operator_length(name, at) : 0;
        if (signs > 0 && length + signs < MAX_NAME_BYTES) {
            memcpy(query.path + length, at, signs);
            length += signs;
            at += signs - 1;
        } else if (*at == '<' || *at == '>') {
            depth += *at == '<' ? 1 : -1;
        } else if (depth == 0 && *at == '(') {
            query.arguments = at;
            break;
        } else if (depth == 0 && *at == '#') {
            query.path[length++] = ':';
            query.path[length++] = ':';
        } else if (depth == 0 && *at != ' ') {
            query.path[length++] = *at;
        }
    }
    return query;
}

/* Skips `type` in `text`, white space aside; NULL if it isn't there. */
static const char *skip_type(const char *text, const char *type) {
    for (; *type; type++) {
        if (*type == ' ')
            continue;
        text += strspn(text, " ");
        if (*text++ != *type)
            return NULL;
    }
    return text;
}

static const char *next_argument(const char *at) {
    for (int depth = 0; *at && (depth > 0 || (*at != ',' && *at != ')')); at++)
        depth += (*at == '(' || *at == '<') - (*at == ')' || *at == '>');
    return at;
}

/* How well a symbol fits what was written: the count of arguments weighs most, then their types, then const. */
static int fit(const Query *query, const Symbol *symbol) {
    int score = (symbol->doc ? 1 : 0) + (symbol->kind == KIND_MACRO ? 0 : 2);
    if (!query->arguments || !symbol->is_callable)
        return score;
    const char *at = query->arguments + 1;
    size_t count = 0;
    for (bool more = *at != ')' && !g_str_has_prefix(at, "void)"); more; count++) {
        const char *type = count < symbol->params.count ? symbol->params.items[count].type.text : NULL;
        const char *rest = type ? skip_type(at, type) : NULL;
        score += rest && !strchr("&*", rest[strspn(rest, " ")]) ? 8 : 0;
        at = next_argument(at);
        more = *at == ',';
        at += more;
    }
    bool is_const = symbol->signature && strstr(symbol->signature, ") const");
    return score + (count == symbol->params.count ? 1000 : 0) + (is_const == (strstr(at, "const") != NULL) ? 4 : 0);
}

static bool is_candidate(const Query *query, const Symbol *symbol) {
    if (symbol == query->except || symbol->kind == KIND_GROUP || symbol->kind == KIND_PAGE || symbol->kind == KIND_FILE)
        return false;
    /* Inside a class, its bare name is the class. */
    return symbol->kind != KIND_CONSTRUCTOR || query->arguments || strstr(query->path, "::");
}

static Symbol *choose(const Query *query, const SymbolList *candidates, const char *name) {
    Symbol *best = NULL;
    int best_fit = -1;
    for (size_t i = 0; i < candidates->count; i++) {
        Symbol *candidate = candidates->items[i];
        int score = is_candidate(query, candidate) && (!name || strcmp(candidate->name, name) == 0)
                        ? fit(query, candidate)
                        : -1;
        if (score > best_fit) {
            best = candidate;
            best_fit = score;
        }
    }
    return best;
}

static const char *qualify(char *buffer, size_t size, const Symbol *scope, const char *path) {
    if (!scope)
        return path;
    if (strlen(scope->qualified_name) + strlen(path) + sizeof "::" > size)
        return "";
    g_stpcpy(g_stpcpy(g_stpcpy(buffer, scope->qualified_name), "::"), path);
    return buffer;
}

/* Looks in one scope, and in those that it inherits from, stands for or imports. */
static Symbol *find_within(Query *query, const Symbol *scope, const char *path) {
    char buffer[2 * MAX_NAME_BYTES];
    Symbol *found = choose(query, model_find(query->model, qualify(buffer, sizeof buffer, scope, path)), NULL);
    if (found || !scope || --query->scopes_left < 0)
        return found;
    if (scope->kind == KIND_ENUM)
        return choose(query, &scope->members, path);
    if (scope->aliased)
        found = find_within(query, scope->aliased, path);
    for (size_t i = 0; !found && i < scope->bases.count; i++)
        if (scope->bases.items[i].symbol)
            found = find_within(query, scope->bases.items[i].symbol, path);
    for (size_t i = 0; !found && i < scope->imports.count; i++)
        found = find_within(query, scope->imports.items[i], path);
    return found;
}

static bool is_scope(const Symbol *symbol) {
    return symbol->kind == KIND_NAMESPACE || symbol->kind == KIND_ENUM || symbol_is_record(symbol);
}

static Symbol *find_outwards(Query *query, const Symbol *scope, const char *path) {
    for (; scope; scope = scope->parent) {
        Symbol *found = is_scope(scope) ? find_within(query, scope, path) : NULL;
        if (found)
            return found;
    }
    return find_within(query, NULL, path);
}

/* `Derived::inherited`, `Alias::member` and `PlainEnum::value` are in no table under those names. */
static Symbol *find_member(Query *query, const Symbol *scope) {
    const char *last = g_strrstr(query->path, "::");
    if (!last)
        return NULL;
    g_autofree char *outer_path = g_strndup(query->path, (size_t)(last - query->path));
    Query outer_query = parse_query(query->model, outer_path, NULL);
    const Symbol *outer = find_outwards(&outer_query, scope, outer_path);
    return outer ? find_within(query, outer, last + 2) : NULL;
}

Symbol *lookup_symbol(const Model *model, const char *name, const Symbol *scope, const Symbol *except) {
    Query query = parse_query(model, name, except);
    /* A specialisation has its arguments in its name. */
    Symbol *found = g_str_has_suffix(name, ">") ? find_outwards(&query, scope, name) : NULL;
    if (!found && query.is_global)
        found = find_within(&query, NULL, query.path);
    if (!found)
        found = find_outwards(&query, scope, query.path);
    return found ? found : find_member(&query, scope);
}

Symbol *lookup_labelled(const Model *model, const char *label, SymbolKind kind) {
    const SymbolList *named = model_find(model, label);
    for (size_t i = 0; i < named->count; i++)
        if (named->items[i]->kind == kind)
            return named->items[i];
    return NULL;
}

Symbol *lookup_label(const Model *model, const char *label) {
    Symbol *page = lookup_labelled(model, label, KIND_PAGE);
    return page ? page : lookup_labelled(model, label, KIND_GROUP);
}

Symbol *lookup_file(const Model *model, const char *name) {
    size_t length = strlen(name);
    const SourceFile *best = NULL;
    for (size_t i = 0; i < model->files.count; i++) {
        const SourceFile *file = model->files.items[i];
        size_t size = strlen(file->absolute);
        bool fits = size > length && file->absolute[size - length - 1] == '/' && g_str_has_suffix(file->absolute, name);
        if (fits && file->symbol && !file->symbol->hidden && (!best || size < strlen(best->absolute)))
            best = file;
    }
    return best ? best->symbol : NULL;
}

const char *lookup_outside(const Model *model, const char *name, const Symbol *scope) {
    if (g_hash_table_size(model->outside) == 0)
        return NULL;
    Query query = parse_query(model, name, NULL);
    for (;; scope = scope->parent) {
        char buffer[2 * MAX_NAME_BYTES];
        const char *url = g_hash_table_lookup(model->outside, qualify(buffer, sizeof buffer, scope, query.path));
        if (url || !scope)
            return url;
    }
}

char *lookup_declared_name(const char *declaration) {
    const char *start = declaration, *at = declaration;
    for (int depth = 0; *at && (depth > 0 || !strchr("([=;", *at)); at++) {
        if (operator_length(declaration, at))
            return g_strdup(start);
        depth += (*at == '<') - (*at == '>');
        if (depth == 0 && strchr(" *&", *at) && (is_name_char(at[1]) || at[1] == ':'))
            start = at + 1;
    }
    const char *pointer = *at == '(' ? at + strcspn(at, "*)") : "";
    if (*pointer == '*' && strstr(pointer, ")(") == strchr(pointer, ')') && strchr(pointer, ')'))
        return g_strstrip(g_strndup(pointer + 1, strcspn(pointer + 1, ")")));
    return g_strstrip(*at == '(' ? g_strdup(start) : g_strndup(start, (size_t)(at - start)));
}

static const char *last_part(const char *path) {
    const char *colons = g_strrstr(path, "::");
    return colons ? colons + 2 : path;
}

bool lookup_could_name(const char *name, const Symbol *symbol) {
    Query written = parse_query(NULL, name, NULL), declared = parse_query(NULL, symbol->name, NULL);
    return strcmp(last_part(written.path), declared.path) == 0;
}

static char *find_hint(const Model *model, const char *name) {
    Query query = parse_query(model, name, NULL);
    bool is_qualified = strstr(query.path, "::");
    NearMiss miss = {.wanted = query.path};
    for (size_t i = 0; i < model->symbols.count; i++) {
        const Symbol *symbol = model->symbols.items[i];
        if (strcmp(symbol->name, last_part(query.path)) == 0 && strcmp(symbol->qualified_name, query.path) != 0)
            return near_miss_hint(&(NearMiss){.best = symbol->qualified_name});
        near_miss_offer(&miss, is_qualified ? symbol->qualified_name : symbol->name);
    }
    return near_miss_hint(&miss);
}

const char *lookup_hint(Model *model, GHashTable *given, const char *name) {
    char *hint = g_hash_table_lookup(given, name);
    if (!hint && g_hash_table_size(given) * model->symbols.count < MAX_HINT_COMPARISONS)
        g_hash_table_insert(given, (char *)name, hint = arena_take(model->arena, find_hint(model, name)));
    return hint ? hint : "";
}
