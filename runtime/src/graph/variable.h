/* A graph's variable, as the operations that use it see it. */
#ifndef GANTRY_GRAPH_VARIABLE_H
#define GANTRY_GRAPH_VARIABLE_H

#include <gantry/variable.h>
#include <stdint.h>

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
