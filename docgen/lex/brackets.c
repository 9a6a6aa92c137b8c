/* Steps over the brackets in a phrase. Whether a `<` is one has to be guessed. */

#include "lex/phrase.h"

/* A `<` is taken for a comparison if nothing closes it this soon, which keeps a run of them from taking long. */
enum { MAX_ARGUMENT_TOKENS = 2000, MAX_ARGUMENT_DEPTH = 32 };

/* The token's character if it is punctuation of one, else NUL. */
static char mark_at(const Phrase *phrase, uint32_t at) {
    const Token *token = &phrase->tokens[at];
    return token->kind == TOKEN_PUNCTUATION && token->length == 1 ? phrase->text[token->offset] : '\0';
}

static int bracket_step(char mark) {
    return (mark == '(' || mark == '[' || mark == '{') - (mark == ')' || mark == ']' || mark == '}');
}

static uint32_t skip_brackets(const Phrase *phrase, uint32_t at) {
    for (int depth = 0; at < phrase->count;)
        if ((depth += bracket_step(mark_at(phrase, at++))) <= 0)
            break;
    return at;
}

static bool may_open_arguments(const Phrase *phrase, uint32_t at) {
    return at > 0 && mark_at(phrase, at) == '<' && phrase->tokens[at - 1].kind == TOKEN_IDENTIFIER &&
           !phrase_is(phrase, at - 1, "operator");
}

static bool is_spaced_out(const Phrase *phrase, uint32_t at) {
    return phrase->tokens[at].after_space && at + 1 < phrase->count && phrase->tokens[at + 1].after_space;
}

/* The index after the `>` that closes the `<` here, or NO_TOKEN. */
static uint32_t skip_arguments(const Phrase *phrase, uint32_t at, bool spaces_mean_comparison) {
    uint32_t limit = MIN(phrase->count, at + MAX_ARGUMENT_TOKENS);
    int depth = 1;
    int brackets = 0;
    for (at++; at < limit && depth <= MAX_ARGUMENT_DEPTH; at++) {
        char mark = mark_at(phrase, at);
        if ((brackets += bracket_step(mark)) < 0 || (mark == ';' && brackets == 0))
            break;
        if (brackets > 0)
            continue;
        depth += may_open_arguments(phrase, at) && !(spaces_mean_comparison && is_spaced_out(phrase, at));
        bool is_comparison =
            spaces_mean_comparison && phrase_is(phrase, at + 1, "=") && !phrase->tokens[at + 1].after_space;
        if (mark == '>' && !is_comparison && --depth == 0)
            return at + 1;
    }
    return NO_TOKEN;
}

/* The `{` of the expression `requires (T a) {...}`. There is none in `void f() requires (A) {...}`, where the keyword
 * starts a clause and the braces are a body. */
static uint32_t requirements_open(const Phrase *phrase, uint32_t keyword) {
    uint32_t open = phrase_is(phrase, keyword + 1, "(") ? skip_brackets(phrase, keyword + 1) : keyword + 1;
    if (!phrase_is(phrase, open, "{") || !phrase_is_any(phrase, keyword - 1, "requires && || ! ="))
        return NO_TOKEN;
    /* An `&&` is a function's qualifier unless a constraint has begun. */
    for (uint32_t at = keyword; at-- > 0;)
        if (phrase_is_any(phrase, at, "requires ="))
            return open;
    return NO_TOKEN;
}

uint32_t phrase_skip(const Phrase *phrase, uint32_t at) {
    if (at >= phrase->count)
        return phrase->count;
    if (phrase_is(phrase, at, "requires") && requirements_open(phrase, at) != NO_TOKEN)
        return skip_brackets(phrase, requirements_open(phrase, at));
    if (!may_open_arguments(phrase, at))
        return skip_brackets(phrase, at);
    /* `a < b` between arguments is mostly written with spaces, and `list<T>` mostly without. */
    bool is_tight = !is_spaced_out(phrase, at);
    uint32_t end = skip_arguments(phrase, at, is_tight);
    if (end == NO_TOKEN)
        end = skip_arguments(phrase, at, !is_tight);
    return end == NO_TOKEN ? at + 1 : end;
}

uint32_t phrase_find(const Phrase *phrase, uint32_t at, uint32_t end, const char *spellings) {
    while (at < end && !phrase_is_any(phrase, at, spellings))
        at = phrase_skip(phrase, at);
    return MIN(at, end);
}

bool phrase_take_item(const Phrase *phrase, TokenRange *list, TokenRange *item) {
    if (list->first >= list->end)
        return false;
    *item = (TokenRange){list->first, phrase_find(phrase, list->first, list->end, ",")};
    list->first = item->end + 1;
    return true;
}
