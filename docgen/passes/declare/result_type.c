/* Picks a function's result type out of the specifiers, attributes and macros that stand before its name. */

#include "passes/declare/declarer.h"

static const char *const specifiers =
    "static inline virtual explicit constexpr consteval friend extern typedef mutable _Noreturn __inline __inline__ "
    "__extension__ __host__ __device__ __global__ __forceinline__ __noinline__ __launch_bounds__ __attribute__ "
    "__declspec alignas";

/* The end of the specifier, attribute or name here, with its arguments in parentheses. */
static uint32_t item_end(const Phrase *phrase, uint32_t at, uint32_t limit) {
    bool has_arguments =
        phrase->tokens[at].kind == TOKEN_IDENTIFIER && at + 1 < limit && phrase_is(phrase, at + 1, "(");
    return MIN(limit, phrase_skip(phrase, at + has_arguments));
}

static bool is_noise(const Phrase *phrase, uint32_t at) {
    return phrase_is_any(phrase, at, specifiers) || phrase_is(phrase, at, "[") ||
           phrase->tokens[at].kind == TOKEN_STRING;
}

/* It may yet be a type in capitals, as FILE is. */
static bool may_be_macro(Declarer *declarer, const Phrase *phrase, uint32_t at) {
    if (!phrase_is_name(phrase, at) || phrase_is_any(phrase, at + 1, "< ::") || phrase_is(phrase, at - 1, "::"))
        return false;
    return phrase_is_macro_like(phrase, at) || macro_definitions(declarer, phrase, at);
}

static bool is_surely_type(Declarer *declarer, const Phrase *phrase, uint32_t at) {
    const Token *token = &phrase->tokens[at];
    return (phrase_is_name(phrase, at) && !may_be_macro(declarer, phrase, at)) || phrase_is(phrase, at, "decltype") ||
           lex_is_type_keyword(phrase->text + token->offset, token->length);
}

/* Of the names that may be macros, the one that is the type: NO_TOKEN if the type is plain to see. */
static uint32_t find_type_in_capitals(Declarer *declarer, const Phrase *phrase, uint32_t first, uint32_t end) {
    uint32_t best = NO_TOKEN;
    int best_rank = 0;
    for (uint32_t i = first; i < end; i = item_end(phrase, i, end)) {
        if (is_surely_type(declarer, phrase, i))
            return NO_TOKEN;
        bool is_macro = macro_definitions(declarer, phrase, i) || phrase->text[phrase->tokens[i].offset] == '_';
        bool wraps_type =
            phrase_is(phrase, i + 1, "(") && i + 2 < end && phrase->tokens[i + 2].kind == TOKEN_IDENTIFIER;
        int rank = !may_be_macro(declarer, phrase, i) ? 0 : wraps_type ? 2 : is_macro ? 1 : 3;
        if (rank > 0 && rank >= best_rank && !(rank == 3 && best_rank == 3)) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

const char *result_type_read(Declarer *declarer, const Phrase *phrase, uint32_t first, uint32_t end) {
    uint32_t type = find_type_in_capitals(declarer, phrase, first, end);
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = first, next; i < end; i = next) {
        next = item_end(phrase, i, end);
        bool is_wrapper = i == type && next > i + 3 && phrase_find(phrase, i + 2, next - 1, ",") == next - 1;
        if (is_wrapper) /* `EXPORT(int)` */
            phrase_write(phrase, i + 2, next - 1, g_string_append(text, text->len ? " " : ""));
        else if (i == type || !(is_noise(phrase, i) || may_be_macro(declarer, phrase, i)))
            phrase_write_more(phrase, i, next, text);
    }
    return text->len ? arena_strdup(declarer->model->arena, text->str) : NULL;
}
