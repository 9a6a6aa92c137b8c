/* The thread's last error, and the wording of the driver's. */
#include "error.h"

#include <stdio.h>
#include <string.h>

static _Thread_local GtError last;

const char *gantry_last_error(void) {
    return last.message;
}

gantry_status gantry_last_status(void) {
    return last.status;
}

void gantry_clear_error(void) {
    last.status = GANTRY_OK;
    last.message[0] = '\0';
}

const char *gantry_status_name(gantry_status status) {
#define NAME(status) [status] = #status
    static const char *const names[] = {
        NAME(GANTRY_OK),
        NAME(GANTRY_ERROR_ARGUMENT),
        NAME(GANTRY_ERROR_TYPE),
        NAME(GANTRY_ERROR_LIMIT),
        NAME(GANTRY_ERROR_STATE),
        NAME(GANTRY_ERROR_MEMORY),
        NAME(GANTRY_ERROR_NO_DEVICE),
        NAME(GANTRY_ERROR_COMPILE),
        NAME(GANTRY_ERROR_NOT_FOUND),
        NAME(GANTRY_ERROR_UNSUPPORTED),
        NAME(GANTRY_ERROR_FAULT),
        NAME(GANTRY_ERROR_DRIVER),
        NAME(GANTRY_ERROR_USER),
    };
#undef NAME
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "an unknown status";
}

static void copy_error(GtError *to, const GtError *from) {
    to->status = from->status;
    memcpy(to->message, from->message, strlen(from->message) + 1);
}

void gt_error_save(GtError *error) {
    copy_error(error, &last);
}

gantry_status gt_error_restore(const GtError *error) {
    copy_error(&last, error);
    return last.status;
}

gantry_status gt_vfail(gantry_status status, const char *format, va_list arguments) {
    GtError error;
    error.status = status ? status : GANTRY_ERROR_USER;
    if (vsnprintf(error.message, sizeof error.message, format, arguments) >= (int)sizeof error.message)
        memcpy(error.message + sizeof error.message - sizeof "...", "...", sizeof "...");
    return gt_error_restore(&error);
}

gantry_status gantry_fail(gantry_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    status = gt_vfail(status, format, arguments);
    va_end(arguments);
    return status;
}

gantry_status gt_error_prefix(const char *format, ...) {
    char prefix[GT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    return gantry_fail(last.status, "%s%s", prefix, last.message);
}

gantry_status gt_error_append(const char *format, ...) {
    char suffix[GT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(suffix, sizeof suffix, format, arguments);
    va_end(arguments);
    return gantry_fail(last.status, "%s%s", last.message, suffix);
}

gantry_status gt_error_at(const gantry_site *site) {
    return site && site->file ? gt_error_prefix("%s:%d: ", site->file, site->line) : last.status;
}

static gantry_status status_of(CUresult result) {
    switch (result) {
    case CUDA_ERROR_OUT_OF_MEMORY:
        return GANTRY_ERROR_MEMORY;
    case CUDA_ERROR_NOT_SUPPORTED:
    case CUDA_ERROR_NO_BINARY_FOR_GPU:
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
    case CUDA_ERROR_JIT_COMPILER_NOT_FOUND:
        return GANTRY_ERROR_UNSUPPORTED;
    case CUDA_ERROR_INVALID_PTX:
    case CUDA_ERROR_INVALID_SOURCE:
    case CUDA_ERROR_INVALID_IMAGE:
        return GANTRY_ERROR_COMPILE;
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
    case CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE:
    case CUDA_ERROR_INVALID_CLUSTER_SIZE:
        return GANTRY_ERROR_LIMIT;
    case CUDA_ERROR_ILLEGAL_ADDRESS:
    case CUDA_ERROR_LAUNCH_TIMEOUT:
    case CUDA_ERROR_ASSERT:
    case CUDA_ERROR_HARDWARE_STACK_ERROR:
    case CUDA_ERROR_ILLEGAL_INSTRUCTION:
    case CUDA_ERROR_MISALIGNED_ADDRESS:
    case CUDA_ERROR_INVALID_ADDRESS_SPACE:
    case CUDA_ERROR_INVALID_PC:
    case CUDA_ERROR_LAUNCH_FAILED:
        return GANTRY_ERROR_FAULT;
    default:
        return GANTRY_ERROR_DRIVER;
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

gantry_status gt_read_options(void *options, size_t size, const void *given, const char *macro) {
    size_t given_size = 0;
    if (given)
        memcpy(&given_size, given, sizeof given_size);
    if (given && (given_size < sizeof given_size || given_size > 4096))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "struct_size is %zu: set it to the struct's size, or use %s()",
                           given_size, macro);
    for (size_t i = size; i < given_size; i++)
        if (((const unsigned char *)given)[i])
            return gantry_fail(GANTRY_ERROR_UNSUPPORTED, "%s() sets a field that this version of libgantry lacks",
                               macro);
    memset(options, 0, size);
    if (given)
        memcpy(options, given, given_size < size ? given_size : size);
    memcpy(options, &size, sizeof size);
    return GANTRY_OK;
}
