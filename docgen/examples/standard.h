/* The standard headers that an example with no includes takes for granted. */

#pragma once

#include "examples/fragment.h"
#include "model/model.h"

/* The headers for the standard names that it uses, other than those which it or the library declares. */
StringList standard_headers(Arena *arena, const Model *model, const Fragment *fragment, ExampleLanguage language);
