/* Finds the pictures that comments show, and lists them in the model for the outputs to copy. */

#pragma once

#include "model/doc.h"
#include "passes/passes.h"

/* Gives a DOC_IMAGE its URL; one that isn't found becomes its description. */
void image_resolve(Model *model, const Settings *settings, DocNode *image);
