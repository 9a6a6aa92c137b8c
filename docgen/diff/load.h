/* Makes a model of an api.json again, as far as declarations go. */
#pragma once

#include "base/json.h"
#include "model/model.h"

/* The model is freed with the arena, and its first symbols are the document's, in order.
 *
 * Every signature is taken apart as it was when the file was written, so a file that has only strings gets the same
 * fields as any other. With `with_answers`, what the compiler said of each declaration is laid over them. */
Model *api_load(Arena *arena, const json_t *document, bool with_answers);

/* Whether the compiler's answers are in the file; the first release wrote none. */
bool api_has_answers(const json_t *document);
