/* Runs the comment parser for a project, on several threads, and reports its complaints. */

#include "passes/docs/reading.h"

#include "base/error.h"
#include "model/spelling.h"

/* A thread takes this many comments at a time, and isn't worth starting for fewer. */
enum { BATCH = 64 };

typedef struct {
    const Reading *reading;
    const RawCommentList *comments;
    ParsedComment *results;
    gint next;
} Job;

/* Returns the arena that holds what it made. */
static void *parse_batches(void *data) {
    Job *job = data;
    Arena *arena = arena_new();
    for (size_t first; (first = (size_t)g_atomic_int_add(&job->next, BATCH)) < job->comments->count;) {
        for (size_t i = first; i < MIN(first + BATCH, job->comments->count); i++) {
            const RawComment *raw = job->comments->items[i];
            job->results[i] = comment_parse(arena, raw, SYNTAX_COMMENT, &job->reading->dialect);
        }
    }
    return arena;
}

ParsedComment *reading_parse_headers(Reading *reading) {
    Model *model = reading->model;
    RawCommentList comments = {0};
    for (size_t i = 0; i < model->files.count; i++)
        for (size_t j = 0; j < model->files.items[i]->comments.count; j++)
            LIST_PUSH(reading->scratch, comments, model->files.items[i]->comments.items[j]);

    Job job = {reading, &comments, arena_alloc(reading->scratch, (comments.count + 1) * sizeof(ParsedComment)), 0};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (size_t i = 1; i < MIN((size_t)reading->settings->jobs, comments.count / BATCH); i++)
        g_ptr_array_add(threads, g_thread_new("comments", parse_batches, &job));
    arena_adopt(model->arena, parse_batches(&job));
    for (guint i = 0; i < threads->len; i++)
        arena_adopt(model->arena, g_thread_join(threads->pdata[i]));
    return job.results;
}

static void report_unknown_command(Reading *reading, const Flaw *flaw) {
    if (!g_hash_table_add(reading->reported_commands, (char *)flaw->text))
        return;
    NearMiss miss = {.wanted = flaw->text};
    for (size_t i = 0; comment_command_name(i); i++)
        near_miss_offer(&miss, comment_command_name(i));
    for (size_t i = 0; i < reading->settings->aliases.count; i++)
        near_miss_offer(&miss, reading->settings->aliases.items[i].name);
    g_autofree char *hint =
        miss.best ? near_miss_hint(&miss) : g_strdup("; if it is the project's own, add it to [aliases]");
    model_warn(reading->model, flaw->location, "unknown-command", "there is no command '%s'%s", flaw->text, hint);
}

static void report_unsupported(Reading *reading, const Flaw *flaw) {
    if (g_hash_table_add(reading->reported_commands, (char *)flaw->text))
        model_warn(reading->model, flaw->location, "unsupported-command", "%s is not supported", flaw->text);
}

bool reading_report_flaws(Reading *reading, const ParsedComment *parsed, GError **error) {
    for (size_t i = 0; i < parsed->flaws.count; i++) {
        const Flaw *flaw = &parsed->flaws.items[i];
        if (flaw->kind == FLAW_LIMIT)
            return fail(error, "%s:%d: %s", flaw->location.file->path, flaw->location.line, flaw->text);
        if (reading->hiding)
            continue;
        if (flaw->kind == FLAW_UNKNOWN_COMMAND)
            report_unknown_command(reading, flaw);
        else if (flaw->kind == FLAW_UNSUPPORTED)
            report_unsupported(reading, flaw);
        else
            model_warn(reading->model, flaw->location, flaw->kind == FLAW_RAISED ? "raised-warning" : "comment-syntax",
                       "%s", flaw->text);
    }
    return true;
}
