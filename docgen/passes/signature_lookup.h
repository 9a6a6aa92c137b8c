/* The state of pass_signature_links(), and its way of looking names up. */
#pragma once

#include "lex/phrase.h"
#include "model/model.h"

/* A lookup visits no more scopes than this, however bases and using-directives loop or multiply. */
enum { MOST_SCOPES_VISITED = 300 };

typedef struct {
    Model *model;
    Symbol *symbol; /* whose signature is being read */
    Phrase phrase;
    GString *name, *qualified;
    int budget;
} Linker;

/* The symbol that a token of the signature names, or NULL. `scope` is NULL for a name with no qualifier. A
 * specialisation is found where its arguments are spelt alike. */
Symbol *linker_find(Linker *linker, const Symbol *scope, uint32_t at);

bool parameters_include(const ParameterList *list, const char *name);
