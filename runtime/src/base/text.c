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
