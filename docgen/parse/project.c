/* From files to records: the order of the steps, and what is reported of them. */
#include "parse/project.h"

#include "base/parallel.h"

enum { MOST_ERRORS_SHOWN = 20 };

Project *project_new(Model *model, const Settings *settings) {
    Arena *arena = model->parsed.arena;
    Project *project = ARENA_NEW(arena, Project);
    *project = (Project){.arena = arena, .model = model, .settings = settings, .by_real_path = arena_table(arena)};
    return project;
}

static bool is_source_name(const char *path) {
    return path_has_extension(path, (const char *const[]){"c", "cc", "cpp", "cxx", "c++", "cu", NULL});
}

void project_add_header(Project *project, SourceFile *file, const char *real_path) {
    Arena *arena = project->arena;
    Header *header = ARENA_NEW(arena, Header);
    *header = (Header){.index = (uint32_t)project->headers.count,
                       .file = file,
                       .real_path = real_path,
                       .is_source = is_source_name(file->absolute)};
    LIST_PUSH(arena, project->headers, header);
    LIST_PUSH(project->model->arena, project->model->files, file);
    g_hash_table_insert(project->by_real_path, (char *)real_path, header);
}

static void lex_header(size_t index, Arena *arena, void *headers) {
    Header *header = ((const HeaderList *)headers)->items[index];
    header->lexed = arena_own(arena, lexed_new(header->file->text, header->file->size), (GDestroyNotify)lexed_free);
    header->includes = includes_read(arena, header->lexed);
}

/* ---- Reporting ---- */

static void report_problem(Project *project, const Unit *unit, const Problem *problem, const Header *header) {
    Location location = header ? header_location(header, problem->token) : (Location){0};
    const char *message = records_string(unit->records, problem->message);
    if (problem->consequences > 0)
        message = arena_printf(project->arena, "%s (and %u more error%s, which may follow from it)", message,
                               problem->consequences, problem->consequences == 1 ? "" : "s");
    if (problem->kind == PROBLEM_MISSING_INCLUDE)
        model_warn(project->model, location, "missing-include", "%s; name its folder with `-- -I DIR`", message);
    else
        model_warn(
            project->model, location, "parse",
            "%s; if the header needs an include, a macro or another standard, pass -include, -D or -std after `--`",
            message);
}

static void report_problems(Project *project, const Unit *unit) {
    size_t errors = 0;
    for (guint i = 0; i < unit->records->problems->len; i++) {
        const Problem *problem = unit_problem(unit, i);
        const Header *header = problem->header == NO_HEADER ? NULL : project->headers.items[problem->header];
        if (header && header->unit != unit)
            continue;
        bool is_missing_include = problem->kind == PROBLEM_MISSING_INCLUDE;
        if (!is_missing_include)
            errors++;
        if (is_missing_include || errors <= MOST_ERRORS_SHOWN)
            report_problem(project, unit, problem, header);
    }
    if (errors > MOST_ERRORS_SHOWN)
        model_warn(project->model, (Location){0}, "parse", "%zu more files have errors", errors - MOST_ERRORS_SHOWN);
}

static void mark_skipped_branches(Project *project, const Unit *unit) {
    const GArray *skipped = unit->records->skipped;
    for (guint i = 0; i < skipped->len; i++) {
        SkippedBranch branch = g_array_index(skipped, SkippedBranch, i);
        const Header *header = project->headers.items[branch.header];
        if (header->unit == unit)
            header->lexed->branches[branch.branch].is_skipped = true;
    }
}

bool project_parse(Project *project, GError **error) {
    parallel_for(project->headers.count, project->settings->jobs, project->arena, lex_header, &project->headers);
    for (size_t i = 0; i < project->headers.count; i++)
        if (!limits_check_header(project->headers.items[i], error))
            return false;
    includes_resolve(project);
    languages_detect(project);
    units_plan(project);
    if (!units_parse(project, &project->units, &project->crash, error) || project->crash.reason)
        return false;
    if (!units_retry(project, error))
        return false;

    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (!limits_check_records(project, unit->records, error))
            return false;
        mark_skipped_branches(project, unit);
        report_problems(project, unit);
    }
    for (size_t i = 0; i < project->headers.count; i++)
        lexed_choose_branches(project->headers.items[i]->lexed);
    project->model->parsed = (Parsed){project->arena, project->headers, project->units};
    return true;
}
