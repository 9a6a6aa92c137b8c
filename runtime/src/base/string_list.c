/* A list of strings. */
#include "string_list.h"

#include "alloc.h"

#include <string.h>

bool gt_strings_take(GtStrings *strings, char *string) {
    if (!string || !gt_reserve(&strings->items, &strings->capacity, strings->count + 1, sizeof string)) {
        gt_free(string);
        return false;
    }
    strings->items[strings->count++] = string;
    return true;
}

bool gt_strings_has(const GtStrings *strings, const char *string) {
    for (size_t i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], string) == 0)
            return true;
    return false;
}

void gt_strings_clear(GtStrings *strings) {
    for (size_t i = 0; i < strings->count; i++)
        gt_free(strings->items[i]);
    gt_free(strings->items);
    *strings = (GtStrings){0};
}
