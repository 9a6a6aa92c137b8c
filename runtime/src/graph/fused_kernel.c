/* Writes the map that runs several maps' bodies in turn. */
#include "base/alloc.h"
#include "base/text.h"
#include "fusion.h"
#include "launch/generate.h"

#include <string.h>

/* Each type is taken as it was declared. Another of its kind and size could promote differently, as unsigned does from
 * an enum, or choose another overload. */
static char *write_preamble(const GtFusion *fusion) {
    GtText out = {0};
    for (size_t stage = 0; stage < fusion->stage_count; stage++) {
        const gantry_kernel *kernel = fusion->stages[stage]->operation->launch.kernel;
        for (size_t i = 0; i < kernel->info.parameter_count; i++)
            gt_text_format(&out, "using gantry_type_%zu_%zu = gantry_declared_type<void(%s)>;\n", stage, i,
                           kernel->parameters[i].text);
    }
    return gt_text_finish(&out);
}

static char *write_parameters(const GtFusion *fusion) {
    GtText out = {0};
    for (size_t i = 0; i < fusion->parameter_count; i++) {
        const GtFusedParameter *parameter = &fusion->parameters[i];
        gt_text_format(&out, "%sgantry_type_%d_%d %sgantry_%zu, ",
                       parameter->end && !parameter->written ? "const " : "", parameter->stage, parameter->arg,
                       parameter->end ? "*" : "", i);
    }
    gt_text_add(&out, "long long gantry_zero");
    return gt_text_finish(&out);
}

/* An element that is only read is passed by value: if the stage also writes it, the reader keeps the old value, as it
 * does when the map runs alone. */
static void write_lambda(GtText *out, const gantry_kernel *kernel, size_t stage) {
    const GtParameter *first = kernel->parameters, *end = first + kernel->info.parameter_count;
    bool hides_index = false;
    for (const GtParameter *parameter = first; parameter < end; parameter++)
        hides_index |= strcmp(parameter->name, "i") == 0;
    gt_text_format(out, "[]([[maybe_unused]] const long long %s", hides_index ? "" : "i");
    for (const GtParameter *parameter = first; parameter < end; parameter++) {
        bool element = parameter->form == GT_FORM_POINTER, written = element && parameter->written;
        gt_text_format(out, ", [[maybe_unused]] %sgantry_type_%zu_%td %s%s", element && !written ? "const " : "", stage,
                       parameter - first, written ? "&" : "", parameter->name);
    }
    gt_text_format(out, ") -> void { {\n%s\n" GT_GENERATED_MARK "; } }", kernel->marked_body);
}

static void write_stage(GtText *out, const GtFusion *fusion, size_t stage) {
    const gantry_kernel *kernel = fusion->stages[stage]->operation->launch.kernel;
    write_lambda(out, kernel, stage);
    gt_text_add(out, "(i");
    for (size_t i = 0; i < kernel->info.parameter_count; i++)
        gt_text_format(out, ", gantry_%d", fusion->slots[stage][i]);
    gt_text_add(out, ");\n");
    for (size_t i = 0; stage + 1 < fusion->stage_count && i < kernel->info.parameter_count; i++)
        if (kernel->parameters[i].form == GT_FORM_POINTER && kernel->parameters[i].written)
            gt_text_format(out, "gantry_optimisation_barrier(gantry_%d, gantry_zero);\n", fusion->slots[stage][i]);
}

gantry_kernel *gt_fusion_compile(const GtFusion *fusion, gantry_device *device) {
    GtText stages = {0};
    for (size_t stage = 0; stage < fusion->stage_count; stage++)
        write_stage(&stages, fusion, stage);
    char *body = gt_text_finish(&stages), *parameters = write_parameters(fusion), *preamble = write_preamble(fusion);
    GtKernelSpec spec = {.style = GT_STYLE_MAP,
                         .preamble = preamble,
                         .parameters = parameters,
                         .body = body,
                         .options = GANTRY_MODULE_OPTIONS(.name = "fused maps"),
                         .sibling = fusion->stages[0]->operation->launch.kernel};
    gantry_kernel *kernel = body && parameters && preamble ? gt_kernel_generate(device, &spec) : NULL;
    gt_free(preamble);
    gt_free(parameters);
    gt_free(body);
    return kernel;
}
