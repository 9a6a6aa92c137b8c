/* Finds the library's symbols that an example calls or names. */

#pragma once

#include "model/model.h"

/* Fills the example's `mentions`, and adds it to the `example_uses` of each symbol there. */
void mentions_note(Model *model, Example *example);
