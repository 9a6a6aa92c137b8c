/* A texture is a CUDA array, with a texture object and a surface object.
 *
 * An array has no address, so one byte of storage stands for it and owns it. A kernel is given a buffer over that byte,
 * whose `object` says what to pass. So a texture is ordered, kept alive and held in variables as any buffer is. */
#ifndef GANTRY_SRC_TEXTURE_H
#define GANTRY_SRC_TEXTURE_H

#include "memory/buffer.h"

#include <gantry/texture.h>

struct gantry_texture {
    gantry_buffer *sampler, *surface;
    gantry_type type;               /* of a channel */
    gantry_texture_options options; /* with at least one channel */
    bool freed;                     /* see handle.h */
};

static inline size_t gt_texture_rank(const gantry_texture_options *options) {
    return 1 + (options->height != 0) + (options->depth != 0);
}

/* Checks the type and the options, and puts them in the driver's terms. */
gantry_status gt_texture_describe(gantry_type type, const gantry_texture_options *options,
                                  CUDA_ARRAY3D_DESCRIPTOR *array, CUDA_TEXTURE_DESC *sampling);

#endif
