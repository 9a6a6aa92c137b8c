#ifndef GANTRY_ARG_H
#define GANTRY_ARG_H

#include <gantry/type.h>

typedef enum gantry_arg_kind {
    GANTRY_ARG_NONE = 0,
    GANTRY_ARG_NUMBER = 1, /* type.kind says which of as.integer, as.natural (bool too) and as.real holds it */
    GANTRY_ARG_VALUE = 2,  /* as.bytes points to type.size bytes */
    GANTRY_ARG_BUFFER = 3,
    GANTRY_ARG_VAR = 4,
    GANTRY_ARG_NULL = 5 /* a null pointer, on purpose */
} gantry_arg_kind;

typedef struct gantry_arg {
    gantry_arg_kind kind;
    gantry_type type;
    union {
        long long integer;
        unsigned long long natural;
        double real;
        const void *bytes;
        const gantry_buffer *buffer;
        gantry_var *var;
    } as;
} gantry_arg;

typedef gantry_arg gantry_count;

typedef struct gantry_range {
    gantry_count extent[3];
} gantry_range;

#include <gantry/details/args.h>

#define GANTRY_ARG(value) GANTRY_DETAIL_ARG(value)
#define GANTRY_COUNT(count) GANTRY_DETAIL_ARG(count)
#define GANTRY_VALUE(T, ...) (gantry_detail_value(GANTRY_TYPE(T), GANTRY_DETAIL_BYTES(T, __VA_ARGS__)))
#define GANTRY_NULL (gantry_detail_arg(GANTRY_ARG_NULL))
#define GANTRY_RANGE(...) GANTRY_DETAIL_STRUCT(gantry_range, {GANTRY_DETAIL_EACH(__VA_ARGS__)})

#endif
