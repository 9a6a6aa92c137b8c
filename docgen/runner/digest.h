/* Hashes that tell whether something has changed: 128-bit FNV-1a, as 32 hex digits. They are not signatures. */

#pragma once

#include "pool.h"

const char *digest_words(Words words);
#define DIGEST(...) digest_list((const char *const[]){__VA_ARGS__, NULL})
const char *digest_list(const char *const *list);

/* Returns NULL if the file can't be read. */
const char *digest_file(const char *path);

/* Hashes a library's files, and the files in its folders, leaving out those whose name starts with a dot. The result
 * doesn't depend on where they lie, on their order, on CRLF or on a byte-order mark.
 * Adds each file and folder to `visited`. Returns NULL if one can't be read, and that one is then the last. */
const char *digest_sources(const char *const *sources, Words *visited);
