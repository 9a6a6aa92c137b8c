/* The syntax of a Doxyfile: =, +=, quotes, continued lines, $(VAR) and @INCLUDE. */
#pragma once

#include "settings/settings.h"

/* Returns each key's words, as a table of StringList in the settings' arena. */
GHashTable *doxyfile_parse(Settings *settings, const char *path, GError **error);
