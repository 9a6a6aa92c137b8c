/* A run's outcomes as JUnit XML. Whatever was not run counts as skipped, and so does a failure that the baseline has. */

#include "examples/junit.h"

#include "runner/outcome.h"

#include <stdarg.h>

typedef struct {
    GString *cases;
    size_t failures, skipped;
    double seconds;
} Suite;

/* The arguments are escaped. */
G_GNUC_PRINTF(2, 3) static void append_xml(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, text);
}

static void add_case(Suite *suite, const Program *program, const Outcome *outcome) {
    append_xml(suite->cases, "    <testcase name=\"%s\" classname=\"%s\" file=\"%s\" line=\"%d\" time=\"%.3f\">",
               program->id, program->symbol, program->file, program->line, outcome->seconds);
    if (outcome->result == RESULT_FAILED && !program->known_failure) {
        append_xml(suite->cases, "<failure message=\"%s\">%s</failure>", outcome->reason,
                   outcome_finding(program, outcome));
        suite->failures++;
    } else if (outcome->result != RESULT_PASSED) {
        append_xml(suite->cases, "<skipped message=\"%s: %s\"/>",
                   outcome->result == RESULT_FAILED ? "failed, as in the baseline" : result_names[outcome->result],
                   outcome->reason);
        suite->skipped++;
    }
    g_string_append(suite->cases, "</testcase>\n");
    suite->seconds += outcome->seconds;
}

bool junit_write(const char *path, const char *name, const Runner *runner, GError **error) {
    g_autoptr(GString) cases = g_string_new(NULL);
    Suite suite = {.cases = cases};
    for (size_t i = 0; i < runner->plan->count; i++)
        add_case(&suite, &runner->plan->programs[i], &runner->outcomes[i]);

    g_autoptr(GString) out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    append_xml(out,
               "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\" time=\"%.3f\">\n",
               name, runner->plan->count, suite.failures, suite.skipped, suite.seconds);
    g_string_append_printf(out, "%s  </testsuite>\n</testsuites>\n", cases->str);
    return g_file_set_contents(path, out->str, (gssize)out->len, error);
}
