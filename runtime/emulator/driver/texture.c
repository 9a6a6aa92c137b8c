/* The entry points of arrays, and of the texture and surface objects over them. Kernels' side is prelude/textures.cuh. */
#include "driver.h"

#include "../prelude/texture_object.h"

struct CUarray_st {
    struct emu_texture contents;
};

/* What every GPU since Pascal allows an array that has a surface, along each axis, for each rank. */
static const size_t largest[4][3] = {[1] = {32768, 1, 1}, [2] = {131072, 65536, 1}, [3] = {16384, 16384, 16384}};

static const struct {
    CUarray_format format;
    enum emu_channel_kind kind;
    int size;
} formats[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, EMU_CHANNEL_UNSIGNED, 1},
    {CU_AD_FORMAT_UNSIGNED_INT16, EMU_CHANNEL_UNSIGNED, 2},
    {CU_AD_FORMAT_UNSIGNED_INT32, EMU_CHANNEL_UNSIGNED, 4},
    {CU_AD_FORMAT_SIGNED_INT8, EMU_CHANNEL_SIGNED, 1},
    {CU_AD_FORMAT_SIGNED_INT16, EMU_CHANNEL_SIGNED, 2},
    {CU_AD_FORMAT_SIGNED_INT32, EMU_CHANNEL_SIGNED, 4},
    {CU_AD_FORMAT_HALF, EMU_CHANNEL_FLOAT, 2},
    {CU_AD_FORMAT_FLOAT, EMU_CHANNEL_FLOAT, 4},
};

static CUresult read_descriptor(const CUDA_ARRAY3D_DESCRIPTOR *descriptor, struct emu_texture *contents,
                                size_t *bytes) {
    int rank = 1 + (descriptor->Height != 0) + (descriptor->Depth != 0);
    *contents = (struct emu_texture){.rank = rank, .channels = (int)descriptor->NumChannels};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (formats[i].format == descriptor->Format) {
            contents->kind = formats[i].kind;
            contents->channel_size = formats[i].size;
        }
    }
    if (!contents->channel_size || descriptor->Flags & ~CUDA_ARRAY3D_SURFACE_LDST)
        return gt_emu_unsupported("this kind of array");
    const size_t extents[] = {descriptor->Width, descriptor->Height, descriptor->Depth};
    *bytes = (size_t)contents->channels * (size_t)contents->channel_size;
    for (int axis = 0; axis < 3; axis++) {
        size_t extent = axis < rank ? extents[axis] : 1;
        if (extent == 0 || extent > largest[rank][axis])
            return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "an array can't be %zu long on axis %d", extent, axis);
        contents->extent[axis] = (int)extent;
        *bytes *= extent;
    }
    return CUDA_SUCCESS;
}

/* The texels are an ordinary allocation, so they are poisoned and checked as a buffer's elements are. */
CUresult gt_emu_Array3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *descriptor) {
    struct emu_texture contents;
    size_t bytes = 0;
    CUdeviceptr texels;
    EMU_TRY(read_descriptor(descriptor, &contents, &bytes));
    EMU_TRY(gt_emu_MemAlloc(&texels, bytes));
    if (!(*array = gt_emu_object_new(sizeof **array))) {
        gt_emu_MemFree(texels);
        return gt_emu_out_of_memory();
    }
    gt_emu_name_buffer(texels, "texels of a texture");
    contents.texels = (char *)texels;
    (*array)->contents = contents;
    return CUDA_SUCCESS;
}

CUresult gt_emu_ArrayDestroy(CUarray array) {
    CUresult result = gt_emu_MemFree((CUdeviceptr)array->contents.texels);
    gt_emu_object_free(array);
    return result;
}

static CUresult new_object(const CUDA_RESOURCE_DESC *resource, struct emu_texture **object) {
    if (resource->resType != CU_RESOURCE_TYPE_ARRAY)
        return gt_emu_unsupported("a texture that is not over an array");
    if (!(*object = gt_emu_object_new(sizeof **object)))
        return gt_emu_out_of_memory();
    **object = resource->res.array.hArray->contents;
    return CUDA_SUCCESS;
}

CUresult gt_emu_TexObjectCreate(CUtexObject *object, const CUDA_RESOURCE_DESC *resource,
                                const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view) {
    EMU_ENTER();
    if (view)
        return gt_emu_unsupported("a view of a texture");
    struct emu_texture *texture;
    EMU_TRY(new_object(resource, &texture));
    for (int axis = 0; axis < 3; axis++)
        texture->address_mode[axis] = (enum emu_address_mode)sampling->addressMode[axis];
    texture->interpolates = sampling->filterMode == CU_TR_FILTER_MODE_LINEAR;
    texture->has_unit_coordinates = sampling->flags & CU_TRSF_NORMALIZED_COORDINATES;
    texture->has_unit_values = texture->kind != EMU_CHANNEL_FLOAT && !(sampling->flags & CU_TRSF_READ_AS_INTEGER);
    *object = (CUtexObject)texture;
    return CUDA_SUCCESS;
}

CUresult gt_emu_SurfObjectCreate(CUsurfObject *object, const CUDA_RESOURCE_DESC *resource) {
    EMU_ENTER();
    struct emu_texture *surface;
    EMU_TRY(new_object(resource, &surface));
    surface->is_surface = true;
    *object = (CUsurfObject)surface;
    return CUDA_SUCCESS;
}

CUresult gt_emu_TexObjectDestroy(CUtexObject object) {
    EMU_ENTER_ALWAYS();
    gt_emu_object_free((void *)object);
    return entered;
}

CUresult gt_emu_SurfObjectDestroy(CUsurfObject object) {
    return gt_emu_TexObjectDestroy(object);
}
