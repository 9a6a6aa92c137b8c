/* gantrydoc.ini, and finding the headers. */
#include "base/files.h"
#include "settings/readers.h"
#include "support/sandbox.h"

#include <string.h>
#include <unistd.h>

static Settings *read_ini(Sandbox *sandbox, const char *text, GError **error) {
    sandbox_write(sandbox, "gantrydoc.ini", text);
    Settings *settings = arena_own(sandbox->arena, settings_new(), (GDestroyNotify)settings_free);
    bool read = ini_read(settings, sandbox_path(sandbox, "gantrydoc.ini"), error) && settings_complete(settings, error);
    return read ? settings : NULL;
}

static const char *headers_of(Sandbox *sandbox, const char *ini) {
    g_autoptr(GError) error = NULL;
    Settings *settings = read_ini(sandbox, ini, &error);
    g_assert_no_error(error);
    const char *text = "";
    for (size_t i = 0; i < settings->input.headers.count; i++)
        text = arena_printf(sandbox->arena, "%s%s;", text,
                            path_relative(sandbox->arena, sandbox->root, settings->input.headers.items[i]));
    return text;
}

static void paths_are_relative_to_the_file(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "my headers/a.h", "");
    Settings *settings = read_ini(sandbox,
                                  "[input]\npaths = 'my headers'\nflags = -I vendor -isystemsys -DNAME=\"a b\"\n"
                                  "[output]\ndirectory = the site # where it goes\n",
                                  NULL);
    g_assert_cmpstr(settings->input.headers.items[0], ==, sandbox_path(sandbox, "my headers/a.h"));
    g_assert_cmpstr(settings->output.directory, ==, sandbox_path(sandbox, "the site"));
    g_assert_cmpuint(settings->input.flags.count, ==, 4);
    g_assert_cmpstr(settings->input.flags.items[0] + 2, ==, sandbox_path(sandbox, "vendor"));
    g_assert_cmpstr(settings->input.flags.items[2], ==, sandbox_path(sandbox, "sys"));
    g_assert_cmpstr(settings->input.flags.items[3], ==, "-DNAME=a b");
}

static void a_file_saved_on_windows_reads_the_same(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "");
    Settings *settings = read_ini(
        sandbox, "\xEF\xBB\xBF[Project]\r\n\tName\t=\tShapes \r\n; a comment\r\n[INPUT]\r\nplain_comments = Yes\r\n",
        NULL);
    g_assert_nonnull(settings);
    g_assert_cmpstr(settings->project.name, ==, "Shapes");
    g_assert_true(settings->input.plain_comments);
}

static void a_name_loses_its_quotes_and_comment(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "");
    Settings *settings = read_ini(sandbox, "[project]\nname = Bob's C# lib  # ours\nversion = \"1.0\"\n", NULL);
    g_assert_cmpstr(settings->project.name, ==, "Bob's C# lib");
    g_assert_cmpstr(settings->project.version, ==, "1.0");
}

static void each_mistake_is_named_at_its_line(void) {
    static const char *const cases[][2] = {
        {"[input]\n\npath = x\n", "gantrydoc.ini:3: [input] has no key 'path'; did you mean 'paths'?"},
        {"[inptu]\n", "gantrydoc.ini:1: there is no section [inptu]; did you mean 'input'?"},
        {"[project]\npaths = x\n", ":2: 'paths' belongs in [input], not in [project]"},
        {"[project]\nname = a\nname = b\n", ":3: 'name' is already set on line 2"},
        {"[project]\nname = a\nNAME = b\n", ":3: 'name' is already set on line 2"},
        {"[project]\naccent = red;}\n", ":2: 'red;}' is not a colour"},
        {"[project]\nrepository = javascript:alert(1)\n", ":2: 'javascript:alert(1)' is not an http"},
        {"[project]\nlogo = none.svg\n", ":2: there is no file "},
        {"[input]\nundocumented = maybe\n", ":2: 'maybe' is neither true nor false"},
        {"[input]\nflags = -D'open\n", "gantrydoc.ini:2: "},
        {"[check]\nmin_coverage = 120\n", ":2: '120' is not a percentage"},
        {"[examples]\ntimeout = soon\n", ":2: 'soon' is not a number of seconds"},
        {"[examples]\nsetup = strem\n[setups]\nstream = a.h\n",
         ":2: 'strem' is neither a file nor a name in [setups]; did you mean 'stream'?"},
        {"[output]\nformats = html pdf\n", ":2: there is no format 'pdf'"},
        {"[output]\ninventories = objects.inv\n", "write FILE=URL"},
        {"[input]\npaths include\n", "paths include"},
        {"# Ours.\n[input]\n\npaths include\n", "gantrydoc.ini:4: "},
        {"[project]\nname = a\n[input\n", "gantrydoc.ini:3: "},
        {"; Ours.\nname = a\n", "gantrydoc.ini:2: "},
        {"[parts]\nFirst steps = a.h gone.md\n", ":2: there is no file or folder "},
        {"[input]\npaths = missing\n", "missing: No such file or directory"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Sandbox) sandbox = sandbox_new();
        g_autoptr(GError) error = NULL;
        sandbox_write(sandbox, "a.h", "");
        g_assert_null(read_ini(sandbox, cases[i][0], &error));
        assert_has(error->message, cases[i][1]);
    }
}

static void a_folder_gives_its_headers_in_order(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    const char *const files[] = {"b.H",          "a/z.cuh", "a/main.c", ".git/x.h", "build/CMakeCache.txt",
                                 "build/copy.h", "LICENSE"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        sandbox_write(sandbox, files[i], "text");
    sandbox_write(sandbox, "Core", "// A header with no extension.\n#ifndef CORE\n#define CORE\n#endif\n");
    g_assert_cmpstr(headers_of(sandbox, ""), ==, "Core;a/z.cuh;b.H;");
}

static void exclusions_take_names_paths_and_patterns(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    const char *const files[] = {"a.h", "a_impl.h", "x/detail/b.h", "x/c.h", "y/c.h", "z/gen/d.h"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        sandbox_write(sandbox, files[i], "");
    g_assert_cmpstr(headers_of(sandbox, "[input]\nexclude = *_impl.h detail y/ */gen/*\n"), ==, "a.h;x/c.h;");
}

static void links_neither_loop_nor_repeat_a_header(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "real/b.h", "");
    g_assert_cmpint(symlink("..", sandbox_path(sandbox, "real/up")), ==, 0);
    g_assert_cmpint(symlink("real/b.h", sandbox_path(sandbox, "a.h")), ==, 0);
    g_assert_cmpint(symlink("self.h", sandbox_path(sandbox, "self.h")), ==, 0);
    g_assert_cmpstr(headers_of(sandbox, ""), ==, "real/b.h;");
}

static void members_go_to_the_type_that_is_named(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h",
                  "typedef struct pen pen;\ntypedef struct ink ink;\nvoid draw_line(void);\n#define FILL(x) x\n"
                  "/** @memberof ink */\nvoid draw_blot(void);\nvoid erase(void);\n");
    sandbox_write(sandbox, "gantrydoc.ini", "[members]\npen = draw_*  FILL\n");
    Model *model = sandbox_model(sandbox);
    g_assert_cmpstr(model_find(model, "draw_line")->items[0]->url, ==, "pen.html#draw_line");
    g_assert_cmpstr(model_find(model, "FILL")->items[0]->url, ==, "pen.html#FILL");
    g_assert_cmpstr(model_find(model, "draw_blot")->items[0]->url, ==, "ink.html#draw_blot");
    g_assert_null(model_find(model, "erase")->items[0]->parent);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/settings/paths_are_relative_to_the_file", paths_are_relative_to_the_file);
    g_test_add_func("/settings/a_file_saved_on_windows_reads_the_same", a_file_saved_on_windows_reads_the_same);
    g_test_add_func("/settings/a_name_loses_its_quotes_and_comment", a_name_loses_its_quotes_and_comment);
    g_test_add_func("/settings/each_mistake_is_named_at_its_line", each_mistake_is_named_at_its_line);
    g_test_add_func("/settings/a_folder_gives_its_headers_in_order", a_folder_gives_its_headers_in_order);
    g_test_add_func("/settings/exclusions_take_names_paths_and_patterns", exclusions_take_names_paths_and_patterns);
    g_test_add_func("/settings/links_neither_loop_nor_repeat_a_header", links_neither_loop_nor_repeat_a_header);
    g_test_add_func("/settings/members_go_to_the_type_that_is_named", members_go_to_the_type_that_is_named);
    return g_test_run();
}
