/* Makes an algorithm's kernel from its .cu file and the job's declarations, once for each device, and launches it. */

#include "gantry_algorithm_sources.h"
#include "job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT_ARGS = 3, MAX_ARGS = 32 };

static const char *source_of(const char *file) {
    const struct gantry_algorithm_sources_file *source = gantry_algorithm_sources;
    while (strcmp(source->path, file) != 0)
        source++;
    return source->text;
}

/* Returns the text to compile, to be freed; NULL if there is no memory. */
static char *write_source(const gt_job *job, const char *file) {
    char *source = NULL;
    size_t size;
    FILE *text = open_memstream(&source, &size);
    if (!text)
        return NULL;
    fputs("#include <gantry/device.cuh>\nnamespace gantry_kernels {\n", text);
    for (const gt_declaration *next = job->declarations; next < job->declarations + job->declaration_count; next++)
        fprintf(text, "%s%.*s%s", next->before, (int)next->value_length, next->value, next->after);
    fprintf(text, "}\n#line 1 \"%s\"\n%s\nusing namespace gantry_kernels;\n", file, source_of(file));
    if (fclose(text) == 0)
        return source;
    free(source);
    return NULL;
}

static gantry_kernel *compile(const gt_job *job, gt_launch launch) {
    char *source = write_source(job, launch.program->file);
    if (!source) {
        gantry_fail(GANTRY_ERROR_MEMORY, "%s: out of host memory", job->name);
        return NULL;
    }
    const gantry_module_options *options = GANTRY_MODULE_OPTIONS(.name = job->name, .kernels = launch.program->kernels);
    gantry_module *module = gantry_module_compile_at(gantry_stream_device(job->stream), source, options, NULL);
    gantry_kernel *kernel = gantry_module_kernel(module, launch.kernel);
    gantry_module_free(module);
    free(source);
    return kernel;
}

static gantry_kernel *find_kernel(gt_job *job, gt_launch launch) {
    /* The kernel's name ends the key, but is no declaration, and makes way for the next kernel's. */
    size_t key_length = job->key_length, declaration_count = job->declaration_count;
    gt_declare(job, "", launch.kernel, "");
    job->key_length = key_length;
    job->declaration_count = declaration_count;
    if (job->status != GANTRY_OK)
        return NULL;
    gantry_kernel *kernel = gantry_kernel_recall(gantry_stream_device(job->stream), job->key);
    if (kernel)
        return kernel;
    kernel = compile(job, launch);
    if (!kernel || gantry_kernel_remember(kernel, job->key) != GANTRY_OK)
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
