/* Compiles once the heavy headers that several sources start with. */

#include "precompile.h"

#include "target.h"
#include "workers.h"

#include <string.h>
#include <sys/stat.h>

/* Precompiling takes as long as about two compilations, and many megabytes of disk. <vector> is 1 MiB with all that it
 * includes. */
enum { FEWEST_USES = 4, HEAVY_BYTES = 1 << 20 };

static bool is_heavy(const Target *header) {
    Target search = target_new(header->runner, header->toolchain, TARGET_OBJECT, header->folder, header->source);
    target_find_headers(&search);
    Words files = target_headers(&search);
    off_t bytes = 0;
    for (size_t i = 0; i < files.count; i++) {
        struct stat status;
        if (stat(files.items[i], &status) == 0)
            bytes += status.st_size;
    }
    return bytes > HEAVY_BYTES;
}

static void precompile(size_t index, void *context) {
    const Target *header = &((const Target *)context)[index];
    if (!target_is_compiled(header) && is_heavy(header))
        target_build(header);
}

void precompile_leads(const Runner *runner, const Program **sources, size_t count) {
    Words leads = {0};
    for (size_t i = 0; i < count; i++)
        if (sources[i]->lead && runner_toolchain(runner, sources[i])->can_precompile)
            words_add(&leads, sources[i]->lead);
    words_sort(leads);

    Target *headers = pool_alloc(leads.count * sizeof *headers);
    size_t chosen = 0, uses = 0;
    for (size_t i = 0; i < leads.count; i++) {
        uses = i > 0 && strcmp(leads.items[i - 1], leads.items[i]) == 0 ? uses + 1 : 1;
        if (uses == FEWEST_USES)
            headers[chosen++] = target_for_lead(runner, &runner->toolchains[PROGRAM_CXX], leads.items[i]);
    }
    workers_run(chosen, runner->jobs, precompile, NULL, headers);
}
