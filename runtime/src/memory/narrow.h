/* The narrow floats: half, bfloat16 and fp8. They are structs in CUDA's headers, so they are known by name and size. */
#ifndef GANTRY_SRC_NARROW_H
#define GANTRY_SRC_NARROW_H

#include <gantry/type.h>

typedef struct GtNarrowFormat {
    const char *name;         /* as CUDA's header declares it */
    const char *header;       /* that header */
    const char *typedef_name; /* its other name there, or NULL */
    const char *host_name;    /* the host compiler's type of the same bits, or NULL */
    size_t size;
    int fraction_bits;
    int least_exponent; /* of a normal number */
    double largest;     /* finite value */
    bool has_infinity;
} GtNarrowFormat;

/* Ends in a row with no name. */
extern const GtNarrowFormat gt_narrow_formats[];

/* NULL if the type is no narrow float. */
const GtNarrowFormat *gt_narrow_format(gantry_type type);

/* Whether the type is a narrow float under the host compiler's name for it, such as _Float16. */
bool gt_is_host_narrow(gantry_type type);

/* Rounds to the format's precision with rintl(), floorl() or ceill(). The result may be beyond its largest value. */
long double gt_narrow_round(const GtNarrowFormat *format, long double value, long double (*to_integer)(long double));

/* Writes the nearest value of the format. False if the value is too large for it. */
bool gt_narrow_encode(const GtNarrowFormat *format, long double value, void *out);

#endif
