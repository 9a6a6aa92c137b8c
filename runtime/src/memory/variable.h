/* A variable: a number, a struct or a buffer, with a version that counts its changes. A graph makes and sets it. */
#ifndef GANTRY_SRC_VARIABLE_H
#define GANTRY_SRC_VARIABLE_H

#include <gantry/variable.h>
#include <stdint.h>

struct gantry_var {
    size_t references;
    uint64_t version;
    gantry_arg value;
    gantry_buffer *follower; /* of a buffer variable; it holds no reference, and so lasts just as long */
    bool length_told;
    bool length_fixed;
    gantry_status failure; /* of the latest set */
    char message[256];
    bool freed; /* see handle.h */
};

/* A number, a value, or a buffer that follows nothing. NULL, with the reason as the last error, if it is spoiled. */
const gantry_arg *gt_var_value(gantry_var *var);

void gt_var_retain(gantry_var *var);
void gt_var_release(gantry_var *var);

/* The user has been told the length of the buffer that it holds, and may size work by it. */
void gt_var_note_length(gantry_var *var);

/* Work that uses it has been recorded, so a length that the user was told must hold from now on. */
void gt_var_note_recorded(gantry_var *var);

/* Whether this is the buffer that gantry_var_buffer() lends, which isn't the user's to free. */
bool gt_var_lends(const gantry_var *var, const gantry_buffer *buffer);

bool gt_var_holds_buffer(const gantry_var *var);

/* Goes up whenever gt_var_value() would answer differently. */
uint64_t gt_var_version(const gantry_var *var);

#endif
