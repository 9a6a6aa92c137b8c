/* Tells what one top-level declaration, statement or directive of an example is, from its tokens alone. */

#pragma once

#include "base/arena.h"
#include "lex/phrase.h"

typedef enum {
    PIECE_INCLUDE,
    PIECE_DEFINE,
    PIECE_CONDITIONAL, /* #if, #else, #endif and their like */
    PIECE_PRAGMA,      /* Or any other directive. */
    PIECE_TYPE,
    PIECE_FUNCTION,
    PIECE_PROTOTYPE,
    PIECE_GLOBAL, /* Anything else that only file scope can hold, such as a namespace. */
    PIECE_ALIAS,  /* A typedef without a body, or a `using`. */
    PIECE_VARIABLE,
    PIECE_ACTION,
} PieceKind;

/* The parts of a program. */
typedef enum { PART_HEAD = 1, PART_DEFINITIONS = 2, PART_STATEMENTS = 4 } Part;

typedef struct {
    PieceKind kind;
    uint32_t first, end; /* Its tokens. */
    StringList names;    /* What it declares; for an include, the header. */
    int nesting;         /* 1 for an #if, and -1 for an #endif. */

    /* Set by fragment_split. */
    size_t start, stop; /* Its text, with the comments above and beside it. */
    size_t line;        /* Of `start`, from 0. */
    unsigned parts;     /* Where it goes. */
} Piece;

/* Reads the piece that starts at token `first`. In `code`, each directive is one token. */
Piece piece_read(Arena *arena, const Phrase *code, uint32_t first);

bool piece_is_directive(const Piece *piece);

/* Whether any of its tokens is one of the spellings, which are separated by spaces. */
bool piece_has(const Piece *piece, const Phrase *code, const char *spellings);

const char *token_text(Arena *arena, const Phrase *code, uint32_t at);
