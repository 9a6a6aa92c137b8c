/* Parses one comment for the project, and reports the parser's complaints. */

#include "passes/docs/reading.h"

#include "model/error.h"
#include "model/spelling.h"

static void report_unknown_command(Reading *reading, const Flaw *flaw) {
    if (!g_hash_table_add(reading->unknown_commands, (char *)flaw->text))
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

bool reading_parse(Reading *reading, const RawComment *raw, CommentSyntax syntax, ParsedComment *parsed,
                   GError **error) {
    *parsed = comment_parse(reading->model->arena, raw->text, raw->length, raw->location, syntax, reading->aliases);
    for (size_t i = 0; i < parsed->flaws.count; i++) {
        const Flaw *flaw = &parsed->flaws.items[i];
        if (flaw->kind == FLAW_LIMIT)
            return fail(error, "%s:%d: %s", flaw->location.file->path, flaw->location.line, flaw->text);
        if (reading->hiding)
            continue;
        if (flaw->kind == FLAW_UNKNOWN_COMMAND)
            report_unknown_command(reading, flaw);
        else
            model_warn(reading->model, flaw->location, "comment-syntax", "%s", flaw->text);
    }
    for (size_t i = 0; i < parsed->inclusions.count && !reading->hiding; i++)
        reading_include(reading, &parsed->inclusions.items[i]);
    return true;
}
