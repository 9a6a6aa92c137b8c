/* No variable can be made yet, so nothing reaches these. */
#include "variable.h"

#include <stdlib.h>

__attribute__((weak)) const gantry_arg *gt_var_value(gantry_var *var) {
    (void)var, abort();
}
__attribute__((weak)) void gt_var_retain(gantry_var *var) {
    (void)var, abort();
}
__attribute__((weak)) void gt_var_release(gantry_var *var) {
    (void)var, abort();
}
__attribute__((weak)) void gt_var_note_length(gantry_var *var) {
    (void)var, abort();
}
__attribute__((weak)) bool gt_var_lends(const gantry_var *var, const gantry_buffer *buffer) {
    (void)var, (void)buffer, abort();
}
