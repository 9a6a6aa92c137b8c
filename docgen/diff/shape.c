/* Takes a symbol's signature apart. */
#include "diff/shape.h"

#include "diff/diff.h"
#include "lex/lex.h"

#include <string.h>

static StringList split(Arena *arena, const char *text) {
    StringList words = {0};
    Lexer lexer = lex_start(text, strlen(text));
    for (Token token; lex_next(&lexer, &token);)
        if (token.kind != TOKEN_COMMENT)
            LIST_PUSH(arena, words, arena_strndup(arena, text + token.offset, token.length));
    return words;
}

static bool is(const StringList *words, size_t i, const char *text) {
    return i < words->count && strcmp(words->items[i], text) == 0;
}

static const char *join(Arena *arena, const StringList *words, size_t from, size_t to) {
    GString *text = g_string_new(NULL);
    for (size_t i = from; i < MIN(to, words->count); i++)
        g_string_append(g_string_append(text, i > from ? " " : ""), words->items[i]);
    return arena_take(arena, g_string_free(text, false));
}

const char *shape_tokens(Arena *arena, const char *text) {
    StringList words = split(arena, text);
    return join(arena, &words, 0, words.count);
}

/* The index after the bracket that closes the one at `i`. */
static size_t skip_group(const StringList *words, size_t i) {
    const char *open = words->items[i], *close = *open == '(' ? ")" : *open == '[' ? "]" : ">";
    for (int depth = 0; i < words->count; i++) {
        depth += is(words, i, open) - is(words, i, close);
        if (depth == 0)
            return i + 1;
    }
    return i;
}

static bool is_identifier(const char *word) {
    return g_ascii_isalpha(*word) || *word == '_';
}

static bool is_specifier(const char *word) {
    static const char *const specifiers[] = {
        "static",     "extern",     "inline",       "constexpr", "consteval",  "virtual",    "explicit",
        "friend",     "typedef",    "struct",       "enum",      "union",      "typename",   "mutable",
        "restrict",   "__restrict", "__restrict__", "__host__",  "__device__", "__global__", "__forceinline__",
        "__inline__", "__inline",   "_Noreturn",    NULL};
    return g_strv_contains(specifiers, word);
}

/* A word in capitals is an export or attribute macro if a type follows it, or a pointer's star comes before it. */
static size_t skip_macro(const StringList *words, size_t i, bool after_type) {
    const char *word = words->items[i];
    if (strlen(word) < 4 || !is_identifier(word) || word[strspn(word, G_CSET_A_2_Z G_CSET_DIGITS "_")])
        return i;
    size_t next = is(words, i + 1, "(") && !is(words, i + 2, "*") ? skip_group(words, i + 1) : i + 1;
    bool type_follows = next < words->count && is_identifier(words->items[next]) && !is(words, next, "const");
    return after_type || type_follows ? next : i;
}

/* The type in `words`, without specifiers, attributes and macros. */
static StringList plain_type(Arena *arena, const StringList *words) {
    StringList type = {0};
    for (size_t i = 0; i < words->count;) {
        bool after_type =
            type.count > 0 && !strpbrk(type.items[type.count - 1], "<,([:") && !is(&type, type.count - 1, "const");
        size_t next = is(words, i, "[") && is(words, i + 1, "[") ? skip_group(words, i)
                      : g_str_has_prefix(words->items[i], "__") && is(words, i + 1, "(") && !is(words, i + 2, "*")
                          ? skip_group(words, i + 1)
                      : is_specifier(words->items[i]) || *words->items[i] == '"' ? i + 1
                                                                                 : skip_macro(words, i, after_type);
        if (next == i)
            LIST_PUSH(arena, type, words->items[next++]);
        i = next;
    }
    /* `char const *` is `const char *`. */
    if (is(&type, 1, "const")) {
        type.items[1] = type.items[0];
        type.items[0] = "const";
    }
    return type;
}

static const char *type_text(Arena *arena, const char *text, bool is_parameter) {
    StringList words = split(arena, text), type = plain_type(arena, &words);
    bool indirect = strpbrk(text, "*&[");
    /* A parameter's own const is no business of its caller. */
    size_t from = is_parameter && !indirect && is(&type, 0, "const");
    size_t to = type.count - (is_parameter && type.count > 1 && is(&type, type.count - 1, "const"));
    return join(arena, &type, from, to);
}

/* A parameter that is an array of one dimension is a pointer. */
static const char *decayed(Arena *arena, const char *type) {
    const char *bracket = strpbrk(type, "[(");
    bool is_array = bracket && *bracket == '[' && !strchr(bracket + 1, '[') && g_str_has_suffix(type, "]");
    return is_array ? arena_printf(arena, "%.*s*", (int)(bracket - type), type) : type;
}

static ShapeParameters parameters(const Declarations *all, const json_t *symbol, const char *key) {
    Arena *arena = all->arena;
    const json_t *array = json_object_get(symbol, key);
    ShapeParameters list = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *param = json_array_get(array, i);
        const char *type = api_string(param, "type"), *fallback = api_string(param, "default");
        bool any_type = g_strv_contains((const char *const[]){"typename", "class", NULL}, type);
        type = any_type ? "typename" : type_text(arena, type, true);
        LIST_PUSH(arena, list,
                  (ShapeParameter){api_string(param, "name"), type, meaning_of(all, symbol, decayed(arena, type)),
                                   *fallback ? shape_tokens(arena, fallback) : NULL});
    }
    return list;
}

static unsigned trait_at(const StringList *words, size_t i, bool after_parameters) {
    static const struct {
        const char *word;
        Trait trait;
        bool trailing;
    } traits[] = {
        {"constexpr", TRAIT_CONSTEXPR, false},
        {"static", TRAIT_STATIC, false},
        {"virtual", TRAIT_VIRTUAL, false},
        {"explicit", TRAIT_EXPLICIT, false},
        {"const", TRAIT_CONST, true},
        {"&", TRAIT_LVALUE, true},
        {"&&", TRAIT_RVALUE, true},
        {"noexcept", TRAIT_NOEXCEPT, true},
        {"final", TRAIT_FINAL, true},
        {"override", TRAIT_VIRTUAL, true},
        {"delete", TRAIT_DELETED, true},
        {"default", TRAIT_DEFAULTED, true},
        {"0", TRAIT_PURE, true},
    };
    if (is(words, i + 1, "(") && is(words, i + 2, "false") && is(words, i + 3, ")"))
        return 0;
    for (size_t t = 0; t < G_N_ELEMENTS(traits); t++)
        if (traits[t].trailing == after_parameters && is(words, i, traits[t].word))
            return traits[t].trait;
    return 0;
}

/* The index of the symbol's name in its signature, and of the token after it. */
static size_t find_name(Arena *arena, const StringList *words, const char *name, size_t *after) {
    StringList parts = split(arena, name);
    size_t start = 0;
    while (is(words, start, "template") && is(words, start + 1, "<"))
        start = skip_group(words, start + 1);
    for (size_t i = start; parts.count > 0 && i + parts.count <= words->count; i++) {
        size_t same = 0;
        while (same < parts.count && is(words, i + same, parts.items[same]))
            same++;
        if (same == parts.count) {
            *after = i + same;
            return i;
        }
    }
    return *after = words->count;
}

static void read_function(Arena *arena, Shape *shape, const StringList *words, size_t name, size_t after) {
    shape->type = type_text(arena, api_string(shape->symbol, "result_type"), false);
    for (size_t i = 0; i < name; i++)
        shape->traits |= trait_at(words, i, false);
    while (after < words->count && !is(words, after, "("))
        after++;
    bool in_result = false;
    for (size_t i = after; i < words->count && !is(words, i, "requires");) {
        in_result = is(words, i, "->") || (in_result && !is(words, i, "="));
        shape->traits |= in_result ? 0 : trait_at(words, i, true);
        i = is(words, i, "(") ? skip_group(words, i) : i + 1;
    }
}

/* A field, variable, alias or enumerator: its type is what is left of it without its name and value. */
static void read_object(Arena *arena, Shape *shape, const StringList *words, size_t name, size_t after) {
    size_t equals = after;
    while (equals < words->count && !is(words, equals, "=") && !is(words, equals, "{"))
        equals++;
    const char *value = join(arena, words, equals + is(words, equals, "="), words->count);
    size_t start = 0;
    while (is(words, start, "template") && is(words, start + 1, "<"))
        start = skip_group(words, start + 1);
    for (size_t i = start; i < name; i++)
        shape->traits |= trait_at(words, i, false);
    bool is_using = is(words, start, "using");
    shape->value = is_using ? "" : value;
    /* A callback's parameters are compared one by one, without their names. */
    const char *written =
        shape->params.count > 0 && *api_string(shape->symbol, "result_type") ? api_string(shape->symbol, "result_type")
        : is_using                                                           ? value
                   : arena_printf(arena, "%s %s", join(arena, words, start, name), join(arena, words, after, equals));
    shape->type = type_text(arena, written, false);
}

static const char *constraint_of(Arena *arena, const StringList *words, size_t name) {
    for (size_t i = 0; i < words->count; i++)
        if (is(words, i, "requires") || (is(words, i, "=") && name > 0 && is(words, name - 1, "concept") && i > name))
            return join(arena, words, i + 1, i < name ? name : words->count);
    return "";
}

const char *shape_alias_target(Arena *arena, const json_t *alias) {
    Shape shape = {.symbol = alias};
    StringList words = split(arena, api_string(alias, "signature"));
    size_t after = 0, name = find_name(arena, &words, api_string(alias, "name"), &after);
    read_object(arena, &shape, &words, name, after);
    return shape.type;
}

/* Only the signature says which bases are public. */
static void read_bases(const Declarations *all, Shape *shape, const StringList *words, size_t i) {
    while (i < words->count && !is(words, i, ":"))
        i++;
    while (++i < words->count) {
        bool is_public = strcmp(api_string(shape->symbol, "kind"), "struct") == 0;
        for (;
             is(words, i, "public") || is(words, i, "protected") || is(words, i, "private") || is(words, i, "virtual");
             i++)
            is_public = is(words, i, "virtual") ? is_public : is(words, i, "public");
        size_t start = i;
        while (i < words->count && !is(words, i, ","))
            i = is(words, i, "<") || is(words, i, "(") ? skip_group(words, i) : i + 1;
        if (is_public)
            LIST_PUSH(all->arena, shape->bases, meaning_of(all, shape->symbol, join(all->arena, words, start, i)));
    }
}

Shape *shape_of(const Declarations *all, const json_t *symbol) {
    Arena *arena = all->arena;
    Shape *shape = ARENA_NEW(arena, Shape);
    *shape = (Shape){.symbol = symbol,
                     .type = "",
                     .value = "",
                     .params = parameters(all, symbol, "params"),
                     .template_params = parameters(all, symbol, "template_params")};
    StringList words = split(arena, api_string(symbol, "signature"));
    size_t after = 0, name = find_name(arena, &words, api_string(symbol, "name"), &after);
    const char *kind = api_string(symbol, "kind");
    shape->constraint = constraint_of(arena, &words, name);
    if (g_strv_contains((const char *const[]){"function", "method", "constructor", "destructor", NULL}, kind))
        read_function(arena, shape, &words, name, after);
    else if (g_strv_contains((const char *const[]){"field", "variable", "alias", "enumerator", NULL}, kind))
        read_object(arena, shape, &words, name, after);
    else if (strcmp(kind, "macro") == 0)
        shape->value = shape->params.count ? "" : join(arena, &words, after, words.count);
    else if (is(&words, after, "final"))
        shape->traits = TRAIT_FINAL;
    else if (strcmp(kind, "enum") == 0)
        shape->type =
            arena_printf(arena, "%s%s", is(&words, 1, "class") || is(&words, 1, "struct") ? "enum class " : "enum ",
                         is(&words, after, ":") ? join(arena, &words, after, words.count) : "");
    if (strcmp(kind, "class") == 0 || strcmp(kind, "struct") == 0)
        read_bases(all, shape, &words, after);
    shape->type_meaning = meaning_of(all, symbol, shape->type);
    shape->constraint_meaning = meaning_of(all, symbol, shape->constraint);
    return shape;
}
