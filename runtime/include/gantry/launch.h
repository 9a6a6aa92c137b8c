#ifndef GANTRY_LAUNCH_H
#define GANTRY_LAUNCH_H

#include <gantry/arg.h>
#include <gantry/error.h>

GANTRY_BEGIN_C

typedef struct gantry_shape {
    size_t struct_size;
    size_t grid[3];
    size_t block[3];
    size_t shared_bytes;
    size_t cluster[3];
    bool cooperative;
} gantry_shape;

#define GANTRY_SHAPE(...) GANTRY_DETAIL_OPTIONS(gantry_shape, __VA_ARGS__)

#define gantry_launch(stream, kernel, ...)                                                                             \
    gantry_launch_args(stream, kernel, GANTRY_DETAIL_FIRST(__VA_ARGS__), GANTRY_DETAIL_ARGS(__VA_ARGS__),              \
                       GANTRY_HERE(#kernel))
#define gantry_for(stream, kernel, ...)                                                                                \
    gantry_for_args(stream, kernel, NULL, GANTRY_DETAIL_RANGE(GANTRY_DETAIL_FIRST(__VA_ARGS__)),                       \
                    GANTRY_DETAIL_ARGS(__VA_ARGS__), GANTRY_HERE(#kernel))
#define gantry_for_shaped(stream, kernel, shape, ...)                                                                  \
    gantry_for_args(stream, kernel, shape, GANTRY_DETAIL_RANGE(GANTRY_DETAIL_FIRST(__VA_ARGS__)),                      \
                    GANTRY_DETAIL_ARGS(__VA_ARGS__), GANTRY_HERE(#kernel))
#define gantry_map(stream, kernel, ...)                                                                                \
    gantry_for_args(stream, kernel, NULL, NULL, GANTRY_DETAIL_ARGS(0, __VA_ARGS__), GANTRY_HERE(#kernel))

GANTRY_API gantry_status gantry_launch_args(gantry_stream *stream, gantry_kernel *kernel, const gantry_shape *shape,
                                            const gantry_arg *args, size_t arg_count, const gantry_site *site);
/* A map with no range runs over every element of its buffers. */
GANTRY_API gantry_status gantry_for_args(gantry_stream *stream, gantry_kernel *kernel, const gantry_shape *shape,
                                         const gantry_range *range, const gantry_arg *args, size_t arg_count,
                                         const gantry_site *site);

GANTRY_END_C

#endif
