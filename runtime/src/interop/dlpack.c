/* Exchanges buffers for DLPack tensors, in stream order. */
#include "dlpack.h"

#include "base/alloc.h"

/* A buffer that another library holds, as a tensor of either format. */
typedef struct Loan {
    struct DLManagedTensorVersioned versioned;
    struct DLManagedTensor legacy;
    int64_t shape[3], strides[3];
    gantry_buffer *buffer;
} Loan;

/* Has `follower` wait for the work so far on `leader`. The context is current. */
static gantry_status order_streams(gantry_device *device, CUstream leader, CUstream follower) {
    if (leader == GANTRY_DLPACK_NO_STREAM || follower == GANTRY_DLPACK_NO_STREAM || leader == follower)
        return GANTRY_OK;
    const GtBackend *backend = device->backend;
    CUevent event;
    CUresult result = backend->EventCreate(&event, CU_EVENT_DISABLE_TIMING);
    if (!result) {
        if (!(result = backend->EventRecord(event, leader)))
            result = backend->StreamWaitEvent(follower, event, 0);
        backend->EventDestroy(event);
    }
    return gt_device_check(device, result, "ordering work with the other library's stream");
}

static gantry_status refuse_recorder(const gantry_stream *stream) {
    return gt_stream_refuse_recorder(stream, "an exchange through DLPack", "use the stream that launches the graph");
}

/* The consumer may have work queued on any stream, even one that it has since destroyed. Only a wait covers them all. */
static void end_loan(Loan *loan) {
    gantry_device *device = loan->buffer->device;
    bool entered = gt_cleanup_enter(device);
    device->backend->CtxSynchronize();
    gt_cleanup_leave(device, entered);
    gantry_buffer_free(loan->buffer);
    gt_free(loan);
}

static void end_versioned_loan(struct DLManagedTensorVersioned *tensor) {
    end_loan(tensor->context);
}

static void end_legacy_loan(struct DLManagedTensor *tensor) {
    end_loan(tensor->context);
}

static gantry_status fill_loan(Loan *loan, gantry_stream *stream, const gantry_buffer *buffer, void *consumer) {
    gantry_buffer scratch;
    GtDlTensor tensor = {.shape = loan->shape, .strides = loan->strides};
    if (refuse_recorder(stream) || !(buffer = gt_buffer_resolve(buffer, &scratch)) || gt_dl_describe(buffer, &tensor))
        return gantry_last_status();
    if (!gt_buffer_is_visible(buffer, stream->device))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%s is on device %d, but the stream is on device %d",
                           gt_buffer_label(buffer), buffer->device->info.index, stream->device->info.index);
    if (gt_storage_note_use(buffer->storage, stream) || order_streams(stream->device, stream->handle, consumer) ||
        !(loan->buffer = gt_buffer_alias(buffer)))
        return gantry_last_status();
    gt_storage_expose(buffer->storage);
    loan->versioned = (struct DLManagedTensorVersioned){GT_DL_MAJOR, GT_DL_MINOR, loan, end_versioned_loan, 0, tensor};
    loan->legacy = (struct DLManagedTensor){tensor, loan, end_legacy_loan};
    return GANTRY_OK;
}

static Loan *lend(gantry_stream *stream, const gantry_buffer *buffer, void *consumer) {
    if (gt_stream_begin(stream))
        return NULL;
    Loan *loan = gt_alloc(sizeof *loan);
    if (!gt_stream_end(stream, loan ? fill_loan(loan, stream, buffer, consumer) : GANTRY_ERROR_MEMORY))
        return loan;
    gt_free(loan);
    return NULL;
}

struct DLManagedTensorVersioned *gantry_buffer_to_dlpack(gantry_stream *stream, const gantry_buffer *buffer,
                                                         void *consumer) {
    Loan *loan = lend(stream, buffer, consumer);
    return loan ? &loan->versioned : NULL;
}

struct DLManagedTensor *gantry_buffer_to_dlpack_legacy(gantry_stream *stream, const gantry_buffer *buffer,
                                                       void *consumer) {
    Loan *loan = lend(stream, buffer, consumer);
    return loan ? &loan->legacy : NULL;
}

/* The driver is asked about the address too, so a CPU tensor passes if it is pinned. */
static gantry_status check_place(const GtDlTensor *tensor, const gantry_device *device) {
    int32_t type = tensor->device_type;
    if (type != GT_DL_CUDA && type != GT_DL_CUDA_HOST && type != GT_DL_CUDA_MANAGED && type != GT_DL_CPU)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the tensor is on a device of DLPack type %d, not CUDA's", type);
    if (type == GT_DL_CUDA && tensor->device_index != device->info.index)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the tensor is on device %d, but the stream is on device %d",
                           tensor->device_index, device->info.index);
    return GANTRY_OK;
}

static gantry_buffer *wrap_tensor(gantry_stream *stream, const GtDlTensor *tensor, void *producer) {
    gantry_buffer described = {0};
    size_t bytes;
    if (refuse_recorder(stream) || check_place(tensor, stream->device) ||
        gt_dl_read_type(tensor->type, &described.type) || gt_dl_read_layout(tensor, &described) ||
        gt_layout_bytes(described.layout, described.type, &bytes))
        return NULL;
    void *start = bytes ? (void *)((uintptr_t)tensor->data + tensor->byte_offset) : NULL;
    gantry_buffer *buffer =
        gantry_buffer_wrap(stream->device, described.type, start, gt_buffer_span(&described) / described.type.size);
    if (!buffer) {
        gt_error_prefix("the tensor's data: ");
        return NULL;
    }
    buffer->layout = described.layout;
    buffer->plane_pitch = described.plane_pitch;
    if (!order_streams(stream->device, producer, stream->handle) && !gt_storage_mark_ready(buffer->storage, stream) &&
        !gt_storage_note_use(buffer->storage, stream))
        return buffer;
    gantry_buffer_free(buffer);
    return NULL;
}

/* `tensor` is NULL if the caller has failed already. Either way, `managed` is deleted in the end. */
static gantry_buffer *take_over(gantry_stream *stream, const GtDlTensor *tensor, void *producer, void *managed,
                                gantry_destructor delete_managed) {
    gantry_buffer *buffer = NULL;
    if (!tensor) {
        gantry_stream_keep_error(stream);
    } else if (!gt_stream_begin(stream)) {
        buffer = wrap_tensor(stream, tensor, producer);
        gt_stream_end(stream, buffer ? GANTRY_OK : gantry_last_status());
    }
    if (buffer)
        gt_storage_set_owner(buffer->storage, managed, delete_managed, GT_RELEASE_AFTER_WORK);
    else if (managed)
        delete_managed(managed);
    return buffer;
}

static void delete_versioned(void *data) {
    struct DLManagedTensorVersioned *tensor = data;
    if (tensor->deleter)
        tensor->deleter(tensor);
}

static void delete_legacy(void *data) {
    struct DLManagedTensor *tensor = data;
    if (tensor->deleter)
        tensor->deleter(tensor);
}

static const GtDlTensor *open_versioned(const struct DLManagedTensorVersioned *managed) {
    if (!managed)
        gantry_fail(GANTRY_ERROR_ARGUMENT, "the tensor is NULL");
    else if (managed->major != GT_DL_MAJOR)
        gantry_fail(GANTRY_ERROR_UNSUPPORTED, "the tensor is of DLPack %u.%u, and Gantry reads version %d",
                    managed->major, managed->minor, GT_DL_MAJOR);
    else if (managed->flags & GT_DL_READ_ONLY)
        gantry_fail(GANTRY_ERROR_ARGUMENT, "the tensor is read-only, and a buffer never is: ask for a copy, or clear "
                                           "the flag if nothing will write it");
    else
        return &managed->tensor;
    return NULL;
}

gantry_buffer *gantry_buffer_from_dlpack(gantry_stream *stream, struct DLManagedTensorVersioned *tensor,
                                         void *producer) {
    return take_over(stream, open_versioned(tensor), producer, tensor, delete_versioned);
}

gantry_buffer *gantry_buffer_from_dlpack_legacy(gantry_stream *stream, struct DLManagedTensor *tensor, void *producer) {
    if (!tensor)
        gantry_fail(GANTRY_ERROR_ARGUMENT, "the tensor is NULL");
    return take_over(stream, tensor ? &tensor->tensor : NULL, producer, tensor, delete_legacy);
}
