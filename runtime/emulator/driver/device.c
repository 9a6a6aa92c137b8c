/* The devices, their attributes and their primary contexts. */
#include "stream.h"

#include <stdio.h>

enum { MAX_CONTEXT_DEPTH = 64 };

static struct CUctx_st contexts[EMU_MAX_DEVICES];
static _Thread_local CUcontext context_stack[MAX_CONTEXT_DEPTH];
static _Thread_local size_t context_depth;

/* Those left out are 0, which for most means that the device lacks the feature. */
static const int fixed_attributes[CU_DEVICE_ATTRIBUTE_MAX] = {
    [CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT] = EMU_MULTIPROCESSORS,
    [CU_DEVICE_ATTRIBUTE_WARP_SIZE] = EMU_WARP_SIZE,
    [CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = EMU_MAX_THREADS,
    [CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X] = EMU_MAX_THREADS,
    [CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y] = EMU_MAX_THREADS,
    [CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z] = EMU_MAX_BLOCK_Z,
    [CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X] = EMU_MAX_GRID_X,
    [CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y] = EMU_MAX_GRID_YZ,
    [CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z] = EMU_MAX_GRID_YZ,
    [CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK] = EMU_DEFAULT_SHARED_BYTES,
    [CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK] = 65536,
    [CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR] = 65536,
    [CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY] = 65536,
    [CU_DEVICE_ATTRIBUTE_MAX_PITCH] = 0x7fffffff,
    [CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT] = 256,
    [CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT] = 32,
    [CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE] = 1 << 20,
    [CU_DEVICE_ATTRIBUTE_CLOCK_RATE] = 1000000, /* in kHz: clock64() counts nanoseconds */
    [CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING] = 1,
    [CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY] = 1,
    [CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY] = 1,
    [CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS] = 1,
    [CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED] = 1,
    [CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH] = 1,
};

static int attribute_value(CUdevice_attribute attribute) {
    const EmuLimits *limits = gt_emu_limits();
    switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
        return limits->architecture / 10;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
        return limits->architecture % 10;
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR:
        return limits->threads_per_multiprocessor;
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR:
        return limits->blocks_per_multiprocessor;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
        return limits->shared_bytes;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR:
        return limits->shared_bytes + limits->reserved_shared_bytes;
    case CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK:
        return limits->reserved_shared_bytes;
    case CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED:
        return gt_emu_has(EMU_POOLS);
    case CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH:
        return gt_emu_has(EMU_CLUSTERS);
    default:
        return fixed_attributes[attribute];
    }
}

CUresult gt_emu_require(EmuFeature feature, const char *what) {
    return gt_emu_has(feature) ? CUDA_SUCCESS : EMU_FAIL(CUDA_ERROR_NOT_SUPPORTED, "the device has no %s", what);
}

static CUresult check_device(CUdevice device) {
    if (device < 0 || device >= gt_emu_settings.device_count)
        return EMU_FAIL(CUDA_ERROR_INVALID_DEVICE, "the emulator has no device %d", device);
    return CUDA_SUCCESS;
}

CUcontext gt_emu_current_context(void) {
    return context_depth ? context_stack[context_depth - 1] : NULL;
}

int gt_emu_ordinal(CUcontext context) {
    return (int)(context - contexts);
}

CUresult gt_emu_check_context(CUcontext context) {
    if (!context || !context->references)
        return EMU_FAIL(CUDA_ERROR_INVALID_CONTEXT, context ? "the context was released" : "no context is current");
    return context->fault ? EMU_FAIL(context->fault, "%s", context->fault_detail) : CUDA_SUCCESS;
}

size_t gt_emu_live_contexts(void) {
    size_t count = 0;
    gt_emu_lock();
    for (size_t i = 0; i < EMU_MAX_DEVICES; i++)
        count += contexts[i].references;
    gt_emu_unlock();
    return count;
}

CUresult gt_emu_DriverGetVersion(int *version) {
    EMU_ENTER();
    *version = CUDA_VERSION;
    return CUDA_SUCCESS;
}

CUresult gt_emu_DeviceGetCount(int *count) {
    EMU_ENTER();
    *count = gt_emu_settings.device_count;
    return CUDA_SUCCESS;
}

CUresult gt_emu_DeviceGet(CUdevice *device, int ordinal) {
    EMU_ENTER();
    *device = ordinal;
    return check_device(ordinal);
}

CUresult gt_emu_DeviceGetName(char *name, int length, CUdevice device) {
    EMU_ENTER();
    snprintf(name, (size_t)length, "Gantry emulator");
    return check_device(device);
}

CUresult gt_emu_DeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    EMU_ENTER();
    if (attribute >= CU_DEVICE_ATTRIBUTE_MAX)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "there is no device attribute %d", (int)attribute);
    *value = attribute_value(attribute);
    return check_device(device);
}

CUresult gt_emu_DeviceTotalMem(size_t *bytes, CUdevice device) {
    EMU_ENTER();
    *bytes = EMU_MEMORY_BYTES;
    return check_device(device);
}

CUresult gt_emu_DeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
    EMU_ENTER();
    EMU_TRY(check_device(device));
    *can = device != peer;
    return check_device(peer);
}

CUresult gt_emu_DevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    EMU_ENTER();
    EMU_TRY(check_device(device));
    *context = &contexts[device];
    contexts[device].references++;
    return CUDA_SUCCESS;
}

CUresult gt_emu_DevicePrimaryCtxRelease(CUdevice device) {
    EMU_ENTER_ALWAYS();
    EMU_TRY(check_device(device));
    CUcontext context = &contexts[device];
    if (!context->references)
        return gt_emu_check_context(context);
    if (context->references == 1)
        gt_emu_finish_context(context);
    if (--context->references == 0) {
        gt_emu_close_default_stream(context);
        context->fault = CUDA_SUCCESS;
        char finding[EMU_FINDING_SIZE];
        if (gt_emu_check_take_finding(context, finding, sizeof finding))
            fprintf(stderr, "Gantry's emulator found a bug that no sync reported: %s\n", finding);
    }
    return entered;
}

CUresult gt_emu_CtxGetCurrent(CUcontext *context) {
    EMU_ENTER();
    *context = gt_emu_current_context();
    return CUDA_SUCCESS;
}

CUresult gt_emu_CtxPushCurrent(CUcontext context) {
    EMU_ENTER();
    if (!context || context_depth == MAX_CONTEXT_DEPTH)
        return EMU_FAIL(CUDA_ERROR_INVALID_CONTEXT, context ? "too many contexts are pushed" : "the context is NULL");
    context_stack[context_depth++] = context;
    return CUDA_SUCCESS;
}

CUresult gt_emu_CtxPopCurrent(CUcontext *context) {
    EMU_ENTER_ALWAYS();
    if (!context_depth)
        return gt_emu_check_context(NULL);
    context_depth--;
    if (context)
        *context = context_stack[context_depth];
    return entered;
}

CUresult gt_emu_CtxGetStreamPriorityRange(int *least, int *greatest) {
    EMU_ENTER();
    if (least)
        *least = 0;
    if (greatest)
        *greatest = -5;
    return gt_emu_check_context(gt_emu_current_context());
}
