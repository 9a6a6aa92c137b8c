/* Recognises the narrow floats, and rounds numbers to them on the host. */
#include "narrow.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

const GtNarrowFormat gt_narrow_formats[] = {
    {"__half", "cuda_fp16.h", "half", "_Float16", 2, 10, -14, 65504, true},
    {"__nv_bfloat16", "cuda_bf16.h", "nv_bfloat16", "__bf16", 2, 7, -126, 0x1.fep127, true},
    {"__nv_fp8_e4m3", "cuda_fp8.h", NULL, NULL, 1, 3, -6, 448, false},
    {"__nv_fp8_e5m2", "cuda_fp8.h", NULL, NULL, 1, 2, -14, 57344, true},
    {0},
};

static bool is_named(gantry_type type, const char *name) {
    return name && strcmp(type.name, name) == 0;
}

const GtNarrowFormat *gt_narrow_format(gantry_type type) {
    if (type.kind != GANTRY_KIND_STRUCT || type.size > 2 || !type.name)
        return NULL;
    for (const GtNarrowFormat *format = gt_narrow_formats; format->name; format++) {
        bool has_name =
            is_named(type, format->name) || is_named(type, format->typedef_name) || is_named(type, format->host_name);
        if (has_name && type.size == format->size)
            return format;
    }
    return NULL;
}

bool gt_is_host_narrow(gantry_type type) {
    const GtNarrowFormat *format = gt_narrow_format(type);
    return format && is_named(type, format->host_name);
}

/* Of a finite value. Zero and the subnormal numbers have the least. */
static int exponent_of(const GtNarrowFormat *format, long double value) {
    return fabsl(value) < ldexpl(1, format->least_exponent) ? format->least_exponent : ilogbl(value);
}

long double gt_narrow_round(const GtNarrowFormat *format, long double value, long double (*to_integer)(long double)) {
    int last_place = exponent_of(format, value) - format->fraction_bits;
    return ldexpl(to_integer(ldexpl(value, -last_place)), last_place);
}

/* A normal number's leading 1 carries into the exponent's field, which is why that starts from 0. */
static unsigned encode_magnitude(const GtNarrowFormat *format, long double magnitude) {
    int exponent = exponent_of(format, magnitude);
    unsigned significand = (unsigned)ldexpl(magnitude, format->fraction_bits - exponent);
    return ((unsigned)(exponent - format->least_exponent) << format->fraction_bits) + significand;
}

bool gt_narrow_encode(const GtNarrowFormat *format, long double value, void *out) {
    unsigned sign = 1U << (8 * format->size - 1), magnitude;
    if (isnan(value)) {
        magnitude = sign - 1;
    } else if (isinf(value)) {
        if (!format->has_infinity)
            return false;
        magnitude = encode_magnitude(format, format->largest) + 1;
    } else {
        long double rounded = gt_narrow_round(format, fabsl(value), rintl);
        if (rounded > format->largest)
            return false;
        magnitude = encode_magnitude(format, rounded);
    }
    uint16_t bits = (uint16_t)(signbit(value) ? sign | magnitude : magnitude);
    memcpy(out, &bits, format->size);
    return true;
}
