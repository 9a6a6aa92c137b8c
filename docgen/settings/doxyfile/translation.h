/* What the files that translate a Doxyfile share. */
#pragma once

#include "settings/doxyfile/doxyfile.h"

typedef struct {
    const Doxyfile *doxyfile;
    Arena *arena;
    const char *folder; /* that paths are written from */
    IniLineList lines;
    GHashTable *lists; /* "section.key" -> its value so far, as a GString */
} Translation;

/* Adds a word, quoted if need be, to the value of `setting`, which is "section.key". */
void translation_add_word(Translation *translation, const char *setting, const char *word);

/* The same for an absolute path. */
void translation_add_path(Translation *translation, const char *setting, const char *path);

/* The absolute form of a path in the Doxyfile. */
const char *translation_path(const Translation *translation, const char *word);

/* Whether there is a file at `path`. If not, prints a warning about the Doxyfile's key `name`. */
bool translation_finds(const Translation *translation, const char *name, const char *path);

/* The keys that choose which files are read. */
void translate_inputs(Translation *translation);
