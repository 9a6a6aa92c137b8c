/**
 * @file
 * The handles.
 *
 * A function that makes a handle returns it, or NULL with the reason in gantry_last_error(). Freeing one accepts NULL,
 * is safe at any time and doesn't wait: work in flight, graphs and other handles keep alive what they use.
 *
 * The binary interface only grows. Options start with their own size and gain fields at the end, as do the `_info`
 * structs, which only the library allocates. Every other struct is fixed.
 */
#ifndef GANTRY_BASE_H
#define GANTRY_BASE_H

#include <gantry/details/language.h>
#include <stdbool.h>
#include <stddef.h>

/** A GPU, or the emulator. Threads may share it. */
typedef struct gantry_device gantry_device;

/**
 * A queue of work that runs in order, or a graph's recorder. It belongs to one thread at a time.
 *
 * A stream keeps its first error, and skips later work until gantry_stream_sync() has reported it. So a program may
 * queue many steps and check once.
 */
typedef struct gantry_stream gantry_stream;

/** A place in a stream's work, to wait for or to time. */
typedef struct gantry_event gantry_event;

/** Elements of one type in memory that kernels can reach, or a window onto part of them. */
typedef struct gantry_buffer gantry_buffer;

/** Compiled code on a device: kernels, and the globals that they share. Threads may share it. */
typedef struct gantry_module gantry_module;

/** A function to launch, whose parameters are known and checked. Threads may share it. */
typedef struct gantry_kernel gantry_kernel;

/** A number, struct or buffer that a graph's work uses, and that can change between launches. */
typedef struct gantry_var gantry_var;

#endif
