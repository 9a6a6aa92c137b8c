/* What the command line says when it can't do its job, `init`, and --set. */
#include "support/sandbox.h"

#include <string.h>

static void each_trouble_gets_one_clear_message(void) {
    static const char *const cases[][2] = {
        {"build gone.h", "gone.h: No such file or directory"},
        {"build empty", "there are no headers in"},
        {"build a.h -o a.h/site", "can't write the site to"},
        {"build a.h --format pdf", "there is no format 'pdf'"},
        {"build a.h --results gone.json", "gone.json: No such file"},
        {"build a.h --frobnicate", "`gantrydoc build --help` lists the options"},
        {"build a.h -Ivendor", "-Ivendor is a compiler's flag, so it goes after `--`"},
        {"build a.h -j -2", "-j takes a number"},
        {"build a.h --set project.nmae=x", "did you mean 'name'?"},
        {"build a.h --set name", "--set takes SECTION.KEY=VALUE"},
        {"build a.h -p empty", "compile_commands.json: No such file"},
        {"build binary.h", "binary.h is not UTF-8 text"},
        {"build huge.h", "huge.h is larger than the limit of 64 MiB"},
        {"build pipe.h", "pipe.h: it is not a regular file"},
        {"build", "there is no gantrydoc.ini here"},
        {"biuld", "did you mean 'build'?"},
        {"diff a.h", "diff takes two files"},
        {"diff a.h a.h", "a.h:1: this is not JSON"},
    };
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "int a;\n");
    sandbox_shell(sandbox, "mkdir empty && printf 'a\\0b' >binary.h && truncate -s 65M huge.h && mkfifo pipe.h");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        sandbox_run(sandbox, "%s", cases[i][0]);
        assert_status(sandbox, 2);
        assert_has(sandbox->err, cases[i][1]);
        g_assert_true(strchr(sandbox->err, '\n') == sandbox->err + strlen(sandbox->err) - 1);
        g_assert_false(g_file_test(sandbox_path(sandbox, "build"), G_FILE_TEST_EXISTS));
    }
}

static void every_command_has_help(void) {
    const char *const commands[] = {"build", "check", "test", "serve", "diff", "init"};
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_run(sandbox, "--help");
    const char *overview = sandbox->out;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_has(overview, arena_printf(sandbox->arena, "\n  %s ", commands[i]));
        sandbox_run(sandbox, "%s --help", commands[i]);
        assert_status(sandbox, 0);
        assert_has(sandbox->out, arena_printf(sandbox->arena, "gantrydoc %s", commands[i]));
    }
}

static void init_writes_settings_that_work_and_keeps_old_ones(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "include/shape.h", "/** Area. */\ndouble area(void);\n");
    sandbox_write(sandbox, "tests/helper.h", "int helper(void);\n");
    sandbox_write(sandbox, "README.md", "# Shapes\n\nRound and square.\n");
    sandbox_shell(sandbox, "gantrydoc init && gantrydoc build --strict");
    assert_status(sandbox, 0);
    json_t *api = sandbox_json(sandbox, "build/docs/api.json");
    g_assert_nonnull(api_symbol(api, "area"));
    g_assert_null(api_symbol(api, "helper"));
    assert_has(sandbox_read(sandbox, "build/docs/index.html"), "Round and square.");

    sandbox_write(sandbox, "gantrydoc.ini", "# mine\n");
    sandbox_run(sandbox, "init");
    assert_status(sandbox, 2);
    g_assert_cmpstr(sandbox_read(sandbox, "gantrydoc.ini"), ==, "# mine\n");
}

static void the_command_line_wins_over_the_settings(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "int a;\n");
    sandbox_write(sandbox, "b.h", "#if LEVEL == 2\nint b;\n#endif\n");
    sandbox_write(sandbox, "doc/settings.ini",
                  "[project]\nname = Old\n[input]\npaths = ../a.h\nflags = -DLEVEL=1\n[output]\ndirectory = x\n");
    sandbox_run(sandbox, "build b.h --config doc/settings.ini -o y --format json --set project.name=New -- -DLEVEL=2");
    assert_status(sandbox, 0);
    json_t *api = sandbox_json(sandbox, "y/api.json");
    g_assert_cmpstr(api_text(api, "project"), ==, "New");
    g_assert_null(api_symbol(api, "a"));
    g_assert_cmpstr(api_text(api_symbol(api, "b"), "file"), ==, "../b.h");
    g_assert_null(sandbox_read(sandbox, "y/index.html"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/command_line/each_trouble_gets_one_clear_message", each_trouble_gets_one_clear_message);
    g_test_add_func("/command_line/every_command_has_help", every_command_has_help);
    g_test_add_func("/command_line/init_writes_settings_that_work_and_keeps_old_ones",
                    init_writes_settings_that_work_and_keeps_old_ones);
    g_test_add_func("/command_line/the_command_line_wins_over_the_settings", the_command_line_wins_over_the_settings);
    return g_test_run();
}
