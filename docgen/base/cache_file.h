/* Files in the cache, which other processes may be writing too, and which a crash may have cut short. */
#pragma once

#include <glib.h>

/* Returns NULL unless the file is there, and whole. */
GBytes *cache_file_read(const char *path);

/* Makes the folders that it needs. A cache that can't be written only costs time, so this doesn't fail. */
void cache_file_write(const char *path, const void *bytes, size_t size);
