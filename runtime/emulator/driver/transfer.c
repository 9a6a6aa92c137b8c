/* Copies and fills, of one to three dimensions. */
#include "../machine/region.h"
#include "arguments.h"
#include "stream.h"

#include <stdlib.h>
#include <string.h>

static bool is_empty(const EmuTransfer *transfer) {
    return !transfer->width || !transfer->height || !transfer->depth;
}

/* An address that the rows may not touch, or NULL. Memory that is not the emulator's is taken on trust. */
static const char *find_stray(const EmuTransfer *transfer, const EmuRows *rows) {
    const EmuRegion *region = gt_emu_region_at(rows->start);
    if (!region || is_empty(transfer))
        return NULL;
    const char *end = region->start + region->size;
    if (region->freed || rows->start < region->start || rows->start >= end)
        return rows->start;
    size_t last_row = (transfer->depth - 1) * rows->layer_pitch + (transfer->height - 1) * rows->pitch;
    size_t room = (size_t)(end - rows->start);
    return last_row > room || transfer->width > room - last_row ? end : NULL;
}

static bool describe_stray(const EmuTransfer *transfer, char *text, size_t size) {
    const char *stray = find_stray(transfer, &transfer->target);
    if (!stray && transfer->source.start)
        stray = find_stray(transfer, &transfer->source);
    if (stray)
        gt_emu_describe_address(stray, text, size);
    return stray != NULL;
}

static void fill_row(char *row, const EmuTransfer *fill) {
    memcpy(row, &fill->value, fill->value_size);
    for (size_t done = fill->value_size; done < fill->width; done *= 2)
        memcpy(row + done, row, done < fill->width - done ? done : fill->width - done);
}

static void move_rows(const EmuTransfer *transfer) {
    for (size_t z = 0; z < transfer->depth && transfer->width; z++) {
        for (size_t y = 0; y < transfer->height; y++) {
            if (transfer->source.start)
                memmove(gt_emu_row_at(&transfer->target, y, z), gt_emu_row_at(&transfer->source, y, z),
                        transfer->width);
            else
                fill_row(gt_emu_row_at(&transfer->target, y, z), transfer);
        }
    }
}

void gt_emu_run_transfer(const EmuTransfer *transfer, const EmuPlace *place) {
    char stray[EMU_MESSAGE_SIZE];
    if (describe_stray(transfer, stray, sizeof stray)) {
        gt_emu_fault(place->context, CUDA_ERROR_ILLEGAL_ADDRESS, "a copy or a fill ran %s", stray);
        return;
    }
    gt_emu_check_transfer(transfer, place->context, place->clock);
    move_rows(transfer);
}

static CUresult new_transfer(CUgraphNodeType type, EmuTransfer transfer, EmuWork **work) {
    transfer.origin = gt_emu_take_origin();
    bool is_copy = type == CU_GRAPH_NODE_TYPE_MEMCPY;
    if (!is_empty(&transfer) && (!transfer.target.start || (is_copy && !transfer.source.start)))
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a copy or a fill was given a null pointer");
    if (transfer.height > 1 &&
        (transfer.target.pitch < transfer.width || (is_copy && transfer.source.pitch < transfer.width)))
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a row of %zu bytes is longer than its pitch", transfer.width);
    char place[EMU_MESSAGE_SIZE];
    if (describe_stray(&transfer, place, sizeof place))
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a copy or a fill would run %s", place);
    return gt_emu_work_new((EmuWork){.type = type, .transfer = transfer}, work);
}

static EmuRows rows_from(uintptr_t base, size_t pitch, size_t height, size_t x, size_t y, size_t z) {
    return (EmuRows){(char *)(base + (z * height + y) * pitch + x), pitch, pitch * height};
}

CUresult gt_emu_work_from_copy(const CUDA_MEMCPY3D *copy, EmuWork **work) {
    if (copy->srcMemoryType == CU_MEMORYTYPE_ARRAY || copy->dstMemoryType == CU_MEMORYTYPE_ARRAY)
        return gt_emu_unsupported("a CUDA array");
    uintptr_t source = copy->srcMemoryType == CU_MEMORYTYPE_HOST ? (uintptr_t)copy->srcHost : copy->srcDevice;
    uintptr_t target = copy->dstMemoryType == CU_MEMORYTYPE_HOST ? (uintptr_t)copy->dstHost : copy->dstDevice;
    EmuTransfer transfer = {
        .target = rows_from(target, copy->dstPitch, copy->dstHeight, copy->dstXInBytes, copy->dstY, copy->dstZ),
        .source = rows_from(source, copy->srcPitch, copy->srcHeight, copy->srcXInBytes, copy->srcY, copy->srcZ),
        .width = copy->WidthInBytes,
        .height = copy->Height,
        .depth = copy->Depth,
    };
    if (copy->Depth > 1 && (copy->srcHeight < copy->Height || copy->dstHeight < copy->Height))
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a copy of %zu rows is higher than a layer", copy->Height);
    return new_transfer(CU_GRAPH_NODE_TYPE_MEMCPY, transfer, work);
}

CUresult gt_emu_work_from_fill(const CUDA_MEMSET_NODE_PARAMS_v2 *fill, EmuWork **work) {
    unsigned size = fill->elementSize;
    if ((size != 1 && size != 2 && size != 4) || fill->dst % size || (fill->height > 1 && fill->pitch % size))
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a fill's elements must be 1, 2 or 4 bytes, and aligned");
    if (fill->width && fill->height && !gt_emu_region_at((void *)fill->dst))
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a fill's target, %p, is in no buffer", (void *)fill->dst);
    EmuTransfer transfer = {
        .target = {.start = (char *)fill->dst, .pitch = fill->pitch},
        .width = fill->width * size,
        .height = fill->height,
        .depth = 1,
        .value = fill->value,
        .value_size = size,
    };
    return new_transfer(CU_GRAPH_NODE_TYPE_MEMSET, transfer, work);
}

/* The driver has read pageable memory by the time that the call returns. */
static bool stage_source(EmuWork *work) {
    EmuTransfer *transfer = &work->transfer, staging = *transfer;
    if (is_empty(transfer) || gt_emu_region_at(transfer->source.start))
        return true;
    if (!(work->storage = reallocarray(NULL, transfer->width, transfer->height * transfer->depth)))
        return false;
    staging.target = (EmuRows){work->storage, transfer->width, transfer->width * transfer->height};
    move_rows(&staging);
    transfer->source = staging.target;
    return true;
}

CUresult gt_emu_Memcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream) {
    EMU_ENTER();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    EmuWork *work;
    EMU_TRY(gt_emu_work_from_copy(copy, &work));
    if (stream->capture || stage_source(work))
        return gt_emu_submit(stream, work);
    gt_emu_work_release(work);
    return gt_emu_out_of_memory();
}

CUresult gt_emu_MemcpyAsync(CUdeviceptr target, CUdeviceptr source, size_t bytes, CUstream stream) {
    CUDA_MEMCPY3D copy = {.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                          .srcDevice = source,
                          .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                          .dstDevice = target,
                          .WidthInBytes = bytes,
                          .Height = 1,
                          .Depth = 1};
    return gt_emu_Memcpy3DAsync(&copy, stream);
}

static CUresult submit_fill(CUdeviceptr target, size_t pitch, unsigned value, unsigned value_size, size_t width,
                            size_t height, CUstream stream) {
    EMU_ENTER();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    CUDA_MEMSET_NODE_PARAMS_v2 fill = {target, pitch, value, value_size, width, height, stream->context};
    EmuWork *work;
    EMU_TRY(gt_emu_work_from_fill(&fill, &work));
    return gt_emu_submit(stream, work);
}

#define DEFINE_FILLS(bits, Value)                                                                                      \
    CUresult gt_emu_MemsetD##bits##Async(CUdeviceptr target, Value value, size_t count, CUstream stream) {             \
        return submit_fill(target, 0, value, sizeof value, count, 1, stream);                                          \
    }                                                                                                                  \
    CUresult gt_emu_MemsetD2D##bits##Async(CUdeviceptr target, size_t pitch, Value value, size_t width, size_t height, \
                                           CUstream stream) {                                                          \
        return submit_fill(target, pitch, value, sizeof value, width, height, stream);                                 \
    }
DEFINE_FILLS(8, unsigned char)
DEFINE_FILLS(16, unsigned short)
DEFINE_FILLS(32, unsigned)
