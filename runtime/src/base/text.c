/* A string that grows. */
#include "text.h"

#include "alloc.h"
#include "file.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool make_room(GtText *text, size_t size) {
    text->failed = text->failed || !gt_reserve(&text->data, &text->capacity, text->length + size + 64, 1);
    return !text->failed;
}

void gt_text_bytes(GtText *text, const void *bytes, size_t size) {
    if (!make_room(text, size))
        return;
    if (size)
        memcpy(text->data + text->length, bytes, size);
    text->length += size;
    text->data[text->length] = '\0';
}

void gt_text_add(GtText *text, const char *string) {
    gt_text_bytes(text, string, strlen(string));
}

void gt_text_format(GtText *text, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int size = vsnprintf(NULL, 0, format, arguments);
    if (size >= 0 && make_room(text, (size_t)size))
        text->length += (size_t)vsnprintf(text->data + text->length, (size_t)size + 1, format, again);
    va_end(again);
    va_end(arguments);
}

char *gt_text_finish(GtText *text) {
    gt_text_bytes(text, "", 0);
    if (!text->failed)
        return text->data;
    gt_free(text->data);
    return NULL;
}

/* The length of the UTF-8 character that the bytes start with, or 0 if they start with none. */
static size_t character_length(const unsigned char *bytes) {
    static const unsigned smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    size_t length = 0;
    while (bytes[0] & (0x80U >> length))
        length++;
    if (length == 0)
        return 1;
    if (length == 1 || length > 4)
        return 0;
    unsigned code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

void gt_text_json_string(GtText *text, const char *string) {
    gt_text_add(text, "\"");
    for (const unsigned char *c = (const unsigned char *)string; *c;) {
        size_t length = character_length(c);
        if (!length)
            gt_text_add(text, "\\ufffd");
        else if (*c == '"' || *c == '\\')
            gt_text_format(text, "\\%c", *c);
        else if (*c < ' ')
            gt_text_format(text, "\\u%04x", *c);
        else
            gt_text_bytes(text, c, length);
        c += length ? length : 1;
    }
    gt_text_add(text, "\"");
}

void gt_text_line_mark(GtText *text, const char *file, int line) {
    gt_text_format(text, "#line %d \"", line);
    for (const char *c = file; *c; c++) {
        if (*c == '"' || *c == '\\')
            gt_text_add(text, "\\");
        gt_text_bytes(text, *c == '\n' || *c == '\r' ? " " : c, 1);
    }
    gt_text_add(text, "\"\n");
}

void gt_text_named_source(GtText *text, const char *name, const char *source) {
    gt_text_line_mark(text, name, 1);
    gt_text_format(text, "%s\n", gt_without_bom(source));
}
