/**
 * @file
 * Scopes, which free all the handles that were made in them.
 */
#ifndef GANTRY_SCOPE_H
#define GANTRY_SCOPE_H

#include <gantry/error.h>

GANTRY_BEGIN_C

/** Holds the handles that one thread makes between gantry_scope_begin() and gantry_scope_end(). */
typedef struct gantry_scope gantry_scope;

/**
 * Begins a scope, which holds every handle that this thread makes from now on and would otherwise have to free.
 *
 * That is devices, streams, events, buffers and their slices, logs, textures, sparse matrices, modules, kernels and
 * graphs. Any thread may still free one by hand, and the scope then forgets it. Scopes nest, and the innermost takes
 * each new handle. So a loop that makes handles should have a scope of its own in its body.
 *
 * @return The scope, which this thread must end; NULL if the host is out of memory.
 *
 * ```c
 * gantry_scope *scope = gantry_scope_begin();
 * float values[] = {1, 2, 3};
 * gantry_buffer *x = gantry_buffer_from(stream, values, 3);
 * gantry_for(stream, gantry_kernel_for(gpu, "float *x", "x[i] *= 2;"), 3, x);
 * gantry_download(stream, gantry_buffer_slice(x, 2, 1), values, 1);
 * gantry_scope_end(scope); // frees the slice, the kernel and x
 * gantry_stream_sync(stream);
 * printf("%g\n", values[0]);
 * // Output:
 * // 6
 * ```
 */
GANTRY_API gantry_scope *gantry_scope_begin(void);

/**
 * Frees the handles that a scope holds, the newest first, and the scope itself.
 *
 * Scopes that are still open inside it end too. Each handle is freed as by its own function, so queued work and graphs
 * keep alive what they use.
 *
 * @param scope The scope, or NULL to do nothing.
 * @return #GANTRY_OK; #GANTRY_ERROR_STATE if the scope isn't open on this thread.
 *
 * ```c
 * size_t before = gantry_live_objects();
 * gantry_scope *scope = gantry_scope_begin();
 * gantry_event *first = gantry_event_new(gpu), *second = gantry_event_new(gpu);
 * printf("%d\n", first && second);
 * gantry_event_free(first); // the scope won't free it again
 * gantry_scope_end(scope);
 * printf("%zu left\n", gantry_live_objects() - before);
 * // Output:
 * // 1
 * // 0 left
 * ```
 */
GANTRY_API gantry_status gantry_scope_end(gantry_scope *scope);

/**
 * Lets a handle outlast a scope, as if it had been made just before the scope began.
 *
 * This is how a function returns a result: it passes to the scope around this one or, if there is none, is the caller's
 * to free.
 *
 * @param scope  The scope that holds the handle.
 * @param handle A handle of any kind, or NULL to do nothing.
 * @return #GANTRY_OK; #GANTRY_ERROR_STATE if the scope isn't open on this thread; #GANTRY_ERROR_ARGUMENT if it doesn't
 *         hold the handle.
 *
 * ```c
 * gantry_scope *scope = gantry_scope_begin();
 * int values[] = {1, 2, 3, 4};
 * gantry_buffer *tail = gantry_buffer_slice(gantry_buffer_from(stream, values, 4), 1, 3);
 * gantry_scope_keep(scope, tail);
 * gantry_scope_end(scope);
 * printf("%zu\n", gantry_buffer_count(tail));
 * // Output:
 * // 3
 * ```
 */
GANTRY_API gantry_status gantry_scope_keep(gantry_scope *scope, const void *handle);

/**
 * Takes a handle out of whichever of this thread's scopes holds it, so that it lasts until it is freed by hand.
 *
 * Code that stores a handle for later calls needs this, since its caller may have a scope open.
 *
 * @param handle A handle of any kind. Nothing happens if it is NULL, or if none of this thread's scopes holds it.
 *
 * ```c
 * gantry_scope *scope = gantry_scope_begin();
 * gantry_buffer *table = gantry_buffer_new(stream, GANTRY_TYPE(float), 256);
 * gantry_scope_detach(table);
 * gantry_scope_end(scope);
 * printf("%zu\n", gantry_buffer_count(table));
 * gantry_buffer_free(table);
 * // Output:
 * // 256
 * ```
 */
GANTRY_API void gantry_scope_detach(const void *handle);

GANTRY_END_C

#endif
