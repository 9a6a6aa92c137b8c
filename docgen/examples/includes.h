/* The headers and namespaces that an example gets without asking, and the language that its headers need. */

#pragma once

#include "examples/wrap.h"
#include "settings/settings.h"

typedef struct {
    Model *model;
    const Settings *settings;
    GHashTable *headers; /* By the name that users include. */
    StringList entries;  /* The headers that users include, by that name. */
    StringList all;      /* What stands in for them in a small library that has none. */
} Includer;

Includer includer_new(Model *model, const Settings *settings);

/* Fills in the wrapping's headers and namespaces. `file` holds the example's comment, and may be NULL. */
void includes_add(const Includer *includer, Wrapping *wrapping, const SourceFile *file);

/* The least language in which all these headers can be included. */
ExampleLanguage includes_language(const Includer *includer, const StringList *names);
