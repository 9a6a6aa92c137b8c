/* Reads any text as a kernel's source and as a list of parameters. Every piece that is found must lie within it. */
#include "base/alloc.h"
#include "compile/signature.h"
#include "device/device.h"

#include <stdlib.h>
#include <string.h>

static void check_within(GtSpan span, const char *text) {
    if (span.length && (span.start < text || span.length > strlen(text) - (size_t)(span.start - text)))
        abort();
}

static void read_parameters(gantry_device *device, const char *text) {
    size_t index = 0;
    GtSpan declaration;
    for (const char *cursor = text; gt_scan_parameter(&cursor, &declaration); index++) {
        GtParameter parameter = {.size = 8};
        check_within(declaration, text);
        check_within(gt_scan_parameter_name(declaration), text);
        if (!gt_parameter_label(&parameter, device, index, &declaration) &&
            !gt_parameter_from_text(&parameter, device) && !parameter.type.name)
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gantry_device device = {.lock = PTHREAD_MUTEX_INITIALIZER};
    char *text = gt_duplicate(data, size);
    read_parameters(&device, text);
    for (GtKernelScan scan = {.cursor = text}; gt_scan_kernel(&scan);) {
        check_within(scan.name, text);
        check_within(scan.parameters, text);
        char *parameters = gt_duplicate(scan.parameters.start, scan.parameters.length);
        read_parameters(&device, parameters);
        gt_free(parameters);
    }
    gt_table_clear(&device.names, NULL);
    gt_free(text);
    return 0;
}
