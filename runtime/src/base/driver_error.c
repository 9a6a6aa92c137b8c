/* Turns the driver's results into statuses and messages. */
#include "error.h"

/* After these the context is dead. Those with only a number are newer than the oldest cuda.h that Gantry builds with. */
static bool is_sticky(CUresult result) {
    enum { CONTAINED = 226, TENSOR_MEMORY_LEAK = 721 };
    static const int sticky[] = {
        CUDA_ERROR_ECC_UNCORRECTABLE,
        CUDA_ERROR_NVLINK_UNCORRECTABLE,
        CONTAINED,
        CUDA_ERROR_ILLEGAL_ADDRESS,
        CUDA_ERROR_LAUNCH_TIMEOUT,
        CUDA_ERROR_ASSERT,
        CUDA_ERROR_HARDWARE_STACK_ERROR,
        CUDA_ERROR_ILLEGAL_INSTRUCTION,
        CUDA_ERROR_MISALIGNED_ADDRESS,
        CUDA_ERROR_INVALID_ADDRESS_SPACE,
        CUDA_ERROR_INVALID_PC,
        CUDA_ERROR_LAUNCH_FAILED,
        TENSOR_MEMORY_LEAK,
        CUDA_ERROR_MPS_CLIENT_TERMINATED,
        CUDA_ERROR_EXTERNAL_DEVICE,
    };
    for (size_t i = 0; i < sizeof sticky / sizeof *sticky; i++)
        if ((int)result == sticky[i])
            return true;
    return false;
}

static gantry_status status_of(CUresult result) {
    switch (result) {
    case CUDA_ERROR_OUT_OF_MEMORY:
        return GANTRY_ERROR_MEMORY;
    case CUDA_ERROR_NOT_SUPPORTED:
    case CUDA_ERROR_NO_BINARY_FOR_GPU:
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
    case CUDA_ERROR_JIT_COMPILER_NOT_FOUND:
    case CUDA_ERROR_JIT_COMPILATION_DISABLED:
        return GANTRY_ERROR_UNSUPPORTED;
    case CUDA_ERROR_INVALID_PTX:
    case CUDA_ERROR_INVALID_SOURCE:
    case CUDA_ERROR_INVALID_IMAGE:
        return GANTRY_ERROR_COMPILE;
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
    case CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE:
    case CUDA_ERROR_INVALID_CLUSTER_SIZE:
        return GANTRY_ERROR_LIMIT;
    default:
        return is_sticky(result) ? GANTRY_ERROR_FAULT : GANTRY_ERROR_DRIVER;
    }
}

gantry_status gt_check(const GtBackend *backend, CUresult result, const char *what) {
    if (result == CUDA_SUCCESS)
        return GANTRY_OK;
    const char *reason = backend->failure_detail(), *name = NULL;
    if (!reason)
        backend->GetErrorString(result, &reason);
    backend->GetErrorName(result, &name);
    return gantry_fail(status_of(result), "%s: %s (%s)", what, reason ? reason : "the driver failed",
                       name ? name : "an unknown code");
}
