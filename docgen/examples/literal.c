/* Text as C string literals. */

#include "examples/literal.h"

#include <string.h>

void literal_append(GString *out, const char *text, size_t length) {
    g_autofree char *plain = g_strndup(text, length);
    g_autofree char *escaped = g_strescape(plain, NULL);
    g_string_append_c(out, '"');
    /* Two question marks could start a trigraph. */
    for (const char *c = escaped; *c; c++)
        g_string_append(g_string_append_c(out, *c), c[0] == '?' && c[1] == '?' ? "\\" : "");
    g_string_append_c(out, '"');
}

void literal_append_lines(GString *out, const char *text, size_t indent) {
    do {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        g_string_append_printf(out, "%*s", (int)indent, "");
        literal_append(out, text, length);
        g_string_append_c(out, '\n');
        text += length;
    } while (*text);
}
