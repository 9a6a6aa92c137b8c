/* What Gantry's examples run in: a scope, a device and a stream, and then a check that nothing failed or leaked. */
#include <gantry/gantry.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// @definitions

int main(void) {
    gantry_scope *whole_example = gantry_scope_begin();
    gantry_device *gpu = gantry_device_open(0);
    gantry_stream *stream = gantry_stream_new(gpu);

    // @example

    if (gantry_stream_sync(stream) != GANTRY_OK || gantry_last_status() != GANTRY_OK) {
        fprintf(stderr, "%s\n", gantry_last_error());
        return 1;
    }
    gantry_scope_end(whole_example);
    if (gantry_live_objects() != 0) {
        fprintf(stderr, "a handle was never freed\n");
        return 1;
    }
    return 0;
}
