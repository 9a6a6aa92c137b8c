/* All of the library's heap memory comes from here, so that a test can fail any allocation and count what is left. */
#ifndef GANTRY_ALLOC_H
#define GANTRY_ALLOC_H

#include <stdbool.h>
#include <stddef.h>

/* On failure each of these returns NULL (or false), and leaves "out of host memory" as the thread's last error. */

void *gt_alloc(size_t size); /* zeroed */
void *gt_alloc_array(size_t count, size_t size);
void *gt_realloc(void *memory, size_t size);
void *gt_duplicate(const void *bytes, size_t size); /* with a NUL after the copy */
char *gt_strdup(const char *text);
char *gt_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
void gt_free(void *memory);
void gt_alloc_disown(void); /* counts a block as freed, which its owner will give to free() later */

/* Makes room for `needed` items in the array that `items` points to the pointer of, doubling as it grows. */
bool gt_reserve(void *items, size_t *capacity, size_t needed, size_t item_size);

/* For tests. Makes the n-th allocation from now fail, counting from 1; 0 turns that off. Returns how many
 * allocations the previous setting still had to go, which is 0 if it fired. */
size_t gt_alloc_fail_at(size_t n);
size_t gt_alloc_live(void);  /* blocks not yet freed */
size_t gt_alloc_total(void); /* allocations ever made */

#endif
