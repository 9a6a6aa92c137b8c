/* Paths as text. Nothing here looks at the disk. */
#pragma once

#include "base/arena.h"

/* Spells `absolute` relative to the folder `root`, with .. where needed. Both are canonical. */
char *path_relative(Arena *arena, const char *root, const char *absolute);

/* What follows the folder in a path, or NULL if the path is not below it.
 *
 *   /usr/include, /usr/include/sys/stat.h  ->  sys/stat.h */
const char *path_within(const char *folder, const char *path);

/* The same for the deepest of these folders that the path is below. */
const char *path_within_nearest(const StringList *folders, const char *path);

/* Whether the name ends in a dot and one of these, in any case. They are in lower case, with a NULL after them. */
bool path_has_extension(const char *path, const char *const *extensions);

/* For sorting a StringList in the order of its bytes. */
int path_compare(const void *first, const void *second);
