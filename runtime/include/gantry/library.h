#ifndef GANTRY_LIBRARY_H
#define GANTRY_LIBRARY_H

#include <gantry/base.h>

GANTRY_BEGIN_C

GANTRY_API const char *gantry_version(void);
GANTRY_API size_t gantry_live_objects(void);

GANTRY_END_C

#endif
