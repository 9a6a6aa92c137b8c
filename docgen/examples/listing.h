/* Tells a listing, which only shows declarations, from an example. */

#pragma once

#include "examples/fragment.h"

/* Whether it only restates declarations. `declared` is the set of the library's names, without their scopes. */
bool fragment_is_listing(const Fragment *fragment, GHashTable *declared);
