/* The places inside comments and pages that a link can lead to: headings and @anchors. */

#pragma once

#include "model/doc.h"
#include "model/model.h"

typedef struct {
    Symbol *symbol; /* Whose comment holds it. */
    const DocNode *node;
    bool is_named_by_title; /* A heading to which the author gave no label. */
} Place;

typedef struct {
    GHashTable *by_label; /* The name that the author gave -> Place */
    GHashTable *by_url;   /* page.html#anchor -> Place, or NULL for a symbol's own anchor */
} Anchors;

/* Gives each heading and @anchor a `target` that is unique on its page. The tables last as long as `scratch`. */
Anchors anchors_assign(Model *model, Arena *scratch);
