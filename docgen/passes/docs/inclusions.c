/* Fills in the code of @include and @snippet from the files that they name. */

#include "passes/docs/nearby.h"
#include "passes/docs/reading.h"

#include <string.h>

/* The page still says which file was meant. */
static void show_name(Arena *arena, const Inclusion *inclusion) {
    DocNode *block = inclusion->block;
    block->kind = DOC_PARAGRAPH;
    block->code = NULL;
    DocNode *name = doc_append(block, doc_node_new(arena, DOC_CODE, block->location));
    name->text = arena_take(arena, g_path_get_basename(inclusion->path));
    doc_append(block, doc_node_new(arena, DOC_TEXT, block->location))->text = " (not available)";
}

/* With no folder of snippets, all are missing for the one reason, which a build gives once. */
static void report_missing(Reading *reading, const Inclusion *inclusion) {
    bool is_repeat = reading->missed_a_file && reading->settings->input.snippets.count == 0;
    (is_repeat ? model_lint : model_warn)(reading->model, inclusion->block->location, "missing-file",
                                          "can't find '%s' in the project; name its folder in [input] snippets",
                                          inclusion->path);
    reading->missed_a_file = true;
}

static const SourceFile *load(Reading *reading, const Inclusion *inclusion) {
    const Settings *settings = reading->settings;
    Location location = inclusion->block->location;
    const char *path =
        find_nearby_file(reading->model, settings, &settings->input.snippets, location.file, inclusion->path);
    if (!path) {
        report_missing(reading, inclusion);
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    SourceFile *file = g_hash_table_lookup(reading->included, path);
    if (!file && (file = source_load(reading->model->arena, settings->root, path, &error)))
        g_hash_table_insert(reading->included, (char *)path, file);
    if (!file)
        model_warn(reading->model, location, "missing-file", "%s", error->message);
    return file;
}

static bool fill(Reading *reading, const Inclusion *inclusion, const SourceFile *file) {
    const char *start = file->text, *end = file->text + file->size;
    if (inclusion->after && (start = strstr(start, inclusion->after)))
        start = *(start = strchrnul(start, '\n')) ? start + 1 : start;
    if (start && inclusion->before && (end = strstr(start, inclusion->before)))
        while (end > start && end[-1] != '\n')
            end--;
    if (!start || !end) {
        model_warn(reading->model, inclusion->block->location, "missing-file", "%s has no %sline with '%s'", file->path,
                   start && inclusion->before == inclusion->after ? "second " : "",
                   start ? inclusion->before : inclusion->after);
        return false;
    }
    int line = 1;
    for (const char *at = file->text; (at = memchr(at, '\n', (size_t)(start - at))); at++)
        line++;
    inclusion->block->text = comment_dedent(reading->model->arena, start, end);
    inclusion->block->code->location = (Location){file, line, 1};
    return true;
}

void reading_include(Reading *reading, const Inclusion *inclusion) {
    const SourceFile *file = load(reading, inclusion);
    if (!file || !fill(reading, inclusion, file))
        show_name(reading->model->arena, inclusion);
}
