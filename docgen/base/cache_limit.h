/* Keeps the cache within a size. An entry is a file or a folder that is named by a digest, in one of its folders. */
#pragma once

#include <glib.h>

/* Keeps cache_trim() away from the cache, in any process, until the result is released. */
int cache_hold(const char *cache);
void cache_release(int hold);

/* Removes the oldest entries until the rest fit. If another process holds the cache, that is left to it. */
void cache_trim(const char *cache, double mebibytes);
