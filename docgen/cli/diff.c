/* `gantrydoc diff`: prints what changed between two api.json files. */
#include "diff/diff.h"
#include "base/diagnostics.h"
#include "base/error.h"
#include "cli/commands.h"

#include <string.h>

static const char summary[] = "Lists what was removed, changed, deprecated and added between two api.json files.\n"
                              "Exits with 1 if a change breaks callers, and reports each such change as a warning.";

static const char *const verbs[CHANGE_KINDS] = {"removed", "changed", "deprecated", "added"};

static void print_signature(char sign, const json_t *symbol) {
    if (symbol && *api_string(symbol, "signature"))
        printf("    %c %s\n", sign, api_string(symbol, "signature"));
}

static void print_change(const Change *change) {
    const json_t *subject = change_subject(change);
    printf("%s %s %s", verbs[change->kind], api_string(subject, "kind"), api_object_name(subject));
    if (change->breaks)
        fputs(" (breaking)", stdout);
    if (change->reason)
        printf(": %s", change->reason);
    putchar('\n');
    bool has_new_signature =
        strcmp(api_string(change->before, "signature"), api_string(change->after, "signature")) != 0;
    if (has_new_signature && change->kind != CHANGE_DEPRECATED) {
        print_signature('-', change->before);
        print_signature('+', change->after);
    }
}

static void warn_of(Arena *arena, const Change *change) {
    const json_t *subject = change_subject(change);
    const char *path = api_string(subject, "file");
    const char *text = arena_printf(arena, "%s was %s", api_object_name(subject), verbs[change->kind]);
    Diagnostic warning = {.severity = SEVERITY_WARNING,
                          .path = *path ? path : NULL,
                          .line = (int)json_integer_value(json_object_get(subject, "line")),
                          .check = "breaking-change",
                          .text = change->reason ? arena_printf(arena, "%s: %s", text, change->reason) : text};
    diagnostic_print(&warning, stderr);
}

static ExitStatus report(Arena *arena, const ChangeList *changes) {
    size_t counts[CHANGE_KINDS] = {0}, breaking = 0;
    for (size_t i = 0; i < changes->count; i++) {
        print_change(&changes->items[i]);
        counts[changes->items[i].kind]++;
        breaking += changes->items[i].breaks;
    }
    for (size_t kind = 0; kind < CHANGE_KINDS; kind++)
        printf("%zu %s%s", counts[kind], verbs[kind], kind + 1 < CHANGE_KINDS ? ", " : "; ");
    printf("%zu of them %s callers\n", breaking, breaking == 1 ? "breaks" : "break");
    fflush(stdout);
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].breaks)
            warn_of(arena, &changes->items[i]);
    return breaking > 0 ? EXIT_FINDINGS : EXIT_FINE;
}

ExitStatus command_diff(char **argv, GError **error) {
    g_autoptr(GOptionContext) context = g_option_context_new("OLD.json NEW.json");
    g_option_context_set_summary(context, summary);
    g_auto(GStrv) arguments = g_strdupv(argv);
    if (!g_option_context_parse_strv(context, &arguments, error))
        return EXIT_TROUBLE;
    if (g_strv_length(arguments) != 3) {
        fail(error, "diff takes two files: the old api.json, and the new one");
        return EXIT_TROUBLE;
    }
    g_autoptr(json_t) before = api_read(arguments[1], error);
    g_autoptr(json_t) after = before ? api_read(arguments[2], error) : NULL;
    if (!after)
        return EXIT_TROUBLE;
    g_autoptr(Arena) arena = arena_new();
    ChangeList changes = api_diff(arena, before, after);
    return report(arena, &changes);
}
