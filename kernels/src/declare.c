/* Collects the types, expressions and constants that an algorithm's kernel is compiled for. Every call comes through
 * here, so nothing is formatted: a kernel's source is written only when it has to be compiled. */

#include "job.h"

#include <string.h>

void gt_declare(gt_job *job, const char *before, const char *value, const char *after) {
    size_t length = strlen(value);
    if (length + 1 >= sizeof job->key - job->key_length)
        gt_job_fail(job, GANTRY_ERROR_LIMIT,
                    "the expressions pass the limit of %d bytes; put long code in a function, with "
                    "gantry_device_include()",
                    GT_MAX_KEY_BYTES);
    if (job->status != GANTRY_OK)
        return;
    char *copy = job->key + job->key_length;
    strcpy(stpcpy(copy, value), "\f");
    job->key_length += length + 1;
    job->declarations[job->declaration_count++] = (gt_declaration){before, copy, after, length};
}

void gt_declare_number(gt_job *job, const char *before, size_t value, const char *after) {
    char text[24] = "", *first = text + sizeof text - 1;
    do
        *--first = (char)('0' + value % 10);
    while (value /= 10);
    gt_declare(job, before, first, after);
}

void gt_declare_expression(gt_job *job, const char *before, const char *label, const char *text, const char *after) {
    if (text && text[strspn(text, " \t\r\n")])
        gt_declare(job, before, text, after);
    else
        gt_job_fail(job, GANTRY_ERROR_ARGUMENT, "the %s is missing", label);
}

static bool has_second(gt_array input, gt_array second) {
    return second.role != input.role;
}

void gt_declare_inputs(gt_job *job, gt_array input, gt_array second) {
    gt_declare_type(job, "X", input.type);
    gt_declare_type(job, "Y", second.type);
    gt_declare(job, "#define OPERANDS const X &x, const Y &", has_second(input, second) ? "y" : "", ", size_t i\n");
}

void gt_declare_operands(gt_job *job, gt_array output, gt_array input, gt_array second, const char *transform) {
    if (!transform && has_second(input, second))
        gt_job_fail(job, GANTRY_ERROR_ARGUMENT, "the option `second` is set, but no transform uses it");
    if (!transform)
        gt_check_same_type(job, output, input);
    gt_declare_inputs(job, input, second);
    gt_declare_type(job, "T", output.type);
    gt_declare_functor(job, "user_transform", "T operator()(OPERANDS)", "transform", transform ? transform : "x");
}

void gt_declare_operator(gt_job *job, gantry_operator op) {
    gt_declare_functor(job, "user_combine", "T operator()(const T &a, const T &b)", "operator", op.combine);
    gt_declare_expression(job, "__device__ inline T user_identity() { return\n#line 1 \"identity\"\n", "identity",
                          op.identity, "\n; }\n");
}
