/* Copies between buffers and textures. Each is a loop over the texture's surface, which a graph treats as any other. */
#include "texture.h"

#include "memory/type.h"

#include <gantry/kernel.h>
#include <gantry/launch.h>
#include <stdio.h>

#define PARAMETERS(qualifier) "cudaSurfaceObject_t surface, " qualifier "void *values, size_t pitch, size_t height"

/* A texel goes to and from the buffer a channel at a time, since the buffer need only be aligned for that. */
#define FIND_TEXEL                                                                                                     \
    "%s%zu texel; auto *channels = &texel.x; int x = i * sizeof texel;"                                                \
    "auto *stored = (decltype(channels))((char *)values + (k * height + j) * pitch + x);"
#define EACH_CHANNEL "for (unsigned c = 0; c < sizeof texel / sizeof texel.x; c++) "

/* Four channels of float, in two dimensions, move as a uint4 through surf2Dwrite() or surf2Dread(). */
static gantry_kernel *copying_kernel(gantry_device *device, const gantry_texture *texture, bool to_texture) {
    static const char *const vector_names[] = {[1] = "uchar", [2] = "ushort", [4] = "uint"};
    static const char *const positions[] = {[1] = "x", [2] = "x, j", [3] = "x, j, k"};
    size_t rank = gt_texture_rank(&texture->options);
    char body[512];
    snprintf(body, sizeof body,
             to_texture ? FIND_TEXEL EACH_CHANNEL "channels[c] = stored[c]; surf%zuDwrite(texel, surface, %s);"
                        : FIND_TEXEL "surf%zuDread(&texel, surface, %s);" EACH_CHANNEL "stored[c] = channels[c];",
             vector_names[texture->type.size], texture->options.channels, rank, positions[rank]);
    return gantry_kernel_for_at(device, to_texture ? PARAMETERS("const ") : PARAMETERS(""), body, NULL, NULL);
}

static gantry_layout texels_of(const gantry_texture *texture) {
    const gantry_texture_options *options = &texture->options;
    size_t height = options->height ? options->height : 1, depth = options->depth ? options->depth : 1;
    return (gantry_layout){options->width, height, depth, options->width};
}

/* Gives the bytes from the start of one of the texture's rows in the buffer to that of the next. */
static gantry_status match(const gantry_texture *texture, const gantry_buffer *buffer, size_t *pitch) {
    size_t texel_size = texture->options.channels * texture->type.size;
    size_t row_bytes = texture->options.width * texel_size, bytes = row_bytes * gt_layout_rows(texels_of(texture));
    gantry_type type = buffer->type;
    bool holds_texels = texture->options.channels > 1 && type.kind == GANTRY_KIND_STRUCT && type.size == texel_size;
    if (!holds_texels && !gantry_type_equal(type, texture->type))
        return gantry_fail(GANTRY_ERROR_TYPE, "copy: %s holds %s, but the texture holds %s", gt_buffer_label(buffer),
                           gt_type_describe(type, &(GtLabel){0}), gt_type_describe(texture->type, &(GtLabel){0}));
    if (gt_layout_count(buffer->layout) * type.size != bytes)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "copy: %s has %zu elements, but the texture has %zu",
                           gt_buffer_label(buffer), gt_layout_count(buffer->layout), bytes / type.size);
    if (buffer->plane_pitch)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "copy: %s has gaps between its planes: copy through a buffer without",
                           gt_buffer_label(buffer));
    bool is_dense = gt_layout_is_dense(buffer->layout);
    if (!is_dense && buffer->layout.width * type.size != row_bytes)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "copy: %s has rows of %zu, but the texture has rows of %zu",
                           gt_buffer_label(buffer), buffer->layout.width, row_bytes / type.size);
    *pitch = is_dense ? row_bytes : buffer->layout.pitch * type.size;
    return GANTRY_OK;
}

static gantry_status copy(gantry_stream *stream, const gantry_texture *texture, const gantry_buffer *buffer,
                          bool to_texture) {
    if (gantry_stream_status(stream) || (GT_IS_GONE(texture) && gt_fail_null(GT_BUFFER, "the texture")))
        return gantry_stream_keep_error(stream);
    gantry_buffer scratch;
    const gantry_buffer *now = gt_buffer_measure(buffer, &scratch);
    size_t pitch = 0;
    gantry_kernel *kernel =
        now && !match(texture, now, &pitch) ? copying_kernel(stream->device, texture, to_texture) : NULL;
    if (!kernel)
        return gantry_stream_keep_error(stream);
    gantry_layout texels = texels_of(texture);
    gantry_arg args[] = {GANTRY_ARG(texture->surface), GANTRY_ARG(buffer), GANTRY_ARG(pitch),
                         GANTRY_ARG(texels.height)};
    gantry_site site = {NULL, 0, to_texture ? "gantry_copy_to_texture" : "gantry_copy_from_texture"};
    gantry_status status =
        gantry_for_args(stream, kernel, NULL, &GANTRY_RANGE(texels.width, texels.height, texels.depth), args, 4, &site);
    gantry_kernel_free(kernel);
    return status;
}

gantry_status gantry_copy_to_texture(gantry_stream *stream, gantry_texture *target, const gantry_buffer *source) {
    return copy(stream, target, source, true);
}

gantry_status gantry_copy_from_texture(gantry_stream *stream, gantry_buffer *target, const gantry_texture *source) {
    return copy(stream, source, target, false);
}
