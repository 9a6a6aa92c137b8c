/* Checks what a texture is asked to be. */
#include "texture.h"

#include "memory/type.h"

static const struct {
    gantry_type type;
    CUarray_format format;
} formats[] = {
    {{NULL, 1, GANTRY_KIND_UNSIGNED}, CU_AD_FORMAT_UNSIGNED_INT8},
    {{NULL, 2, GANTRY_KIND_UNSIGNED}, CU_AD_FORMAT_UNSIGNED_INT16},
    {{NULL, 4, GANTRY_KIND_UNSIGNED}, CU_AD_FORMAT_UNSIGNED_INT32},
    {{NULL, 1, GANTRY_KIND_SIGNED}, CU_AD_FORMAT_SIGNED_INT8},
    {{NULL, 2, GANTRY_KIND_SIGNED}, CU_AD_FORMAT_SIGNED_INT16},
    {{NULL, 4, GANTRY_KIND_SIGNED}, CU_AD_FORMAT_SIGNED_INT32},
    {{NULL, 4, GANTRY_KIND_FLOAT}, CU_AD_FORMAT_FLOAT},
    {{"__half", 2, GANTRY_KIND_STRUCT}, CU_AD_FORMAT_HALF},
};

static const CUaddress_mode address_modes[] = {
    [GANTRY_OUTSIDE_CLAMP] = CU_TR_ADDRESS_MODE_CLAMP,
    [GANTRY_OUTSIDE_ZERO] = CU_TR_ADDRESS_MODE_BORDER,
    [GANTRY_OUTSIDE_WRAP] = CU_TR_ADDRESS_MODE_WRAP,
    [GANTRY_OUTSIDE_MIRROR] = CU_TR_ADDRESS_MODE_MIRROR,
};

static gantry_status find_format(gantry_type type, CUarray_format *format) {
    for (size_t i = 0; type.name && i < sizeof formats / sizeof *formats; i++) {
        *format = formats[i].format;
        if (gantry_type_equal(type, formats[i].type))
            return GANTRY_OK;
    }
    return gantry_fail(GANTRY_ERROR_TYPE,
                       "a texture's channel is a float, a __half or an integer of up to 32 bits, not %s",
                       gt_type_describe(type, &(GtLabel){0}));
}

static bool is_integer(gantry_type type) {
    return type.kind == GANTRY_KIND_SIGNED || type.kind == GANTRY_KIND_UNSIGNED;
}

/* The driver would pass over some of these in silence. */
static const char *find_conflict(gantry_type type, const gantry_texture_options *options) {
    bool repeats = options->outside == GANTRY_OUTSIDE_WRAP || options->outside == GANTRY_OUTSIDE_MIRROR;
    if (options->width == 0)
        return "a width of 0";
    if (options->depth && !options->height)
        return "a depth but no height";
    if (options->channels == 3 || options->channels > 4)
        return "other than 1, 2 or 4 channels";
    if ((unsigned)options->outside > GANTRY_OUTSIDE_MIRROR)
        return "an .outside that is no gantry_outside";
    if (repeats && !options->unit_coordinates)
        return "edges that wrap or mirror without .unit_coordinates";
    if (options->unit_values && (!is_integer(type) || type.size > 2))
        return ".unit_values, unless it holds integers of 8 or 16 bits";
    if (options->interpolate && is_integer(type) && !options->unit_values)
        return "integers that are interpolated without .unit_values";
    return NULL;
}

gantry_status gt_texture_describe(gantry_type type, const gantry_texture_options *options,
                                  CUDA_ARRAY3D_DESCRIPTOR *array, CUDA_TEXTURE_DESC *sampling) {
    CUarray_format format = CU_AD_FORMAT_FLOAT;
    if (find_format(type, &format))
        return gantry_last_status();
    const char *conflict = find_conflict(type, options);
    if (conflict)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "a texture can't have %s", conflict);
    *array = (CUDA_ARRAY3D_DESCRIPTOR){.Width = options->width,
                                       .Height = options->height,
                                       .Depth = options->depth,
                                       .Format = format,
                                       .NumChannels = (unsigned)options->channels,
                                       .Flags = CUDA_ARRAY3D_SURFACE_LDST};
    CUaddress_mode mode = address_modes[options->outside];
    /* A GPU samples the dimensions that a texture lacks too, and would blend a border of zeros in along them. */
    *sampling = (CUDA_TEXTURE_DESC){
        .addressMode = {mode, options->height ? mode : CU_TR_ADDRESS_MODE_CLAMP,
                        options->depth ? mode : CU_TR_ADDRESS_MODE_CLAMP},
        .filterMode = options->interpolate ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT,
    };
    if (options->unit_coordinates)
        sampling->flags |= CU_TRSF_NORMALIZED_COORDINATES;
    if (is_integer(type) && !options->unit_values)
        sampling->flags |= CU_TRSF_READ_AS_INTEGER;
    return GANTRY_OK;
}
