/* Whole files. */
#ifndef GANTRY_FILE_H
#define GANTRY_FILE_H

#include <gantry/error.h>

/* The file's bytes and a NUL, for gt_free(). On failure, NULL and an error that names the file. */
char *gt_file_read(const char *path, size_t *size);

/* The same for a file that needn't be there: *bytes is then NULL, and only a lack of memory is an error. */
gantry_status gt_file_try(const char *path, char **bytes, size_t *size);

/* The text after its byte-order mark, if it has one. */
const char *gt_without_bom(const char *text);

#endif
