/**
 * @file
 * Textures and surfaces: images that kernels sample between texels, or read and write by position.
 *
 * A texture's memory is in an order of the GPU's own, so values go in and out by a copy from or to a buffer.
 */
#ifndef GANTRY_TEXTURE_H
#define GANTRY_TEXTURE_H

#include <gantry/arg.h>
#include <gantry/buffer.h>

GANTRY_BEGIN_C

/** An image of one to three dimensions, with the rules for sampling it. */
typedef struct gantry_texture gantry_texture;

/** What a sample outside a texture gives. */
typedef enum gantry_outside {
    GANTRY_OUTSIDE_CLAMP = 0, ///< The nearest texel.
    GANTRY_OUTSIDE_ZERO = 1,  ///< Zero.
    GANTRY_OUTSIDE_WRAP = 2,  ///< The texture repeats. It needs gantry_texture_options::unit_coordinates.
    GANTRY_OUTSIDE_MIRROR = 3 ///< It repeats, flipped each time, and needs the same.
} gantry_outside;

/** A texture's size, and how it is sampled. Make it with GANTRY_TEXTURE_OPTIONS(). */
typedef struct gantry_texture_options {
    size_t struct_size;     ///< Set by GANTRY_TEXTURE_OPTIONS().
    size_t width;           ///< Texels in a row.
    size_t height;          ///< Rows, for `tex2D` and `tex3D`; 0 for `tex1D`.
    size_t depth;           ///< Planes, for `tex3D`; otherwise 0.
    size_t channels;        ///< Values in a texel: 1, 2 or 4. 0 means 1.
    gantry_outside outside; ///< What lies outside it.
    bool interpolate;       ///< A sample blends the nearest texels, in steps of 1/256. It must be read as floats.
    bool unit_coordinates;  ///< Coordinates run from 0 to 1, and not from 0 to the size.
    bool unit_values;       ///< Integers of 8 or 16 bits are read as floats, from 0 to 1 or from -1 to 1.
} gantry_texture_options;

/**
 * Makes a gantry_texture_options from designated fields, and gives its address.
 *
 * @param ... The fields, in the struct's order. The rest are zero.
 *
 * ```c
 * gantry_texture *photo = gantry_texture_new(stream, GANTRY_TYPE(uint8_t),
 *     GANTRY_TEXTURE_OPTIONS(.width = 640, .height = 480, .channels = 4, .interpolate = true, .unit_values = true));
 * puts(photo ? "read with tex2D<float4>" : gantry_last_error());
 * gantry_texture_free(photo);
 * // Output:
 * // read with tex2D<float4>
 * ```
 */
#define GANTRY_TEXTURE_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_texture_options, __VA_ARGS__)

/**
 * Makes a texture, with its texels unset.
 *
 * @param stream  A stream or a recorder, which keeps any error. The memory is there at once.
 * @param type    The type of a channel: `float`, #GANTRY_HALF, or an integer of up to 32 bits.
 * @param options Its size, and how it is sampled.
 * @return The texture, to be freed with gantry_texture_free(). NULL if it is empty or too large, or the options don't
 *         suit each other or the type; the stream keeps the error.
 *
 * ```c
 * gantry_texture *volume = gantry_texture_new(stream, GANTRY_TYPE(float),
 *                                             GANTRY_TEXTURE_OPTIONS(.width = 32, .height = 32, .depth = 32));
 * puts(volume ? "read with tex3D<float>" : gantry_last_error());
 * gantry_texture_free(volume);
 * // Output:
 * // read with tex3D<float>
 * ```
 */
GANTRY_API gantry_texture *gantry_texture_new(gantry_stream *stream, gantry_type type,
                                              const gantry_texture_options *options);

/**
 * Frees a texture without waiting. Its memory lasts while graphs, variables or queued work use it.
 *
 * @param texture The texture, or NULL.
 *
 * ```c
 * gantry_texture *table = gantry_texture_new(stream, GANTRY_TYPE(int), GANTRY_TEXTURE_OPTIONS(.width = 1));
 * gantry_buffer *value = gantry_buffer_from(stream, &(int){3}, 1);
 * gantry_copy_to_texture(stream, table, value);
 * gantry_texture_free(table);
 * puts(gantry_status_name(gantry_stream_sync(stream)));
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API void gantry_texture_free(gantry_texture *texture);

/**
 * Gives the argument for a kernel's `cudaTextureObject_t`. To a graph, the kernel reads the texture.
 *
 * The middle of texel k is at k + 0.5. A loop or a written kernel can take it, and a variable can hold it; a map can't.
 *
 * @param texture The texture. For NULL, the launch fails with the cause.
 * @return The argument, which lasts until gantry_texture_free().
 *
 * ```c
 * float ends[] = {10, 20}, samples[3];
 * gantry_buffer *values = gantry_buffer_from(stream, ends, 2), *out = gantry_buffer_new(stream, GANTRY_TYPE(float), 3);
 * gantry_texture *ramp = gantry_texture_new(stream, GANTRY_TYPE(float),
 *                                           GANTRY_TEXTURE_OPTIONS(.width = 2, .interpolate = true));
 * gantry_copy_to_texture(stream, ramp, values);
 * gantry_kernel *sample = gantry_kernel_for(gpu, "cudaTextureObject_t ramp, float *out",
 *                                           "out[i] = tex1D<float>(ramp, 0.5f + i / 2.0f);");
 * gantry_for(stream, sample, 3, gantry_texture_sampler(ramp), out);
 * gantry_download(stream, out, samples, 3);
 * gantry_stream_sync(stream);
 * printf("%g %g %g\n", samples[0], samples[1], samples[2]);
 * // Output:
 * // 10 15 20
 * ```
 */
GANTRY_API gantry_arg gantry_texture_sampler(const gantry_texture *texture);

/**
 * Gives the argument for a kernel's `cudaSurfaceObject_t`. To a graph, the kernel writes the texture.
 *
 * `surf2Dread`, `surf2Dwrite` and their kin count x in bytes. A kernel's own samples don't see what it writes.
 *
 * @param texture The texture. For NULL, the launch fails with the cause.
 * @return The argument, which lasts until gantry_texture_free().
 *
 * ```c
 * gantry_texture *image = gantry_texture_new(stream, GANTRY_TYPE(int), GANTRY_TEXTURE_OPTIONS(.width = 2, .height = 2));
 * gantry_kernel *draw = gantry_kernel_for(gpu, "cudaSurfaceObject_t image",
 *                                         "surf2Dwrite(int(10 * j + i), image, i * sizeof(int), j);");
 * gantry_for(stream, draw, GANTRY_RANGE(2, 2), gantry_texture_surface(image));
 * gantry_buffer *out = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_copy_from_texture(stream, out, image);
 * int texels[4];
 * gantry_download(stream, out, texels, 4);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d\n", texels[0], texels[1], texels[2], texels[3]);
 * // Output:
 * // 0 1 10 11
 * ```
 */
GANTRY_API gantry_arg gantry_texture_surface(const gantry_texture *texture);

/**
 * Copies a buffer into the whole of a texture, with a kernel that is compiled on first use.
 *
 * @param stream A stream or a recorder.
 * @param target The texture.
 * @param source As many values of the texture's type as it has, or a struct of a texel's size for each texel. If it has
 *               gaps between rows, each must be a row of the texture.
 * @return GANTRY_OK, or an error that @p stream keeps.
 *
 * ```c
 * gantry_texture *image = gantry_texture_new(stream, GANTRY_TYPE(float), GANTRY_TEXTURE_OPTIONS(.width = 8, .height = 4));
 * gantry_buffer *pixels = gantry_buffer_new_pitched(stream, GANTRY_TYPE(float), 8, 4, 1);
 * gantry_fill(stream, pixels, 0.5);
 * puts(gantry_status_name(gantry_copy_to_texture(stream, image, pixels)));
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_status gantry_copy_to_texture(gantry_stream *stream, gantry_texture *target,
                                                const gantry_buffer *source);

/**
 * Copies the whole of a texture into a buffer, as it is stored.
 *
 * @param stream A stream or a recorder.
 * @param target A buffer that gantry_copy_to_texture() would take.
 * @param source The texture.
 * @return GANTRY_OK, or an error that @p stream keeps.
 *
 * ```c
 * gantry_texture *table = gantry_texture_new(stream, GANTRY_TYPE(int), GANTRY_TEXTURE_OPTIONS(.width = 1));
 * gantry_buffer *in = gantry_buffer_from(stream, &(int){3}, 1);
 * gantry_buffer *out = gantry_buffer_new_pinned(stream, GANTRY_TYPE(int), 1);
 * gantry_copy_to_texture(stream, table, in);
 * gantry_copy_from_texture(stream, out, table);
 * gantry_stream_sync(stream);
 * printf("%d\n", *(int *)gantry_buffer_host(out));
 * // Output:
 * // 3
 * ```
 */
GANTRY_API gantry_status gantry_copy_from_texture(gantry_stream *stream, gantry_buffer *target,
                                                  const gantry_texture *source);

GANTRY_END_C

#endif
