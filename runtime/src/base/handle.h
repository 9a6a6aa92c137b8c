/* Catches the use of a freed handle, and a second free, when the emulator's checker asks for that. A handle's struct then
 * outlives it for a while, with `freed` set, and is treated as a NULL handle is. Otherwise the flag is never set. */
#ifndef GANTRY_HANDLE_H
#define GANTRY_HANDLE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

void gt_check_handles(bool on);

/* Marks a handle that the program has let go of, though the library may still hold it. */
void gt_handle_mark_freed(bool *freed);
/* In place of gt_free(), for a handle's struct. */
void gt_handle_free(void *handle, bool *freed);

/* Whether a handle is NULL or freed. gt_fail_null() must follow if it is, and says which. */
#define GT_IS_GONE(handle) (!(handle) || ((handle)->freed && gt_note_freed_handle()))
bool gt_note_freed_handle(void) __attribute__((cold)); /* true */
/* For gt_fail_null(): if the handle was a freed one, fails with that, which the next sync will report too. */
bool gt_explain_freed(const char *what);

/* For a function that frees, which can't fail itself: has the next sync report a second free. Returns `freed`. */
bool gt_is_second_free(bool freed, const char *what);

/* The same for a kernel or a module, of which the program may be given one several times. Counts it as let go of once. */
bool gt_is_free_too_many(atomic_size_t *owners, bool *freed, const char *what);

/* Copies out the first misuse since the last call, and says whether there was one. */
bool gt_take_handle_misuse(char *text, size_t size);

#endif
