/* Reads places and #include lines from a header's tokens. */
#include "lex/header.h"

#include <string.h>

enum { LAST_COLUMN = 4096 };

Location token_location(const Header *header, const Token *token) {
    /* Looking no further back than this keeps one enormous line from taking quadratic time. */
    size_t reach = MIN(token->offset, LAST_COLUMN);
    const char *start = header->file->text + token->offset;
    const char *line_end = memrchr(start - reach, '\n', reach);
    return (Location){header->file, (int)token->line, (int)(line_end ? (size_t)(start - line_end) : reach + 1)};
}

Location header_location(const Header *header, uint32_t token) {
    const Lexed *lexed = header->lexed;
    if (lexed->token_count == 0)
        return (Location){header->file, 1, 1};
    return token_location(header, &lexed->tokens[MIN(token, lexed->token_count - 1)]);
}

IncludeList includes_read(Arena *arena, const Lexed *lexed) {
    IncludeList includes = {0};
    for (uint32_t i = 0; i < lexed->directive_count; i++) {
        Directive directive = lexed->directives[i];
        const Token *name = directive.first + 2 < directive.end ? &lexed->tokens[directive.first + 2] : NULL;
        if (directive.kind != DIRECTIVE_INCLUDE || !name || name->kind != TOKEN_STRING || name->length < 3)
            continue;
        LIST_PUSH(arena, includes,
                  (Include){.name = arena_strndup(arena, lexed->text + name->offset + 1, name->length - 2),
                            .token = directive.first,
                            .is_quoted = lexed->text[name->offset] == '"',
                            .is_conditional = lexed_is_conditional(lexed, directive.first)});
    }
    return includes;
}
