/* Tries a planted bug and its mended twin.
 *
 * On a GPU only the twin runs, and must simply work. With GANTRY_TEST_PLANTED=1 the bug runs there in its place, and
 * nothing is checked: that is for tools/gpu-sanitize-planted, which counts what compute-sanitizer finds. */
#ifndef GANTRY_TEST_PLANTED_H
#define GANTRY_TEST_PLANTED_H

#include "../emulator/emulator.h"
#include "../emulator/machine/settings.h"
#include "fixtures.h"

#include <stdlib.h>

#define RACE "a data race: "
#define SAME_VALUE "a data race, though both store the same value: "
#define UNWRITTEN "a read of unwritten memory: "
#define STRAY "an access out of bounds: "

enum { PLANTED_SEEDS = 4 };

static inline gantry_buffer *new_unwritten(size_t count) {
    return gantry_buffer_new(stream, GANTRY_TYPE(int), count);
}

/* `queue` queues the work, and the sync of `stream` must then tell. Returns the report, or NULL on a GPU. */
static inline const char *try_planted(void (*queue)(bool mended), const char *kind) {
    static char report[4096];
    if (!test_on_emulator()) {
        bool runs_bug = getenv("GANTRY_TEST_PLANTED");
        queue(!runs_bug);
        if (runs_bug && gantry_stream_sync(stream))
            test_skip(gantry_last_error());
        return NULL;
    }
    test_set_checks(EMU_CHECK_MEMORY | EMU_CHECK_HANDLES);
    for (unsigned seed = 0; seed < PLANTED_SEEDS; seed++) {
        gt_emulator_seed(seed);
        queue(false);
        CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, kind);
        snprintf(report, sizeof report, "%s", gantry_last_error());
        gantry_clear_error();
        queue(true);
        CHECK_OK(gantry_stream_sync(stream));
    }
    return report;
}

#endif
