/* Compiled code on disk, by the content of everything that went into it. Any trouble with the folder or an entry is
 * a miss; only a lack of memory, or a setting that makes no sense, is an error. */
#ifndef GANTRY_CACHE_H
#define GANTRY_CACHE_H

#include "base/backend.h"
#include "base/text.h"

#include <gantry/error.h>

/* Describes the request in full, with the headers that it includes. Leaves the key empty where that can't be done,
 * as for an #include that a macro names. */
gantry_status gt_cache_key(const GtCompileRequest *request, const char *compiler, GtText *key);

gantry_status gt_cache_load(const GtText *key, GtCompiled *compiled, bool *found);
gantry_status gt_cache_store(const GtText *key, const GtCompiled *compiled);

#endif
