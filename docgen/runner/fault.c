/* Tells the machine's faults from an example's. */

#include "fault.h"

#include "messages.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/statvfs.h>

void fault_record(const Runner *runner, const char *text) {
    if (!atomic_exchange(&runner->tally->has_fault, true))
        snprintf(runner->tally->fault, sizeof runner->tally->fault, "%s", text);
}

const char *fault_found(const Runner *runner) {
    return runner->tally->has_fault ? runner->tally->fault : NULL;
}

static const char *full_disk(const Runner *runner) {
    const char *folders[] = {runner->cache, process_scratch_root()};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        struct statvfs disk;
        if (statvfs(folders[i], &disk) == 0 && disk.f_blocks > 0 && disk.f_bfree == 0)
            return pool_format("the disk that holds %s is full", folders[i]);
    }
    return NULL;
}

const char *fault_behind_compiler(const Runner *runner, const ProcessResult *result) {
    if (process_succeeded(result) || result->end == PROCESS_TIMED_OUT || result->end == PROCESS_FLOODED)
        return NULL;
    if (result->end == PROCESS_NOT_STARTED)
        return pool_format("can't start the compiler: %s", strerror(result->code));
    if (result->end == PROCESS_CRASHED)
        return pool_format("the compiler was killed by signal %d (%s)", result->code, strsignal(result->code));
    const char *complaint = messages_about_machine(result->err);
    if (complaint)
        return pool_format("the compiler could not do its work: %s", complaint);
    /* A script around the compiler passes its death on in this way. */
    if (result->code == 128 + SIGKILL || result->code == 128 + SIGTERM)
        return pool_format("the compiler was killed by signal %d", result->code - 128);
    return full_disk(runner);
}

const char *fault_behind_example(const Runner *runner, const ProcessResult *result, Place place) {
    if (result->end == PROCESS_NOT_STARTED)
        return pool_format("can't start an example in %s: %s", process_scratch_root(), strerror(result->code));
    if (place == PLACE_GPU) {
        Gpu now = gpu_find();
        if (!now.present)
            return pool_format("the GPU, %s, was lost: %s", runner->gpu.name, now.absence);
    }
    return full_disk(runner);
}
