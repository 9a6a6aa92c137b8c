/* Walks over the lexer's tokens of preprocessed C++, and over what stands between brackets. */
#ifndef GANTRY_EMULATOR_TOKEN_H
#define GANTRY_EMULATOR_TOKEN_H

#include "base/lexer.h"

#include <stdbool.h>
#include <string.h>

typedef struct Token {
    const char *start, *end; /* equal at the end of the source */
} Token;

static inline bool token_is(Token token, const char *text) {
    return *token.start == *text && strlen(text) == (size_t)(token.end - token.start) &&
           memcmp(token.start, text, strlen(text)) == 0;
}

static inline bool token_is_one_of(Token token, const char *punctuation) {
    return *token.start && strchr(punctuation, *token.start);
}

/* Line markers and pragmas count as space. */
static inline Token token_at(const char *cursor) {
    GtSpan span;
    do
        span = gt_next_token(&cursor);
    while (*span.start == '#');
    return (Token){span.start, span.start + span.length};
}

static inline Token token_next(Token token) {
    return token_at(token.end);
}

/* The bracket that closes this one; any other token is its own end. */
static inline Token token_closing(Token token) {
    for (int depth = 0; *token.start; token = token_next(token)) {
        depth += token_is_one_of(token, "([{") - token_is_one_of(token, ")]}");
        if (depth <= 0)
            break;
    }
    return token;
}

/* The next token outside brackets that is one of these. */
static inline Token token_find(Token token, const char *punctuation) {
    while (*token.start && !token_is_one_of(token, punctuation))
        token = token_next(token_closing(token));
    return token;
}

#endif
