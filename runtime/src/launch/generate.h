/* Kernels that are written around a loop's body or an expression over elements. */
#ifndef GANTRY_GENERATE_H
#define GANTRY_GENERATE_H

#include "compile/kernel.h"

/* What a generated kernel is made from. In a map's body each pointer parameter is a reference to one element. */
typedef struct GtKernelSpec {
    GtStyle style;
    const char *preamble; /* source for file scope, or NULL */
    const char *parameters;
    const char *body;
    const gantry_module_options *options;
    const gantry_site *site;
    const gantry_kernel *sibling; /* a generated kernel whose device includes it is to see, or NULL for all */
} GtKernelSpec;

/* Returns the same kernel for the same spec, until the device is closed. */
gantry_kernel *gt_kernel_generate(gantry_device *device, const GtKernelSpec *spec);

#endif
