/* Finds the NVRTCs that are installed, and the headers beside each. Finding them is kept apart from loading one, which a
 * cache hit never pays for. */
#ifndef GANTRY_TOOLKIT_H
#define GANTRY_TOOLKIT_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

enum { GT_MAX_TOOLKITS = 8 };

typedef struct GtToolkit {
    char nvrtc[PATH_MAX];
    char headers[PATH_MAX]; /* the folder of cuda_fp16.h and the like, or empty */
} GtToolkit;

/* All that were found, with the user's choice first. */
const GtToolkit *gt_toolkits(size_t *count);

/* The first of them. Its paths are empty if there is none. */
const GtToolkit *gt_toolkit(void);

/* dlsym() into a function pointer, whose address `function` is. */
bool gt_find_symbol(void *library, const char *name, void *function);

#endif
