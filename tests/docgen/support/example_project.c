/* Small libraries whose only content is examples. */
#include "support/example_project.h"

#include <string.h>

void write_example_list(Sandbox *sandbox, const char *path, const char *prelude, const char *const *blocks) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "#pragma once\n%s\n", prelude);
    for (size_t i = 0; blocks[i]; i++) {
        g_autoptr(GString) block = g_string_new(blocks[i]);
        g_string_replace(block, "\n", "\n/// ", 0);
        g_string_append_printf(text, "/// ```%s\n/// ```\nvoid e%zu(void);\n", block->str, i + 1);
    }
    sandbox_write(sandbox, path, text->str);
}

const char *report_column(Sandbox *sandbox, const char *path, const char *key) {
    const json_t *entries =
        sandbox_read(sandbox, path) ? json_object_get(sandbox_json(sandbox, path), "examples") : NULL;
    g_autoptr(GString) column = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *value = api_text(json_array_get(entries, i), key);
        g_string_append_printf(column, "%s%s", i ? " " : "", value ? value : "-");
    }
    return arena_strdup(sandbox->arena, column->str);
}

void check_results(Sandbox *sandbox, const char *arguments, const char *expected, const char *file, int line) {
    remove(sandbox_path(sandbox, "report.json"));
    sandbox_run(sandbox, "test --report report.json %s", arguments);
    const char *found = report_column(sandbox, "report.json", "result");
    if (strcmp(found, expected) != 0)
        g_error("%s:%d: the results are '%s', not '%s'\n%s%s", file, line, found, expected, sandbox->out, sandbox->err);
}

void build_mock_driver(Sandbox *sandbox) {
    sandbox_write(sandbox, "driver/driver.c",
                  "#include <string.h>\n"
                  "int cuInit(unsigned flags) { return 0; }\n"
                  "int cuDeviceGet(int *device, int ordinal) { return *device = ordinal; }\n"
                  "int cuDeviceGetName(char *name, int size, int device) { return !strcpy(name, \"Mock GPU\"); }\n"
                  "int cuDeviceGetAttribute(int *value, int attribute, int device) { return !(*value = 8); }\n");
    sandbox_shell(sandbox, "cc -shared -fPIC driver/driver.c -o driver/libcuda.so.1");
    assert_status(sandbox, 0);
}

void example_tests_init(int *argc, char ***argv) {
    g_setenv("CUDA_VISIBLE_DEVICES", "", true);
    g_test_init(argc, argv, NULL);
}
