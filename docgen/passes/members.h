/* Finds what a scope itself declares. model/scope.h also searches its bases and the scopes around it. */
#pragma once

#include "model/model.h"

/* Never NULL. */
static inline const SymbolList *members_named(const Model *model, const Symbol *scope, const char *name) {
    g_autofree char *qualified_name = g_strconcat(scope->qualified_name, "::", name, NULL);
    return model_find(model, qualified_name);
}
