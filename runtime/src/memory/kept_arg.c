/* Copies arguments that must outlast their call. */
#include "kept_arg.h"

#include "base/alloc.h"
#include "buffer.h"
#include "type.h"
#include "variable.h"

#include <string.h>

/* One block holds the bytes and then the type's name. */
static bool copy_value(gantry_arg *value) {
    size_t name_size = value->type.name ? strlen(value->type.name) + 1 : 0;
    char *block = gt_alloc(value->type.size + name_size);
    if (!block)
        return false;
    value->as.bytes = memcpy(block, value->as.bytes, value->type.size);
    if (name_size)
        value->type.name = memcpy(block + value->type.size, value->type.name, name_size);
    return true;
}

bool gt_arg_copy(gantry_arg *copy, const gantry_arg *arg) {
    gantry_arg kept = *arg;
    bool done = true;
    if (kept.kind == GANTRY_ARG_NUMBER)
        kept.type.name = gt_number_name(kept.type.kind, kept.type.size);
    else if (kept.kind == GANTRY_ARG_VALUE)
        done = copy_value(&kept);
    else if (kept.kind == GANTRY_ARG_BUFFER)
        done = (kept.as.buffer = gt_buffer_alias(kept.as.buffer));
    else if (kept.kind == GANTRY_ARG_VAR)
        gt_var_retain(kept.as.var);
    *copy = done ? kept : (gantry_arg){0};
    return done;
}

void gt_arg_clear(gantry_arg *arg) {
    if (arg->kind == GANTRY_ARG_VALUE)
        gt_free((void *)arg->as.bytes);
    else if (arg->kind == GANTRY_ARG_BUFFER)
        gantry_buffer_free((gantry_buffer *)arg->as.buffer);
    else if (arg->kind == GANTRY_ARG_VAR)
        gt_var_release(arg->as.var);
    *arg = (gantry_arg){0};
}
