/**
 * @file
 * Arguments, counts and ranges. The launch macros make these; another language fills them in itself.
 */
#ifndef GANTRY_ARG_H
#define GANTRY_ARG_H

#include <gantry/type.h>

/** What a gantry_arg holds. */
typedef enum gantry_arg_kind {
    GANTRY_ARG_NONE = 0,   ///< Nothing: it is unset.
    GANTRY_ARG_NUMBER = 1, ///< A number, in the member that its type's kind selects.
    GANTRY_ARG_VALUE = 2,  ///< A struct, in `as.bytes`.
    GANTRY_ARG_BUFFER = 3, ///< A buffer, in `as.buffer`.
    GANTRY_ARG_VAR = 4,    ///< A graph's variable, in `as.var`.
    GANTRY_ARG_NULL = 5    ///< A null pointer or an empty view, on purpose.
} gantry_arg_kind;

/**
 * One argument of a kernel.
 *
 * A number is converted to the parameter's type. Floating-point values round; a float for an integer, or a number that
 * doesn't fit, is an error. A buffer's element type must be the pointer's or the view's, and `void *` takes any.
 */
typedef struct gantry_arg {
    gantry_arg_kind kind; ///< What it holds.
    gantry_type type;     ///< The type of a number or a struct.
    union {
        long long integer;           ///< A signed integer.
        unsigned long long natural;  ///< An unsigned integer, or a bool.
        double real;                 ///< A float or a double.
        const void *bytes;           ///< A struct, which is copied before the call returns.
        const gantry_buffer *buffer; ///< A buffer.
        gantry_var *var;             ///< A variable.
    } as;                            ///< What it holds.
} gantry_arg;

/** A number of items: an integer, a graph's variable, or a buffer of one integer that is read when the work runs. */
typedef gantry_arg gantry_count;

/** What a loop runs over, in one to three dimensions. */
typedef struct gantry_range {
    gantry_count extent[3]; ///< The width, height and depth. One that is unset is 1.
} gantry_range;

#include <gantry/details/args.h>

/**
 * Makes a gantry_arg. A host pointer or a bare struct doesn't compile.
 *
 * @param value A number, a buffer, a variable, or a gantry_arg.
 *
 * ```c
 * gantry_arg arg = GANTRY_ARG(2.5f);
 * printf("%g in %zu bytes\n", arg.as.real, arg.type.size);
 * // Output:
 * // 2.5 in 4 bytes
 * ```
 */
#define GANTRY_ARG(value) GANTRY_DETAIL_ARG(value)

/**
 * Makes a gantry_count, for a struct that has one.
 *
 * @param count An integer, a variable, or a buffer of one integer.
 *
 * ```c
 * gantry_range range = {.extent = {GANTRY_COUNT(640), GANTRY_COUNT(480)}};
 * printf("%lld\n", range.extent[1].as.integer);
 * // Output:
 * // 480
 * ```
 */
#define GANTRY_COUNT(count) GANTRY_DETAIL_ARG(count)

/**
 * Passes a struct by value. It must match the parameter by name and size.
 *
 * @param T   The struct's type.
 * @param ... The value, which must have that type.
 *
 * ```c
 * typedef struct { int x, y; } point;
 * point corner = {3, 4}, seen[2];
 * gantry_buffer *points = gantry_buffer_new(stream, GANTRY_TYPE(point), 2);
 * gantry_fill(stream, points, GANTRY_VALUE(point, corner));
 * gantry_download(stream, points, seen, 2);
 * gantry_stream_sync(stream);
 * printf("%d %d\n", seen[1].x, seen[1].y);
 * // Output:
 * // 3 4
 * ```
 */
#define GANTRY_VALUE(T, ...) (gantry_detail_value(GANTRY_TYPE(T), GANTRY_DETAIL_BYTES(T, __VA_ARGS__)))

/** Passes a null pointer, or an empty view. A NULL buffer is an error instead, since it comes of a failure. */
#define GANTRY_NULL (gantry_detail_arg(GANTRY_ARG_NULL))

/**
 * Makes a range for gantry_for(), whose body sees `i` along the width, `j` along the height and `k` along the depth.
 *
 * @param ... One to three counts.
 *
 * ```c
 * gantry_kernel *label = gantry_kernel_for(gpu, "int width, int *out", "out[j * width + i] = 10 * j + i;");
 * gantry_buffer *grid = gantry_buffer_new_2d(stream, GANTRY_TYPE(int), 3, 2);
 * int seen[6];
 * gantry_for(stream, label, GANTRY_RANGE(3, 2), 3, grid);
 * gantry_download(stream, grid, seen, 6);
 * gantry_stream_sync(stream);
 * printf("%d %d\n", seen[2], seen[5]);
 * // Output:
 * // 2 12
 * ```
 */
#define GANTRY_RANGE(...) GANTRY_DETAIL_STRUCT(gantry_range, {GANTRY_DETAIL_EACH(__VA_ARGS__)})

#endif
