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

#endif
