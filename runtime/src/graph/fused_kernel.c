/* Writes the map that runs several maps' bodies in turn. */
#include "alloc.h"
#include "fusion.h"
#include "text.h"

#include <string.h>

/* Between kernels a value passes through memory, where the compiler can't see it. Left in view, it could be folded into
 * the next stage with another rounding, or on the assumption that it hadn't overflowed. So each result is mixed with
 * the kernel's last argument, which is always zero. */
static const char preamble[] =
    "template <typename T> __device__ inline void gantry_obscure(T &value, long long zero) {\n"
    "    long long bits = 0;\n"
    "    memcpy(&bits, &value, sizeof value);\n"
    "    bits ^= zero;\n"
    "    memcpy(&value, &bits, sizeof value);\n"
    "}\n";

static const char *type_of(const GtParameter *parameter) {
    return gt_number_name(parameter->type.kind, parameter->type.size);
}

static char *write_parameters(const GtFusion *fusion) {
    GtText out = {0};
    for (size_t i = 0; i < fusion->parameter_count; i++) {
        const GtFusedParameter *parameter = &fusion->parameters[i];
        gt_text_format(&out, "%s%s %sgantry_%zu, ", parameter->end && !parameter->written ? "const " : "",
                       type_of(gt_fusion_origin(fusion, parameter)), parameter->end ? "*" : "", i);
    }
    gt_text_add(&out, "long long gantry_zero");
    return gt_text_finish(&out);
}

/* An element that is only read is passed by value: if the stage also writes it, the reader keeps the old value, as it
 * does when the map runs alone. */
static void write_lambda(GtText *out, const gantry_kernel *kernel) {
    const GtParameter *first = kernel->parameters, *end = first + kernel->info.parameter_count;
    bool hides_index = false;
    for (const GtParameter *parameter = first; parameter < end; parameter++)
        hides_index |= strcmp(parameter->name, "i") == 0;
    gt_text_format(out, "[]([[maybe_unused]] const long long %s", hides_index ? "" : "i");
    for (const GtParameter *parameter = first; parameter < end; parameter++) {
        bool element = parameter->form == GT_FORM_POINTER, written = element && parameter->written;
        gt_text_format(out, ", [[maybe_unused]] %s%s %s%s", element && !written ? "const " : "", type_of(parameter),
                       written ? "&" : "", parameter->name);
    }
    gt_text_format(out, ") -> void { {\n%s\n; } }", kernel->body);
}

static void write_stage(GtText *out, const GtFusion *fusion, size_t stage) {
    const gantry_kernel *kernel = fusion->stages[stage]->operation->launch.kernel;
    write_lambda(out, kernel);
    gt_text_add(out, "(i");
    for (size_t i = 0; i < kernel->info.parameter_count; i++)
        gt_text_format(out, ", gantry_%d", fusion->slots[stage][i]);
    gt_text_add(out, ");\n");
    for (size_t i = 0; stage + 1 < fusion->stage_count && i < kernel->info.parameter_count; i++)
        if (kernel->parameters[i].form == GT_FORM_POINTER && kernel->parameters[i].written)
            gt_text_format(out, "gantry_obscure(gantry_%d, gantry_zero);\n", fusion->slots[stage][i]);
}

gantry_kernel *gt_fusion_compile(const GtFusion *fusion, gantry_device *device) {
    GtText stages = {0};
    for (size_t stage = 0; stage < fusion->stage_count; stage++)
        write_stage(&stages, fusion, stage);
    char *body = gt_text_finish(&stages), *parameters = write_parameters(fusion);
    GtRecipe recipe = {GT_STYLE_MAP, preamble, parameters, body, GANTRY_MODULE_OPTIONS(.name = "fused maps"), NULL};
    gantry_kernel *kernel = body && parameters ? gt_kernel_generate(device, &recipe) : NULL;
    gt_free(parameters);
    gt_free(body);
    return kernel;
}
