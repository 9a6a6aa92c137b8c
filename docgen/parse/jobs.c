/* Gets each unit's records in the quickest way that works: from the cache, with a prefix, or by a plain parse. */
#include "parse/cache.h"
#include "parse/child.h"

/* Sets the records of the units that have a usable prefix, where it makes no difference to them. */
static bool parse_with_prefixes(Project *project, const JobList *stale, GError **error) {
    JobList jobs = {0};
    for (size_t i = 0; i < stale->count; i++)
        if (prefix_is_usable(stale->items[i].prefix))
            LIST_PUSH(project->arena, jobs, stale->items[i]);
    if (!children_run(project, &jobs, error))
        return false;
    for (size_t i = 0; i < jobs.count; i++) {
        const Job *job = &jobs.items[i];
        if (job->records && cache_has_same_outcome(project, job->prefix, job->records))
            job->unit->records = job->records;
    }
    return true;
}

static bool parse_the_rest(Project *project, const JobList *stale, Crash *crash, GError **error) {
    JobList jobs = {0};
    LIST(const Prefix *) prefixes = {0};
    for (size_t i = 0; i < stale->count; i++) {
        if (stale->items[i].unit->records)
            continue;
        LIST_PUSH(project->arena, jobs, (Job){.unit = stale->items[i].unit});
        LIST_PUSH(project->arena, prefixes, stale->items[i].prefix);
    }
    if (!children_run(project, &jobs, error))
        return false;
    for (size_t i = 0; i < jobs.count; i++) {
        const Job *job = &jobs.items[i];
        job->unit->records = job->records;
        if (job->records && prefixes.items[i])
            cache_store_plain_outcome(project, prefixes.items[i], job->records);
        if (!job->records && crash && !crash->reason)
            *crash = job->crash;
    }
    return true;
}

bool units_parse(Project *project, const UnitList *units, Crash *crash, GError **error) {
    JobList stale = {0};
    for (size_t i = 0; i < units->count; i++) {
        Unit *unit = units->items[i];
        unit->records = cache_load(project, unit);
        const Prefix *prefix = unit->records ? NULL : prefix_find(project, unit);
        if (!unit->records)
            LIST_PUSH(project->arena, stale, (Job){.unit = unit, .prefix = prefix});
    }
    if (!parse_with_prefixes(project, &stale, error) || !parse_the_rest(project, &stale, crash, error))
        return false;

    for (size_t i = 0; i < stale.count; i++)
        if (stale.items[i].unit->records)
            cache_store(project, stale.items[i].unit);
    for (size_t i = 0; i < units->count; i++) {
        g_autoptr(GBytes) files = units->items[i]->records ? records_files(units->items[i]->records) : NULL;
        if (files)
            file_log_merge(files);
    }
    return true;
}
