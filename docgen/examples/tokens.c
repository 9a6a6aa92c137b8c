/* The tokens of an example. */

#include "examples/tokens.h"

#include <string.h>

Phrase tokens_read(Arena *arena, const char *text) {
    Phrase code = {.text = text};
    Lexer lexer = lex_start(text, strlen(text));
    for (Token token; lex_next(&lexer, &token);) {
        if (token.kind == TOKEN_COMMENT)
            continue;
        bool continues_directive = token.in_directive && !token.starts_line && code.count > 0;
        bool completes_launch = token_is(text, &token, "<") && !token.after_space &&
                                phrase_is(&code, code.count - 1, "<<") && !phrase_is(&code, code.count - 2, "operator");
        if (continues_directive || completes_launch) {
            Token *last = &code.tokens[code.count - 1];
            last->length = token.offset + token.length - last->offset;
        } else {
            phrase_append(&code, token);
        }
    }
    arena_own(arena, code.tokens, g_free);
    return code;
}

const char *token_text(Arena *arena, const Phrase *code, uint32_t at) {
    return arena_strndup(arena, code->text + code->tokens[at].offset, code->tokens[at].length);
}

bool token_is_word(const Phrase *code, uint32_t at) {
    return at < code->count && code->tokens[at].kind == TOKEN_IDENTIFIER;
}

bool token_is_type_keyword(const Phrase *code, uint32_t at) {
    return at < code->count && lex_is_type_keyword(code->text + code->tokens[at].offset, code->tokens[at].length);
}

uint32_t tokens_skip(const Phrase *code, uint32_t at) {
    int depth = 0;
    do
        depth += phrase_is_any(code, at, "( [ {") - phrase_is_any(code, at, ") ] }");
    while (++at < code->count && depth > 0);
    return MIN(at, code->count);
}

uint32_t tokens_find(const Phrase *code, uint32_t at, const char *spellings) {
    while (at < code->count && !phrase_is_any(code, at, spellings))
        at = tokens_skip(code, at);
    return at;
}

bool tokens_have(const Phrase *code, uint32_t first, uint32_t end, const char *spellings) {
    for (uint32_t at = first; at < end; at++)
        if (phrase_is_any(code, at, spellings))
            return true;
    return false;
}
