/* The setting GANTRY_CHECK_ARCHITECTURES. */
#ifndef GANTRY_ARCHITECTURES_H
#define GANTRY_ARCHITECTURES_H

#include "base/error.h"

/* The architectures that every kernel must also compile for, which are none if it isn't set. */
gantry_status gt_architectures_to_check(int architectures[GT_MAX_ARCHITECTURES], size_t *count);

#endif
