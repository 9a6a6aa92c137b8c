/*
 * A unit's prefix: the headers from outside the project that it includes, precompiled.
 *
 * They are most of a small library's parse, and seldom change. A first build parses the unit plainly, and has the prefix
 * precompiled meanwhile. With it, clang knows all outside headers from the start, which a library could notice; so
 * such a parse counts only if it takes the same branches, and has the same errors, as the last plain one.
 */
#pragma once

#include "parse/project.h"

/* A file that clang is handed as text. */
typedef struct {
    const char *path, *text;
} MemoryFile;

typedef LIST(MemoryFile) MemoryFileList;

typedef struct {
    MemoryFileList files; /* the first is the main file */
    const char *path;     /* of the precompiled header */
    Records *records;     /* its errors, its macros and the files that it read; NULL until it is precompiled */
} Prefix;

/* Returns the unit's prefix, or NULL if it does without. Unless the cache has it, it is precompiled for the next build. */
const Prefix *prefix_find(Project *project, Unit *unit);

bool prefix_is_usable(const Prefix *prefix);

/* The files of the unit's prefix. There are none if it would save little. */
MemoryFileList prefix_write_files(Project *project, const Unit *unit);
