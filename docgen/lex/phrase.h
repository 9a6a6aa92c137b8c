/* A stretch of code with no directives or comments in it, such as one declaration, and the shapes that can be told
 * in it without knowing what its names mean. Indexes are into the phrase, and any index may be asked about. */
#pragma once

#include "lex/lexed.h"

typedef struct {
    const char *text;
    Token *tokens;
    uint32_t count, capacity;
} Phrase;

/* Replaces the phrase's tokens by those in [first, end) that are visible from the branch. */
void phrase_read(Phrase *phrase, const Lexed *lexed, uint32_t first, uint32_t end, uint32_t view);

/* Replaces the phrase's tokens by those of the text, which must outlive them. */
void phrase_lex(Phrase *phrase, const char *text);

void phrase_append(Phrase *phrase, Token token);
void phrase_clear(Phrase *phrase);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Phrase, phrase_clear)

static inline bool phrase_is(const Phrase *phrase, uint32_t at, const char *spelling) {
    return at < phrase->count && token_is(phrase->text, &phrase->tokens[at], spelling);
}

/* Whether the token is one of the spellings, which are separated by spaces. */
bool phrase_is_any(const Phrase *phrase, uint32_t at, const char *spellings);

/* Whether the token is an identifier and no keyword. */
bool phrase_is_name(const Phrase *phrase, uint32_t at);

/* Whether the token is a name in the style of a macro: in capitals, or with two leading underscores. */
bool phrase_is_macro_like(const Phrase *phrase, uint32_t at);

/* The index after the token or, if that opens brackets or template arguments, after their end. */
uint32_t phrase_skip(const Phrase *phrase, uint32_t at);

/* The index after any `template <...>` lines that start here. */
uint32_t phrase_skip_templates(const Phrase *phrase, uint32_t at);

/* The first of the spellings in [at, end) that is outside brackets, or `end`. */
uint32_t phrase_find(const Phrase *phrase, uint32_t at, uint32_t end, const char *spellings);

/* Appends [first, end) on one line, with one space wherever the source has any. */
void phrase_write(const Phrase *phrase, uint32_t first, uint32_t end, GString *out);

/* The same, after the space that the source has before `first`, if any. */
void phrase_write_more(const Phrase *phrase, uint32_t first, uint32_t end, GString *out);

/* Whether the token has this text anywhere in it. */
bool phrase_contains(const Phrase *phrase, uint32_t at, const char *part);

/* The first token that starts at or after the offset; `count` if there is none. */
uint32_t phrase_token_at(const Phrase *phrase, size_t offset);

/* The name that a declaration or parameter in [first, end) declares, or NO_TOKEN. For an operator it is the word
 * `operator`, and for a destructor the `~`. `has_type` says that the type stood before `first`. */
uint32_t phrase_declared_name(const Phrase *phrase, uint32_t first, uint32_t end, bool has_type);

/* The index after a name that starts here, which takes several tokens for an operator or a destructor. */
uint32_t phrase_name_end(const Phrase *phrase, uint32_t name);

/* Appends that name in its usual spelling: `operator()`, `operator bool`, `~Grid`. */
void phrase_write_name(const Phrase *phrase, uint32_t name, GString *out);

/* Appends template arguments in one spelling, however they are laid out: `<const T *, 1>`. */
void phrase_write_arguments(const Phrase *phrase, uint32_t first, uint32_t end, GString *out);

/* The index where the `a::b<T>::` before a name starts; the name's own if it has none. */
uint32_t phrase_qualifier_start(const Phrase *phrase, uint32_t name);

/* The `(` of the parameters that go with a declared name, whether of a function or a pointer to one, or NO_TOKEN. */
uint32_t phrase_parameters(const Phrase *phrase, uint32_t name);
