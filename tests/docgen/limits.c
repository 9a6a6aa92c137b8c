/* Input past a limit gets a message that names the file, within a cap on memory and processor time. */
#include "support/sandbox.h"

/* AddressSanitizer reserves terabytes of addresses, so it can only have the cap on time. */
#ifdef __SANITIZE_ADDRESS__
static const char caps[] = "ulimit -t 20";
#else
static const char caps[] = "ulimit -t 5; ulimit -v 1000000";
#endif

static const struct {
    const char *name, *maker;
    int status;
    const char *says;
} rows[] = {
    {"a_huge_comment", "{ echo '/**'; yes 'word word' | head -n 300000; echo '*/ int a;'; } >in/bad.h", 2, "limit"},
    {"deep_nesting", "yes 'namespace n {' | head -n 100000 >in/bad.h", 2, "nested deeper than the limit"},
    {"deep_markup",
     "{ echo '/**'; yes '<blockquote>' | head -n 30000; echo a; yes '</blockquote>' | head -n 30000; echo '*/ int a;'; "
     "} >in/bad.h",
     0, "warning"},
    {"an_alias_cycle",
     "printf '[aliases]\\nping = @pong @pong\\npong = @ping\\n' >>gantrydoc.ini; echo '/** @ping */ int a;' >in/bad.h",
     2, "alias"},
    {"a_copydoc_cycle", "printf '/** @copydoc b */ int a;\\n/** @copydoc a */ int b;\\n' >in/bad.h", 0, "[copy-cycle]"},
    {"a_link_that_loops", "ln -s bad.h in/bad.h; printf '[input]\\npaths = in/bad.h\\n' >gantrydoc.ini", 2,
     "symbolic links"},
    {"a_binary_file", "cp /bin/sh in/bad.h", 0, "not UTF-8 text"},
    {"a_header_that_crashes_clang", "{ echo 'int a ='; yes '!' | head -n 500000; echo '1;'; } >in/bad.h", 0,
     "clang crashed"},
};

static void check_row(const void *data) {
    size_t row = GPOINTER_TO_SIZE(data);
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "gantrydoc.ini", "[input]\npaths = in\n");
    sandbox_write(sandbox, "in/good.h", "int good(void);\n");
    sandbox_shell(sandbox, "%s; %s; gantrydoc build -j 2", rows[row].maker, caps);
    assert_status(sandbox, rows[row].status);
    assert_has(sandbox->err, "bad.h");
    assert_has(sandbox->err, rows[row].says);
    g_assert_true((sandbox_read(sandbox, "build/docs/index.html") != NULL) == (rows[row].status == 0));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *path = g_strconcat("/limits/", rows[i].name, NULL);
        g_test_add_data_func(path, GSIZE_TO_POINTER(i), check_row);
    }
    return g_test_run();
}
