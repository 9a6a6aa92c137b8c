/* Writes what examples print into their `// Output:` lines. */

#pragma once

#include "model/model.h"

/* `printed` maps an example's id to its output, which is cut short if it has `limit` bytes. No other byte of a file
 * changes. An output that can't stand in its comment gets a warning, and a file that can't be written is an error. */
bool update_outputs(Model *model, GHashTable *printed, size_t limit, GError **error);
