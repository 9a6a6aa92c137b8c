/* Chooses the back end for the devices that are opened. */
#include "base/error.h"

#include <stdlib.h>
#include <strings.h>

static const GtBackend *replacement;

void gt_backend_replace(const GtBackend *backend) {
    replacement = backend;
}

const GtBackend *gt_backend_select(void) {
    if (replacement)
        return replacement;
    const char *name = getenv("GANTRY_DEVICE");
    if (!name || !*name || strcasecmp(name, "gpu") == 0)
        return gt_cuda_backend();
    if (strcasecmp(name, "emulator") == 0)
        return gt_emulator_backend();
    gantry_fail(GANTRY_ERROR_NO_DEVICE, "GANTRY_DEVICE is \"%s\", but can only be \"gpu\" or \"emulator\"", name);
    return NULL;
}
