/* What a build does to the folder that it writes: it never loses a user's file, and never leaves half a site. */
#include "support/sandbox.h"

#include <sys/stat.h>

static const char two_types[] =
    "/** A cat. */\nstruct cat { int lives; };\n/** A dog. */\nstruct dog { int tricks; };\n";
static const char one_type[] = "/** A cat. */\nstruct cat { int lives; };\n";

static Sandbox *built(const char *header) {
    Sandbox *sandbox = sandbox_new();
    sandbox_write(sandbox, "pets.h", header);
    sandbox_run(sandbox, "build pets.h -o site");
    assert_status(sandbox, 0);
    return sandbox;
}

static void assert_equals_a_clean_build(Sandbox *sandbox) {
    sandbox_shell(sandbox, "rm -rf clean fresh && gantrydoc build pets.h -o clean --cache fresh && diff -r site clean");
    assert_status(sandbox, 0);
}

static ino_t inode_of(Sandbox *sandbox, const char *path) {
    struct stat status;
    g_assert_cmpint(stat(sandbox_path(sandbox, path), &status), ==, 0);
    return status.st_ino;
}

static void a_removed_symbol_loses_its_page_and_other_files_stay(void) {
    g_autoptr(Sandbox) sandbox = built(two_types);
    g_assert_nonnull(sandbox_read(sandbox, "site/dog.html"));
    sandbox_write(sandbox, "site/CNAME", "mine");
    sandbox_write(sandbox, "site/uses/notes.html", "mine");
    sandbox_write(sandbox, "pets.h", one_type);
    sandbox_run(sandbox, "build pets.h -o site");
    g_assert_null(sandbox_read(sandbox, "site/dog.html"));
    g_assert_cmpstr(sandbox_read(sandbox, "site/CNAME"), ==, "mine");
    g_assert_cmpstr(sandbox_read(sandbox, "site/uses/notes.html"), ==, "mine");
}

static void a_users_file_is_never_replaced(void) {
    g_autoptr(Sandbox) sandbox = built(one_type);
    const char *before = sandbox_read(sandbox, "site/api.json");
    sandbox_write(sandbox, "site/dog.html", "mine");
    sandbox_write(sandbox, "pets.h", two_types);
    sandbox_run(sandbox, "build pets.h -o site");
    assert_status(sandbox, 2);
    assert_has(sandbox->err, "dog.html wasn't written by gantrydoc");
    g_assert_cmpstr(sandbox_read(sandbox, "site/dog.html"), ==, "mine");
    g_assert_cmpstr(sandbox_read(sandbox, "site/api.json"), ==, before);
}

static void an_edited_list_removes_nothing_outside(void) {
    g_autoptr(Sandbox) sandbox = built(one_type);
    sandbox_write(sandbox, "precious", "mine");
    sandbox_shell(sandbox, "printf '../precious\\n%%s\\n' \"$PWD/precious\" >>site/.gantrydoc/files && gantrydoc build "
                           "pets.h -o site -j1");
    assert_status(sandbox, 0);
    g_assert_cmpstr(sandbox_read(sandbox, "precious"), ==, "mine");
}

static void an_unchanged_page_is_left_untouched(void) {
    g_autoptr(Sandbox) sandbox = built(two_types);
    ino_t cat = inode_of(sandbox, "site/cat.html"), dog = inode_of(sandbox, "site/dog.html");
    sandbox_shell(sandbox, "sed -i 's/A dog/A good dog/' pets.h && gantrydoc build pets.h -o site");
    g_assert_cmpuint(inode_of(sandbox, "site/cat.html"), ==, cat);
    g_assert_cmpuint(inode_of(sandbox, "site/dog.html"), !=, dog);
}

/* The pause lets the build remember itself: it doesn't while a source is only a moment old. */
static void a_skipped_build_still_warns_and_notices_every_change(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "elsewhere/size.h", "#define LARGE 1\n");
    sandbox_write(sandbox, "pets.h",
                  "#include \"elsewhere/size.h\"\n#include \"later.h\"\n#if LARGE\nint feed(void);\n#else\nint "
                  "starve(void);\n#endif\n");
    const char *const changes[] = {"true", "rm site/index.html", "echo x >site/api.json",
                                   "echo '#define LARGE 0' >elsewhere/size.h", "echo 'int walk(void);' >>pets.h"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        sandbox_shell(sandbox,
                      "sleep 0.05; gantrydoc build pets.h -o site --strict 2>/dev/null; %s; gantrydoc build pets.h -o "
                      "site --strict",
                      changes[i]);
        assert_status(sandbox, 1);
        assert_has(sandbox->err, "later.h");
        assert_equals_a_clean_build(sandbox);
    }
    g_assert_true(g_file_test(sandbox_path(sandbox, ".cache/gantrydoc/builds"), G_FILE_TEST_IS_DIR));
    sandbox_shell(sandbox, "touch later.h; gantrydoc build pets.h -o site --strict");
    assert_status(sandbox, 0);
}

static void a_full_disk_leaves_the_old_site(void) {
    g_autoptr(Sandbox) sandbox = built(one_type);
    sandbox_shell(sandbox, "cp -r site old");
    sandbox_write(sandbox, "pets.h", two_types);
    sandbox_shell(sandbox, "trap '' XFSZ; ulimit -f 1; gantrydoc build pets.h -o site");
    assert_status(sandbox, 2);
    assert_has(sandbox->err, "File too large");
    sandbox_shell(sandbox, "diff -r site old && gantrydoc build pets.h -o site");
    assert_status(sandbox, 0);
    assert_equals_a_clean_build(sandbox);
}

static void write_many_types(Sandbox *sandbox, int first) {
    g_autoptr(GString) header = g_string_new(NULL);
    for (int i = first; i < first + 100; i++)
        g_string_append_printf(header, "/** Pet %d. */\nstruct pet%d { int legs; };\n", i, i);
    sandbox_write(sandbox, "pets.h", header->str);
}

static void the_next_build_puts_a_killed_one_right(void) {
    g_autoptr(Sandbox) sandbox = built(one_type);
    for (int round = 1; round <= 8; round++) {
        write_many_types(sandbox, 50 * round);
        sandbox_shell(sandbox, "timeout -s KILL 0.%03d gantrydoc build pets.h -o site", 25 * round);
    }
    sandbox_write(sandbox, "pets.h", two_types);
    sandbox_run(sandbox, "build pets.h -o site");
    assert_status(sandbox, 0);
    assert_equals_a_clean_build(sandbox);
}

static void racing_builds_all_succeed(void) {
    g_autoptr(Sandbox) sandbox = built(one_type);
    write_many_types(sandbox, 0);
    sandbox_shell(sandbox, "seq 4 | xargs -P4 -I{} gantrydoc build pets.h -o site -j{}");
    assert_status(sandbox, 0);
    assert_equals_a_clean_build(sandbox);
}

static void after_random_edits_it_equals_a_clean_build(void) {
    static const char *const forms[] = {
        "",
        "\n\n",
        "/** Does %d. */\nint act%d(struct cat *cat);\n",
        "/** Now does\n * %d, see cat. */\nint act%d(struct cat *cat);\n",
        "long act%d(void); ///< After %d.\n",
        "/** Kind %d. */\ntypedef struct { int x; } kind%d;\n",
        "#if 0\n/** Off %d. */\nint act%d(char);\n#endif\n",
        "/* plain %d */ #define LIMIT%d 3\n",
    };
    g_autoptr(Sandbox) sandbox = built(one_type);
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    int chosen[5] = {0};
    for (int edit = 0; edit < 20; edit++) {
        chosen[g_rand_int_range(random, 0, 5)] = g_rand_int_range(random, 0, G_N_ELEMENTS(forms));
        g_autoptr(GString) header = g_string_new(one_type);
        for (int slot = 0; slot < 5; slot++)
            g_string_append_printf(header, forms[chosen[slot]], slot, slot);
        sandbox_write(sandbox, "pets.h", header->str);
        sandbox_run(sandbox, "build pets.h -o site");
        assert_status(sandbox, 0);
        assert_equals_a_clean_build(sandbox);
    }
}

/* Its api.json is written in several pieces. */
static char *header_of_many_functions(int changed) {
    GString *header = g_string_new(NULL);
    for (int i = 0; i < 3000; i++)
        g_string_append_printf(header, "/** Feeds pet %s. %0600d */\nvoid feed%d(void);\n", i == changed ? "B" : "A", 0,
                               i);
    return g_string_free(header, FALSE);
}

static void a_large_file_is_replaced_when_any_piece_changes(void) {
    g_autofree char *plain = header_of_many_functions(-1);
    g_autoptr(Sandbox) sandbox = built(plain);
    g_assert_cmpuint(strlen(sandbox_read(sandbox, "site/api.json")), >, 2 << 20);
    ino_t before = inode_of(sandbox, "site/api.json");
    sandbox_run(sandbox, "build pets.h -o site -j1");
    assert_status(sandbox, 0);
    g_assert_cmpuint(inode_of(sandbox, "site/api.json"), ==, before);

    const int changes[] = {0, -1, 2999};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autofree char *header = header_of_many_functions(changes[i]);
        sandbox_write(sandbox, "pets.h", header);
        sandbox_run(sandbox, "build pets.h -o site");
        assert_equals_a_clean_build(sandbox);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/folder/a_removed_symbol_loses_its_page_and_other_files_stay",
                    a_removed_symbol_loses_its_page_and_other_files_stay);
    g_test_add_func("/folder/a_users_file_is_never_replaced", a_users_file_is_never_replaced);
    g_test_add_func("/folder/an_edited_list_removes_nothing_outside", an_edited_list_removes_nothing_outside);
    g_test_add_func("/folder/an_unchanged_page_is_left_untouched", an_unchanged_page_is_left_untouched);
    g_test_add_func("/folder/a_skipped_build_still_warns_and_notices_every_change",
                    a_skipped_build_still_warns_and_notices_every_change);
    g_test_add_func("/folder/a_large_file_is_replaced_when_any_piece_changes",
                    a_large_file_is_replaced_when_any_piece_changes);
    g_test_add_func("/folder/a_full_disk_leaves_the_old_site", a_full_disk_leaves_the_old_site);
    g_test_add_func("/folder/the_next_build_puts_a_killed_one_right", the_next_build_puts_a_killed_one_right);
    g_test_add_func("/folder/racing_builds_all_succeed", racing_builds_all_succeed);
    g_test_add_func("/folder/after_random_edits_it_equals_a_clean_build", after_random_edits_it_equals_a_clean_build);
    return g_test_run();
}
