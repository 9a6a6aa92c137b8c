/* What is kept on disk of a parse. A cache that can't be written is no error. */
#pragma once

#include "parse/prefix.h"

/* Returns NULL unless the cache has records of the unit that still hold. */
Records *cache_load(const Project *project, const Unit *unit);
void cache_store(const Project *project, const Unit *unit);

/* Whether it has any, whether or not they hold. */
bool cache_has_had(const Project *project, const Unit *unit);

/* Where the precompiled header of a prefix belongs. */
const char *cache_prefix_path(const Project *project, const Unit *unit, const Prefix *prefix);

/* The same for the records of a prefix, which hold only while its precompiled header is as it was written. */
Records *cache_load_prefix(const Project *project, const Prefix *prefix);
void cache_store_prefix(const Project *project, const Prefix *prefix, const Records *records);

/* Remembers the branches that a plain parse took, and its errors, for parses with the prefix to be checked against. */
void cache_store_plain_outcome(const Project *project, const Prefix *prefix, const Records *plain);
bool cache_has_same_outcome(const Project *project, const Prefix *prefix, const Records *records);
