/* Translates between a DLPack tensor's description and a buffer's. */
#include "dlpack.h"

#include "memory/type.h"

enum { MAX_RANK = 64 };

static const struct {
    GtDlCode code;
    gantry_type type;
} numbers[] = {
    {GT_DL_INT, {NULL, 1, GANTRY_KIND_SIGNED}},
    {GT_DL_INT, {NULL, 2, GANTRY_KIND_SIGNED}},
    {GT_DL_INT, {NULL, 4, GANTRY_KIND_SIGNED}},
    {GT_DL_INT, {NULL, 8, GANTRY_KIND_SIGNED}},
    {GT_DL_UINT, {NULL, 1, GANTRY_KIND_UNSIGNED}},
    {GT_DL_UINT, {NULL, 2, GANTRY_KIND_UNSIGNED}},
    {GT_DL_UINT, {NULL, 4, GANTRY_KIND_UNSIGNED}},
    {GT_DL_UINT, {NULL, 8, GANTRY_KIND_UNSIGNED}},
    {GT_DL_FLOAT, {NULL, 4, GANTRY_KIND_FLOAT}},
    {GT_DL_FLOAT, {NULL, 8, GANTRY_KIND_FLOAT}},
    {GT_DL_BOOL, {NULL, 1, GANTRY_KIND_BOOL}},
    {GT_DL_FLOAT, {"__half", 2, GANTRY_KIND_STRUCT}},
    {GT_DL_BFLOAT, {"__nv_bfloat16", 2, GANTRY_KIND_STRUCT}},
    {GT_DL_FP8_E4M3FN, {"__nv_fp8_e4m3", 1, GANTRY_KIND_STRUCT}},
    {GT_DL_FP8_E5M2, {"__nv_fp8_e5m2", 1, GANTRY_KIND_STRUCT}},
};

enum { NUMBER_COUNT = sizeof numbers / sizeof *numbers };

gantry_status gt_dl_read_type(GtDlType given, gantry_type *type) {
    for (size_t i = 0; given.lanes == 1 && i < NUMBER_COUNT; i++) {
        *type = numbers[i].type;
        if (given.code == numbers[i].code && given.bits == 8 * type->size)
            return GANTRY_OK;
    }
    return gantry_fail(GANTRY_ERROR_TYPE,
                       "the tensor's elements (DLPack code %d, bits %d, lanes %d) are no number that Gantry has: view "
                       "them as integers or floats first",
                       given.code, given.bits, given.lanes);
}

static gantry_status describe_type(const gantry_buffer *buffer, GtDlType *described) {
    gantry_type type = buffer->type;
    /* A struct with no name would equal any type of its size. */
    for (size_t i = 0; type.name && i < NUMBER_COUNT; i++) {
        if (gantry_type_equal(type, numbers[i].type)) {
            *described = (GtDlType){(uint8_t)numbers[i].code, (uint8_t)(8 * type.size), 1};
            return GANTRY_OK;
        }
    }
    return gantry_fail(GANTRY_ERROR_TYPE, "%s holds %s, which DLPack can't describe: use gantry_buffer_as() first",
                       gt_buffer_label(buffer), gt_type_describe(type, &(GtLabel){0}));
}

/* (2, 3, 4, 5)  ->  width 5, height 4, depth 6 */
static gantry_status read_shape(const GtDlTensor *tensor, gantry_layout *layout) {
    if (tensor->rank < 0 || tensor->rank > MAX_RANK)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the tensor has %d axes, not 0 to %d", tensor->rank, MAX_RANK);
    if (tensor->rank && !tensor->shape)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the tensor's shape is NULL");
    size_t extents[3] = {1, 1, 1}, count = 1;
    for (int axis = 0; axis < tensor->rank; axis++) {
        int64_t length = tensor->shape[axis];
        int from_last = tensor->rank - 1 - axis;
        size_t *extent = &extents[from_last < 2 ? from_last : 2];
        if (length < 0 || __builtin_mul_overflow(count, length, &count) ||
            __builtin_mul_overflow(*extent, length, extent))
            return gantry_fail(GANTRY_ERROR_ARGUMENT, "axis %d of the tensor has an impossible length, %lld", axis,
                               (long long)length);
    }
    *layout = (gantry_layout){extents[0], extents[1], extents[2], extents[0]};
    return GANTRY_OK;
}

static gantry_status fail_on_stride(const GtDlTensor *tensor, int axis) {
    return gantry_fail(GANTRY_ERROR_ARGUMENT,
                       "axis %d of the tensor has a stride of %lld, but a buffer's rows are unbroken and evenly "
                       "spaced: make the tensor contiguous first",
                       axis, (long long)tensor->strides[axis]);
}

/* The last axis must step by one element, and the one before gives the pitch. Of the rest, the last gives the planes'
 * pitch, and each before it must step over all the planes inside it. The stride of an axis of length 1 means nothing.
 *
 *   shape (2, 3, 4), strides (50, 10, 1)  ->  pitch 10, planes 50 apart
 *   shape (3, 4), strides (1, 3)          ->  refused: it is transposed
 */
static gantry_status read_pitches(const GtDlTensor *tensor, gantry_buffer *described) {
    size_t span = 1, planes = 1, plane_pitch = 0; /* of the axes so far */
    for (int axis = tensor->rank - 1; axis >= 0; axis--) {
        size_t length = (size_t)tensor->shape[axis], stride = (size_t)tensor->strides[axis], reach;
        if (length == 1)
            continue;
        int from_last = tensor->rank - 1 - axis;
        bool is_too_far = __builtin_mul_overflow(stride, length, &reach) || reach > PTRDIFF_MAX / described->type.size;
        bool is_uneven = (from_last == 0 && stride != 1) || (planes > 1 && stride != planes * plane_pitch);
        if (is_too_far || is_uneven || stride < span)
            return fail_on_stride(tensor, axis);
        span += reach - stride;
        if (from_last == 1)
            described->layout.pitch = stride;
        if (from_last > 1) {
            plane_pitch = stride / planes;
            planes *= length;
        }
    }
    gt_buffer_space_planes(described, plane_pitch);
    return GANTRY_OK;
}

gantry_status gt_dl_read_layout(const GtDlTensor *tensor, gantry_buffer *described) {
    if (read_shape(tensor, &described->layout))
        return gantry_last_status();
    return tensor->strides && gt_layout_count(described->layout) ? read_pitches(tensor, described) : GANTRY_OK;
}

static void add_axis(GtDlTensor *tensor, size_t length, size_t stride) {
    tensor->shape[tensor->rank] = (int64_t)length;
    tensor->strides[tensor->rank++] = (int64_t)stride;
}

gantry_status gt_dl_describe(const gantry_buffer *buffer, GtDlTensor *tensor) {
    static const int32_t device_types[] = {[GANTRY_MEMORY_DEVICE] = GT_DL_CUDA,
                                           [GANTRY_MEMORY_PINNED] = GT_DL_CUDA_HOST,
                                           [GANTRY_MEMORY_MANAGED] = GT_DL_CUDA_MANAGED};
    gantry_layout layout = buffer->layout;
    gantry_memory memory = buffer->storage->memory;
    tensor->data = gt_layout_count(layout) ? (void *)gt_buffer_start(buffer) : NULL;
    tensor->device_type = device_types[memory];
    tensor->device_index = memory == GANTRY_MEMORY_DEVICE ? buffer->storage->device->info.index : 0;
    if (layout.depth != 1)
        add_axis(tensor, layout.depth, gt_buffer_plane_pitch(buffer));
    if (layout.depth != 1 || layout.height != 1)
        add_axis(tensor, layout.height, layout.pitch);
    add_axis(tensor, layout.width, 1);
    return describe_type(buffer, &tensor->type);
}
