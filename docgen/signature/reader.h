/* A signature that is being taken apart. */
#pragma once

#include "lex/phrase.h"
#include "signature/signature.h"

typedef struct {
    const Model *model;
    Arena *arena;
    const Phrase *phrase;
    Symbol *symbol;
    const SpanList *known_types;
    uint32_t type, qualifier, name, name_end; /* the token at which each part starts */
    uint32_t open;                            /* the `(` of the parameters, once they are read; else NO_TOKEN */
} SignatureReader;

/* The tokens [first, end) of a signature. */
typedef struct {
    uint32_t first, end;
} TokenRange;

Span span_of_tokens(const Phrase *phrase, uint32_t first, uint32_t end);

/* The tokens [first, end), copied into the model's arena. No tokens give no clause. */
Clause clause_read(const SignatureReader *reader, uint32_t first, uint32_t end);

/* Whether the token is a name that follows the convention. */
bool follows_convention(const SignatureReader *reader, uint32_t at, Convention convention);

/* The type that is written around `hole`, which is the declared name. */
Type type_read(const SignatureReader *reader, TokenRange all, TokenRange hole);

/* A type that declares no name, as in a using-alias or an unnamed parameter. */
Type type_read_abstract(const SignatureReader *reader, uint32_t first, uint32_t end);

/* Splits the list of parameters or template parameters that opens at this token. */
ParameterList parameters_read(const SignatureReader *reader, uint32_t open, const char *known_names);

/* Finds the parameters and the result of a function, a pointer to one, an alias of one or a lambda. */
void callable_read(SignatureReader *reader, const char *parameter_names);

/* Reads the specifiers before the name, and the attribute or macro that deprecates the declaration. */
void specifiers_read(const SignatureReader *reader, const char *known_reason);

/* Spells what tells a function or a specialisation from its namesakes. */
const char *overload_key_make(const SignatureReader *reader);
