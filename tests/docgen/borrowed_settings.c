/* The flags that headers borrow from compile_commands.json. */
#include "settings/readers.h"
#include "support/sandbox.h"

static Settings *new_settings(Sandbox *sandbox) {
    Settings *settings = arena_own(sandbox->arena, settings_new(), (GDestroyNotify)settings_free);
    settings->root = sandbox->root;
    return settings;
}

/* The words with | between them, and ~ for the sandbox. */
static const char *shown(Sandbox *sandbox, const StringList *list) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < list->count; i++)
        g_string_append_printf(text, "%s%s", i ? "|" : "", list->items[i]);
    g_string_replace(text, sandbox->root, "~", 0);
    return arena_take(sandbox->arena, g_string_free(text, false));
}

static const char *borrowed_flags(Sandbox *sandbox, const char *header, const char *database) {
    sandbox_write(sandbox, header, "");
    sandbox_write(sandbox, "out/compile_commands.json", database);
    Settings *settings = new_settings(sandbox);
    settings->input.compile_commands = sandbox_path(sandbox, "out");
    g_autoptr(GError) error = NULL;
    return settings_complete(settings, &error) ? shown(sandbox, &settings->input.flags)
                                               : arena_strdup(sandbox->arena, error->message);
}

static void a_header_borrows_from_the_nearest_source(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    g_assert_cmpstr(
        borrowed_flags(
            sandbox, "lib/grid.h",
            "[{\"directory\": \".\", \"file\": \"../app/main.c\", \"command\": \"cc -DAPP -c main.c\"},"
            " {\"directory\": \".\", \"file\": \"../lib/other.c\", \"command\": \"cc -DOTHER\"},"
            " {\"directory\": \".\", \"file\": \"../lib/grid.c\","
            "  \"arguments\": [\"cc\", \"-I\", \"../v\", \"-DN=a b\", \"-O2\", \"-std=c11\", \"-o\", \"grid.o\"]}]"),
        ==, "-I~/v|-DN=a b|-std=c11");
}

static void nvccs_flags_are_translated(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "out/includes.rsp", "-I\"../in c\" -isystem=../sys\n");
    g_assert_cmpstr(
        borrowed_flags(
            sandbox, "k.cuh",
            "[{\"directory\": \".\", \"file\": \"../k.cu\", \"command\": \"/cuda/bin/nvcc --options-file includes.rsp "
            "-gencode arch=compute_90,code=sm_90"
            " --include-path=a,b --define-macro X=1 -Xcompiler -fPIC --std c++20 --expt-relaxed-constexpr -x cu\"}]"),
        ==, "-I~/in c|-isystem|~/sys|-I~/out/a|-I~/out/b|-DX=1|-std=c++20");
}

static void a_broken_database_is_named(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    assert_has(borrowed_flags(sandbox, "a.h", "[\n{"), "compile_commands.json:2: this is not JSON");
    assert_has(borrowed_flags(sandbox, "a.h", "{}"), "compile_commands.json: it lists no compile commands");
    assert_has(borrowed_flags(sandbox, "a.h", "[3]"), "entry 1 has no \"file\"");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/compile_commands/a_header_borrows_from_the_nearest_source",
                    a_header_borrows_from_the_nearest_source);
    g_test_add_func("/compile_commands/nvccs_flags_are_translated", nvccs_flags_are_translated);
    g_test_add_func("/compile_commands/a_broken_database_is_named", a_broken_database_is_named);
    return g_test_run();
}
