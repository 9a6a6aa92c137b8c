/* Writes Doxyfiles from the table of keys. CMake passes on only the keys that it finds in the template. */
#include "cli/doxygen/doxygen.h"

#include <string.h>

enum { NAME_WIDTH = 22 };

static void append_comment(GString *out, const DoxyKey *key) {
    if (key->support == DOXY_MISSED)
        g_string_append_printf(out, "\n# Has no effect: %s.\n", key->help);
    else
        g_string_append_printf(out, "\n# %s\n", key->help);
}

GString *doxygen_template(bool with_comments) {
    GString *out = g_string_new("# Settings for gantrydoc-doxygen " GANTRYDOC_VERSION ", in the form of a Doxyfile.\n");
    if (with_comments)
        g_string_append(out, "# Paths start at the folder that it is run in. A list's items are parted by spaces, and\n"
                             "# += adds to it. Put quotes around an item that has a space or a comma.\n");
    for (const DoxyKey *key = doxy_keys; key->name; key++) {
        if (with_comments)
            append_comment(out, key);
        g_string_append_printf(out, "%-*s =%s%s\n", NAME_WIDTH, key->name, *key->default_value ? " " : "",
                               key->default_value);
    }
    return out;
}

static void append_word(GString *out, const char *word) {
    g_autoptr(GString) escaped = g_string_new(word);
    g_string_replace(escaped, "\"", "\\\"", 0);
    const char *quote = strpbrk(word, " \t,\"#") ? "\"" : "";
    g_string_append_printf(out, " %s%s%s", quote, escaped->str, quote);
}

GString *doxygen_changes(const Doxyfile *doxyfile) {
    GString *out = g_string_new("# What differs from the defaults of gantrydoc-doxygen " GANTRYDOC_VERSION "\n");
    for (const DoxyKey *key = doxy_keys; key->name; key++) {
        if (!doxyfile_is_changed(doxyfile, key))
            continue;
        g_string_append_printf(out, "%-*s =", NAME_WIDTH, key->name);
        const StringList *words = &doxyfile_value(doxyfile, key->name)->words;
        for (size_t i = 0; i < words->count; i++) {
            if (i > 0)
                g_string_append_printf(out, " \\\n%*s", NAME_WIDTH + 2, "");
            append_word(out, words->items[i]);
        }
        g_string_append_c(out, '\n');
    }
    return out;
}
