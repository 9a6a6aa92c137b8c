/* The headers to document, and the translation units in which they are parsed. */
#pragma once

#include "base/files.h"
#include "lex/header.h"
#include "model/model.h"
#include "settings/settings.h"

#include <sys/types.h>

/* Where clang finds the files of parse/support, which exist only in memory. */
#define SUPPORT_FOLDER "/gantrydoc"

typedef struct {
    Arena *arena;
    Model *model;
    const Settings *settings;
    HeaderList headers;
    GHashTable *by_real_path;
    UnitList units;
    LIST(pid_t) children; /* those that have delivered, and are still giving back their memory */
} Project;

/* The steps of parse_run(). */

/* Reads the headers into model->files, each with its `file` symbol. */
bool sources_load(Model *model, const Settings *settings, GError **error);

/* Matches each #include to a header, and finds the include folders and names that this implies. */
void includes_resolve(Project *project);

/* The language that a header has by itself. Sets `shows_c` if that is C for a reason, and not for want of one. */
Language language_of_header(Arena *arena, const Header *header, bool *shows_c);

void languages_detect(Project *project);

/* Shares the headers out among units. */
void units_plan(Project *project);

/* Makes a unit that includes one header and covers no other. The header's own `unit` is left as it was. */
Unit *unit_apart(Project *project, Header *header);

/* The path of a header outside the project that includes most of the unit's roots, or NULL. Those that it includes
 * are roots no longer. */
const char *entry_discover(Project *project, Unit *unit);

/* The #include lines of a file that stand within a class or an enum. */
IncludeList fragments_included(Arena *arena, const SourceFile *file);

void arguments_choose(Project *project, Unit *unit);

/* Adds to the unit's arguments the macros of nvcc and of Qt, where its headers may need them. */
void dialects_define(Project *project, Unit *unit, bool has_toolkit);

/* Returns NULL unless the cache has records of the unit that still hold. */
Records *cache_load(const Project *project, const Unit *unit);

/* A cache that can't be written is no error. */
void cache_store(const Project *project, const Unit *unit);

/* Sets the units' records, from the cache or else by parsing. */
bool units_load_or_parse(Project *project, const UnitList *units, GError **error);

/* Parses again, in other ways, what gave errors, and keeps each result that is better. */
bool units_retry(Project *project, GError **error);

/* Parses the units side by side, each in a process of its own, and sets their records. */
bool children_parse(Project *project, const UnitList *units, GError **error);
