/* Asks the examples' compiler which of several pieces of code it accepts. */

#include "examples/probe.h"

#include "runner/fault.h"
#include "runner/messages.h"
#include "runner/target.h"

const bool *probe_rejects(Arena *arena, const Runner *runner, ProgramLanguage language, const char *prelude,
                          const StringList *candidates) {
    static const char file[] = "<probe>";
    const Toolchain *toolchain = &runner->toolchains[language];
    if (!toolchain->found)
        return NULL;
    g_autoptr(GString) source = g_string_new(prelude);
    for (size_t i = 0; i < candidates->count; i++)
        g_string_append_printf(source, "#line %zu \"%s\"\n%s\n", i * PROBE_LINES + 1, file, candidates->items[i]);
    Target target = target_new(runner, toolchain, TARGET_OBJECT, source->str, source->str);
    TargetBuild build = target_build(&target);

    bool *rejected = arena_alloc(arena, candidates->count + 1), is_explained = build.is_compiled;
    int include = messages_failing_include(build.log, &(Program){.file = file, .line = 1, .last_line = INT_MAX});
    for (size_t i = 0; i < candidates->count && !build.is_compiled; i++) {
        Program place = {.file = file, .line = (int)i * PROBE_LINES + 1, .last_line = (int)(i + 1) * PROBE_LINES};
        bool has_failing_include = include >= place.line && include <= place.last_line;
        rejected[i] = has_failing_include || messages_error_in(build.log, &place).text;
        is_explained |= rejected[i];
    }
    return is_explained && !fault_found(runner) ? rejected : NULL;
}
