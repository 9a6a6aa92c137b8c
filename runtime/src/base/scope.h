/* How the functions that make and free handles keep scopes up to date. */
#ifndef GANTRY_SRC_SCOPE_H
#define GANTRY_SRC_SCOPE_H

#include <gantry/scope.h>
#include <stdatomic.h>

/* Gives a new handle, which may be NULL, to the thread's innermost scope if it has one. Returns the handle; or, if the
 * host is out of memory, frees it and returns NULL. What the library keeps for itself needs gantry_scope_detach(). */
void *gt_scope_add(void *handle, void (*free_handle)(void *handle));

/* A public function that frees must call one of these first. The second is for a kernel or a module, of which the program
 * may be given one several times: `owners` counts those, this one included. */
void gt_scope_forget(const void *handle);
void gt_scope_forget_shared(const void *handle, const atomic_size_t *owners);

#endif
