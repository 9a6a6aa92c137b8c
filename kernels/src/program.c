/* Makes an algorithm's kernel from its .cu file and the job's declarations, once for each device, and launches it. */

#include "gantry_algorithm_sources.h"
#include "job.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT_ARGS = 3, MAX_ARGS = 32 };

void gt_declare(gt_job *job, const char *format, ...) {
    if (job->status != GANTRY_OK)
        return;
    size_t room = sizeof job->prelude - job->prelude_length;
    va_list values;
    va_start(values, format);
    size_t length = (size_t)vsnprintf(job->prelude + job->prelude_length, room, format, values);
    va_end(values);
    if (length < room)
        job->prelude_length += length;
    else
        gt_job_fail(job, GANTRY_ERROR_LIMIT,
                    "the expressions pass the limit of %d bytes; put long code in a function, with "
                    "gantry_device_include()",
                    GT_MAX_PRELUDE_BYTES);
}

void gt_declare_type(gt_job *job, const char *alias, gt_array array) {
    gt_declare(job, "using %s = %s;\n", alias, array.type.name);
}

void gt_declare_functor(gt_job *job, const char *name, const char *signature, const char *label, const char *text) {
    if (!text || !text[strspn(text, " \t\r\n")])
        gt_job_fail(job, GANTRY_ERROR_ARGUMENT, "the %s is missing", label);
    else
        gt_declare(job, "struct %s { __device__ %s const { return\n#line 1 \"%s\"\n%s\n; } };\n", name, signature,
                   label, text);
}

void gt_declare_element_functor(gt_job *job, const char *name, const char *result, bool has_second, const char *label,
                                const char *text) {
    char signature[64];
    snprintf(signature, sizeof signature, "%s operator()(const X &x, const Y &%s, size_t i)", result,
             has_second ? "y" : "");
    gt_declare_functor(job, name, signature, label, text);
}

void gt_declare_operands(gt_job *job, gt_array output, gt_array input, gt_array second, const char *transform) {
    if (!transform && second.role != input.role)
        gt_job_fail(job, GANTRY_ERROR_ARGUMENT, "the option `second` is set, but no transform uses it");
    if (!transform)
        gt_check_same_type(job, output, input);
    gt_declare_type(job, "X", input);
    gt_declare_type(job, "Y", second);
    gt_declare_type(job, "T", output);
    gt_declare_element_functor(job, "user_transform", "T", second.role != input.role, "transform",
                               transform ? transform : "x");
}

void gt_declare_operator(gt_job *job, gantry_operator op) {
    gt_declare_functor(job, "user_combine", "T operator()(const T &a, const T &b)", "operator", op.combine);
    gt_declare_functor(job, "user_identity", "T operator()()", "identity", op.identity);
    gt_declare(job, "__device__ inline T identity() { return user_identity()(); }\n");
}

static const char *source_of(const char *file) {
    const struct gantry_algorithm_sources_file *source = gantry_algorithm_sources;
    while (strcmp(source->path, file) != 0)
        source++;
    return source->text;
}

static gantry_kernel *compile(const gt_job *job, gt_launch launch) {
    char *source;
    if (asprintf(&source,
                 "#include <gantry/device.cuh>\n#include <gantry/details/sort_key.cuh>\n"
                 "namespace gantry_kernels {\n%.*s}\n#line 1 \"%s\"\n%s\nusing namespace gantry_kernels;\n",
                 (int)job->prelude_length, job->prelude, launch.program->file, source_of(launch.program->file)) < 0) {
        gantry_fail(GANTRY_ERROR_MEMORY, "%s: out of host memory", job->name);
        return NULL;
    }
    gantry_module *module =
        gantry_module_compile_at(gantry_stream_device(job->stream), source,
                                 GANTRY_MODULE_OPTIONS(.name = job->name, .kernels = launch.program->kernels), NULL);
    gantry_kernel *kernel = gantry_module_kernel(module, launch.kernel);
    gantry_module_free(module);
    free(source);
    return kernel;
}

/* The key is the prelude with the kernel's name behind it, which is taken off again. */
static gantry_kernel *find_kernel(gt_job *job, gt_launch launch) {
    size_t prelude_length = job->prelude_length;
    gt_declare(job, "%s", launch.kernel);
    job->prelude_length = prelude_length;
    if (job->status != GANTRY_OK)
        return NULL;
    gantry_kernel *kernel = gantry_kernel_recall(gantry_stream_device(job->stream), job->prelude);
    if (kernel)
        return kernel;
    kernel = compile(job, launch);
    if (!kernel || gantry_kernel_remember(kernel, job->prelude) != GANTRY_OK)
        job->status = gantry_stream_keep_error(job->stream);
    return kernel;
}

static void pass_count(gantry_count count, gantry_arg args[COUNT_ARGS]) {
    bool on_device = count.kind == GANTRY_ARG_BUFFER;
    int bytes = count.type.kind == GANTRY_KIND_SIGNED ? -(int)count.type.size : (int)count.type.size;
    args[0] = on_device ? GANTRY_ARG(0) : count;
    args[1] = on_device ? GANTRY_ARG(count.as.buffer) : GANTRY_NULL;
    args[2] = GANTRY_ARG(on_device ? bytes : 0);
}

void gt_job_launch_args(gt_job *job, gt_launch launch, const gantry_arg *args, size_t arg_count) {
    gantry_kernel *kernel = find_kernel(job, launch);
    if (job->status == GANTRY_OK) {
        gantry_arg all[COUNT_ARGS + MAX_ARGS];
        pass_count(job->count, all);
        memcpy(all + COUNT_ARGS, args, arg_count * sizeof *args);
        const gantry_shape *shape = GANTRY_SHAPE(.grid = {launch.blocks}, .block = {launch.threads});
        job->status = gantry_launch_args(job->stream, kernel, shape, all, COUNT_ARGS + arg_count,
                                         &(gantry_site){.label = job->name});
    }
    gantry_kernel_free(kernel);
}
