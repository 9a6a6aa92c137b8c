/* Splits preprocessed C++ into words, literals and single characters, which is as much as rewrite.c needs. */
#ifndef GANTRY_EMULATOR_TOKEN_H
#define GANTRY_EMULATOR_TOKEN_H

#include <ctype.h>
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

static inline bool is_word_char(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c > 127;
}

static inline const char *skip_quoted(const char *c) {
    char quote = *c++;
    for (; *c && *c != quote && *c != '\n'; c++)
        c += *c == '\\' && c[1];
    return c + (*c == quote);
}

/* From the quote of R"delimiter( ... )delimiter". */
static inline const char *skip_raw_string(const char *quote) {
    size_t length = strcspn(quote + 1, "(");
    for (const char *c = quote + 1 + length; (c = strchr(c, ')')); c++)
        if (strncmp(c + 1, quote + 1, length) == 0 && c[1 + length] == '"')
            return c + length + 2;
    return quote + strlen(quote);
}

static inline const char *skip_word(const char *start) {
    const char *c = start;
    while (is_word_char(*c) || (*c == '\'' && isdigit((unsigned char)*start)))
        c++;
    return *c == '"' && c[-1] == 'R' ? skip_raw_string(c) : c;
}

/* Line markers and pragmas count as space. */
static inline Token token_at(const char *c) {
    while (isspace((unsigned char)*c) || *c == '#')
        c += *c == '#' ? strcspn(c, "\n") : 1;
    if (is_word_char(*c))
        return (Token){c, skip_word(c)};
    return (Token){c, *c == '"' || *c == '\'' ? skip_quoted(c) : c + (*c != '\0')};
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
