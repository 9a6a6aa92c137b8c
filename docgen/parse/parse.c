/* Parses the project, and again without each header that crashes clang. */
#include "parse/parse.h"

#include "base/error.h"
#include "parse/project.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CRASHES = 64 };

typedef struct {
    SourceFile *file;
    const char *real_path;
    const char *crash; /* why it is left out; NULL while it isn't */
} Input;

typedef LIST(Input) InputList;

static const char *real_path_of(Arena *arena, const char *path) {
    char *real_path = realpath(path, NULL);
    return real_path ? arena_own(arena, real_path, free) : path;
}

static Input *find_input(const InputList *inputs, const char *real_path) {
    for (size_t i = 0; i < inputs->count; i++)
        if (strcmp(inputs->items[i].real_path, real_path) == 0)
            return &inputs->items[i];
    return NULL;
}

/* clang logs each header that it enters, but not when it returns from one, so it died in any of those that were open.
 * The innermost is blamed first. If clang dies at the same place with that one left out, its includer is next. */
static Input *find_crashing_input(const InputList *inputs, const Crash *crash) {
    Input *blamed_before = NULL;
    for (size_t i = 0; i < crash->open_files.count; i++) {
        Input *input = find_input(inputs, crash->open_files.items[i]);
        if (input && input->crash) {
            blamed_before = input;
        } else if (input) {
            if (blamed_before)
                blamed_before->crash = NULL;
            return input;
        }
    }
    return NULL;
}

/* Starts afresh, since the headers that are left out bear on the languages, names and units of the others. */
static Project *project_without_crashes(Model *model, const Settings *settings, const InputList *inputs,
                                        const StringList *unreadable) {
    arena_free(model->parsed.arena);
    model->parsed = (Parsed){.arena = arena_new()};
    model->files.count = 0;
    model->include_folders.count = 0;
    model->late_folders.count = 0;
    Project *project = project_new(model, settings);
    for (size_t i = 0; i < unreadable->count; i++)
        LIST_PUSH(project->arena, project->left_out, real_path_of(project->arena, unreadable->items[i]));
    for (size_t i = 0; i < inputs->count; i++) {
        const Input *input = &inputs->items[i];
        input->file->part_of = NULL;
        input->file->needs_nvcc = false;
        if (input->crash)
            LIST_PUSH(project->arena, project->left_out, input->real_path);
        else
            project_add_header(project, input->file, input->real_path);
    }
    return project;
}

/* A process that dies sends no list of what it read, but the files that were open are the likeliest to be mended. */
static void note_open_files(const Crash *crash) {
    for (size_t i = 0; i < crash->open_files.count; i++)
        file_log_before_read(crash->open_files.items[i]);
}

static bool parse_until_no_crash(Model *model, const Settings *settings, const InputList *inputs,
                                 const StringList *unreadable, GError **error) {
    for (int crashes = 0;; crashes++) {
        Project *project = project_without_crashes(model, settings, inputs, unreadable);
        if (project_parse(project, error))
            return true;
        if (!project->crash.reason)
            return false;
        note_open_files(&project->crash);
        Input *crashing = find_crashing_input(inputs, &project->crash);
        if (!crashing)
            return fail(error, "%s, in none of the project's headers", project->crash.reason);
        if (crashes == MOST_CRASHES)
            return fail(error, "%s: %s, after the limit of %d such failures", crashing->file->path,
                        project->crash.reason, MOST_CRASHES);
        crashing->crash = arena_strdup(model->arena, project->crash.reason);
    }
}

/* A header that the user named has to be there. So has at least one, or an empty site would replace the last. */
static bool report_crashes(Model *model, const Settings *settings, const InputList *inputs, GError **error) {
    for (size_t i = 0; i < inputs->count; i++) {
        const Input *input = &inputs->items[i];
        if (!input->crash)
            continue;
        if (model->files.count == 0 || string_list_contains(&settings->input.paths, input->file->absolute))
            return fail(error, "%s: %s", input->file->path, input->crash);
        model_warn(model, (Location){.file = input->file}, "unreadable", "left out: %s", input->crash);
    }
    return true;
}

bool parse_run(Model *model, const Settings *settings, GError **error) {
    StringList unreadable = {0};
    if (!sources_load(model, settings, &unreadable, error))
        return false;
    InputList inputs = {0};
    for (size_t i = 0; i < model->files.count; i++) {
        SourceFile *file = model->files.items[i];
        LIST_PUSH(model->arena, inputs, (Input){file, real_path_of(model->arena, file->absolute), NULL});
    }
    if (!parse_until_no_crash(model, settings, &inputs, &unreadable, error) ||
        !report_crashes(model, settings, &inputs, error))
        return false;
    for (size_t i = 0; i < model->files.count; i++) {
        SourceFile *file = model->files.items[i];
        file->symbol = model_add(model, KIND_FILE, NULL, strrchr(file->absolute, '/') + 1, file->path);
        file->symbol->location.file = file;
    }
    return true;
}
