/* Runs the comment parser for a project, on several threads, and reports its complaints. */

#include "passes/docs/reading.h"

#include "base/error.h"
#include "base/parallel.h"
#include "model/spelling.h"

typedef struct {
    const CommentDialect *dialect;
    const RawCommentList *comments;
    ParsedComment *results;
} Job;

static void parse_comment(size_t index, Arena *arena, Arena *scratch, void *context) {
    const Job *job = context;
    job->results[index] = comment_parse(arena, scratch, job->comments->items[index], SYNTAX_COMMENT, job->dialect);
}

ParsedComment *reading_parse_headers(Reading *reading) {
    Model *model = reading->model;
    RawCommentList comments = {0};
    for (size_t i = 0; i < model->files.count; i++)
        for (size_t j = 0; j < model->files.items[i]->comments.count; j++)
            LIST_PUSH(reading->scratch, comments, model->files.items[i]->comments.items[j]);

    Job job = {&reading->dialect, &comments,
               arena_alloc(reading->scratch, (comments.count + 1) * sizeof(ParsedComment))};
    parallel_for_with_scratch(comments.count, reading->settings->jobs, model->arena, reading->scratch, parse_comment,
                              &job);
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
