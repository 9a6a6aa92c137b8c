#ifndef GANTRY_TYPE_H
#define GANTRY_TYPE_H

#include <gantry/base.h>

typedef enum gantry_kind {
    GANTRY_KIND_STRUCT = 0,
    GANTRY_KIND_SIGNED = 1,
    GANTRY_KIND_UNSIGNED = 2,
    GANTRY_KIND_FLOAT = 3,
    GANTRY_KIND_BOOL = 4
} gantry_kind;

typedef struct gantry_type {
    const char *name; /* as a kernel spells it; NULL for a struct that was only seen through a host pointer */
    size_t size;
    gantry_kind kind;
} gantry_type;

#include <gantry/details/kinds.h>

#define GANTRY_TYPE(T) GANTRY_DETAIL_STRUCT(gantry_type, #T, sizeof(T), GANTRY_DETAIL_KIND((T *)0))
#define GANTRY_SHARE(name, ...) __VA_ARGS__ __attribute__((unused)) static const char name[] = #__VA_ARGS__;

GANTRY_BEGIN_C

GANTRY_API bool gantry_type_equal(gantry_type a, gantry_type b);

GANTRY_END_C

#endif
