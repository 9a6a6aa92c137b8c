/* From files to records: the order of the steps, and what is reported of them. */

#include "parse/project.h"
#include "base/error.h"
#include "parse/parse.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { DEEPEST_NESTING = 256, MOST_DECLARATORS = 1024, MOST_ERRORS_SHOWN = 20 };

/* Rival branches may each open a bracket that is closed once, so only one configuration is counted. */
static bool check_nesting(const Header *header, GError **error) {
    const Lexed *lexed = header->lexed;
    int depth = 0;
    for (uint32_t i = 0; i < lexed->token_count; i++) {
        const Token *token = &lexed->tokens[i];
        if (lexed->branches[lexed->branch_of[i]].depth > DEEPEST_NESTING)
            return fail(error, "%s:%u: #if is nested deeper than the limit of %d", header->file->path, token->line,
                        DEEPEST_NESTING);
        char mark =
            token->kind == TOKEN_PUNCTUATION && lexed_is_visible(lexed, i, 0) ? lexed->text[token->offset] : ' ';
        depth = MAX(0, depth + (strchr("([{", mark) != NULL) - (strchr(")]}", mark) != NULL));
        if (depth > DEEPEST_NESTING)
            return fail(error, "%s:%u: brackets are nested deeper than the limit of %d", header->file->path,
                        token->line, DEEPEST_NESTING);
    }
    return true;
}

static bool is_source_name(const char *path) {
    static const char *const extensions[] = {".c", ".cc", ".cpp", ".cxx", ".c++", ".cu", NULL};
    g_autofree char *extension = g_ascii_strdown(strrchr(path, '.') ? strrchr(path, '.') : "", -1);
    return g_strv_contains(extensions, extension);
}

static bool add_header(Project *project, SourceFile *file, GError **error) {
    Arena *arena = project->arena;
    Header *header = ARENA_NEW(arena, Header);
    char *real_path = realpath(file->absolute, NULL);
    *header = (Header){.index = (uint32_t)project->headers.count,
                       .file = file,
                       .real_path = real_path ? arena_own(arena, real_path, free) : file->absolute,
                       .lexed = arena_own(arena, lexed_new(file->text, file->size), (GDestroyNotify)lexed_free)};
    header->is_source = is_source_name(file->absolute);
    header->includes = includes_read(arena, header->lexed);
    LIST_PUSH(arena, project->headers, header);
    g_hash_table_insert(project->by_real_path, (char *)header->real_path, header);
    if (strchr(header->real_path, '\n') || (strchr(header->real_path, '"') && strchr(header->real_path, '>')))
        return fail(error, "%s has a name that no #include can spell", file->path);
    return check_nesting(header, error);
}

bool units_load_or_parse(Project *project, const UnitList *units, GError **error) {
    UnitList stale = {0};
    for (size_t i = 0; i < units->count; i++)
        if (!(units->items[i]->records = cache_load(project, units->items[i])))
            LIST_PUSH(project->arena, stale, units->items[i]);
    bool parsed = children_parse(project, &stale, error);
    for (size_t i = 0; parsed && i < stale.count; i++)
        cache_store(project, stale.items[i]);
    for (size_t i = 0; parsed && i < units->count; i++) {
        g_autoptr(GBytes) files = records_files(units->items[i]->records);
        file_log_merge(files);
    }
    return parsed;
}

/* The signature of each name is cut from the whole declaration, which takes time in the square of their number. */
static bool check_declarators(const Project *project, const Unit *unit, GError **error) {
    for (guint i = MOST_DECLARATORS; i < unit->records->declarations->len; i++) {
        const Record *last = records_at(unit->records, i);
        const Record *first = last - MOST_DECLARATORS;
        if (last->kind > RECORD_ENUMERATOR && !last->printed && first->kind == last->kind &&
            first->header == last->header && first->first == last->first && first->name_token < last->name_token) {
            Location location = header_location(project->headers.items[last->header], last->first);
            return fail(error, "%s:%d: one declaration has more names than the limit of %d", location.file->path,
                        location.line, MOST_DECLARATORS);
        }
    }
    return true;
}

static void report_problem(Project *project, const Unit *unit, const Problem *problem) {
    const Header *header = problem->header == NO_HEADER ? NULL : project->headers.items[problem->header];
    Location location = header ? header_location(header, problem->token) : (Location){0};
    const char *message = records_string(unit->records, problem->message);
    if (header && header->unit != unit)
        return;
    if (problem->missing_include)
        model_warn(project->model, location, "missing-include", "%s; name its folder with `-- -I DIR`", message);
    else
        model_warn(
            project->model, location, "parse",
            "%s; if the header needs an include, a macro or another standard, pass -include, -D or -std after `--`",
            message);
}

/* Once an include is missing, the errors that follow are mostly its echo. */
static void report_problems(Project *project, const Unit *unit) {
    bool misses_include = false;
    size_t shown = 0;
    for (guint i = 0; i < unit->records->problems->len; i++) {
        const Problem *problem = unit_problem(unit, i);
        misses_include |= problem->missing_include != 0;
        if (problem->missing_include || (!misses_include && shown++ < MOST_ERRORS_SHOWN))
            report_problem(project, unit, problem);
    }
}

static void adopt_records(Project *project, const Unit *unit) {
    const Records *records = unit->records;
    for (guint i = 0; i < records->skipped->len; i++) {
        SkippedBranch skipped = g_array_index(records->skipped, SkippedBranch, i);
        const Header *header = project->headers.items[skipped.header];
        header->lexed->branches[skipped.branch].is_skipped |= header->unit == unit;
    }
    if (unit->headers.count > 1 || unit->headers.items[0]->unit == unit)
        report_problems(project, unit);
}

static void finish_project(void *data) {
    Project *project = data;
    for (size_t i = 0; i < project->units.count; i++)
        g_clear_pointer(&project->units.items[i]->records, records_free);
    for (size_t i = 0; i < project->children.count; i++)
        waitpid(project->children.items[i], NULL, 0);
}

static bool parse_project(Project *project, GError **error) {
    Model *model = project->model;
    for (size_t i = 0; i < model->files.count; i++)
        if (!add_header(project, model->files.items[i], error))
            return false;
    includes_resolve(project);
    languages_detect(project);
    units_plan(project);
    if (!units_load_or_parse(project, &project->units, error) || !units_retry(project, error))
        return false;
    for (size_t i = 0; i < project->units.count; i++) {
        if (!check_declarators(project, project->units.items[i], error))
            return false;
        adopt_records(project, project->units.items[i]);
    }
    for (size_t i = 0; i < project->headers.count; i++)
        lexed_choose_branches(project->headers.items[i]->lexed);
    return true;
}

bool parse_run(Model *model, const Settings *settings, GError **error) {
    Arena *arena = model->parsed.arena = arena_new();
    Project *project = ARENA_NEW(arena, Project);
    *project = (Project){.arena = arena, .model = model, .settings = settings, .by_real_path = arena_table(arena)};
    bool is_parsed = sources_load(model, settings, error) && parse_project(project, error);
    /* The arena frees in reverse, so this runs while all else is still there. */
    arena_own(arena, project, finish_project);
    model->parsed = (Parsed){arena, project->headers, project->units};
    return is_parsed;
}
