/* Rewrites a type, token by token, into the one spelling that is compared. */
#include "diff/meaning.h"

#include "diff/diff.h"
#include "diff/shape.h"

#include <string.h>

/* Aliases and parents can form cycles in a file that was edited. */
enum { MOST_ALIASES = 32, DEEPEST_SCOPE = 32 };

typedef struct {
    const Declarations *all;
    GString *out;
    int aliases; /* replaced so far */
} Rewrite;

static void put(Rewrite *rewrite, const char *word) {
    g_string_append(g_string_append(rewrite->out, rewrite->out->len ? " " : ""), word);
}

static bool is_one_of(const char *word, const char *const *words) {
    return word && g_strv_contains(words, word);
}

#define IS_ONE_OF(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

static bool is_name(const char *word) {
    return word && (g_ascii_isalpha(*word) || *word == '_');
}

static bool is_integer_word(const char *word) {
    return IS_ONE_OF(word, "signed", "unsigned", "short", "long", "int", "char");
}

/* `long unsigned int` is `unsigned long`. Returns the word after the run. */
static char **put_integer(Rewrite *rewrite, char **word) {
    int longs = 0;
    const char *sign = NULL, *base = "int";
    for (; is_integer_word(*word); word++) {
        longs += IS_ONE_OF(*word, "long");
        sign = IS_ONE_OF(*word, "signed", "unsigned") ? *word : sign;
        base = IS_ONE_OF(*word, "short", "char") ? *word : base;
    }
    if (IS_ONE_OF(sign, "unsigned") || (sign && IS_ONE_OF(base, "char")))
        put(rewrite, sign);
    put(rewrite, longs > 1 ? "long long" : longs ? "long" : base);
    return word;
}

static const char *template_position(const Declarations *all, const json_t *symbol, const char *name) {
    for (int level = 0; symbol && level < DEEPEST_SCOPE; level++) {
        const json_t *params = json_object_get(symbol, "template_params");
        for (size_t i = 0; i < json_array_size(params); i++)
            if (strcmp(api_string(json_array_get(params, i), "name"), name) == 0)
                return arena_printf(all->arena, "$%d.%zu", level, i);
        symbol = g_hash_table_lookup(all->by_id, api_string(symbol, "parent"));
    }
    return NULL;
}

/* Tries each scope around `symbol`, from the nearest. */
static const json_t *look_up(const Declarations *all, const json_t *symbol, const char *name) {
    if (g_str_has_prefix(name, "::"))
        return g_hash_table_lookup(all->by_name, name + strlen("::"));
    g_autofree char *scope = g_strdup(api_string(symbol, "qualified_name"));
    for (char *end; (end = g_strrstr(scope, "::"));) {
        *end = '\0';
        g_autofree char *full = g_strconcat(scope, "::", name, NULL);
        const json_t *found = g_hash_table_lookup(all->by_name, full);
        if (found && !IS_ONE_OF(api_string(found, "kind"), "constructor", "field", "method"))
            return found;
    }
    return g_hash_table_lookup(all->by_name, name);
}

static void put_tokens(Rewrite *rewrite, const json_t *symbol, const char *tokens);

/* What an alias names, if that can stand in its place everywhere: `const P` is no `const T *`. */
static const char *alias_target(Rewrite *rewrite, const json_t *found, bool is_const) {
    if (!IS_ONE_OF(api_string(found, "kind"), "alias") || json_object_get(found, "template_params") ||
        *api_string(found, "condition") || *api_string(found, "result_type") || rewrite->aliases++ >= MOST_ALIASES)
        return NULL;
    const char *target = shape_alias_target(rewrite->all->arena, found);
    return strpbrk(target, is_const ? "([*&" : "([") ? NULL : target;
}

/* Returns the word after the name, which may be qualified. */
static char **put_name(Rewrite *rewrite, const json_t *symbol, char **word, bool is_const) {
    const char *position = template_position(rewrite->all, symbol, *word);
    if (position) {
        put(rewrite, position);
        return word + 1;
    }
    g_autoptr(GString) name = g_string_new(*word++);
    while (g_str_has_suffix(name->str, "::") ? is_name(*word) : IS_ONE_OF(*word, "::"))
        g_string_append(name, *word++);
    const json_t *found = look_up(rewrite->all, symbol, name->str);
    const char *target = alias_target(rewrite, found, is_const);
    if (target)
        put_tokens(rewrite, found, target);
    else
        put(rewrite, found ? api_string(found, "qualified_name") : name->str);
    return word;
}

/* A name that follows a type, and ends an item in round brackets. */
static bool names_a_parameter(const char *previous, char **word) {
    bool after_type =
        IS_ONE_OF(previous, "*", "&", "&&", ">") || (is_name(previous) && !IS_ONE_OF(previous, "const", "volatile"));
    return after_type && is_name(*word) && !IS_ONE_OF(*word, "const", "double") && IS_ONE_OF(word[1], ",", ")");
}

static void put_tokens(Rewrite *rewrite, const json_t *symbol, const char *tokens) {
    g_auto(GStrv) words = g_strsplit(tokens, " ", -1);
    int depth = 0;
    for (char **word = words; *word;) {
        const char *previous = word > words ? word[-1] : NULL;
        depth += IS_ONE_OF(*word, "(") - IS_ONE_OF(*word, ")");
        if (is_integer_word(*word))
            word = put_integer(rewrite, word);
        else if (depth > 0 && names_a_parameter(previous, word) && !template_position(rewrite->all, symbol, *word))
            word++;
        else if (is_name(*word) || (IS_ONE_OF(*word, "::") && !IS_ONE_OF(previous, ">")))
            word = put_name(rewrite, symbol, word, IS_ONE_OF(previous, "const"));
        else
            put(rewrite, *word++);
    }
}

const char *meaning_of(const Declarations *all, const json_t *symbol, const char *tokens) {
    Rewrite rewrite = {all, g_string_new(NULL), 0};
    put_tokens(&rewrite, symbol, tokens);
    return arena_take(all->arena, g_string_free(rewrite.out, false));
}
