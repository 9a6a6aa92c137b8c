/* The words that say how far an example is taken: `no_run`, `ignore="reason"` and the rest. */

#pragma once

#include "model/example.h"

/* Applies each mark in `text` to `marks`. Returns NULL, or what is wrong with them. Fences carry other tools' words too,
 * so an unknown word is wrong only if it is nearly a mark, or if `strict` is set. */
const char *marks_apply(Arena *arena, ExampleMarks *marks, const char *text, bool strict);

/* Whether a pattern with * and ? names the example, its symbol or its file. */
bool marks_pattern_matches(const char *pattern, const Example *example);
