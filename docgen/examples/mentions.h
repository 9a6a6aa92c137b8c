/* Finds the library's symbols that an example calls or names. */

#pragma once

#include "model/model.h"

/* Fills the example's `mentions`, which grow in the arena. */
void mentions_note(const Model *model, Arena *arena, Example *example);
