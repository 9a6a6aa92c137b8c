/* Finds a unit's prefix in the cache, or has it precompiled. */
#include "parse/prefix.h"

#include "parse/cache.h"
#include "parse/child.h"
#include "settings/flags.h"

/* C parses faster than a precompiled header is written. A file that -include names comes before any prefix. */
static bool may_have_prefix(const Project *project, const Unit *unit) {
    bool has_forced_include = flags_last_value(&project->settings->input.flags, FLAG_FORCED_INCLUDE);
    return unit->is_shared && unit->language != LANGUAGE_C && !has_forced_include;
}

bool prefix_is_usable(const Prefix *prefix) {
    return prefix && prefix->records && prefix->records->problems->len == 0;
}

const Prefix *prefix_find(Project *project, Unit *unit) {
    if (!may_have_prefix(project, unit))
        return NULL;
    Prefix *prefix = ARENA_NEW(project->arena, Prefix);
    prefix->files = prefix_write_files(project, unit);
    if (prefix->files.count == 0)
        return NULL;
    prefix->path = cache_prefix_path(project, unit, prefix);
    prefix->records = cache_load_prefix(project, prefix);

    /* With one core it would double the time, so it waits until the library is seen to be edited. */
    bool is_worth_making = project->settings->jobs > 1 || cache_has_had(project, unit);
    g_autofree char *folder = g_path_get_dirname(prefix->path);
    if (!prefix->records && is_worth_making && g_mkdir_with_parents(folder, 0777) == 0)
        children_run_in_background(project, &(Job){.unit = unit, .prefix = prefix, .is_for_prefix = true});
    return prefix;
}
