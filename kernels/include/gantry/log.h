/**
 * @file
 * Collects the messages that kernels write with gantry::logger, and prints them in the order of the threads.
 */
#ifndef GANTRY_LOG_H
#define GANTRY_LOG_H

#include <gantry/error.h>
#include <stdio.h>

GANTRY_BEGIN_C

/**
 * Makes an empty log, to pass for a kernel's gantry::logger parameter.
 *
 * @param stream The stream or recorder that does the work.
 * @param bytes  The room for messages. One takes 24 bytes, 16 more for each number, and its text.
 * @return The log, to be freed with gantry_buffer_free(); or NULL, as from gantry_buffer_new(), and the stream keeps
 *         the error.
 *
 * ```c
 * gantry_buffer *log = gantry_log_new(stream, 4096);
 * gantry_kernel *greet = gantry_kernel_for(gpu, "gantry::logger log", "log.print(\"thread {}\", i);");
 * gantry_for(stream, greet, 2, log);
 * gantry_log_print(stream, log, stdout, NULL);
 * // Output:
 * // thread 0
 * // thread 1
 * ```
 */
GANTRY_API gantry_buffer *gantry_log_new(gantry_stream *stream, size_t bytes);

/**
 * Waits for the stream, prints a log's messages, and empties the log.
 *
 * The messages come in the order of the blocks, then of the threads in a block, then in the order each thread wrote
 * them. That mixes the messages of several launches, so print between launches or give each a log. If some didn't fit, a
 * last line says how many, and how much room they all needed. The log is printed even if earlier work on the stream
 * failed, as long as the device is usable.
 *
 * @param stream  The stream that ran the kernels. It can't be a recorder.
 * @param log     A buffer from gantry_log_new().
 * @param file    Where to print.
 * @param dropped Gets the number of messages that didn't fit; may be NULL.
 * @return #GANTRY_OK, or what gantry_stream_sync() would have returned, or another error.
 *
 * ```c
 * gantry_buffer *log = gantry_log_new(stream, 40);
 * gantry_kernel *greet = gantry_kernel_for(gpu, "gantry::logger log", "log.print(\"hello\");");
 * gantry_for(stream, greet, 3, log);
 * gantry_log_print(stream, log, stdout, NULL);
 * // Output:
 * // hello
 * // [dropped 2 messages: the log holds 40 bytes, and needed 96]
 * ```
 */
GANTRY_API gantry_status gantry_log_print(gantry_stream *stream, gantry_buffer *log, FILE *file, size_t *dropped);

GANTRY_END_C

#endif
