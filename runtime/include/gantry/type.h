/**
 * @file
 * The types of elements and values.
 */
#ifndef GANTRY_TYPE_H
#define GANTRY_TYPE_H

#include <gantry/base.h>

/** The kinds of type. Numbers of one kind and size are one type, so `long` matches `int64_t`. */
typedef enum gantry_kind {
    GANTRY_KIND_STRUCT = 0,   ///< A struct, or another type that is known by name and size, like #GANTRY_HALF.
    GANTRY_KIND_SIGNED = 1,   ///< A signed integer of 1, 2, 4 or 8 bytes.
    GANTRY_KIND_UNSIGNED = 2, ///< An unsigned one.
    GANTRY_KIND_FLOAT = 3,    ///< `float` or `double`.
    GANTRY_KIND_BOOL = 4      ///< `bool`.
} gantry_kind;

/** A type, as GANTRY_TYPE() makes it. One that only kernels know is written out: `(gantry_type){"float4", 16, 0}`. */
typedef struct gantry_type {
    const char *name; ///< As a kernel spells it. NULL for a struct that is known only by its size.
    size_t size;      ///< In bytes.
    gantry_kind kind; ///< What kind of type it is.
} gantry_type;

#include <gantry/details/kinds.h>

/**
 * Gives the gantry_type of a C or C++ type.
 *
 * @param T The type, by a name that kernels know too.
 *
 * ```c
 * typedef struct { float x, y; } point;
 * gantry_type type = GANTRY_TYPE(point);
 * printf("%s has %zu bytes\n", type.name, type.size);
 * // Output:
 * // point has 8 bytes
 * ```
 */
#define GANTRY_TYPE(T) GANTRY_DETAIL_STRUCT(gantry_type, #T, sizeof(T), GANTRY_DETAIL_KIND((T *)0))

/**
 * CUDA's `__half`, which has the bits of `_Float16`.
 *
 * It and the three types below are the narrow floats. A number that is passed or filled in for one is rounded to the
 * nearest, and refused if it is too large. Loops, maps and algorithms that name one get its header by themselves.
 *
 * ```c
 * gantry_buffer *weights = gantry_buffer_new(stream, GANTRY_HALF, 5000);
 * gantry_buffer *total = gantry_buffer_new(stream, GANTRY_TYPE(float), 1);
 * gantry_fill(stream, weights, 1.5);
 * gantry_reduce(stream, total, weights, GANTRY_SUM, NULL);
 * float sum;
 * gantry_download(stream, total, &sum, 1);
 * gantry_stream_sync(stream);
 * printf("%g\n", sum);
 * // Output:
 * // 7500
 * ```
 */
#define GANTRY_HALF GANTRY_DETAIL_STRUCT(gantry_type, "__half", 2, GANTRY_KIND_STRUCT)

/** CUDA's `__nv_bfloat16`: nearly the range of a `float`, with 8 significant bits. See #GANTRY_HALF. */
#define GANTRY_BFLOAT16 GANTRY_DETAIL_STRUCT(gantry_type, "__nv_bfloat16", 2, GANTRY_KIND_STRUCT)

/** CUDA's `__nv_fp8_e4m3`: one byte, up to 448, with no infinity. See #GANTRY_HALF. */
#define GANTRY_FP8_E4M3 GANTRY_DETAIL_STRUCT(gantry_type, "__nv_fp8_e4m3", 1, GANTRY_KIND_STRUCT)

/** CUDA's `__nv_fp8_e5m2`: one byte, up to 57344. See #GANTRY_HALF. */
#define GANTRY_FP8_E5M2 GANTRY_DETAIL_STRUCT(gantry_type, "__nv_fp8_e5m2", 1, GANTRY_KIND_STRUCT)

/**
 * Declares things for the host, and keeps their text for gantry_device_include().
 *
 * The text is kept as written, so a macro in it must be one that kernels know as well.
 *
 * @param name The name of the string to define.
 * @param ...  The declarations: types, constants and, at file scope, static inline functions.
 *
 * ```c
 * GANTRY_SHARE(point_source, typedef struct { float x, y; } point;)
 * point origin = {0, 0};
 * printf("%g: %s\n", origin.x, point_source);
 * // Output:
 * // 0: typedef struct { float x, y; } point;
 * ```
 */
#define GANTRY_SHARE(name, ...) __VA_ARGS__ __attribute__((unused)) static const char name[] = #__VA_ARGS__;

GANTRY_BEGIN_C

/**
 * Tells whether two types are the same: numbers by kind and size, structs by size and, where both have one, name.
 *
 * @param a One type.
 * @param b The other. Names are compared without spaces or a leading `struct`, and `_Float16` is `__half`.
 *
 * ```c
 * printf("%d\n", gantry_type_equal(GANTRY_TYPE(int32_t), GANTRY_TYPE(int)));
 * printf("%d\n", gantry_type_equal(GANTRY_TYPE(float), GANTRY_TYPE(int)));
 * // Output:
 * // 1
 * // 0
 * ```
 */
GANTRY_API bool gantry_type_equal(gantry_type a, gantry_type b);

GANTRY_END_C

#endif
