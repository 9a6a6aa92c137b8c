/* Reports of `gantrydoc test`, as arrays of JSON objects: reading, merging and writing them. */

#pragma once

#include "base/json.h"
#include "model/model.h"

#include <stdbool.h>

/* Returns the report's entries, each of which has an id and a known result. */
json_t *report_read(const char *path, GError **error);

bool report_write(const char *path, const json_t *entries, GError **error);

/* A member of an entry; "" if it has none. */
const char *report_text(const json_t *entry, const char *key);
bool report_is(const json_t *entry, const char *key, const char *value);

/* Whether `later` takes the place of `earlier`, which has the same id and may be NULL. `library_hash` is that of the
 * library as it stands, or NULL if that isn't known. */
bool report_supersedes(const json_t *later, const json_t *earlier, const char *library_hash);

/* An id holds the example's place among its symbol's, so it changes when an example above comes or goes. This gives
 * each entry the id that its example has now. An entry whose example has gone may lose its id to another. */
void report_follow_examples(json_t *entries, const Model *model);

/* Merges `later` into `entries` by id. */
void report_merge(json_t *entries, const json_t *later);
