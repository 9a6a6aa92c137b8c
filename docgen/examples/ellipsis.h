/* Tells what each `...` in an example stands for. */

#pragma once

#include "examples/tokens.h"

typedef enum {
    ELLIPSIS_LANGUAGE,   /* printf(const char *, ...), catch (...), args... */
    ELLIPSIS_STATEMENTS, /* a(); ... b(); */
    ELLIPSIS_BODY,       /* if (a) { ... } */
    ELLIPSIS_PARAMETERS, /* __global__ void k(int *p, ...) */
    ELLIPSIS_EXPRESSION, /* int a = ...; f(a, ...); */
    ELLIPSIS_REST,       /* f(a, b ...) */
} EllipsisKind;

typedef struct {
    Phrase code;
    uint32_t *enclosing; /* For each token, the bracket that is open there, or NO_TOKEN. */
    uint32_t *closing;   /* For each opening bracket, its partner, or the last token. */
    bool has_packs, has_variable_arguments;
} BracketedCode;

BracketedCode bracketed_read(Arena *arena, const char *text);

/* Whether the bracket, which may be NO_TOKEN for the outermost level, holds statements or declarations. */
bool bracketed_holds_statements(const BracketedCode *bracketed, uint32_t open);

/* The `{` of the body that follows these parameters, or NO_TOKEN. */
uint32_t bracketed_body(const BracketedCode *bracketed, uint32_t open);

EllipsisKind ellipsis_kind(const BracketedCode *bracketed, uint32_t at);
