/* Decides how an example is built and run. */

#include "examples/prepare.h"

#include "examples/effects.h"
#include "examples/includes.h"
#include "examples/join.h"
#include "examples/lines.h"
#include "examples/omissions.h"
#include "examples/wrap.h"
#include "model/spelling.h"

#include <string.h>

enum { HASH_DIGITS = 32 };

struct Preparer {
    Model *model;
    const Settings *settings;
    const Setup *plain, *kernel;
    GHashTable *setups; /* By name; the default, if it is only a file, by its path. */
    Includer includer;
};

/* ---- What the examples have in common ---- */

static bool add_setup(Preparer *preparer, const char *name, const char *path, GError **error) {
    Model *model = preparer->model;
    const Setup *setup = setup_load(model, path, error);
    g_hash_table_insert(preparer->setups, (char *)name, (Setup *)setup);
    return setup;
}

Preparer *preparer_new(Model *model, const Settings *settings, GError **error) {
    Arena *arena = model->arena;
    Preparer *preparer = ARENA_NEW(arena, Preparer);
    *preparer = (Preparer){
        model, settings, setup_plain(arena), setup_kernel(arena), arena_table(arena), includer_new(model, settings)};
    for (size_t i = 0; i < settings->setups.count; i++)
        if (!add_setup(preparer, settings->setups.items[i].name, settings->setups.items[i].value, error))
            return NULL;
    const char *usual = settings->examples.setup;
    return !usual || g_hash_table_contains(preparer->setups, usual) || add_setup(preparer, usual, usual, error)
               ? preparer
               : NULL;
}

/* ---- The set-up ---- */

static bool is_device_code(const Example *example, const Fragment *fragment) {
    bool shows_device_function = example->symbol->spaces == SPACE_DEVICE && example->symbol->is_callable &&
                                 !fragment_has(fragment, "<<< __global__ __device__") && !fragment_calls_cuda(fragment);
    return example->language == EXAMPLE_CUDA && (shows_device_function || fragment_is_kernel_body(fragment));
}

static const char *unknown_setup(const Preparer *preparer, Arena *arena, const char *name) {
    NearMiss miss = {.wanted = name};
    for (size_t i = 0; i < preparer->settings->setups.count; i++)
        near_miss_offer(&miss, preparer->settings->setups.items[i].name);
    g_autofree char *hint = near_miss_hint(&miss);
    return arena_printf(arena, "there is no set-up '%s' in [setups]%s", name, hint);
}

/* The set-up that the example or the settings name, if any. */
static const Setup *named_setup(const Preparer *preparer, const Example *example) {
    const char *name = example->marks.setup ? example->marks.setup : preparer->settings->examples.setup;
    return name ? g_hash_table_lookup(preparer->setups, name) : NULL;
}

ExampleLanguage example_language(Language language) {
    return language == LANGUAGE_CUDA ? EXAMPLE_CUDA : language == LANGUAGE_CXX ? EXAMPLE_CXX : EXAMPLE_C;
}

static bool includes_cxx(const Preparer *preparer, const Fragment *fragment) {
    for (size_t i = 0; i < fragment->includes.count; i++) {
        const char *name = fragment->includes.items[i];
        ExampleLanguage language = includes_language(&preparer->includer, &(StringList){&name, 1, 1});
        bool is_toolkits_c = language == EXAMPLE_CUDA && !strchr(name, '/') && g_str_has_suffix(name, ".h");
        if (language != EXAMPLE_C && !is_toolkits_c)
            return true;
    }
    return false;
}

/* People label fences loosely, so the header's language and the code itself may overrule the label. But where a set-up
 * is in C, a block that says C means it: it is host code beside a header of device code. */
static ExampleLanguage true_language(const Preparer *preparer, const Example *example, const Fragment *fragment,
                                     const SourceFile *header) {
    const Setup *setup = named_setup(preparer, example);
    ExampleLanguage language = example->language;
    if (header && !(language == EXAMPLE_C && setup && setup->language == EXAMPLE_C))
        language = MAX(language, example_language(header->language));
    /* <cuda_runtime.h> is C too, so only a header that is no C at all decides. */
    if (language == EXAMPLE_C && includes_cxx(preparer, fragment))
        language = EXAMPLE_CXX;
    /* In C, a macro may turn a kernel into a string. */
    return fragment_has(fragment, language == EXAMPLE_C ? "<<<" : "<<< __global__ __device__") ? EXAMPLE_CUDA
                                                                                               : language;
}

/* Returns what is wrong, if anything. */
static const char *choose_setup(const Preparer *preparer, Wrapping *wrapping) {
    const Example *example = wrapping->example;
    const char *name = example->marks.setup;
    const Setup *named = named_setup(preparer, example);
    /* The usual set-up is for host code, unless it is in CUDA or takes strings. */
    bool is_for_host = named && !name && !named->quotes && named->language != EXAMPLE_CUDA;
    bool is_for_device = is_device_code(example, wrapping->fragment);
    /* One that only lends declarations loses nothing by leaving a doubtful case to a kernel. */
    bool needs_kernel = is_for_host && is_for_device &&
                        (fragment_is_kernel_body(wrapping->fragment) || named->optional.constructs.count > 0);
    if (wrapping->fragment->has_main)
        wrapping->setup = NULL;
    else if (named && !needs_kernel)
        wrapping->setup = named;
    else
        wrapping->setup = is_for_device ? preparer->kernel : preparer->plain;
    wrapping->declaring = named ? named : wrapping->setup;
    if (name && !named && strcmp(name, "none") != 0)
        return unknown_setup(preparer, wrapping->arena, name);
    if (wrapping->setup && wrapping->setup->quotes && example->marks.mode == EXAMPLE_COMPILE_FAIL)
        return "'compile_fail' can't be checked in a set-up that takes the example as a string";
    return NULL;
}

/* ---- The program ---- */

static const char *why_not_run(const Preparer *preparer, const Wrapping *wrapping, const Program *program) {
    const ExampleMarks *marks = &wrapping->example->marks;
    if (marks->mode == EXAMPLE_NO_RUN)
        return marks->detail ? marks->detail : "it is marked no_run";
    if (wrapping->setup == preparer->kernel && fragment_is_kernel_body(wrapping->fragment))
        return "it is the body of a kernel, and doesn't say how to launch it";
    const char *unset = needed_name(&wrapping->needed, NEEDED_UNSET);
    if (unset)
        return arena_printf(wrapping->arena, "it uses `%s`, to which the set-up gives no value", unset);
    if (program->output || program->is_quoted)
        return NULL;
    return fragment_why_not_run(wrapping->fragment, program->language != PROGRAM_C);
}

/* Returns why it can't even be linked, or NULL. */
static const char *why_only_checked(Arena *arena, const Wrapping *wrapping) {
    static const struct {
        NeededKind kind;
        const char *words;
    } reasons[] = {{NEEDED_FROM_BLOCK, "which an earlier block declares"},
                   {NEEDED_UNKNOWN, "whose type the set-up leaves open"},
                   {NEEDED_UNDEFINED, "which the set-up only declares"}};
    if (wrapping->fragment->sketch.omitted)
        return arena_printf(arena, "it is a sketch, which leaves out %s", wrapping->fragment->sketch.omitted);
    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++) {
        const char *name = needed_name(&wrapping->needed, reasons[i].kind);
        if (name)
            return arena_printf(arena, "it uses `%s`, %s", name, reasons[i].words);
    }
    return NULL;
}

static void set_goal(const Preparer *preparer, const Wrapping *wrapping, const char *problem, Program *program) {
    const ExampleMarks *marks = &wrapping->example->marks;
    Arena *arena = wrapping->arena;
    const char *unlinkable = why_only_checked(arena, wrapping);
    if (marks->mode == EXAMPLE_IGNORE) {
        program->goal = GOAL_SKIP;
        program->reason = marks->detail ? marks->detail : "it is marked ignore";
    } else if (problem) {
        program->goal = GOAL_REJECT;
        program->reason = arena_printf(arena, "can't be built: %s", problem);
    } else if (marks->mode == EXAMPLE_COMPILE_FAIL) {
        program->goal = GOAL_COMPILE_FAIL;
        program->reason = marks->detail;
    } else if (unlinkable) {
        program->goal = GOAL_CHECK;
        program->reason = unlinkable;
    } else {
        program->reason = why_not_run(preparer, wrapping, program);
        program->goal = program->reason ? GOAL_COMPILE : GOAL_RUN;
    }
}

static Needs needs_of(const Preparer *preparer, const Wrapping *wrapping, ProgramLanguage language) {
    const ExampleSettings *settings = &preparer->settings->examples;
    const ExampleMarks *marks = &wrapping->example->marks;
    if (marks->gpu || language == PROGRAM_CUDA)
        return NEEDS_GPU;
    if (marks->emulator)
        return NEEDS_STAND_IN;
    bool uses_gpu = settings->needs_gpu || settings->without_gpu.count || fragment_calls_cuda(wrapping->fragment);
    return uses_gpu ? NEEDS_GPU_OR_STAND_IN : NEEDS_HOST;
}

static ProgramLanguage language_of(const Preparer *preparer, const Wrapping *wrapping) {
    ExampleLanguage language = wrapping->example->language;
    const Includer *includer = &preparer->includer;
    bool includes_cuda = includes_language(includer, &wrapping->headers) == EXAMPLE_CUDA ||
                         includes_language(includer, &wrapping->fragment->includes) == EXAMPLE_CUDA;
    if (language == EXAMPLE_CXX && includes_cuda)
        language = EXAMPLE_CUDA;
    if (wrapping->setup && (wrapping->setup->quotes || wrapping->setup->language > language))
        language = wrapping->setup->language;
    return language == EXAMPLE_C ? PROGRAM_C : language == EXAMPLE_CXX ? PROGRAM_CXX : PROGRAM_CUDA;
}

static bool fits_host(const Preparer *preparer, const Wrapping *wrapping) {
    const Fragment *fragment = wrapping->fragment;
    bool has_kernel = wrapping->setup == preparer->kernel || fragment_has(fragment, "<<< __global__") ||
                      (wrapping->setup && strstr(wrapping->setup->text, "<<<"));
    return !has_kernel && !fragment_calls_cuda(fragment) && !wrapping->example->marks.gpu;
}

/* Nothing here depends on a path, a line number or the machine. */
static const char *hash_of(Arena *arena, const Wrapping *wrapping) {
    const ExampleMarks *marks = &wrapping->example->marks;
    const Setup *setup = wrapping->setup;
    const char *code = lines_join(arena, &wrapping->example->lines);
    g_autofree char *facts = g_strdup_printf("%d %d %d %s\n%zu\n%s%s", marks->mode, marks->gpu, marks->emulator,
                                             marks->detail ? marks->detail : "", strlen(code), code,
                                             setup && setup->path ? setup->text : "");
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)facts, -1);
    for (size_t i = 0; i < wrapping->needed.count; i++) {
        const NeededDeclaration *needed = &wrapping->needed.items[i];
        g_autofree char *text = construct_text(needed->construct, needed->code);
        if (needed->kind == NEEDED_FROM_BLOCK)
            g_checksum_update(checksum, (const guchar *)text, -1);
    }
    return arena_strndup(arena, g_checksum_get_string(checksum), HASH_DIGITS);
}

const char *prepare_example(const Preparer *preparer, Arena *arena, Example *example, const Fragment *fragment,
                            const EarlierList *earlier, const SourceFile *header, const char *problem) {
    Wrapping wrapping = {.arena = arena, .example = example, .fragment = fragment};
    example->language = true_language(preparer, example, fragment, header);
    const char *setup_problem = choose_setup(preparer, &wrapping);
    problem = problem ? problem : setup_problem;
    includes_add(&preparer->includer, &wrapping, header);
    g_autoptr(Arena) scratch = arena_new();
    ExpectedOutput output = lines_expected_output(arena, &example->lines);
    bool is_meant_to_compile = example->marks.mode == EXAMPLE_RUN || example->marks.mode == EXAMPLE_NO_RUN;
    bool may_continue = is_meant_to_compile && fragment->includes.count == 0 && !output.text;
    if (wrapping.setup)
        wrapping.needed =
            needed_find(scratch, wrapping.declaring, may_continue ? earlier : &(EarlierList){0}, fragment);
    wrapping.language = language_of(preparer, &wrapping);
    example->hash = hash_of(arena, &wrapping);
    example->program = wrap_for_reading(arena, &wrapping);

    Location location = example->location;
    Program *program = ARENA_NEW(arena, Program);
    *program = (Program){.id = example->id,
                         .symbol = example->symbol->id,
                         .hash = example->hash,
                         .file = location.file->path,
                         .line = location.line,
                         .last_line = location.line + (int)example->lines.count - 1,
                         .column = MAX(location.column, 1),
                         .language = wrapping.language,
                         .fits_host = fits_host(preparer, &wrapping),
                         .source = wrap_for_compiling(arena, &wrapping),
                         .lead = wrap_lead(arena, &wrapping),
                         .is_quoted = wrapping.setup && wrapping.setup->quotes,
                         .output = output.text,
                         .output_line = location.line + (int)output.index,
                         .output_unordered = output.unordered};
    program->needs = needs_of(preparer, &wrapping, program->language);
    omissions_describe(arena, &wrapping, program);
    set_goal(preparer, &wrapping, problem, program);
    program->parts = join_parts(arena, &wrapping, program);
    example->runnable = program;
    return problem;
}
