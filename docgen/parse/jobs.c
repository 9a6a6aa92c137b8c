/* Gets each unit's records in the quickest way that works: from the cache, with a prefix, or by a plain parse. */
#include "parse/cache.h"
#include "parse/child.h"

static bool is_spoilt_by_prefix(const Job *job) {
    if (!job->prefix)
        return false;
    if (!job->records)
        return true;
    for (guint i = 0; i < job->records->problems->len; i++)
        if (g_array_index(job->records->problems, Problem, i).remedy == REMEDY_NO_PREFIX)
            return true;
    return false;
}

/* Does the jobs, and adds to `again` those that need a plain parse after all. */
static bool run(Project *project, JobList *jobs, JobList *again, Crash *crash, GError **error) {
    if (!children_run(project, jobs, error))
        return false;
    for (size_t i = 0; i < jobs->count; i++) {
        const Job *job = &jobs->items[i];
        if (is_spoilt_by_prefix(job)) {
            LIST_PUSH(project->arena, *again, (Job){.unit = job->unit});
        } else if (job->records) {
            job->unit->records = job->records;
            cache_store(project, job->unit);
        } else if (crash && !crash->reason) {
            *crash = job->crash;
        }
    }
    return true;
}

bool units_parse(Project *project, const UnitList *units, Crash *crash, GError **error) {
    JobList jobs = {0}, plain = {0};
    for (size_t i = 0; i < units->count; i++) {
        Job job = {.unit = units->items[i]};
        job.unit->records = cache_load(project, job.unit);
        if (job.unit->records)
            continue;
        if (!prefix_prepare(project, job.unit, &job.prefix, error))
            return false;
        LIST_PUSH(project->arena, jobs, job);
    }
    if (!run(project, &jobs, &plain, crash, error) || !run(project, &plain, &(JobList){0}, crash, error))
        return false;

    for (size_t i = 0; i < units->count; i++) {
        g_autoptr(GBytes) files = units->items[i]->records ? records_files(units->items[i]->records) : NULL;
        if (files)
            file_log_merge(files);
    }
    return true;
}
