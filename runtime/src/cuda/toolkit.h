/* Finds NVRTC and the headers beside it. Finding it is kept apart from loading it, which a cache hit never pays for. */
#ifndef GANTRY_TOOLKIT_H
#define GANTRY_TOOLKIT_H

#include <limits.h>
#include <stdbool.h>

typedef struct GtToolkit {
    char nvrtc[PATH_MAX];   /* empty if there is none */
    char headers[PATH_MAX]; /* the folder of cuda_fp16.h and the like, or empty */
} GtToolkit;

const GtToolkit *gt_toolkit(void);

/* NVRTC's file, with its size and age, and the stand-ins for standard headers. NULL if there is no NVRTC. */
const char *gt_nvrtc_identity(void);

/* dlsym() into a function pointer, whose address `function` is. */
bool gt_find_symbol(void *library, const char *name, void *function);

#endif
