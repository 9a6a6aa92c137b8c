/* Compiles with NVRTC. */
#include "base/alloc.h"
#include "choice.h"
#include "program.h"
#include "ptx.h"

#include <string.h>

typedef nvrtcResult (*Measure)(nvrtcProgram program, size_t *size);
typedef nvrtcResult (*Fetch)(nvrtcProgram program, char *bytes);

static char *fetch(nvrtcProgram program, Measure measure, Fetch get, size_t *size) {
    *size = 0;
    measure(program, size);
    char *bytes = gt_alloc(*size + 1);
    if (bytes && *size)
        get(program, bytes);
    return bytes;
}

/* Rewrites "file(12): error" as "file:12: error", which editors follow. */
static void use_colons(char *log) {
    for (char *close = log; (close = strstr(close, "): ")); close++) {
        char *open = close;
        while (open > log && open[-1] >= '0' && open[-1] <= '9')
            open--;
        const char *line = memrchr(log, '\n', (size_t)(open - log));
        if (open < close && open > log && open[-1] == '(' && (line ? line[1] : *log) != ' ') {
            open[-1] = ':';
            memmove(close, close + 1, strlen(close));
        }
    }
}

/* One run of NVRTC. */
typedef struct Run {
    const GtNvrtc *nvrtc;
    const GtCompileRequest *request;
    const GtProgram *input;
    nvrtcProgram program;
    GtCompiled *result;
} Run;

static nvrtcResult collect_kernels(const Run *run) {
    GtCompiled *result = run->result;
    if (!(result->kernels = gt_alloc_array(run->request->kernel_count, sizeof *result->kernels)))
        return NVRTC_ERROR_OUT_OF_MEMORY;
    result->kernel_count = run->request->kernel_count;
    char *const *expressions = run->input->expressions.items;
    for (size_t i = 0; i < result->kernel_count; i++) {
        const char *symbol, *encoded;
        nvrtcResult outcome = run->nvrtc->GetLoweredName(run->program, expressions[2 * i], &symbol);
        if (outcome || (outcome = run->nvrtc->GetLoweredName(run->program, expressions[2 * i + 1], &encoded)))
            return outcome;
        if (!(result->kernels[i].symbol = gt_strdup(symbol)) ||
            !(result->kernels[i].signature = gt_decode_signature(encoded)))
            return NVRTC_ERROR_OUT_OF_MEMORY;
    }
    return NVRTC_SUCCESS;
}

/* With no PTX to read, as for link-time optimisation, the worst is assumed. False for a lack of memory. */
static bool read_facts(const char *ptx, GtCompiled *result) {
    result->has_writable_globals = true;
    if (!*ptx)
        return true;
    for (GtCompiledKernel *kernel = result->kernels; kernel < result->kernels + result->kernel_count; kernel++)
        if (!gt_ptx_waits_first(ptx, kernel->symbol, &kernel->waits_first))
            return false;
    return gt_ptx_uses_globals(ptx, &result->has_writable_globals);
}

static nvrtcResult collect_image(const Run *run) {
    GtCompiled *result = run->result;
    size_t ptx_size;
    char *ptx = fetch(run->program, run->nvrtc->GetPTXSize, run->nvrtc->GetPTX, &ptx_size);
    if (ptx && read_facts(ptx, result))
        result->image = fetch(run->program, run->nvrtc->GetCUBINSize, run->nvrtc->GetCUBIN, &result->image_size);
    if (result->image && result->image_size == 0) { /* the architecture is a virtual one */
        gt_free(result->image);
        result->image = ptx;
        result->image_size = ptx_size;
    } else {
        gt_free(ptx);
    }
    return result->image ? NVRTC_SUCCESS : NVRTC_ERROR_OUT_OF_MEMORY;
}

static nvrtcResult compile_program(const Run *run) {
    const GtNvrtc *nvrtc = run->nvrtc;
    const GtStrings *options = &run->input->options, *expressions = &run->input->expressions;
    nvrtcResult outcome = NVRTC_SUCCESS;
    for (size_t i = 0; !outcome && i < expressions->count; i++)
        outcome = nvrtc->AddNameExpression(run->program, expressions->items[i]);
    if (!outcome)
        outcome = nvrtc->CompileProgram(run->program, (int)options->count, (const char *const *)options->items);
    size_t size;
    if (!(run->result->log = fetch(run->program, nvrtc->GetProgramLogSize, nvrtc->GetProgramLog, &size)))
        return NVRTC_ERROR_OUT_OF_MEMORY;
    use_colons(run->result->log);
    if (!outcome)
        outcome = collect_kernels(run);
    return outcome || run->request->describe_only ? outcome : collect_image(run);
}

static nvrtcResult compile(Run *run) {
    const GtProgram *input = run->input;
    nvrtcResult outcome = run->nvrtc->CreateProgram(
        &run->program, input->source, run->request->name, (int)input->header_names.count,
        (const char *const *)input->header_texts.items, (const char *const *)input->header_names.items);
    if (outcome)
        return outcome;
    outcome = compile_program(run);
    run->nvrtc->DestroyProgram(&run->program);
    return outcome;
}

CUresult gt_nvrtc_compile(const GtCompileRequest *request, GtCompiled *result) {
    GtTarget target = gt_choose_target(request->architecture, request->driver_version);
    if (!target.nvrtc) {
        result->log = gt_explain_no_target(request->architecture, request->driver_version);
        return result->log ? CUDA_ERROR_JIT_COMPILER_NOT_FOUND : CUDA_ERROR_OUT_OF_MEMORY;
    }
    GtProgram input = {0};
    nvrtcResult outcome = NVRTC_ERROR_OUT_OF_MEMORY;
    if (gt_program_init(&input, request, target))
        outcome = compile(&(Run){target.nvrtc, request, &input, NULL, result});
    gt_program_clear(&input);
    if (!outcome)
        return CUDA_SUCCESS;
    if (!result->log || !*result->log) {
        gt_free(result->log);
        result->log = gt_strdup(target.nvrtc->GetErrorString(outcome));
    }
    return outcome == NVRTC_ERROR_OUT_OF_MEMORY ? CUDA_ERROR_OUT_OF_MEMORY : CUDA_ERROR_INVALID_SOURCE;
}
