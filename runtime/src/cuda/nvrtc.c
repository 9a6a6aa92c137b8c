/* Compiles with NVRTC, which is loaded on first use. */
#include "alloc.h"
#include "backend.h"
#include "gantry_standard_headers.h"
#include "source.h"
#include "text.h"
#include "toolkit.h"

#include <dlfcn.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NVRTC_ENTRIES(X)                                                                                               \
    X(Version)                                                                                                         \
    X(GetErrorString) X(CreateProgram) X(DestroyProgram) X(AddNameExpression) X(CompileProgram) X(GetLoweredName)      \
        X(GetProgramLogSize) X(GetProgramLog) X(GetPTXSize) X(GetPTX) X(GetCUBINSize) X(GetCUBIN)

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

/* The name of an instance of this variable spells a kernel's signature, as template arguments: Lc118E for 'v'. */
static const char speller[] =
    "\n#line 1 \"gantry/details/spell\"\n"
    "#include <gantry/details/signature.cuh>\n"
    "namespace gantry { namespace details {\n"
    "template <char...> struct letters {};\n"
    "template <char... A, char... B> __device__ letters<A..., B...> joined(letters<A...>, letters<B...>);\n"
    "template <typename K, unsigned long First = 0, unsigned long N = signature_of<K>.length> struct spell {\n"
    "    using type = decltype(joined(typename spell<K, First, N / 2>::type{},\n"
    "                                 typename spell<K, First + N / 2, N - N / 2>::type{}));\n"
    "};\n"
    "template <typename K, unsigned long I> struct spell<K, I, 1> { using type = letters<signature_of<K>.text[I]>; };\n"
    "template <typename K, unsigned long I> struct spell<K, I, 0> { using type = letters<>; };\n"
    "template <typename Letters> __device__ char gantry_signature;\n"
    "} }\n";

static char *read_letters(const char *lowered) {
    GtText text = {0};
    for (char *c = strstr(lowered, "letters"); c && (c = strstr(c, "Lc"));) {
        bool negative = c[2] == 'n';
        char letter = (char)(strtol(c + 2 + negative, &c, 10) * (negative ? -1 : 1));
        gt_text_bytes(&text, &letter, 1);
    }
    return gt_text_finish(&text);
}

/* For each kernel, its name and then the expression that spells its signature. */
static bool list_expressions(const GtCompileRequest *request, GtStrings *expressions) {
    for (size_t i = 0; i < request->kernel_count; i++)
        if (!gt_strings_take(expressions, gt_strdup(request->kernels[i])) ||
            !gt_strings_take(
                expressions,
                gt_format("&gantry::details::gantry_signature<gantry::details::spell<decltype(&%s)>::type>",
                          request->kernels[i])))
            return false;
    return true;
}

static bool sets(const GtCompileRequest *request, const char *name) {
    for (size_t i = 0; i < request->option_count; i++)
        if (strncmp(request->options[i] + strspn(request->options[i], "-"), name, strlen(name)) == 0)
            return true;
    return false;
}

static bool list_options(const GtCompileRequest *request, GtStrings *options) {
    const char *headers = gt_toolkit()->headers;
    const struct {
        bool wanted;
        const char *option;
    } defaults[] = {
        {!sets(request, "std"), "-std=c++17"},
        {true, "--device-as-default-execution-space"}, /* so that the inline functions of a C header serve both sides */
        {true, "--modify-stack-limit=false"},
        {!sets(request, "Drestrict"), "-Drestrict=__restrict__"},
        {nvrtc.version >= 1209, "--no-cache"}, /* Gantry has its own, and this one would start the driver */
        {request->describe_only, "-fdevice-syntax-only"},
    };
    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++)
        if (defaults[i].wanted && !gt_strings_take(options, gt_strdup(defaults[i].option)))
            return false;
    for (size_t i = 0; i < request->option_count; i++)
        if (!gt_strings_take(options, gt_strdup(request->options[i])))
            return false;
    /* A cubin, since the driver can't load PTX from a toolkit that is newer than itself. */
    return (sets(request, "arch") || sets(request, "gpu-arch") ||
            gt_strings_take(options, gt_format("-arch=sm_%d", request->architecture))) &&
           (!*headers || (gt_strings_take(options, gt_format("-I%s", headers)) &&
                          gt_strings_take(options, gt_format("-I%s/cccl", headers))));
}

static nvrtcResult create_program(const GtCompileRequest *request, nvrtcProgram *program) {
    size_t count = request->header_count;
    for (size_t i = 0; gantry_standard_headers[i].path; i++)
        count++;
    const char **names = gt_alloc_array(2 * count, sizeof *names);
    char *source = gt_format("%s%s", request->source, request->kernel_count ? speller : "");
    nvrtcResult outcome = NVRTC_ERROR_OUT_OF_MEMORY;
    if (names && source) {
        const char **texts = names + count;
        for (size_t i = 0; i < count; i++) {
            bool given = i < request->header_count;
            names[i] = given ? request->headers[i].name : gantry_standard_headers[i - request->header_count].path;
            texts[i] = given ? request->headers[i].text : gantry_standard_headers[i - request->header_count].text;
        }
        outcome = nvrtc.CreateProgram(program, source, request->name, (int)count, texts, names);
    }
    gt_free(source);
    gt_free(names);
    return outcome;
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

/* Looks through PTX for variables of the user's: not the compiler's strings and tables, nor the signatures. */
static bool declares_globals(char *ptx) {
    for (char *rest, *line = strtok_r(ptx, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        if (*line == '.' && (strstr(line, ".global ") || strstr(line, ".const ")) && !strstr(line, " $") &&
            !strstr(line, " __unnamed_") && !strstr(line, " __cudart_") && !strstr(line, "gantry_signature"))
            return true;
    return false;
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
            !(result->kernels[i].signature = read_letters(spelling)))
            return NVRTC_ERROR_OUT_OF_MEMORY;
    }
    if (request->describe_only)
        return NVRTC_SUCCESS;
    size_t ptx_size;
    char *ptx = fetch(program, nvrtc.GetPTXSize, nvrtc.GetPTX, &ptx_size);
    if (!ptx)
        return NVRTC_ERROR_OUT_OF_MEMORY;
    result->has_writable_globals = ptx_size <= 1 || declares_globals(ptx);
    gt_free(ptx);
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

CUresult gt_nvrtc_compile(const GtCompileRequest *request, GtCompiled *result) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!nvrtc.version)
        return (result->log = gt_strdup(nvrtc.failure)) ? CUDA_ERROR_JIT_COMPILER_NOT_FOUND : CUDA_ERROR_OUT_OF_MEMORY;
    GtStrings options = {0}, expressions = {0};
    nvrtcProgram program = NULL;
    nvrtcResult outcome = NVRTC_ERROR_OUT_OF_MEMORY;
    if (list_options(request, &options) && list_expressions(request, &expressions) &&
        !(outcome = create_program(request, &program)))
        outcome = run(program, request, &options, &expressions, result);
    if (program)
        nvrtc.DestroyProgram(&program);
    gt_strings_clear(&options);
    gt_strings_clear(&expressions);
    if (outcome && (!result->log || !*result->log)) {
        gt_free(result->log);
        result->log = gt_strdup(nvrtc.GetErrorString(outcome));
    }
    return !outcome                               ? CUDA_SUCCESS
           : outcome == NVRTC_ERROR_OUT_OF_MEMORY ? CUDA_ERROR_OUT_OF_MEMORY
                                                  : CUDA_ERROR_INVALID_SOURCE;
}
