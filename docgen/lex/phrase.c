/* Turns text and files into phrases, and phrases into text. */

#include "lex/phrase.h"

#include <string.h>

void phrase_append(Phrase *phrase, Token token) {
    if (phrase->count == phrase->capacity) {
        phrase->capacity = MAX(32, 2 * phrase->capacity);
        phrase->tokens = g_renew(Token, phrase->tokens, phrase->capacity);
    }
    phrase->tokens[phrase->count++] = token;
}

void phrase_read(Phrase *phrase, const Lexed *lexed, uint32_t first, uint32_t end, uint32_t view) {
    phrase->text = lexed->text;
    phrase->count = 0;
    for (uint32_t i = first; i < end; i++)
        if (lexed_is_visible(lexed, i, view))
            phrase_append(phrase, lexed->tokens[i]);
}

void phrase_lex(Phrase *phrase, const char *text) {
    phrase->text = text;
    phrase->count = 0;
    Lexer lexer = lex_start(text, strlen(text));
    for (Token token; lex_next(&lexer, &token);)
        if (token.kind != TOKEN_COMMENT)
            phrase_append(phrase, token);
}

void phrase_clear(Phrase *phrase) {
    g_free(phrase->tokens);
    *phrase = (Phrase){0};
}

bool phrase_is_any(const Phrase *phrase, uint32_t at, const char *spellings) {
    if (at >= phrase->count)
        return false;
    const char *text = phrase->text + phrase->tokens[at].offset;
    size_t length = phrase->tokens[at].length;
    for (const char *word = spellings; *text && (word = strchr(word, *text)); word++) {
        bool starts_word = word == spellings || word[-1] == ' ';
        if (starts_word && strncmp(word, text, length) == 0 && (word[length] == ' ' || word[length] == '\0'))
            return true;
    }
    return false;
}

bool phrase_is_type_keyword(const Phrase *phrase, uint32_t at) {
    return phrase_is_word(phrase, at) &&
           lex_is_type_keyword(phrase->text + phrase->tokens[at].offset, phrase->tokens[at].length);
}

bool phrase_is_name(const Phrase *phrase, uint32_t at) {
    return phrase_is_word(phrase, at) &&
           !lex_is_keyword(phrase->text + phrase->tokens[at].offset, phrase->tokens[at].length);
}

bool phrase_is_macro_like(const Phrase *phrase, uint32_t at) {
    if (!phrase_is_word(phrase, at) || phrase->tokens[at].length < 2 || phrase->tokens[at].sense == SENSE_TYPE)
        return false;
    const char *text = phrase->text + phrase->tokens[at].offset;
    if (text[0] == '_' && text[1] == '_')
        return phrase_is_name(phrase, at);
    for (uint32_t i = 0; i < phrase->tokens[at].length; i++)
        if (g_ascii_islower(text[i]))
            return false;
    return true;
}

/* A line break or a comment just inside a bracket, or before a comma, is layout and no part of the text. */
static bool wants_space(const Phrase *phrase, uint32_t at) {
    const Token *token = &phrase->tokens[at];
    const Token *before = token - 1;
    bool is_one_space = token->offset == before->offset + before->length + 1 && token->line == before->line;
    if (!is_one_space && (phrase_is_any(phrase, at, ") ,") || phrase_is(phrase, at - 1, "(")))
        return false;
    bool would_merge = before->kind != TOKEN_PUNCTUATION && token->kind != TOKEN_PUNCTUATION;
    return token->after_space || (would_merge && token->offset != before->offset + before->length);
}

void phrase_write(const Phrase *phrase, uint32_t first, uint32_t end, GString *out) {
    for (uint32_t i = first; i < MIN(end, phrase->count); i++) {
        if (i > first && wants_space(phrase, i))
            g_string_append_c(out, ' ');
        g_string_append_len(out, phrase->text + phrase->tokens[i].offset, phrase->tokens[i].length);
    }
}

void phrase_write_more(const Phrase *phrase, uint32_t first, uint32_t end, GString *out) {
    if (first > 0 && first < MIN(end, phrase->count) && out->len > 0 && wants_space(phrase, first))
        g_string_append_c(out, ' ');
    phrase_write(phrase, first, end, out);
}

void phrase_write_arguments(const Phrase *phrase, uint32_t first, uint32_t end, GString *out) {
    for (uint32_t i = first; i < end; i++) {
        bool is_tight = phrase_is_any(phrase, i, "< > ,") || phrase_is(phrase, i - 1, "<");
        if (i > first && (phrase_is(phrase, i - 1, ",") || (phrase->tokens[i].after_space && !is_tight)))
            g_string_append_c(out, ' ');
        phrase_write(phrase, i, i + 1, out);
    }
}

bool phrase_contains(const Phrase *phrase, uint32_t at, const char *part) {
    return at < phrase->count &&
           memmem(phrase->text + phrase->tokens[at].offset, phrase->tokens[at].length, part, strlen(part));
}

Span phrase_span(const Phrase *phrase, uint32_t first, uint32_t end) {
    end = MIN(end, phrase->count);
    if (first >= end)
        return (Span){first < phrase->count ? phrase->tokens[first].offset : 0, 0};
    const Token *last = &phrase->tokens[end - 1];
    return (Span){phrase->tokens[first].offset, last->offset + last->length - phrase->tokens[first].offset};
}

uint32_t phrase_token_at(const Phrase *phrase, size_t offset) {
    return tokens_search(phrase->tokens, phrase->count, offset);
}
