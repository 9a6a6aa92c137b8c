/* The tokens of an example, as a phrase: without comments, and with each directive and `<<<` as one token. */

#pragma once

#include "base/arena.h"
#include "syntax/outline.h"

/* The tokens lie in the arena, and point into the text. */
Phrase tokens_read(Arena *arena, const char *text);

const char *token_text(Arena *arena, const Phrase *code, uint32_t at);

/* Whether it is a name or a keyword. */
bool token_is_word(const Phrase *code, uint32_t at);

bool token_is_type_keyword(const Phrase *code, uint32_t at);

/* The index after the token, or after the brackets that it opens. `<` is no bracket here: it may be a comparison. */
uint32_t tokens_skip(const Phrase *code, uint32_t at);

/* The first of the spellings from `at` on that is outside brackets, or the end of the code. */
uint32_t tokens_find(const Phrase *code, uint32_t at, const char *spellings);

/* Whether any token in [first, end) is one of the spellings, which are separated by spaces. */
bool tokens_have(const Phrase *code, uint32_t first, uint32_t end, const char *spellings);
