/* Compiles with NVRTC, which is loaded on first use. */
#include "base/alloc.h"
#include "base/backend.h"
#include "program.h"
#include "ptx.h"
#include "toolkit.h"

#include <dlfcn.h>
#include <nvrtc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

// clang-format off
#define NVRTC_ENTRIES(X) \
    X(Version) X(GetErrorString) X(CreateProgram) X(DestroyProgram) X(AddNameExpression) X(CompileProgram) \
    X(GetLoweredName) X(GetProgramLogSize) X(GetProgramLog) X(GetPTXSize) \
    X(GetPTX) X(GetCUBINSize) X(GetCUBIN)
// clang-format on

static struct {
#define DECLARE(name) __typeof__(nvrtc##name) *name; // NOLINT(bugprone-macro-parentheses)
    NVRTC_ENTRIES(DECLARE)
#undef DECLARE
    int version; /* 1204 for 12.4, or 0 if it didn't load */
    char failure[512];
} nvrtc;

static void load(void) {
    const char *path = gt_toolkit()->nvrtc;
    void *library = *path ? dlopen(path, RTLD_NOW) : NULL;
    bool complete = library;
#define FIND(name) complete = complete && gt_find_symbol(library, "nvrtc" #name, &nvrtc.name);
    NVRTC_ENTRIES(FIND)
#undef FIND
    int major, minor;
    if (complete && nvrtc.Version(&major, &minor) == NVRTC_SUCCESS)
        nvrtc.version = 100 * major + minor;
    else
        snprintf(nvrtc.failure, sizeof nvrtc.failure,
                 "compiling a kernel needs NVRTC, which %s%.300s. Set CUDA_PATH to the toolkit or GANTRY_NVRTC to "
                 "libnvrtc.so, "
                 "or load kernels that were built ahead of time.",
                 *path ? "doesn't load from " : "was not found", path);
}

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

static nvrtcResult collect(nvrtcProgram program, const GtCompileRequest *request, const GtStrings *expressions,
                           GtCompiled *result) {
    if (!(result->kernels = gt_alloc_array(request->kernel_count, sizeof *result->kernels)))
        return NVRTC_ERROR_OUT_OF_MEMORY;
    result->kernel_count = request->kernel_count;
    for (size_t i = 0; i < request->kernel_count; i++) {
        const char *symbol, *spelling;
        nvrtcResult outcome = nvrtc.GetLoweredName(program, expressions->items[2 * i], &symbol);
        if (outcome || (outcome = nvrtc.GetLoweredName(program, expressions->items[2 * i + 1], &spelling)))
            return outcome;
        if (!(result->kernels[i].symbol = gt_strdup(symbol)) ||
            !(result->kernels[i].signature = gt_read_spelt_signature(spelling)))
            return NVRTC_ERROR_OUT_OF_MEMORY;
    }
    if (request->describe_only)
        return NVRTC_SUCCESS;
    size_t ptx_size;
    char *ptx = fetch(program, nvrtc.GetPTXSize, nvrtc.GetPTX, &ptx_size);
    if (!ptx)
        return NVRTC_ERROR_OUT_OF_MEMORY;
    result->has_writable_globals = ptx_size <= 1;
    bool read = ptx_size <= 1 || gt_ptx_uses_globals(ptx, &result->has_writable_globals);
    gt_free(ptx);
    if (!read)
        return NVRTC_ERROR_OUT_OF_MEMORY;
    result->image = fetch(program, nvrtc.GetCUBINSize, nvrtc.GetCUBIN, &result->image_size);
    if (result->image && result->image_size == 0) { /* the user's flags chose a virtual architecture */
        gt_free(result->image);
        result->image = fetch(program, nvrtc.GetPTXSize, nvrtc.GetPTX, &result->image_size);
    }
    return result->image ? NVRTC_SUCCESS : NVRTC_ERROR_OUT_OF_MEMORY;
}

static nvrtcResult run(nvrtcProgram program, const GtCompileRequest *request, const GtStrings *options,
                       const GtStrings *expressions, GtCompiled *result) {
    nvrtcResult outcome = NVRTC_SUCCESS;
    for (size_t i = 0; !outcome && i < expressions->count; i++)
        outcome = nvrtc.AddNameExpression(program, expressions->items[i]);
    if (!outcome)
        outcome = nvrtc.CompileProgram(program, (int)options->count, (const char *const *)options->items);
    size_t size;
    if (!(result->log = fetch(program, nvrtc.GetProgramLogSize, nvrtc.GetProgramLog, &size)))
        return NVRTC_ERROR_OUT_OF_MEMORY;
    use_colons(result->log);
    return outcome ? outcome : collect(program, request, expressions, result);
}

static nvrtcResult compile(const GtCompileRequest *request, const GtProgram *input, GtCompiled *result) {
    nvrtcProgram program;
    nvrtcResult outcome = nvrtc.CreateProgram(&program, input->source, request->name, (int)input->header_names.count,
                                              (const char *const *)input->header_texts.items,
                                              (const char *const *)input->header_names.items);
    if (outcome)
        return outcome;
    outcome = run(program, request, &input->options, &input->expressions, result);
    nvrtc.DestroyProgram(&program);
    return outcome;
}

CUresult gt_nvrtc_compile(const GtCompileRequest *request, GtCompiled *result) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!nvrtc.version)
        return (result->log = gt_strdup(nvrtc.failure)) ? CUDA_ERROR_JIT_COMPILER_NOT_FOUND : CUDA_ERROR_OUT_OF_MEMORY;
    GtProgram input = {0};
    nvrtcResult outcome =
        gt_program_init(&input, request, nvrtc.version) ? compile(request, &input, result) : NVRTC_ERROR_OUT_OF_MEMORY;
    gt_program_clear(&input);
    if (outcome && (!result->log || !*result->log)) {
        gt_free(result->log);
        result->log = gt_strdup(nvrtc.GetErrorString(outcome));
    }
    return !outcome                               ? CUDA_SUCCESS
           : outcome == NVRTC_ERROR_OUT_OF_MEMORY ? CUDA_ERROR_OUT_OF_MEMORY
                                                  : CUDA_ERROR_INVALID_SOURCE;
}
