/* Gives what did not parse a second chance: under the newest standard, and apart from the other headers. */

#include "parse/project.h"

#include <string.h>

enum { MOST_PARSED_APART = 8 };

/* Two declarations that clash do so under any standard. */
static bool is_clash(const char *message) {
    static const char *const signs[] = {"redefinition of", "out-of-line definition of", "conflicting types for"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (strstr(message, signs[i]))
            return true;
    return false;
}

static bool may_need_newer_standard(const Unit *unit) {
    for (guint i = 0; i < unit->records->problems->len && !unit_problem(unit, i)->missing_include; i++)
        if (!is_clash(records_string(unit->records, unit_problem(unit, i)->message)))
            return true;
    return false;
}

static bool names_standard(const StringList *flags) {
    for (size_t i = 0; i < flags->count; i++)
        if (g_str_has_prefix(flags->items[i], "-std="))
            return true;
    return false;
}

static bool try_newest_standard(Project *project, Unit *unit, GError **error) {
    if (!may_need_newer_standard(unit) || names_standard(&project->settings->input.flags))
        return true;
    Unit *newer = ARENA_NEW(project->arena, Unit);
    *newer = (Unit){unit->language, unit->headers, unit->roots, unit->umbrella, .wants_newest = true};
    arguments_choose(project, newer);
    if (!units_load_or_parse(project, &(UnitList){&newer, 1, 1}, error))
        return false;
    bool is_better = newer->records->problems->len < unit->records->problems->len;
    records_free(is_better ? unit->records : newer->records);
    if (is_better)
        *unit = *newer;
    return true;
}

static bool is_root(const Unit *unit, const Header *header) {
    for (size_t i = 0; i < unit->roots.count; i++)
        if (unit->roots.items[i] == header)
            return true;
    return false;
}

/* An error in a header may be the doing of those before it in the umbrella: one defines the same name, say. */
static void find_suspects(Project *project, const Unit *unit, UnitList *apart) {
    for (guint i = 0; i < unit->records->problems->len && apart->count < MOST_PARSED_APART; i++) {
        const Problem *problem = unit_problem(unit, i);
        if (problem->missing_include)
            return;
        Header *header = problem->header == NO_HEADER ? NULL : project->headers.items[problem->header];
        if (header && is_root(unit, header) && header != unit->roots.items[0])
            LIST_PUSH(project->arena, *apart, unit_apart(project, header));
    }
}

/* Keeps the parse on its own of each suspect that has no error that way. */
static bool parse_suspects_apart(Project *project, GError **error) {
    UnitList apart = {0};
    for (size_t i = 0; i < project->units.count; i++)
        find_suspects(project, project->units.items[i], &apart);
    for (size_t i = 0; i < apart.count; i++)
        LIST_PUSH(project->arena, project->units, apart.items[i]);
    if (!units_load_or_parse(project, &apart, error))
        return false;
    for (size_t i = 0; i < apart.count; i++)
        if (apart.items[i]->records->problems->len == 0)
            apart.items[i]->headers.items[0]->unit = apart.items[i];
    return true;
}

bool units_retry(Project *project, GError **error) {
    for (size_t i = 0; i < project->units.count; i++)
        if (!try_newest_standard(project, project->units.items[i], error))
            return false;
    return parse_suspects_apart(project, error);
}
