/* Finds the flags that link a program to the library. */

#pragma once

#include "model/model.h"
#include "settings/settings.h"

/* Looks for the library's build below the current folder, and then asks pkg-config. Returns the flags as gantrydoc.ini
 * takes them, or NULL. */
const char *linking_find_flags(Arena *arena, const Model *model, const Settings *settings);
