/* Arrays that grow. Their memory is the C library's, as a real driver's is, so tests don't count it as Gantry's. */
#ifndef GANTRY_EMULATOR_ARRAY_H
#define GANTRY_EMULATOR_ARRAY_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Makes room for one more item in the array that `items` points to the pointer of. An array's capacity is its count
 * rounded up to a power of two, so it needs no field of its own. */
static inline bool gt_emu_grow(void *items, size_t count, size_t item_size) {
    if (count & (count - 1))
        return true;
    void *array;
    memcpy(&array, items, sizeof array);
    array = reallocarray(array, count ? 2 * count : 1, item_size);
    if (array)
        memcpy(items, &array, sizeof array);
    return array != NULL;
}

#endif
