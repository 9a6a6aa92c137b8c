/* Writes XML's tags and escapes its text. */
#include "output/xml/writer.h"

#include <string.h>

/* XML has no way to write most control characters, nor U+FFFE and U+FFFF. Returns the length of one at `text`. */
static size_t forbidden_length(const char *text, size_t length) {
    if ((unsigned char)*text < ' ')
        return *text != '\n' && *text != '\t';
    bool is_non_character =
        length >= 3 && (memcmp(text, "\xEF\xBF\xBE", 3) == 0 || memcmp(text, "\xEF\xBF\xBF", 3) == 0);
    return is_non_character ? 3 : 0;
}

static const char *entity_for(char character) {
    switch (character) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '"':
        return "&quot;";
    default:
        return NULL;
    }
}

void xml_text_n(GString *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        size_t forbidden = forbidden_length(text + i, length - i);
        const char *entity = entity_for(text[i]);
        if (forbidden) {
            g_string_append_c(out, ' ');
            i += forbidden - 1;
        } else if (entity) {
            g_string_append(out, entity);
        } else {
            g_string_append_c(out, text[i]);
        }
    }
}

void xml_text(GString *out, const char *text) {
    if (text)
        xml_text_n(out, text, strlen(text));
}

/* A value may hold a file's name, which need not be UTF-8. */
static void put_name(GString *out, const char *text) {
    g_autofree char *valid = text && !g_utf8_validate(text, -1, NULL) ? g_utf8_make_valid(text, -1) : NULL;
    xml_text(out, valid ? valid : text);
}

static void start_tag(GString *out, const char *tag, va_list attributes) {
    g_string_append(g_string_append_c(out, '<'), tag);
    for (const char *name; (name = va_arg(attributes, const char *));) {
        const char *value = va_arg(attributes, const char *);
        if (!value)
            continue;
        g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
        put_name(out, value);
        g_string_append_c(out, '"');
    }
}

void xml_open(GString *out, const char *tag, ...) {
    va_list attributes;
    va_start(attributes, tag);
    start_tag(out, tag, attributes);
    va_end(attributes);
    g_string_append_c(out, '>');
}

void xml_empty(GString *out, const char *tag, ...) {
    va_list attributes;
    va_start(attributes, tag);
    start_tag(out, tag, attributes);
    va_end(attributes);
    g_string_append(out, "/>");
}

void xml_close(GString *out, const char *tag) {
    g_string_append_c(g_string_append(g_string_append(out, "</"), tag), '>');
}

void xml_end_line(GString *out) {
    g_string_append_c(out, '\n');
}

void xml_close_line(GString *out, const char *tag) {
    xml_close(out, tag);
    xml_end_line(out);
}

void xml_element(GString *out, const char *tag, const char *text, ...) {
    va_list attributes;
    va_start(attributes, text);
    start_tag(out, tag, attributes);
    va_end(attributes);
    g_string_append_c(out, '>');
    put_name(out, text);
    xml_close_line(out, tag);
}

void xml_start_document(GString *out, const char *root, const char *schema) {
    g_string_append(out, "<?xml version='1.0' encoding='UTF-8' standalone='no'?>\n");
    xml_open(out, root, "xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance", "xsi:noNamespaceSchemaLocation",
             schema, "version", DOXYGEN_VERSION, "xml:lang", "en-US", NULL);
    xml_end_line(out);
}

const char *xml_yes_no(bool value) {
    return value ? "yes" : "no";
}

const char *xml_yes_only(bool value) {
    return value ? "yes" : NULL;
}
