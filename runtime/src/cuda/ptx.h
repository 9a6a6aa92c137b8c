/* What can be read from the PTX that NVRTC writes. */
#ifndef GANTRY_PTX_H
#define GANTRY_PTX_H

#include <stdbool.h>

/* Sets *uses if some instruction names a variable in global or constant memory. It cuts the text up as it goes, and
 * returns false for a lack of memory. */
bool gt_ptx_uses_globals(char *ptx, bool *uses);

#endif
