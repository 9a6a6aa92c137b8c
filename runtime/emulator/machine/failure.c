/* Keeps what is said of a failure. */
#include "failure.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local char detail[EMU_MESSAGE_SIZE];

void gt_emu_set_detail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
}

void gt_emu_fault(CUcontext context, CUresult error, const char *format, ...) {
    if (context->fault)
        return;
    context->fault = error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->fault_detail, sizeof context->fault_detail, format, arguments);
    va_end(arguments);
}

const char *gt_emu_failure_detail(void) {
    return detail[0] ? detail : NULL;
}
