/* What a type means, however it is spelt. */
#pragma once

#include "base/arena.h"
#include "base/json.h"

/* Every symbol of one api.json. */
typedef struct {
    Arena *arena;
    GHashTable *by_id;
    GHashTable *by_name; /* qualified name -> the first symbol that has it */
} Declarations;

/*
 * `tokens`, which stand in the declaration of `symbol`, in a form that two spellings of one type share: names in full,
 * aliases replaced, template parameters by position, integers in one order, and no names for a callback's parameters.
 */
const char *meaning_of(const Declarations *all, const json_t *symbol, const char *tokens);
