/* DLPack's binary format, and how its types and strides map to a buffer's. */
#ifndef GANTRY_SRC_DLPACK_H
#define GANTRY_SRC_DLPACK_H

#include "memory/buffer.h"

#include <gantry/dlpack.h>

enum { GT_DL_MAJOR = 1, GT_DL_MINOR = 1 };
enum { GT_DL_CPU = 1, GT_DL_CUDA = 2, GT_DL_CUDA_HOST = 3, GT_DL_CUDA_MANAGED = 13 };
enum { GT_DL_READ_ONLY = 1 };

typedef enum GtDlCode {
    GT_DL_INT = 0,
    GT_DL_UINT = 1,
    GT_DL_FLOAT = 2,
    GT_DL_BFLOAT = 4,
    GT_DL_BOOL = 6,
    GT_DL_FP8_E4M3FN = 10,
    GT_DL_FP8_E5M2 = 12,
} GtDlCode;

typedef struct GtDlType {
    uint8_t code, bits;
    uint16_t lanes;
} GtDlType;

typedef struct GtDlTensor {
    void *data;
    int32_t device_type, device_index;
    int32_t rank;
    GtDlType type;
    int64_t *shape;
    int64_t *strides; /* in elements; NULL when the tensor is packed, row after row */
    uint64_t byte_offset;
} GtDlTensor;

struct DLManagedTensor {
    GtDlTensor tensor;
    void *context;
    void (*deleter)(struct DLManagedTensor *self); /* may be NULL */
};

/* Only the fields up to the deleter are the same in every major version. */
struct DLManagedTensorVersioned {
    uint32_t major, minor;
    void *context;
    void (*deleter)(struct DLManagedTensorVersioned *self); /* may be NULL */
    uint64_t flags;
    GtDlTensor tensor;
};

gantry_status gt_dl_read_type(GtDlType given, gantry_type *type);
gantry_status gt_dl_read_layout(const GtDlTensor *tensor, gantry_buffer *described); /* whose type is set */

/* Fills in a tensor whose shape and strides each have room for three. */
gantry_status gt_dl_describe(const gantry_buffer *buffer, GtDlTensor *tensor);

#endif
