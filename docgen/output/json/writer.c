/* Appends JSON values, with their commas, keys and escapes. */
#include "output/json/writer.h"

#include <string.h>

static void put_key(GString *out, const char *key) {
    if (out->len > 0 && !strchr("[{\n", out->str[out->len - 1]))
        g_string_append(out, ", ");
    if (key)
        g_string_append(g_string_append(g_string_append_c(out, '"'), key), "\": ");
}

void json_put_open(GString *out, const char *key, char bracket) {
    put_key(out, key);
    g_string_append_c(out, bracket);
}

void json_put_close(GString *out, char bracket) {
    g_string_append_c(out, bracket);
}

static void put_escaped(GString *out, const char *text) {
    for (;;) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
            plain++;
        g_string_append_len(out, text, (gssize)plain);
        char special = text[plain];
        text += plain + 1;
        if (special == '\0')
            return;
        if (special == '"' || special == '\\')
            g_string_append_c(g_string_append_c(out, '\\'), special);
        else if (special == '\n')
            g_string_append(out, "\\n");
        else
            g_string_append_printf(out, "\\u%04X", (unsigned)special);
    }
}

void json_put_string(GString *out, const char *key, const char *text) {
    put_key(out, key);
    if (!text) {
        g_string_append(out, "null");
        return;
    }
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    put_escaped(g_string_append_c(out, '"'), mended ? mended : text);
    g_string_append_c(out, '"');
}

void json_put_number(GString *out, const char *key, long number) {
    char digits[24];
    g_snprintf(digits, sizeof digits, "%ld", number);
    put_key(out, key);
    g_string_append(out, digits);
}

void json_put_text(GString *out, const char *key, const char *text) {
    if (text && *text)
        json_put_string(out, key, text);
}

void json_put_flag(GString *out, const char *key, bool flag) {
    if (!flag)
        return;
    put_key(out, key);
    g_string_append(out, "true");
}

size_t json_begin_list(GString *out, const char *key) {
    size_t mark = out->len;
    json_put_open(out, key, '[');
    return mark;
}

void json_end_list(GString *out, size_t mark) {
    if (out->str[out->len - 1] == '[')
        g_string_truncate(out, mark);
    else
        json_put_close(out, ']');
}
