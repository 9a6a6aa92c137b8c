/* Linking, with the driver's linker. */
#ifndef GANTRY_CUDA_LINK_H
#define GANTRY_CUDA_LINK_H

#include "base/backend.h"

/* cuLinkCreate and the rest, which are filled in when the driver is loaded. */
extern struct GtLinker {
    CUresult (*Create)(unsigned option_count, CUjit_option *options, void **values, CUlinkState *state);
    CUresult (*AddData)(CUlinkState state, CUjitInputType type, void *data, size_t size, const char *name,
                        unsigned option_count, CUjit_option *options, void **values);
    CUresult (*Complete)(CUlinkState state, void **cubin, size_t *size);
    CUresult (*Destroy)(CUlinkState state);
} gt_linker;

CUresult gt_cuda_link(const GtImage *images, size_t count, GtCompiled *result);

#endif
