/* Element types: comparing them, and naming them in messages. */
#ifndef GANTRY_SRC_TYPE_H
#define GANTRY_SRC_TYPE_H

#include "narrow.h"

#include <gantry/error.h>
#include <gantry/type.h>

/* Room for a few words of a message. */
typedef struct GtLabel {
    char text[256];
} GtLabel;

/* How a kernel spells a number of this kind and size, or NULL if there is no such number. */
const char *gt_number_name(gantry_kind kind, size_t size);

/* Whether the type is neither a number of C's nor a narrow float. */
static inline bool gt_type_is_opaque(gantry_type type) {
    return type.kind == GANTRY_KIND_STRUCT && !gt_narrow_format(type);
}

/* Checks a type from the user, and gives it a name that lasts as long as the device. */
gantry_status gt_type_adopt(gantry_type *type, gantry_device *device);

/* "float", "particle (12 bytes)", "a 12-byte struct" */
const char *gt_type_describe(gantry_type type, GtLabel *label);

/* What an address must be a multiple of, as far as the type's size and kind can tell. */
size_t gt_type_alignment(gantry_type type);

#endif
