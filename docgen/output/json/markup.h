/* Writes the tree of a comment into api.json. */
#pragma once

#include "model/doc.h"

/* Whether a part of a comment, which may be NULL, has more in it than its plain text shows. */
bool markup_matters(const DocNode *part);

/* The nodes within one part, or within two in turn, as an array. Either may be NULL. */
void markup_put(GString *out, const char *key, const DocNode *part, const DocNode *more);
