/* The keys of gantrydoc.ini. */
#pragma once

#include "settings/settings.h"

enum { SETTINGS_SIZE_LIMIT = 1 << 20 };

/* Fails, with a suggestion, on a section that doesn't exist. */
bool keys_check_section(const char *section, GError **error);

/* Whether the user chooses the names in this section. */
bool keys_are_free(const char *section);

/* Sets one key from its text. Paths in it are relative to `folder`. An empty value leaves the default. */
bool keys_set(Settings *settings, const char *folder, const char *section, const char *name, const char *value,
              GError **error);
