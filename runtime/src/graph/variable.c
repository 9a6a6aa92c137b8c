/* Makes and sets variables. Setting one only stores the value and counts a version: a launch finds the nodes that are
 * behind. */
#include "base/alloc.h"
#include "graph.h"

#include <stdio.h>
#include <string.h>

/* What an argument stands for now, with no variable or follower in it. */
static gantry_status resolve_value(gantry_arg *value, gantry_buffer *scratch) {
    const gantry_arg *now = gt_arg_check_handle(value) ? NULL : gt_arg_resolve(value);
    if (!now)
        return gantry_last_status();
    *value = *now;
    if (value->kind == GANTRY_ARG_BUFFER)
        return (value->as.buffer = gt_buffer_resolve(value->as.buffer, scratch)) ? GANTRY_OK : gantry_last_status();
    if (value->kind == GANTRY_ARG_NUMBER ? gt_number_name(value->type.kind, value->type.size) != NULL
                                         : value->kind == GANTRY_ARG_VALUE && value->as.bytes)
        return GANTRY_OK;
    return gantry_fail(GANTRY_ERROR_ARGUMENT, "a variable's value must be a number, a GANTRY_VALUE() or a buffer");
}

static gantry_var *make_var(gantry_arg value) {
    gantry_buffer scratch;
    gantry_var *var = resolve_value(&value, &scratch) ? NULL : gt_alloc(sizeof *var);
    if (!var)
        return NULL;
    bool made = gt_arg_copy(&var->value, &value) &&
                (value.kind != GANTRY_ARG_BUFFER || (var->follower = gt_buffer_follower(var, value.as.buffer)));
    var->references = 1;
    if (made)
        return var;
    gt_var_release(var);
    return NULL;
}

gantry_var *gantry_var_new_arg(gantry_graph *graph, gantry_arg value) {
    if (gt_graph_begin(graph))
        return NULL;
    gantry_var *var = NULL;
    if (gt_reserve(&graph->vars, &graph->var_capacity, graph->var_count + 1, sizeof *graph->vars))
        var = make_var(value);
    if (var)
        graph->vars[graph->var_count++] = var;
    gt_graph_end(graph, var ? GANTRY_OK : gantry_last_status());
    return var;
}

/* Converting checks that the number fits the variable's type, and rounds it to that. */
static gantry_status set_number(gantry_arg *held, const gantry_arg *value) {
    gantry_type type = held->type;
    union {
        float narrow;
        double wide;
        unsigned long long bits;
    } converted = {.bits = 0};
    if (gt_arg_convert(value, type, &converted))
        return gantry_last_status();
    if (type.kind == GANTRY_KIND_FLOAT) {
        held->as.real = type.size == sizeof(float) ? converted.narrow : converted.wide;
    } else {
        unsigned long long sign = type.kind == GANTRY_KIND_SIGNED ? 1ULL << (8 * type.size - 1) : 0;
        held->as.natural = (converted.bits ^ sign) - sign;
    }
    return GANTRY_OK;
}

/* Slices and windows of the follower were placed by the first value's rows and planes. */
static bool same_gaps(const gantry_buffer *a, const gantry_buffer *b) {
    if (gt_buffer_is_dense(a) || gt_buffer_is_dense(b))
        return gt_buffer_is_dense(a) && gt_buffer_is_dense(b);
    bool same_height = a->layout.height == b->layout.height;
    return a->layout.pitch == b->layout.pitch && a->plane_pitch == b->plane_pitch && (!a->plane_pitch || same_height);
}

static gantry_status set_buffer(gantry_var *var, const gantry_arg *value) {
    gantry_buffer *held = (gantry_buffer *)var->value.as.buffer;
    if (value->kind != GANTRY_ARG_BUFFER || !gantry_type_equal(value->as.buffer->type, held->type))
        return gantry_fail(GANTRY_ERROR_TYPE, "is %s", gt_arg_describe(value, &(GtLabel){0}));
    gantry_layout layout = value->as.buffer->layout;
    if (var->length_fixed && !gt_layouts_match(layout, held->layout))
        return gantry_fail(GANTRY_ERROR_ARGUMENT,
                           "has %zu x %zu x %zu elements, where work was recorded for %zu x %zu x %zu", layout.width,
                           layout.height, layout.depth, held->layout.width, held->layout.height, held->layout.depth);
    if (!same_gaps(value->as.buffer, held))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "has other gaps between its rows");
    /* The follower has the first value's device, and the names that it holds belong to that. */
    if (value->as.buffer->device != held->device)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "belongs to another device");
    GtStorage *old = held->storage;
    *held = *value->as.buffer;
    gt_storage_retain(held->storage);
    gt_storage_release(old);
    return GANTRY_OK;
}

static bool same_buffer(const gantry_buffer *a, const gantry_buffer *b) {
    return a->storage == b->storage && a->offset == b->offset && a->name == b->name &&
           gt_layouts_match(a->layout, b->layout) && a->layout.pitch == b->layout.pitch &&
           a->plane_pitch == b->plane_pitch;
}

/* Programs set every variable at every frame, whether or not it has changed. */
static bool holds_already(const gantry_arg *held, const gantry_arg *value) {
    if (held->kind != value->kind)
        return false;
    if (held->kind == GANTRY_ARG_NUMBER)
        return held->type.kind == value->type.kind && held->as.natural == value->as.natural;
    if (held->kind == GANTRY_ARG_VALUE)
        return gantry_type_equal(held->type, value->type) &&
               memcmp(held->as.bytes, value->as.bytes, held->type.size) == 0;
    return same_buffer(held->as.buffer, value->as.buffer) &&
           gantry_type_equal(held->as.buffer->type, value->as.buffer->type);
}

static gantry_status assign(gantry_var *var, gantry_arg value) {
    gantry_buffer scratch;
    if (resolve_value(&value, &scratch))
        return gantry_last_status();
    gantry_arg *held = &var->value;
    if (holds_already(held, &value))
        return GANTRY_OK;
    var->version++;
    gantry_status status;
    if (held->kind == GANTRY_ARG_NUMBER)
        status = set_number(held, &value);
    else if (held->kind == GANTRY_ARG_BUFFER)
        status = set_buffer(var, &value);
    else
        status = gt_arg_convert(&value, held->type, (void *)held->as.bytes);
    if (status)
        gt_error_prefix("a variable holds %s, but its new value ", gt_arg_describe(held, &(GtLabel){0}));
    return status;
}

gantry_status gantry_var_set_arg(gantry_var *var, gantry_arg value) {
    if (GT_IS_GONE(var))
        return gt_fail_null(GT_OTHER_HANDLE, "the variable");
    gantry_status before = var->failure;
    var->failure = assign(var, value);
    var->version += before || var->failure;
    if (var->failure)
        snprintf(var->message, sizeof var->message, "%s", gantry_last_error());
    return var->failure;
}

gantry_status gantry_var_get_typed(gantry_var *var, gantry_type type, void *value) {
    if (GT_IS_GONE(var))
        return gt_fail_null(GT_OTHER_HANDLE, "the variable");
    if (!value)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the place for a variable's value is NULL");
    const gantry_arg *held = gt_var_value(var);
    if (!held)
        return gantry_last_status();
    if (gt_arg_convert(held, type, value))
        return gt_error_prefix("reading a variable as %s: it ", gt_type_describe(type, &(GtLabel){0}));
    return GANTRY_OK;
}

gantry_buffer *gantry_var_buffer(gantry_var *var) {
    if (GT_IS_GONE(var))
        gt_fail_null(GT_OTHER_HANDLE, "the variable");
    else if (!var->follower)
        gantry_fail(GANTRY_ERROR_TYPE, "the variable holds %s, not a buffer",
                    gt_arg_describe(&var->value, &(GtLabel){0}));
    return var ? var->follower : NULL;
}
