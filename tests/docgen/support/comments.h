/* Looks at the comments of a sandbox's model. */
#pragma once

#include "model/doc.h"
#include "support/sandbox.h"

/* Writes a.hpp, and runs the passes. */
Model *model_of(Sandbox *box, const char *header);

/* The first symbol with this qualified name, which must exist. */
Symbol *named(const Model *model, const char *name);

const char *text_of(Sandbox *box, const DocNode *node);
const char *brief_of(Sandbox *box, const Symbol *symbol);

/* Each link that leads somewhere, as [text>symbol#anchor]. */
const char *links_of(Sandbox *box, const Symbol *symbol);

/* Each diagnostic, as "line: text [check]". */
const char *findings(Sandbox *box, const Model *model);
