/* What can be read from the PTX that NVRTC writes. Each function returns false for a lack of memory. */
#ifndef GANTRY_PTX_H
#define GANTRY_PTX_H

#include <stdbool.h>

/* Sets *uses if some instruction names a variable in global or constant memory. */
bool gt_ptx_uses_globals(const char *ptx, bool *uses);

/* Sets *waits if the kernel waits for its predecessors, and none of its accesses to memory can come before that. */
bool gt_ptx_waits_first(const char *ptx, const char *symbol, bool *waits);

#endif
