/* What buffers and operations may ask of a variable. */
#include "variable.h"

#include "base/alloc.h"
#include "buffer.h"
#include "kept_arg.h"
#include "observer.h"

void gt_var_retain(gantry_var *var) {
    var->references++;
}

void gt_var_release(gantry_var *var) {
    if (--var->references)
        return;
    gt_arg_clear(&var->value);
    if (var->follower)
        gt_handle_free(var->follower, &var->follower->freed);
    gt_handle_free(var, &var->freed);
}

bool gt_var_lends(const gantry_var *var, const gantry_buffer *buffer) {
    return buffer == var->follower;
}

bool gt_var_holds_buffer(const gantry_var *var) {
    return var->follower != NULL;
}

uint64_t gt_var_version(const gantry_var *var) {
    return var->version;
}

void gt_var_note_length(gantry_var *var) {
    /* A foreign call runs again for another buffer, and so learns the new length. */
    var->length_told |= !gt_observer;
}

void gt_var_note_recorded(gantry_var *var) {
    var->length_fixed |= var->length_told;
}

const gantry_arg *gt_var_value(gantry_var *var) {
    if (gt_observer)
        gt_observer->read(gt_observer->data, var);
    if (var->failure)
        gantry_fail(var->failure, "%s", var->message);
    return var->failure ? NULL : &var->value;
}
