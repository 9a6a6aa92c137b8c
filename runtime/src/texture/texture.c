/* Makes and frees textures. */
#include "texture.h"

#include "base/alloc.h"
#include "base/scope.h"
#include "memory/type.h"

static const gantry_type sampler_type = {"cudaTextureObject_t", 1, GANTRY_KIND_STRUCT};
static const gantry_type surface_type = {"cudaSurfaceObject_t", 1, GANTRY_KIND_STRUCT};

/* What the storage of a texture owns. */
typedef struct Array {
    const GtBackend *backend;
    CUarray handle;
    CUtexObject sampler;
    CUsurfObject surface;
} Array;

static void destroy_array(void *data) {
    Array *array = data;
    if (array->surface)
        array->backend->SurfObjectDestroy(array->surface);
    if (array->sampler)
        array->backend->TexObjectDestroy(array->sampler);
    if (array->handle)
        array->backend->ArrayDestroy(array->handle);
    gt_free(array);
}

static gantry_status create_array(gantry_device *device, Array *array, const CUDA_ARRAY3D_DESCRIPTOR *shape,
                                  const CUDA_TEXTURE_DESC *sampling) {
    const GtBackend *backend = array->backend = device->backend;
    CUresult result = backend->Array3DCreate(&array->handle, shape);
    if (result)
        array->handle = NULL;
    if (result == CUDA_ERROR_INVALID_VALUE)
        return gantry_fail(GANTRY_ERROR_LIMIT, "a texture of %zu x %zu x %zu is larger than the device allows",
                           shape->Width, shape->Height, shape->Depth);
    CUDA_RESOURCE_DESC resource = {.resType = CU_RESOURCE_TYPE_ARRAY, .res.array.hArray = array->handle};
    if (!result)
        result = backend->TexObjectCreate(&array->sampler, &resource, sampling, NULL);
    if (!result)
        result = backend->SurfObjectCreate(&array->surface, &resource);
    return gt_device_check(device, result, "making a texture");
}

static gantry_status fill_in(gantry_texture *texture, gantry_stream *stream, const gantry_texture_options *options) {
    if (gt_read_options(&texture->options, sizeof texture->options, options, "GANTRY_TEXTURE_OPTIONS") ||
        gt_type_adopt(&texture->type, stream->device))
        return gantry_last_status();
    if (texture->options.channels == 0)
        texture->options.channels = 1;
    CUDA_ARRAY3D_DESCRIPTOR shape;
    CUDA_TEXTURE_DESC sampling;
    if (gt_texture_describe(texture->type, &texture->options, &shape, &sampling))
        return gantry_last_status();

    texture->sampler = gt_buffer_allocate(stream, GANTRY_MEMORY_DEVICE, sampler_type, gt_layout_flat(1));
    Array *array = texture->sampler ? gt_alloc(sizeof *array) : NULL;
    if (!array)
        return gantry_last_status();
    gt_storage_set_owner(texture->sampler->storage, array, destroy_array, GT_RELEASE_AFTER_WORK);
    if (create_array(stream->device, array, &shape, &sampling) ||
        !(texture->surface = gt_buffer_alias(texture->sampler)))
        return gantry_last_status();
    texture->sampler->object = (GtTextureObject){GT_SAMPLER, array->sampler};
    texture->surface->object = (GtTextureObject){GT_SURFACE, array->surface};
    texture->surface->type = surface_type;
    return GANTRY_OK;
}

static void free_texture(void *texture) {
    gantry_texture_free(texture);
}

gantry_texture *gantry_texture_new(gantry_stream *stream, gantry_type type, const gantry_texture_options *options) {
    if (gt_stream_begin(stream))
        return NULL;
    gantry_texture *texture = gt_scope_add(gt_alloc(sizeof *texture), free_texture);
    if (texture)
        texture->type = type;
    if (!gt_stream_end(stream, texture ? fill_in(texture, stream, options) : GANTRY_ERROR_MEMORY))
        return texture;
    gantry_texture_free(texture);
    return NULL;
}

void gantry_texture_free(gantry_texture *texture) {
    gt_scope_forget(texture);
    if (!texture || gt_is_second_free(texture->freed, "a texture"))
        return;
    gantry_buffer_free(texture->surface);
    gantry_buffer_free(texture->sampler);
    gt_handle_free(texture, &texture->freed);
}

/* A launch refuses a NULL buffer, with this as its cause. */
static gantry_arg missing_texture(void) {
    gt_fail_null(GT_BUFFER, "the texture");
    return (gantry_arg){.kind = GANTRY_ARG_BUFFER, .as.buffer = gt_not_made(GT_BUFFER)};
}

gantry_arg gantry_texture_sampler(const gantry_texture *texture) {
    return GT_IS_GONE(texture) ? missing_texture() : GANTRY_ARG(texture->sampler);
}

gantry_arg gantry_texture_surface(const gantry_texture *texture) {
    return GT_IS_GONE(texture) ? missing_texture() : GANTRY_ARG(texture->surface);
}
