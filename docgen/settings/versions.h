/* The order of releases, by their names. */
#pragma once

#include <stdbool.h>

/* Less than, equal to or greater than 0 as `first` is older than, level with or newer than `second`.
 *
 *   1.2  <  1.9  <  v1.10  <  2.0-rc1  <  2.0  <  2.0.1  <  main
 */
int version_compare(const char *first, const char *second);

/* Whether the name is that of a finished release, such as 2.0 or v1.4.2+cuda13, and not 2.0-rc1 or main. */
bool version_is_final(const char *name);
