/* Fills in the code of @include, @snippet and their like from the files that they name. */

#include "passes/docs/nearby.h"
#include "passes/docs/reading.h"

#include <string.h>

/* The page still says which file was meant. */
static void show_name(Arena *arena, const Inclusion *inclusion) {
    DocNode *block = inclusion->block;
    if (block->kind == DOC_DIAGRAM && *block->diagram->caption)
        return;
    block->kind = DOC_PARAGRAPH;
    DocNode *name = doc_append(block, doc_node_new(arena, DOC_CODE, block->location));
    name->text = arena_take(arena, g_path_get_basename(inclusion->path));
    doc_append(block, doc_node_new(arena, DOC_TEXT, block->location))->text = " (not available)";
}

/* With no folder of snippets, all are missing for the one reason, which a build gives once. */
static void report_missing(Reading *reading, const Inclusion *inclusion) {
    bool is_repeat = reading->missed_a_file && reading->settings->input.snippets.count == 0;
    (is_repeat ? model_lint : model_warn)(reading->model, inclusion->location, "missing-file",
                                          "can't find '%s' in the project; name its folder in [input] snippets",
                                          inclusion->path);
    reading->missed_a_file = true;
}

/* A diagram may be named without its ending: `@dotfile flow` finds flow.dot. */
static const char *find_file(Reading *reading, const Inclusion *inclusion) {
    const Settings *settings = reading->settings;
    const SourceFile *from = inclusion->location.file;
    const char *path = find_nearby_file(reading->model, settings, &settings->input.snippets, from, inclusion->path);
    if (path || !inclusion->block || inclusion->block->kind != DOC_DIAGRAM)
        return path;
    g_autofree char *name = g_strconcat(inclusion->path, ".", inclusion->block->diagram->language, NULL);
    return find_nearby_file(reading->model, settings, &settings->input.snippets, from, name);
}

static const SourceFile *load(Reading *reading, const Inclusion *inclusion) {
    Location location = inclusion->location;
    if (strcmp(inclusion->path, "this") == 0) /* Doxygen's name for the file that has the comment. */
        return location.file;
    const char *path = find_file(reading, inclusion);
    if (!path) {
        report_missing(reading, inclusion);
        return NULL;
    }
    SourceFile *file = g_hash_table_lookup(reading->included, path);
    if (file)
        return file;
    g_autoptr(GError) error = NULL;
    file = model_load_file(reading->model, path, &error);
    if (file)
        g_hash_table_insert(reading->included, (char *)path, file);
    else
        model_warn(reading->model, location, "missing-file", "%s", error->message);
    return file;
}

/* The start of the first line from `at` on that holds `pattern`, or NULL. */
static const char *find_line(const char *at, const char *pattern) {
    const char *found = strstr(at, pattern);
    while (found && found > at && found[-1] != '\n')
        found--;
    return found;
}

static const char *next_line(const char *at) {
    const char *end = strchrnul(at, '\n');
    return *end ? end + 1 : end;
}

static int line_number(const SourceFile *file, const char *at) {
    int line = 1;
    for (const char *c = file->text; c < at; c++)
        line += *c == '\n';
    return line;
}

/* Returns NULL. */
static const char *report_no_line(Reading *reading, const Inclusion *inclusion, const SourceFile *file,
                                  const char *which, const char *pattern) {
    model_warn(reading->model, inclusion->location, "missing-file", "%s has no %s with '%s'", file->path, which,
               pattern);
    return NULL;
}

/* The lines that an inclusion names, or NULL after a warning. Sets `*location` to that of the first. */
static const char *excerpt(Reading *reading, const Inclusion *inclusion, Location *location) {
    const SourceFile *file = load(reading, inclusion);
    if (!file)
        return NULL;
    const char *start = file->text;
    if (inclusion->after) {
        const char *line = find_line(start, inclusion->after);
        if (!line)
            return report_no_line(reading, inclusion, file, "line", inclusion->after);
        start = next_line(line);
    }
    const char *end = inclusion->before ? find_line(start, inclusion->before) : file->text + file->size;
    if (!end) {
        const char *which = inclusion->before == inclusion->after ? "second line" : "line";
        return report_no_line(reading, inclusion, file, which, inclusion->before);
    }
    *location = (Location){file, line_number(file, start), 1};
    return comment_dedent(reading->model->arena, start, end);
}

const char *reading_load_text(const Inclusion *inclusion, Location *start, void *reading) {
    return ((Reading *)reading)->hiding ? NULL : excerpt(reading, inclusion, start);
}

static void fill(Reading *reading, const Inclusion *inclusion) {
    Location start;
    const char *text = excerpt(reading, inclusion, &start);
    if (!text) {
        show_name(reading->model->arena, inclusion);
        return;
    }
    inclusion->block->text = text;
    if (inclusion->block->kind == DOC_CODE_BLOCK)
        inclusion->block->code->location = start;
}

static void take_step(Reading *reading, const Inclusion *step, GString *shown) {
    const char *start = reading->walk_at, *line = find_line(start, step->pattern);
    if (step->walk == WALK_LINE) { /* It takes the next line that isn't blank, and shows it if it matches. */
        start += strspn(start, " \t\n");
        while (start > reading->walk_at && start[-1] != '\n')
            start--;
        shown = line == start ? shown : NULL;
        line = start;
    }
    if (!line) {
        model_warn(reading->model, step->location, "missing-file", "%s has no further line with '%s'",
                   reading->walked->path, step->pattern);
        return;
    }
    reading->walk_at = step->walk == WALK_SKIP ? line : next_line(line);
    start = step->walk == WALK_UNTIL ? start : line;
    if (shown && step->walk != WALK_SKIP)
        g_string_append_len(shown, start, reading->walk_at - start);
}

static void walk(Reading *reading, const Inclusion *step, GString *shown) {
    if (step->walk == WALK_START) {
        reading->walked = load(reading, step);
        reading->walk_at = reading->walked ? reading->walked->text : "";
    } else if (reading->walked) {
        take_step(reading, step, shown);
    } else if (!reading->walk_at) {
        model_warn(reading->model, step->location, "comment-syntax", "this command needs a @dontinclude before it");
    }
}

static void finish_block(Arena *arena, DocNode *block, GString *shown) {
    if (block)
        block->text = comment_dedent(arena, shown->str, shown->str + shown->len);
    g_string_truncate(shown, 0);
}

void reading_include(Reading *reading, const ParsedComment *parsed) {
    if (parsed->inclusions.count == 0)
        return;
    Arena *arena = reading->model->arena;
    g_autoptr(GString) shown = g_string_new(NULL);
    DocNode *block = NULL; /* The one that `shown` is for. */
    for (size_t i = 0; i < parsed->inclusions.count; i++) {
        const Inclusion *inclusion = &parsed->inclusions.items[i];
        if (inclusion->walk == WALK_NONE) {
            fill(reading, inclusion);
            continue;
        }
        if (inclusion->block && inclusion->block != block) {
            finish_block(arena, block, shown);
            block = inclusion->block;
        }
        walk(reading, inclusion, shown);
    }
    finish_block(arena, block, shown);
}
