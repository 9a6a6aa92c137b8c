/* Spells JSON's arrays, strings and numbers. */

#include "output/search/compact.h"

#include <stdbool.h>
#include <string.h>

static void put_comma(GString *out) {
    if (out->len == 0)
        return;
    char last = out->str[out->len - 1];
    if (last != '[' && last != ':' && last != '\n')
        g_string_append_c(out, ',');
}

void compact_open_array(GString *out) {
    put_comma(out);
    g_string_append_c(out, '[');
}

void compact_close_array(GString *out) {
    g_string_append_c(out, ']');
}

static bool is_plain(char byte) {
    return (unsigned char)byte >= ' ' && (unsigned char)byte < 0x80 && byte != '"' && byte != '\\';
}

/* Returns the text after the character. */
static const char *put_escape(GString *out, const char *at) {
    static const char named[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *name = strchr(named, *at);
    if (name) {
        g_string_append_c(out, '\\');
        g_string_append_c(out, letters[name - named]);
        return at + 1;
    }
    gunichar character = g_utf8_get_char_validated(at, -1);
    if (!g_unichar_validate(character)) {
        g_string_append(out, "\\uFFFD");
        return at + 1;
    }
    const char *next = g_utf8_next_char(at);
    g_autofree gunichar2 *units = g_ucs4_to_utf16(&character, 1, NULL, NULL, NULL);
    for (const gunichar2 *unit = units; *unit; unit++)
        g_string_append_printf(out, "\\u%04X", *unit);
    return next;
}

void compact_string(GString *out, const char *text) {
    put_comma(out);
    g_string_append_c(out, '"');
    while (*text) {
        const char *end = text;
        while (is_plain(*end))
            end++;
        g_string_append_len(out, text, end - text);
        text = *end ? put_escape(out, end) : end;
    }
    g_string_append_c(out, '"');
}

/* Most of the index is numbers, and printf takes five times as long over them. */
char *compact_spell_item(char *to, unsigned number) {
    char *comma = to + 1;
    for (unsigned rest = number; rest >= 10; rest /= 10)
        comma++;
    for (char *digit = comma; digit > to; number /= 10)
        *--digit = (char)('0' + number % 10);
    *comma = ',';
    return comma + 1;
}

void compact_number(GString *out, long number) {
    put_comma(out);
    if (number < 0)
        g_string_append_c(out, '-');
    char item[LONGEST_ITEM];
    const char *comma = compact_spell_item(item, (unsigned)ABS(number)) - 1;
    g_string_append_len(out, item, comma - item);
}
