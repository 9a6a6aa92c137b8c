/* Reads a BibTeX database. */
#pragma once

#include "model/model.h"

/* Adds each entry to `entries`, under its key in lower case. An entry is a table from the names of its fields, in lower
 * case, to their values as TeX. One that is malformed is passed over with a warning. */
void bibtex_read(Model *model, const SourceFile *file, GHashTable *entries);

/* The text that some TeX stands for: `G{\"o}del, 1--9` gives `Gödel, 1–9`. Free it with g_free(). */
char *tex_to_text(const char *tex);
