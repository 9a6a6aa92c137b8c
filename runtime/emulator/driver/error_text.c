/* The names and descriptions of the driver's errors that the emulator returns. */
#include "driver.h"

typedef struct ErrorText {
    CUresult error;
    const char *name, *description;
} ErrorText;

#define ROW(error, description) {error, #error, description}
static const ErrorText texts[] = {
    ROW(CUDA_SUCCESS, "no error"),
    ROW(CUDA_ERROR_INVALID_VALUE, "invalid argument"),
    ROW(CUDA_ERROR_OUT_OF_MEMORY, "out of memory"),
    ROW(CUDA_ERROR_INVALID_DEVICE, "invalid device ordinal"),
    ROW(CUDA_ERROR_INVALID_IMAGE, "invalid image"),
    ROW(CUDA_ERROR_INVALID_CONTEXT, "invalid context"),
    ROW(CUDA_ERROR_JIT_COMPILER_NOT_FOUND, "no compiler"),
    ROW(CUDA_ERROR_INVALID_SOURCE, "invalid source"),
    ROW(CUDA_ERROR_OPERATING_SYSTEM, "a system call failed"),
    ROW(CUDA_ERROR_INVALID_HANDLE, "invalid handle"),
    ROW(CUDA_ERROR_ILLEGAL_STATE, "the call can't be made in this state"),
    ROW(CUDA_ERROR_NOT_FOUND, "no such symbol"),
    ROW(CUDA_ERROR_NOT_READY, "not ready"),
    ROW(CUDA_ERROR_ILLEGAL_ADDRESS, "illegal memory access"),
    ROW(CUDA_ERROR_LAUNCH_TIMEOUT, "the launch timed out"),
    ROW(CUDA_ERROR_ASSERT, "an assertion failed on the device"),
    ROW(CUDA_ERROR_MISALIGNED_ADDRESS, "misaligned address"),
    ROW(CUDA_ERROR_LAUNCH_FAILED, "the launch failed"),
    ROW(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, "too many blocks in a cooperative launch"),
    ROW(CUDA_ERROR_NOT_PERMITTED, "operation not permitted"),
    ROW(CUDA_ERROR_NOT_SUPPORTED, "operation not supported"),
    ROW(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, "operation not permitted while the stream is capturing"),
    ROW(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, "an earlier error spoiled the capture"),
    ROW(CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD, "the capture began on another thread"),
    ROW(CUDA_ERROR_INVALID_CLUSTER_SIZE, "invalid cluster size"),
    ROW(CUDA_ERROR_UNKNOWN, "unknown error"),
    {CUDA_SUCCESS, NULL, NULL},
};
#undef ROW

static const ErrorText *find(CUresult error) {
    const ErrorText *text = texts;
    while (text->name && text->error != error)
        text++;
    return text;
}

/* These describe a failure, so they leave its detail alone and are never made to fail. */

CUresult gt_emu_GetErrorName(CUresult error, const char **name) {
    *name = find(error)->name;
    return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult gt_emu_GetErrorString(CUresult error, const char **text) {
    *text = find(error)->description;
    return *text ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}
