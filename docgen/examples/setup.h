/* A set-up: a source file with marked places for an example. */

#pragma once

#include "model/example.h"
#include "model/model.h"
#include "settings/settings.h"

typedef struct {
    size_t start, stop; /* Of the marker's line. They are equal where the file has no marker, and one is implied. */
    size_t next_line;   /* The number of the line at `stop`. */
    size_t indent;
    bool is_marked;
} SetupPlace;

typedef struct {
    const char *text;
    const char *path; /* As messages show it; NULL for a built-in one. */
    ExampleLanguage language;
    SetupPlace definitions, statements;
    bool quotes; /* The example goes in as string literals. */
} Setup;

/* The built-in set-ups: a bare `main`, and a kernel that one thread runs. */
const Setup *setup_plain(Arena *arena);
const Setup *setup_kernel(Arena *arena);

/* Reads a set-up from the file at the absolute `path`. */
const Setup *setup_load(Model *model, const char *path, GError **error);
