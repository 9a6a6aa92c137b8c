/* A list of strings that owns them. All zeros is empty. */
#ifndef GANTRY_STRING_LIST_H
#define GANTRY_STRING_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct GtStrings {
    char **items;
    size_t count, capacity;
} GtStrings;

bool gt_strings_take(GtStrings *strings, char *string); /* false if the string is NULL, or can't be added */
bool gt_strings_has(const GtStrings *strings, const char *string);
void gt_strings_clear(GtStrings *strings);

#endif
