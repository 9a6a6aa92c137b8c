/* Finds a unit's prefix in the cache, or has it precompiled. */
#include "parse/prefix.h"

#include "parse/cache.h"
#include "parse/child.h"
#include "settings/flags.h"

#include <unistd.h>

/* C parses faster than a precompiled header is written. A file that -include names comes before any prefix. */
static bool may_have_prefix(const Project *project, const Unit *unit) {
    return unit->language != LANGUAGE_C && !flags_last_value(&project->settings->input.flags, FLAG_FORCED_INCLUDE);
}

static bool precompile(Project *project, const Unit *unit, Prefix *prefix, GError **error) {
    g_autofree char *folder = g_path_get_dirname(prefix->path);
    if (g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0)
        return true;
    Job job = {.unit = (Unit *)unit, .prefix = prefix, .is_for_prefix = true};
    if (!children_run(project, &(JobList){&job, 1, 1}, error))
        return false;
    prefix->records = job.records;
    /* One with errors is remembered too, so that it isn't tried again. */
    if (prefix->records)
        cache_store_prefix(project, prefix);
    return true;
}

bool prefix_prepare(Project *project, const Unit *unit, const Prefix **prefix, GError **error) {
    *prefix = NULL;
    const Unit *owner = unit->prefix_of;
    if (!owner || !may_have_prefix(project, owner))
        return true;
    Prefix *found = ARENA_NEW(project->arena, Prefix);
    found->files = prefix_write_files(project, owner);
    if (found->files.count == 0)
        return true;
    found->path = cache_prefix_path(project, owner, found);
    found->records = cache_load_prefix(project, found);
    if (!found->records && !precompile(project, owner, found, error))
        return false;
    if (found->records && found->records->problems->len == 0)
        *prefix = found;
    return true;
}
