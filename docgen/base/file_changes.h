/* Changes files that are no part of a site. Both functions leave the cause of a failure in errno. */
#pragma once

#include <stdbool.h>

/* `mode` is one of fopen()'s. */
bool file_write_text(const char *path, const char *mode, const char *text);

/* Removes a file, or a folder with all that it holds, and follows no link. One that isn't there is no failure. */
bool file_remove_tree(const char *path);
