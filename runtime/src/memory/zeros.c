/* Small scratch memory that is zero already, which spares an algorithm an allocation and a fill at each call.
 *
 * A stream zeroes one block, hands it out piece by piece, and zeroes it again when it is used up. Its work runs in
 * order, so that fill follows all that used the pieces. */
#include "buffer.h"
#include "scratch.h"

enum { BLOCK_BYTES = 1 << 20, LARGEST_PIECE = BLOCK_BYTES / 4, PIECE_ALIGNMENT = 256 };

/* Work that is recorded or captured may run many times, so it needs a fill of its own. */
static bool runs_work_once(const gantry_stream *stream) {
    CUstreamCaptureStatus status;
    return !stream->sink && !stream->device->backend->StreamIsCapturing(stream->handle, &status) &&
           status == CU_STREAM_CAPTURE_STATUS_NONE;
}

static CUresult renew_block(gantry_stream *stream) {
    const gantry_device *device = stream->device;
    CUresult result = CUDA_SUCCESS;
    if (!stream->zeros)
        result = device->backend->MemAllocFromPoolAsync(&stream->zeros, BLOCK_BYTES, device->pool, stream->handle);
    if (!result)
        result = device->backend->MemsetD32Async(stream->zeros, 0, BLOCK_BYTES / 4, stream->handle);
    if (!result)
        stream->zeros_left = BLOCK_BYTES;
    return result;
}

static gantry_buffer *take_piece(gantry_stream *stream, gantry_type type, size_t count) {
    size_t bytes = count * type.size, taken = (bytes / PIECE_ALIGNMENT + 1) * PIECE_ALIGNMENT;
    if (stream->zeros_left < taken && gt_device_check(stream->device, renew_block(stream), "zeroing scratch memory"))
        return NULL;
    stream->zeros_left -= taken;
    GtStorage *piece = gt_storage_borrow(stream->device, GANTRY_MEMORY_DEVICE, stream->zeros + stream->zeros_left, bytes);
    return gt_buffer_over(piece, type, gt_layout_flat(count));
}

bool gt_scratch_take_zeros(gantry_stream *stream, gantry_type type, size_t count, gantry_buffer **buffer) {
    if (!stream->device->pool || count > LARGEST_PIECE / type.size || gt_stream_begin(stream))
        return false;
    bool is_served = runs_work_once(stream);
    *buffer = is_served ? take_piece(stream, type, count) : NULL;
    gt_stream_end(stream, is_served && !*buffer ? gantry_last_status() : GANTRY_OK);
    return is_served;
}
