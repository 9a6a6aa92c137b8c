/* Reads places and #include lines from a header's tokens. */
#pragma once

#include "lex/lexed.h"
#include "model/parsed.h"

/* The place of one of the header's tokens or comments. */
Location token_location(const Header *header, const Token *token);

/* The place of the token with this index, or of the file's end if there is no such token. */
Location header_location(const Header *header, uint32_t token);

/* The #include lines of a file, with no headers matched to them. */
IncludeList includes_read(Arena *arena, const Lexed *lexed);
