/* What belongs to the library as a whole. */
#include "alloc.h"

#include <gantry/library.h>

const char *gantry_version(void) {
    return GT_VERSION;
}

size_t gantry_live_objects(void) {
    return gt_alloc_live();
}
