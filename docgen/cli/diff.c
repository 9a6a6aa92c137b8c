/* `gantrydoc diff`: prints what changed between two api.json files. */
#include "diff/diff.h"
#include "base/diagnostics.h"
#include "base/error.h"
#include "cli/commands.h"

#include <string.h>

static const char summary[] = "Lists what was removed, changed, deprecated and added between two api.json files.\n"
                              "Exits with 1 if a change breaks callers, and reports each such change as a warning.";

static const char *const verbs[CHANGE_KINDS] = {"removed", "changed", "deprecated", "added"};

static const json_t *subject(const Change *change) {
    return change->after ? change->after : change->before;
}

static const char *subject_name(const Change *change) {
    const char *id = api_string(subject(change), "id");
    return g_str_has_prefix(id, "file:") ? id + strlen("file:") : api_string(subject(change), "qualified_name");
}

static void print_signature(char sign, const json_t *symbol) {
    if (symbol && *api_string(symbol, "signature"))
        printf("    %c %s\n", sign, api_string(symbol, "signature"));
}

static void print_change(const Change *change) {
    printf("%s %s %s%s%s%s\n", verbs[change->kind], api_string(subject(change), "kind"), subject_name(change),
           change->breaks ? " (breaking)" : "", change->reason ? ": " : "", change->reason ? change->reason : "");
    if (change->kind != CHANGE_DEPRECATED &&
        strcmp(api_string(change->before, "signature"), api_string(change->after, "signature")) != 0) {
        print_signature('-', change->before);
        print_signature('+', change->after);
    }
}

static void warn_of(Arena *arena, const Change *change) {
    const char *path = api_string(subject(change), "file");
    int line = (int)json_integer_value(json_object_get(subject(change), "line"));
    const char *text = arena_printf(arena, "%s was %s%s%s", subject_name(change), verbs[change->kind],
                                    change->reason ? ": " : "", change->reason ? change->reason : "");
    diagnostic_print(&(Diagnostic){SEVERITY_WARNING, *path ? path : NULL, line, 1, "breaking-change", text}, stderr);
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
