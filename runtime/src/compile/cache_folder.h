/* The disk cache's folder, which holds a file for each entry and is kept to a size. Processes share it without locks. */
#ifndef GANTRY_CACHE_FOLDER_H
#define GANTRY_CACHE_FOLDER_H

#include <gantry/error.h>
#include <stdint.h>

/* Gives the entry's bytes, for gt_free(), or NULL if it can't be read. */
gantry_status gt_cache_folder_read(uint64_t name, char **bytes, size_t *size);

/* Does nothing if the folder can't be written. */
gantry_status gt_cache_folder_write(uint64_t name, const char *bytes, size_t size);

#endif
