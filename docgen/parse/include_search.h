/* clang doesn't tell where it looked for a file, so its search is repeated here, and each place goes to the file log.
 *
 * A name that clang never looked for, as in a branch that it skipped, only costs a needless parse if that file turns up.
 */
#pragma once

#include "parse/session.h"

typedef struct IncludeSearch IncludeSearch;

/* Takes the search path from the log of the session's parse. */
IncludeSearch *include_search_new(Arena *arena, const Session *session);

/* Looks for a name in `beside`, which may be NULL, and then along the search path. */
void include_search_name(IncludeSearch *search, const char *name, const char *beside);

/* Looks for all that a file includes or tests for, and for what might hide the file itself. `text` may be NULL. */
void include_search_file(IncludeSearch *search, const char *path, const char *text);

/* Looks for the files that one of the project's headers embeds, or names in a macro or in a macro's arguments. */
void include_search_directives(IncludeSearch *search, const char *path, const Lexed *lexed);

/* The same for the macros that the flags define. */
void include_search_flags(IncludeSearch *search);

/* Whether a file is in a folder that the compiler searches without being told to. */
bool include_search_is_systems(const IncludeSearch *search, const char *path);
