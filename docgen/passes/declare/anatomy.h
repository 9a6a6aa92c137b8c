/* A signature that is being taken apart. */
#pragma once

#include "passes/declare/declarer.h"

typedef struct {
    Declarer *declarer;
    Arena *arena;
    const Item *item;
    const Phrase *phrase;
    Draft *draft;
    Symbol *symbol;
    uint32_t type, qualifier, name, name_end; /* where each part starts */
} Anatomy;

/* A copy of the tokens' text, in the model's arena. */
const char *anatomy_text(const Anatomy *anatomy, uint32_t first, uint32_t end);

/* Finds the parameters and result of a function, a pointer to one, an alias of one or a lambda. */
void anatomy_read_callable(Anatomy *anatomy);

/* The reason that the declaration gives, "" if it gives none, or NULL if it isn't deprecated. */
const char *anatomy_deprecation(const Anatomy *anatomy);
