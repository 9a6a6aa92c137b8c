/* Parses again what has an error with a remedy: under the newest standard, or apart from the other headers. */
#include "parse/project.h"

enum { MOST_PARSED_APART = 8 };

static size_t count_errors(const Unit *unit) {
    size_t count = 0;
    for (guint i = 0; i < unit->records->problems->len; i++)
        count += 1 + unit_problem(unit, i)->consequences;
    return count;
}

static bool may_need_newer_standard(const Unit *unit) {
    for (guint i = 0; i < unit->records->problems->len; i++)
        if (unit_problem(unit, i)->remedy == REMEDY_NEWER_STANDARD)
            return true;
    return false;
}

static bool try_newest_standard(Project *project, Unit *unit, GError **error) {
    if (!may_need_newer_standard(unit) || arguments_given_standard(project, unit->language))
        return true;
    Unit *newer = ARENA_NEW(project->arena, Unit);
    *newer = *unit;
    newer->wants_newest = true;
    arguments_choose(project, newer);
    if (!units_parse(project, &(UnitList){&newer, 1, 1}, NULL, error))
        return false;
    if (newer->records && count_errors(newer) < count_errors(unit))
        *unit = *newer;
    return true;
}

/* Only a root can be parsed by itself. */
static bool is_root(const Unit *unit, const Header *header) {
    for (size_t i = 0; i < unit->roots.count; i++)
        if (unit->roots.items[i] == header)
            return true;
    return false;
}

static void add_clashing(Project *project, const Unit *unit, UnitList *clashing) {
    for (guint i = 0; i < unit->records->problems->len && clashing->count < MOST_PARSED_APART; i++) {
        const Problem *problem = unit_problem(unit, i);
        if (problem->remedy != REMEDY_APART)
            continue;
        Header *header = project->headers.items[problem->header];
        if (unit->roots.count > 1 && is_root(unit, header))
            LIST_PUSH(project->arena, *clashing, unit_apart(project, header));
    }
}

/* Parses each header that clashes with another by itself, and keeps the result if it has no error. */
static bool try_apart(Project *project, GError **error) {
    UnitList clashing = {0};
    for (size_t i = 0; i < project->units.count; i++)
        add_clashing(project, project->units.items[i], &clashing);
    if (!units_parse(project, &clashing, NULL, error))
        return false;
    for (size_t i = 0; i < clashing.count; i++) {
        Unit *apart = clashing.items[i];
        if (apart->records && count_errors(apart) == 0) {
            apart->headers.items[0]->unit = apart;
            LIST_PUSH(project->arena, project->units, apart);
        }
    }
    return true;
}

bool units_retry(Project *project, GError **error) {
    for (size_t i = 0; i < project->units.count; i++)
        if (!try_newest_standard(project, project->units.items[i], error))
            return false;
    return try_apart(project, error);
}
