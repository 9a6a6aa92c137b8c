/* Drafts what a library's examples need in order to compile and link, for `gantrydoc init`. */

#pragma once

#include "model/model.h"
#include "settings/settings.h"

/* The strings lie in the model's arena. Each is NULL if there is nothing to draft. */
typedef struct {
    const char *setup;        /* The text of a set-up. */
    const char *setup_suffix; /* That of its language, such as ".cpp". */
    size_t declarations;      /* How many names it declares. */
    const char *link_flags;
    const char *problem; /* Why there is no set-up, though the examples need one. */
} ExampleDraft;

/* This calls the compiler a few times, on declarations. It runs no example. */
ExampleDraft draft_examples(Model *model, const Settings *settings);
