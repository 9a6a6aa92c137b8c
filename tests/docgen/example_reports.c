/* Reports: their labels on the page, how they merge, baselines, and JUnit. */
#include "examples/report.h"
#include "support/example_project.h"

#define SETTINGS                                                                                                       \
    "[input]\npaths = lib.h\n[examples]\nwithout_gpu = DEVICE=fake\nsources = src\nresults = receipts.json\n"
#define BUILD_AND_SHOW_LABELS "gantrydoc build && grep -rho 'Passed on Mock[^<]*' build/docs/files"
#define ON_MOCK_GPU "LD_LIBRARY_PATH=\"$PWD/driver\" gantrydoc "

static const char *labels(Sandbox *box) {
    const Model *model = sandbox_model(box);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < model->examples.count; i++)
        g_string_append_printf(text, "%s%s", i ? "; " : "", model->examples.items[i]->label.text);
    return arena_strdup(box->arena, text->str);
}

static void labels_follow_the_receipts_and_the_changes_since(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "gantrydoc.ini", SETTINGS);
    sandbox_write(box, "src/lib.c", "int a;\n");
    write_examples(box, "lib.h", "", "c\nreturn 0;", "c no_run\nreturn 1;", "c\nreturn 1;", "c ignore\nreturn 1;");
    g_assert_cmpstr(labels(box), ==, "Not tested; Not tested; Not tested; Not tested");
    sandbox_run(box, "test --report receipts.json");
    g_assert_cmpstr(labels(box), ==, "Passed on the emulator; Compiled only; Failing; Not tested");

    build_mock_driver(box);
    sandbox_shell(box, ON_MOCK_GPU "test --filter e1 --report receipts.json");
    sandbox_run(box, "test --report receipts.json");
    sandbox_write(box, "src/lib.c", "\xEF\xBB\xBFint a;\r\n");
    sandbox_write(box, "src/.lib.c.swp", "");
    write_examples(box, "lib.h", "\n\n", "c\nreturn 0;", "c no_run\nreturn 2;");
    g_assert_cmpstr(labels(box), ==, "Passed on Mock GPU; Not tested");
    sandbox_write(box, "src/lib.c", "int b;\n");
    g_assert_cmpstr(labels(box), ==, "Passed on Mock GPU before the latest change; Not tested");
}

static void a_rebuilt_page_sees_an_edit_to_the_library(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "gantrydoc.ini", SETTINGS);
    sandbox_write(box, "src/deep/lib.c", "int a;\n");
    write_examples(box, "lib.h", "", "c\nreturn 0;");
    build_mock_driver(box);
    /* A build doesn't record inputs that changed a moment ago. */
    sandbox_shell(box, ON_MOCK_GPU "test --report receipts.json && sleep 0.1 && " BUILD_AND_SHOW_LABELS);
    assert_has(box->out, "Passed on Mock GPU\n");
    sandbox_shell(box, "echo 'int b;' >> src/deep/lib.c && " BUILD_AND_SHOW_LABELS);
    assert_has(box->out, "Passed on Mock GPU before the latest change\n");
}

static json_t *entry(const char *words) {
    g_auto(GStrv) parts = g_strsplit(words, " ", -1);
    return json_pack("{ss ss ss}", "result", parts[0], "on", parts[1], "library_hash", parts[2]);
}

static void a_result_without_a_gpu_erases_a_gpus_only_by_failing(void) {
    static const struct {
        const char *earlier, *later;
        bool supersedes;
    } cases[] = {
        {"passed gpu old", "passed emulator new", false}, {"passed gpu old", "compiled host new", false},
        {"passed gpu new", "failed emulator new", true},  {"failed gpu new", "passed emulator new", false},
        {"passed emulator new", "passed gpu old", true},  {"failed emulator new", "passed gpu old", false},
        {"failed emulator old", "passed gpu new", true},  {"passed gpu new", "passed gpu old", false},
        {"passed host new", "compiled host new", false},  {"passed host old", "compiled host new", true},
        {"failed host new", "skipped host new", false},   {"failed host new", "passed host new", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(json_t) earlier = entry(cases[i].earlier);
        g_autoptr(json_t) later = entry(cases[i].later);
        if (report_supersedes(later, earlier, "new") != cases[i].supersedes)
            g_error("wrong for '%s' and then '%s'", cases[i].earlier, cases[i].later);
    }
}

static void only_a_failure_that_the_baseline_lacks_fails_the_run(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    write_examples(box, "lib.h", "", "c\nreturn 1;", "c\nreturn 0;");
    g_assert_cmpint(sandbox_run(box, "test lib.h --report known.json"), ==, 1);
    assert_results(box, "lib.h --baseline known.json", "failed passed");
    assert_status(box, 0);
    assert_has(box->err, "[known-failure]");
    write_examples(box, "lib.h", "", "c\nreturn 1;", "c\nreturn 2;");
    g_assert_cmpint(sandbox_run(box, "test lib.h --baseline known.json"), ==, 1);
}

static void junit_keeps_an_examples_output_as_text(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    write_examples(box, "lib.h", "#include <stdio.h>", "c\nfputs(\"<a>&\\\"\\1\\xff\", stderr);\nreturn 1;",
                   "c\nreturn 0;", "c no_run\nreturn 0;");
    assert_results(box, "lib.h --junit out/junit.xml", "failed passed compiled");
    const char *xml = sandbox_read(box, "out/junit.xml");
    assert_has(xml, "tests=\"3\" failures=\"1\" errors=\"0\" skipped=\"1\"");
    assert_has(xml, "&lt;a&gt;&amp;&quot;??");
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    g_assert_true(g_markup_parse_context_parse(parser, xml, -1, NULL) &&
                  g_markup_parse_context_end_parse(parser, NULL));
}

static void a_file_that_is_no_report_is_refused(void) {
    static const char *const cases[][2] = {
        {"[]", "is not a report"},
        {"{\"format\": 2, \"examples\": []}", "needs a newer gantrydoc"},
        {"{\"format\": 1, \"examples\": [{\"id\": \"a/1\", \"result\": \"fine\"}]}", "entry 1 needs"},
    };
    g_autoptr(Sandbox) box = sandbox_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        sandbox_write(box, "bad.json", cases[i][0]);
        g_assert_cmpint(sandbox_run(box, "test --merge bad.json --report bad.json"), ==, 2);
        assert_has(box->err, cases[i][1]);
        g_assert_cmpstr(sandbox_read(box, "bad.json"), ==, cases[i][0]);
    }
}

int main(int argc, char **argv) {
    example_tests_init(&argc, &argv);
#define ADD(name) g_test_add_func("/example_reports/" #name, name)
    ADD(labels_follow_the_receipts_and_the_changes_since);
    ADD(a_rebuilt_page_sees_an_edit_to_the_library);
    ADD(a_result_without_a_gpu_erases_a_gpus_only_by_failing);
    ADD(only_a_failure_that_the_baseline_lacks_fails_the_run);
    ADD(junit_keeps_an_examples_output_as_text);
    ADD(a_file_that_is_no_report_is_refused);
    return g_test_run();
}
