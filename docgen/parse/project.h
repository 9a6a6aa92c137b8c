/* The headers to document, and the translation units in which they are parsed. */
#pragma once

#include "lex/lexed.h"
#include "model/model.h"
#include "parse/records.h"
#include "settings/settings.h"

#include <sys/types.h>

/* Where clang finds the files of parse/support, which exist only in memory. */
#define SUPPORT_FOLDER "/gantrydoc"

typedef struct Header Header;
typedef LIST(Header *) HeaderList;

/* One #include line. */
typedef struct {
    const char *name; /* without its quotes or angle brackets */
    uint32_t token;
    bool is_quoted, is_conditional;
    Header *header; /* the project's header that it seems to mean, if any */
} Include;

typedef LIST(Include) IncludeList;

typedef struct {
    Language language;
    HeaderList headers;   /* those that its records cover */
    HeaderList roots;     /* those that the umbrella includes; they bring in the rest */
    const char *umbrella; /* the text of its main file */
    bool wants_newest;    /* standard of its language, unless the flags name one */
    StringList arguments;
    Records *records; /* once it is parsed */
} Unit;

typedef LIST(Unit *) UnitList;

static inline const Problem *unit_problem(const Unit *unit, guint index) {
    return &g_array_index(unit->records->problems, Problem, index);
}

struct Header {
    uint32_t index;
    SourceFile *file;
    const char *real_path;
    bool is_source; /* a .c, .cpp or .cu file, which nothing is meant to include */
    Lexed *lexed;
    IncludeList includes;
    HeaderList includers;
    Unit *unit; /* the one whose records of it count */
};

typedef struct {
    Arena *arena;
    Model *model;
    const Settings *settings;
    HeaderList headers;
    GHashTable *by_real_path;
    UnitList units;
    LIST(pid_t) children; /* those that have delivered, and are still giving back their memory */
} Project;

/* Lexes the model's files, sets their languages and include names, and parses them or finds their records in the
 * cache. What the compiler objects to goes to the model's warnings. */
Project *project_parse(Model *model, const Settings *settings, GError **error);

void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

/* The place of one of the header's tokens or comments. */
Location token_location(const Header *header, const Token *token);

/* The place of the token with this index, or of the file's end if there is no such token. */
Location header_location(const Header *header, uint32_t token);

/* The steps of project_parse(). */

/* The #include lines of a file, with no headers matched to them. */
IncludeList includes_read(Arena *arena, const Lexed *lexed);

/* Matches each #include to a header, and finds the include folders and names that this implies. */
void includes_resolve(Project *project);

/* The folders that -I and its like name among a compiler's arguments. */
StringList include_folders_in(Arena *arena, const StringList *arguments);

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

void arguments_choose(Project *project, Unit *unit);

/* Returns NULL unless the cache has records of the unit that still hold. */
Records *cache_load(const Project *project, const Unit *unit);

/* `started` is when the parse began, in microseconds since the epoch. A cache that can't be written is no error. */
void cache_store(const Project *project, const Unit *unit, int64_t started);

/* Sets the units' records, from the cache or else by parsing. */
bool units_load_or_parse(Project *project, const UnitList *units, GError **error);

/* Parses again, in other ways, what gave errors, and keeps each result that is better. */
bool units_retry(Project *project, GError **error);

/* Parses the units side by side, each in a process of its own, and sets their records. */
bool children_parse(Project *project, const UnitList *units, GError **error);
