/* Work as the driver hands it on to be run: checked, and with all that it needs. */
#ifndef GANTRY_EMULATOR_MACHINE_WORK_H
#define GANTRY_EMULATOR_MACHINE_WORK_H

#include "module.h"

#include <stdint.h>

/* What a kernel's pointer or view stands for, as the runtime described it. */
typedef struct EmuBufferArgument {
    char *start;
    size_t element_size, row_bytes, pitch_bytes, rows;
    size_t planes, plane_bytes; /* plane_bytes is 0 where all rows are evenly spaced; else `rows` are a plane's */
    bool writable;
    bool address_escaped; /* the program has the allocation's address, so a kernel may reach the rest of it too */
    unsigned parameter;
    char name[EMU_NAME_SIZE];
} EmuBufferArgument;

/* Where the program asked for work. The file is a literal of the program's, or NULL. */
typedef struct EmuOrigin {
    const char *file;
    int line;
} EmuOrigin;

typedef struct EmuLaunch {
    CUfunction function;
    char name[EMU_NAME_SIZE];
    EmuOrigin origin;
    EmuShape grid, block;
    unsigned shared_bytes;
    bool cooperative;
    char *argument_bytes; /* laid out as the function's parameters are */
    void **arguments;     /* where each one starts */
    EmuBufferArgument *buffers;
    size_t buffer_count;
} EmuLaunch;

/* Rows of bytes, in layers. */
typedef struct EmuRows {
    char *start;
    size_t pitch, layer_pitch;
} EmuRows;

/* A copy, or a fill, which has no source. */
typedef struct EmuTransfer {
    EmuRows target, source;
    size_t width, height, depth; /* the width is in bytes */
    unsigned value, value_size;
    EmuOrigin origin;
} EmuTransfer;

/* What a graph's conditional node tests, and its kernels set. */
typedef struct EmuCondition {
    CUgraphConditionalHandle handle;
    bool has_default, is_set, has_node;
    unsigned default_value, value;
} EmuCondition;

static inline char *gt_emu_row_at(const EmuRows *rows, size_t y, size_t z) {
    return rows->start + z * rows->layer_pitch + y * rows->pitch;
}

static inline uint64_t gt_emu_volume(EmuShape shape) {
    return (uint64_t)shape.x * shape.y * shape.z;
}

/* The index of a thread or a block, counting x first. */
static inline EmuShape gt_emu_index_of(uint64_t rank, EmuShape shape) {
    if (rank < shape.x)
        return (EmuShape){(unsigned)rank, 0, 0};
    uint64_t row = rank / shape.x;
    return (EmuShape){(unsigned)(rank % shape.x), (unsigned)(row % shape.y), (unsigned)(row / shape.y)};
}

/* The bytes from a buffer's first element to the end of its last. */
static inline size_t gt_emu_buffer_span(const EmuBufferArgument *buffer) {
    if (!buffer->rows || !buffer->row_bytes)
        return 0;
    return (buffer->planes - 1) * buffer->plane_bytes + (buffer->rows - 1) * buffer->pitch_bytes + buffer->row_bytes;
}

#endif
