/* A signature that is being taken apart. */
#pragma once

#include "signature/signature.h"
#include "syntax/outline.h"

typedef struct {
    const Model *model;
    Arena *arena;
    const Phrase *phrase; /* whose tokens get their senses as they are read */
    Symbol *symbol;
    Outline outline;
} SignatureReader;

/* The tokens [first, end), copied into the model's arena. No tokens give no clause. */
Clause clause_read(const SignatureReader *reader, uint32_t first, uint32_t end);

/* Whether the token is a name that follows the convention. */
bool follows_convention(const SignatureReader *reader, uint32_t at, Convention convention);

/* The outline of a symbol's whole signature, whose name is at this token. */
Outline signature_outline(const Phrase *signature, const Symbol *symbol, uint32_t name);

/* Reads all that depends on the symbol's kind. Its name and template parameters must have been read. */
void kind_read(const SignatureReader *reader, SignatureHints hints, SignatureNames *names);

/* Reads a macro's signature, which needs no outline. */
void macro_read(const SignatureReader *reader, uint32_t name);

/* The type that is written around an outline's name. */
Type type_read(const SignatureReader *reader, const Outline *outline);

/* A type that declares no name, as in a using-alias. Its text is all of the tokens. */
Type type_read_alone(const SignatureReader *reader, TokenRange all);

/* Splits the list of parameters or template parameters that opens at this token. */
ParameterList parameters_read(const SignatureReader *reader, uint32_t open, const char *known_names);

/* Marks the parameters of the function types in [first, end) as declared: the `cell` of `void (*)(int cell)`. */
void parameters_mark_inner(const SignatureReader *reader, uint32_t first, uint32_t end, int depth);

/* Finds the parameters and the result of a function, a pointer to one, an alias of one or a lambda. */
void callable_read(const SignatureReader *reader, const char *parameter_names);

/* Whether the token is a keyword that says something of a declaration, and is no part of its type. */
bool is_specifier_keyword(const Phrase *phrase, uint32_t at);

/* Reads the specifiers before the name, and the attribute or macro that deprecates the declaration. */
void specifiers_read(const SignatureReader *reader, const char *known_reason);

/* Lists the names from `first` on. */
NameMentionList mentions_read(Arena *arena, const Phrase *phrase, uint32_t first);

/* Spells what tells a function or a specialisation from its namesakes. */
const char *overload_key_make(const SignatureReader *reader);
