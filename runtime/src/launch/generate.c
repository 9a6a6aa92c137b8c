/* Writes a whole kernel around a loop's body or an expression over elements. */
#include "generate.h"

#include "base/alloc.h"
#include "base/text.h"
#include "compile/module.h"

#include <string.h>

/* C's keyword, which C++ lacks, and which would let loads move above the wait for a predecessor. */
static void write_parameters(GtText *out, const char *parameters) {
    const char *cursor = parameters, *copied = parameters;
    for (GtSpan token; (token = gt_next_token(&cursor)).length;) {
        if (gt_span_is(token, "restrict") || gt_span_is(token, "__restrict") || gt_span_is(token, "__restrict__")) {
            gt_text_bytes(out, copied, (size_t)(token.start - copied));
            copied = cursor;
        }
    }
    gt_text_add(out, copied);
}

static bool declares(const char *parameters, const char *name) {
    for (GtSpan declaration; gt_scan_parameter(&parameters, &declaration);)
        if (gt_span_is(gt_scan_parameter_name(declaration), name))
            return true;
    return false;
}

/* A parameter that is called i, j or k hides that index. */
static void write_indices(GtText *out, const GtKernelSpec *spec) {
    static const char *const indices[] = {"i", "j", "k"};
    for (int axis = 0; axis < (spec->style == GT_STYLE_MAP ? 1 : 3); axis++)
        gt_text_format(out, "%s[[maybe_unused]] const long long %s", axis ? ", " : "",
                       declares(spec->parameters, indices[axis]) ? "" : indices[axis]);
}

static void write_names(GtText *out, const char *parameters, bool as_elements) {
    for (GtSpan declaration; gt_scan_parameter(&parameters, &declaration);) {
        GtSpan name = gt_scan_parameter_name(declaration);
        gt_text_add(out, ", ");
        if (as_elements)
            gt_text_format(out, "[[maybe_unused]] gantry::details::seen_as<decltype(%.*s)> ", (int)name.length,
                           name.start);
        gt_text_bytes(out, name.start, name.length);
    }
}

static bool mentions(const GtKernelSpec *spec, const char *text) {
    return strstr(spec->parameters, text) || strstr(spec->body, text) ||
           (spec->preamble && strstr(spec->preamble, text));
}

static char *write_includes(const GtKernelSpec *spec) {
    return gt_format("#include <gantry/details/%s.cuh>\n%s", spec->style == GT_STYLE_MAP ? "map" : "loop",
                     mentions(spec, "gantry::") ? "#include <gantry/device.cuh>\n" : "");
}

/* Nothing here depends on where the call was made, so that every place which gives the same text shares one compile. */
static char *write_source(const GtKernelSpec *spec, const char *symbol) {
    bool map = spec->style == GT_STYLE_MAP;
    GtText out = {0};
    gt_text_add(&out, gt_standard_includes);
    gt_text_format(&out, "%s\nextern \"C\" __global__ void %s(const gantry::details::head gantry_head",
                   spec->preamble ? spec->preamble : "", symbol);
    GtSpan first;
    if (gt_scan_parameter(&(const char *){spec->parameters}, &first)) {
        gt_text_add(&out, ",\n#line 1 \"parameters\"\n");
        write_parameters(&out, spec->parameters);
    }
    gt_text_format(&out, "\n, const gantry::details::range gantry_range) { gantry::details::%s(",
                   map ? "map_each(gantry_head, gantry_range, []" : "for_each(gantry_head, gantry_range, [=]");
    write_indices(&out, spec);
    if (map)
        write_names(&out, spec->parameters, true);
    gt_text_format(&out, ") %s-> void { {\n#line 1 \"body\"\n%s\n; } }", map ? "" : "mutable ", spec->body);
    if (map)
        write_names(&out, spec->parameters, false);
    gt_text_add(&out, "); }\n");
    return gt_text_finish(&out);
}

/* Profilers show the symbol, so it carries the name where there is one. */
static char *symbol_for(const GtKernelSpec *spec, const char *name) {
    char *symbol =
        gt_format("gantry_%s%s%s", spec->style == GT_STYLE_MAP ? "map" : "for", name ? "_" : "", name ? name : "");
    for (char *c = symbol; c && *c; c++)
        if (!gt_is_word_character(*c) || (*c & 0x80))
            *c = '_';
    return symbol;
}

/* The same choice as lanes_for() in <gantry/details/map.cuh>. It only sizes the grid, which the loop strides over. */
static size_t lanes_for(const gantry_kernel *kernel) {
    size_t smallest = 16, largest = 1;
    for (const GtParameter *parameter = kernel->parameters;
         parameter < kernel->parameters + kernel->info.parameter_count; parameter++) {
        size_t size = parameter->form == GT_FORM_POINTER ? parameter->type.size : 0;
        if (size & (size - 1))
            return 1;
        smallest = size && size < smallest ? size : smallest;
        largest = size > largest ? size : largest;
    }
    size_t lanes = 16 / smallest < 64 / largest ? 16 / smallest : 64 / largest;
    return lanes ? lanes : 1;
}

typedef struct Plan {
    const GtKernelSpec *spec;
    gantry_module_options options;
    char *symbol;
    GtSource source; /* until the module takes it over */
} Plan;

static gantry_status draw_up(Plan *plan, gantry_device *device) {
    gantry_module_options options = plan->options;
    options.name = "kernel";
    char *text =
        (plan->symbol = symbol_for(plan->spec, plan->options.name)) ? write_source(plan->spec, plan->symbol) : NULL;
    char *includes = text ? write_includes(plan->spec) : NULL;
    const gantry_kernel *sibling = plan->spec->sibling;
    GtSourceText parts = {text, NULL, includes, sibling ? &sibling->module->source : NULL};
    gantry_status status = includes ? gt_source_init(&plan->source, device, &parts, &options) : GANTRY_ERROR_MEMORY;
    gt_free(text);
    gt_free(includes);
    /* A multiply and an add stay apart, so that a map gives the same bits whether or not a graph fuses it. */
    if (!status && plan->spec->style == GT_STYLE_MAP && !options.fast_math && !options.flags &&
        !gt_strings_take(&plan->source.options, gt_strdup("--fmad=false")))
        return GANTRY_ERROR_MEMORY;
    return status;
}

static char *key_for(const Plan *plan) {
    GtText key = {0};
    const GtStrings *lists[] = {&plan->source.options, &plan->source.headers};
    gt_text_format(&key, "\001%s\001%s", plan->options.name ? plan->options.name : "", plan->source.text);
    for (size_t list = 0; list < 2; list++)
        for (size_t i = 0; i < lists[list]->count; i++)
            gt_text_format(&key, "\001%s", lists[list]->items[i]);
    return gt_text_finish(&key);
}

static gantry_status fill_from_plan(gantry_module *module, const gantry_module_options *options, const void *data) {
    (void)options;
    Plan *plan = (Plan *)data;
    module->source = plan->source;
    plan->source = (GtSource){0};
    if (!gt_strings_take(&module->first.names, gt_strdup(plan->symbol)))
        return GANTRY_ERROR_MEMORY;
    gantry_status status = gt_compilation_build(&module->first, module, false, NULL);
    if (status == GANTRY_ERROR_COMPILE)
        gt_error_prefix("%s doesn't compile:\n", plan->options.name ? plan->options.name : "the kernel");
    return status ? status : gt_compilation_load(&module->first, module, NULL);
}

static gantry_kernel *kernel_of(gantry_module *module, const Plan *plan) {
    const GtKernelSpec *spec = plan->spec;
    const GtCompiledKernel *compiled = module->first.compiled.kernels;
    CUfunction function;
    if (gt_device_check(module->device,
                        module->device->backend->ModuleGetFunction(&function, module->first.handle, compiled->symbol),
                        "finding a kernel"))
        return NULL;
    gantry_kernel *kernel = gt_kernel_new(module, function, plan->options.name ? plan->options.name : plan->symbol,
                                          compiled->signature, spec->parameters, spec->style);
    if (!kernel || !(kernel->body = gt_strdup(spec->body))) {
        gantry_kernel_free(kernel);
        return NULL;
    }
    const gantry_module_options *options = &plan->options;
    kernel->named = options->name;
    kernel->has_options = options->defines || options->include_folders || options->headers || options->flags ||
                          options->max_registers || options->checked || options->fast_math || options->line_info ||
                          options->debug;
    kernel->lanes = spec->style == GT_STYLE_MAP ? lanes_for(kernel) : 1;
    return kernel;
}

static gantry_kernel *build(gantry_device *device, Plan *plan, const char *key) {
    if (gt_device_enter(device))
        return NULL;
    gantry_module *module = gt_module_make(device, NULL, fill_from_plan, plan);
    gantry_kernel *kernel = module ? kernel_of(module, plan) : NULL;
    gantry_module_free(module);
    gt_device_leave(device);
    if (kernel && gantry_kernel_remember(kernel, key)) {
        gantry_kernel_free(kernel);
        return NULL;
    }
    return kernel;
}

static gantry_status check_spec(const GtKernelSpec *spec) {
    if (!spec->parameters || !spec->body)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the kernel's %s NULL", spec->body ? "parameters are" : "body is");
    const char *cursor = spec->parameters;
    for (GtSpan declaration; spec->style == GT_STYLE_MAP && gt_scan_parameter(&cursor, &declaration);)
        if (!gt_scan_parameter_name(declaration).length)
            return gantry_fail(GANTRY_ERROR_ARGUMENT, "a map's parameters need names, and \"%.*s\" has none",
                               (int)declaration.length, declaration.start);
    return GANTRY_OK;
}

gantry_kernel *gt_kernel_generate(gantry_device *device, const GtKernelSpec *spec) {
    if (!device) {
        gt_fail_null("the device");
        return NULL;
    }
    Plan plan = {.spec = spec};
    char *key = NULL;
    gantry_kernel *kernel = NULL;
    if (!check_spec(spec) &&
        !gt_read_options(&plan.options, sizeof plan.options, spec->options, "GANTRY_MODULE_OPTIONS") &&
        !draw_up(&plan, device) && (key = key_for(&plan)) && !(kernel = gantry_kernel_recall(device, key)))
        kernel = build(device, &plan, key);
    if (!kernel)
        gt_error_at(spec->site);
    gt_free(key);
    gt_free(plan.symbol);
    gt_source_clear(&plan.source);
    return kernel;
}

gantry_kernel *gantry_kernel_for_at(gantry_device *device, const char *parameters, const char *body,
                                    const gantry_module_options *options, const gantry_site *site) {
    return gt_kernel_generate(device, &(GtKernelSpec){GT_STYLE_FOR, NULL, parameters, body, options, site, NULL});
}

gantry_kernel *gantry_kernel_map_at(gantry_device *device, const char *parameters, const char *body,
                                    const gantry_module_options *options, const gantry_site *site) {
    return gt_kernel_generate(device, &(GtKernelSpec){GT_STYLE_MAP, NULL, parameters, body, options, site, NULL});
}
