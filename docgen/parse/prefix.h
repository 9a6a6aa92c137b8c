/*
 * A unit's prefix: the headers from outside the project that it includes, precompiled.
 *
 * They are most of a small library's parse, and seldom change. A unit that has a prefix is always parsed with it, the
 * first time too, so that the result doesn't depend on what the cache held.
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
    Records *records;     /* its errors, and the files that it read */
} Prefix;

/* Sets `*prefix` to the unit's, which is precompiled unless the cache has it, or to NULL if the unit does without. */
bool prefix_prepare(Project *project, const Unit *unit, const Prefix **prefix, GError **error);

/* The files of the unit's prefix. There are none if it would save little. */
MemoryFileList prefix_write_files(Project *project, const Unit *unit);
