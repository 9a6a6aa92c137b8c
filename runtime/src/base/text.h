/* A string that grows. All zeros is empty. A failed allocation is remembered, so a writer checks once, at the end. */
#ifndef GANTRY_TEXT_H
#define GANTRY_TEXT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct GtText {
    char *data;
    size_t length, capacity;
    bool failed;
} GtText;

void gt_text_bytes(GtText *text, const void *bytes, size_t size);
void gt_text_add(GtText *text, const char *string);
void gt_text_format(GtText *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *gt_text_finish(GtText *text); /* the string, for gt_free(); NULL if anything failed */

/* Adds a string in quotes, as JSON. A byte that is no part of UTF-8 becomes U+FFFD. */
void gt_text_json_string(GtText *text, const char *string);

/* Adds a #line directive, after which the compiler counts from this line of this file. */
void gt_text_line_mark(GtText *text, const char *file, int line);

/* Adds source, less any byte-order mark, under a #line that gives it this name in messages. */
void gt_text_named_source(GtText *text, const char *name, const char *source);

#endif
