/* Random Doxyfiles come to the same values here as in `doxygen -x`. The seed is fixed; SEED=N tries another. */
#include "settings/doxyfile/doxyfile.h"
#include "support/sandbox.h"

#include <stdlib.h>
#include <string.h>

enum { FILES = 300, STATEMENTS = 6 };

#define PICK(random, choices) ((choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))])

static const char *const list_keys[] = {"INPUT", "EXCLUDE", "ALIASES", "PREDEFINED", "EXCLUDE_SYMBOLS"};
static const char *const text_keys[] = {"PROJECT_NUMBER", "OUTPUT_DIRECTORY", "PROJECT_BRIEF"};
static const char *const switch_keys[] = {"RECURSIVE", "GENERATE_HTML", "EXTRACT_ALL"};

/* Two of Doxygen's slips are kept out: "" makes the next word count as quoted, and a variable that brings a quote into
 * the middle of a word drops the start of that word. */
static const char *const words[] = {
    "a",          "src/b.h",      "*.h",       "\"two words\"", "\"a,b\"", "k=v",        "k=\"v w\"",
    "F(a,b)=a",   "\"F(a, b)=\"", "\\par",     "\"\\b \\1\"",   "\"a#b\"", "\"q\\\"r\"", "x\\\"y",
    "\"\" e",     "n{2}=\"\\1\"", "größe",     "$(ONE)",        "$(TWO)",  "\"$(TWO)\"", "p$(ONE)/q",
    " $(QUOTED)", "$(COMMA)",     "$(UNSET)",  "$(NESTED)",     "${ONE}",  "@ONE@",      "\"end\\\\\"",
    "k=$(TWO)",   "'s t'",        "\" pad \"", "a=b=c",         "\"x\"y",  "c:\\d\\e",
};
static const char *const separators[] = {" ", " ", "\t", "   ", ",", ", ", " \\\n  ", "\\\n", " \\ \t\n\t", " \\\r\n"};
static const char *const switches[] = {"YES", "NO", "yes", "true", "0", "1", "\"YES\"", "", "maybe", "$(YES)", "none"};
static const char *const signs[] = {"=", " = ", " = ", "\t=\t", " += ", "+="};
static const char *const endings[] = {"\n", "\n", "\r\n", "  \n", " # why\n", "#x\n", " \\\n\n", " \\\n# b \\\n c\n"};
static const char *const other_lines[] = {
    "# INPUT = no \\\n",
    "\n",
    "## kept\n",
    "NO_SUCH_KEY = a \\\n INPUT = b\n",
    "TAB_SIZE = 8\n",
    "@INCLUDE = base\n",
    "@INCLUDE_PATH = \"in c\"\n@INCLUDE = \"$(ONE).cfg\"\n",
    "$(STATEMENT)\n",
};

static void append_words(GString *out, GRand *random) {
    for (int left = g_rand_int_range(random, 0, 5); left > 0; left--)
        g_string_append_printf(out, "%s%s", PICK(random, words), left > 1 ? PICK(random, separators) : "");
}

static void append_statement(GString *out, GRand *random) {
    int kind = g_rand_int_range(random, 0, 8);
    if (kind == 0) {
        g_string_append(out, PICK(random, other_lines));
        return;
    }
    const char *key = PICK(random, list_keys);
    if (kind == 1)
        key = PICK(random, switch_keys);
    else if (kind <= 3)
        key = PICK(random, text_keys);
    g_string_append_printf(out, "%s%s", g_rand_boolean(random) ? "" : "  ", key);
    g_string_append(out, PICK(random, signs));
    if (kind == 1)
        g_string_append(out, PICK(random, switches));
    else
        append_words(out, random);
    g_string_append(out, PICK(random, endings));
}

/* -x writes `KEY = word \` with one more word on each further line, in quotes where it needs them. */
static const char *doxygens_value(Sandbox *box, const char *key) {
    const char *line = strstr(box->out, arena_printf(box->arena, "\n%s ", key));
    if (!line)
        return "";
    g_auto(GStrv) lines = g_strsplit(strchr(line, '=') + 1, "\n", -1);
    GString *value = g_string_new(NULL);
    bool continues = true;
    for (char **text = lines; continues; text++) {
        continues = g_str_has_suffix(*text, " \\");
        g_autoptr(GString) word = g_string_new(*text + strspn(*text, " "));
        g_string_truncate(word, word->len - (continues ? 2 : 0));
        if (word->str[0] == '"')
            g_string_erase(g_string_truncate(word, word->len - 1), 0, 1);
        g_string_replace(word, "\\\"", "\"", 0);
        if (word->len > 0)
            g_string_append_printf(value, "<%s>", word->str);
    }
    return arena_take(box->arena, g_string_free(value, false));
}

static const char *our_value(Sandbox *box, const Doxyfile *doxyfile, const char *key) {
    const StringList *list = &doxyfile_value(doxyfile, key)->words;
    GString *value = g_string_new(NULL);
    for (size_t i = 0; i < list->count && doxyfile_is_changed(doxyfile, doxy_key_find(key)); i++)
        g_string_append_printf(value, "<%s>", list->items[i]);
    return arena_take(box->arena, g_string_free(value, false));
}

static void compare(Sandbox *box, const Doxyfile *doxyfile, const char *const keys[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *ours = our_value(box, doxyfile, keys[i]), *theirs = doxygens_value(box, keys[i]);
        if (strcmp(ours, theirs) == 0)
            continue;
        g_printerr("%s is\n  %s here, but\n  %s to Doxygen, in:\n%s\n", keys[i], ours, theirs,
                   sandbox_read(box, "Doxyfile"));
        g_test_fail();
    }
}

static void random_doxyfiles_are_read_alike(void) {
    g_autofree char *doxygen = g_find_program_in_path("doxygen");
    if (!doxygen) {
        g_test_skip("Doxygen is not installed");
        return;
    }
    static const char *const variables[][2] = {
        {"ONE", "one"},           {"TWO", "t w"}, {"QUOTED", "\"u v\" w"},        {"COMMA", "c,d"},
        {"NESTED", "n $(ONE)/x"}, {"YES", "YES"}, {"STATEMENT", "EXCLUDE += st"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        g_setenv(variables[i][0], variables[i][1], true);
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "base", "INPUT += base\nRECURSIVE = YES\n");
    sandbox_write(box, "in c/one.cfg", "ALIASES = in=c\nPROJECT_BRIEF = included\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(g_getenv("SEED") ? strtoul(g_getenv("SEED"), NULL, 10) : 1);
    for (int i = 0; i < FILES && !g_test_failed(); i++) {
        g_autoptr(GString) text = g_string_new("QUIET = YES\n");
        for (int j = 0; j < STATEMENTS; j++)
            append_statement(text, random);
        sandbox_write(box, "Doxyfile", text->str);
        sandbox_shell(box, "doxygen -x Doxyfile");
        assert_status(box, 0);

        g_autoptr(Settings) settings = settings_new();
        Doxyfile *doxyfile = doxyfile_new(settings, box->root);
        g_assert_true(doxyfile_parse_file(doxyfile, sandbox_path(box, "Doxyfile"), NULL));
        compare(box, doxyfile, list_keys, G_N_ELEMENTS(list_keys));
        compare(box, doxyfile, text_keys, G_N_ELEMENTS(text_keys));
        compare(box, doxyfile, switch_keys, G_N_ELEMENTS(switch_keys));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/doxyfile/random_doxyfiles_are_read_alike", random_doxyfiles_are_read_alike);
    return g_test_run();
}
