/* Converts arguments to the type that a parameter or an element has. */
#include "operation.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an integer is narrowed by taking its first bytes");

static const char *article_for(const char *name) {
    if (strncmp(name, "a ", 2) == 0)
        return "";
    return strchr("aeiou", name[0]) ? "an " : "a ";
}

const char *gt_arg_describe(const gantry_arg *arg, GtLabel *label) {
    GtLabel type;
    if (arg->kind == GANTRY_ARG_BUFFER) {
        snprintf(label->text, sizeof label->text, "a buffer of %.200s", gt_type_describe(arg->as.buffer->type, &type));
    } else if (arg->kind == GANTRY_ARG_NUMBER || arg->kind == GANTRY_ARG_VALUE) {
        const char *name = gt_type_describe(arg->type, &type);
        snprintf(label->text, sizeof label->text, "%s%.200s", article_for(name), name);
    } else {
        return arg->kind == GANTRY_ARG_NULL ? "GANTRY_NULL" : "unset";
    }
    return label->text;
}

static gantry_status fail_as_mismatch(const gantry_arg *arg) {
    return gantry_fail(GANTRY_ERROR_TYPE, "is %s", gt_arg_describe(arg, &(GtLabel){0}));
}

static double to_double(const gantry_arg *number) {
    if (number->type.kind == GANTRY_KIND_FLOAT)
        return number->as.real;
    return number->type.kind == GANTRY_KIND_SIGNED ? (double)number->as.integer : (double)number->as.natural;
}

/* By way of a double, an integer would be rounded twice. */
static float to_float(const gantry_arg *number) {
    if (number->type.kind == GANTRY_KIND_FLOAT)
        return (float)number->as.real;
    return number->type.kind == GANTRY_KIND_SIGNED ? (float)number->as.integer : (float)number->as.natural;
}

static gantry_status convert_to_real(const gantry_arg *arg, size_t size, void *out) {
    if (size == sizeof(double)) {
        double wide = to_double(arg);
        memcpy(out, &wide, sizeof wide);
        return GANTRY_OK;
    }
    float narrow = to_float(arg);
    if (arg->type.kind == GANTRY_KIND_FLOAT && isinf(narrow) && !isinf(arg->as.real))
        return gantry_fail(GANTRY_ERROR_TYPE, "is %g, which doesn't fit in float", arg->as.real);
    memcpy(out, &narrow, sizeof narrow);
    return GANTRY_OK;
}

/* A long double holds every integer, so nothing is rounded twice. */
static gantry_status convert_to_narrow(const gantry_arg *arg, const GtNarrowFormat *format, void *out) {
    long double value = arg->as.natural;
    if (arg->type.kind == GANTRY_KIND_FLOAT)
        value = arg->as.real;
    else if (arg->type.kind == GANTRY_KIND_SIGNED)
        value = arg->as.integer;
    if (!gt_narrow_encode(format, value, out))
        return gantry_fail(GANTRY_ERROR_TYPE, "is %Lg, which doesn't fit in %s", value, format->name);
    return GANTRY_OK;
}

static gantry_status convert_to_integer(const gantry_arg *arg, gantry_type type, void *out) {
    if (arg->type.kind == GANTRY_KIND_FLOAT)
        return gantry_fail(GANTRY_ERROR_TYPE, "is %s (%g), not an integer", gt_arg_describe(arg, &(GtLabel){0}),
                           arg->as.real);
    bool is_signed = type.kind == GANTRY_KIND_SIGNED,
         negative = arg->type.kind == GANTRY_KIND_SIGNED && arg->as.integer < 0;
    unsigned long long most = type.kind == GANTRY_KIND_BOOL ? 1 : ~0ULL >> (64 - 8 * type.size + is_signed);
    if (negative ? !is_signed || ~arg->as.natural > most : arg->as.natural > most)
        return gantry_fail(GANTRY_ERROR_TYPE, "is %s%llu, which doesn't fit in %s", negative ? "-" : "",
                           negative ? -arg->as.natural : arg->as.natural, gt_number_name(type.kind, type.size));
    if (type.size == sizeof(int)) /* the usual case, with no call */
        memcpy(out, &arg->as.natural, sizeof(int));
    else
        memcpy(out, &arg->as.natural, type.size);
    return GANTRY_OK;
}

gantry_status gt_arg_convert(const gantry_arg *arg, gantry_type type, void *out) {
    if (arg->kind == GANTRY_ARG_VALUE && arg->as.bytes && gantry_type_equal(arg->type, type)) {
        memcpy(out, arg->as.bytes, type.size);
        return GANTRY_OK;
    }
    if (arg->kind != GANTRY_ARG_NUMBER || arg->type.kind == GANTRY_KIND_STRUCT)
        return fail_as_mismatch(arg);
    if (!gt_number_name(type.kind, type.size)) {
        const GtNarrowFormat *narrow = gt_narrow_format(type);
        return narrow ? convert_to_narrow(arg, narrow, out) : fail_as_mismatch(arg);
    }
    return type.kind == GANTRY_KIND_FLOAT ? convert_to_real(arg, type.size, out) : convert_to_integer(arg, type, out);
}
