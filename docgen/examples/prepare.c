/* Decides how an example is built and run. */

#include "examples/prepare.h"

#include "examples/effects.h"
#include "examples/lines.h"
#include "examples/standard.h"
#include "examples/wrap.h"
#include "model/spelling.h"

#include <string.h>

enum { HASH_DIGITS = 32, FEW_HEADERS = 16 };

struct Preparer {
    Model *model;
    const Settings *settings;
    const Setup *plain, *kernel;
    GHashTable *setups;  /* By name; the default, if it is only a file, by its path. */
    GHashTable *headers; /* By the name that users include. */
    StringList entries;
};

/* ---- What the examples have in common ---- */

static bool add_setup(Preparer *preparer, const char *name, const char *path, GError **error) {
    Model *model = preparer->model;
    const Setup *setup = setup_load(model, path, error);
    g_hash_table_insert(preparer->setups, (char *)name, (Setup *)setup);
    return setup;
}

/* Whether the header is named after its folder, as geo/geo.h is. */
static bool looks_like_entry(const char *name) {
    size_t length = strcspn(name, "/");
    return name[length] && strncmp(name, name + length + 1, length) == 0 && name[2 * length + 1] == '.';
}

static StringList guess_entry(Model *model) {
    StringList entries = {0};
    for (size_t i = 0; i < model->files.count; i++) {
        const char *name = model->files.items[i]->include_name;
        if (name && looks_like_entry(name))
            LIST_PUSH(model->arena, entries, name);
    }
    return entries.count == 1 ? entries : (StringList){0};
}

Preparer *preparer_new(Model *model, const Settings *settings, GError **error) {
    Arena *arena = model->arena;
    Preparer *preparer = ARENA_NEW(arena, Preparer);
    *preparer = (Preparer){model,
                           settings,
                           setup_plain(arena),
                           setup_kernel(arena),
                           arena_table(arena),
                           arena_table(arena),
                           settings->input.entry.count ? settings->input.entry : guess_entry(model)};
    for (size_t i = 0; i < model->files.count; i++)
        if (model->files.items[i]->include_name)
            g_hash_table_insert(preparer->headers, (char *)model->files.items[i]->include_name, model->files.items[i]);
    for (size_t i = 0; i < settings->setups.count; i++)
        if (!add_setup(preparer, settings->setups.items[i].name, settings->setups.items[i].value, error))
            return NULL;
    const char *usual = settings->examples.setup;
    return !usual || g_hash_table_contains(preparer->setups, usual) || add_setup(preparer, usual, usual, error)
               ? preparer
               : NULL;
}

/* ---- Headers and namespaces ---- */

static bool names_header(const StringList *includes, const char *header) {
    for (size_t i = 0; i < includes->count; i++) {
        g_autofree char *ending = g_strconcat("/", includes->items[i], NULL);
        if (strcmp(includes->items[i], header) == 0 || g_str_has_suffix(header, ending))
            return true;
    }
    return false;
}

static void add_header(const Preparer *preparer, Wrapping *wrapping, const char *name) {
    if (!name)
        return;
    const SourceFile *file = g_hash_table_lookup(preparer->headers, name);
    bool is_foreign = file && file->language != LANGUAGE_C && wrapping->example->language == EXAMPLE_C;
    g_autofree char *angled = g_strdup_printf("#include <%s>", name);
    g_autofree char *quoted = g_strdup_printf("#include \"%s\"", name);
    bool is_in_setup =
        wrapping->setup && (strstr(wrapping->setup->text, angled) || strstr(wrapping->setup->text, quoted));
    if (!is_foreign && !is_in_setup && !string_list_contains(&wrapping->headers, name) &&
        !names_header(&wrapping->fragment->includes, name))
        LIST_PUSH(preparer->model->arena, wrapping->headers, name);
}

static void add_surroundings(const Preparer *preparer, Wrapping *wrapping, const SourceFile *header) {
    bool has_includes = wrapping->fragment->includes.count > 0, is_header = header && header->include_name;
    for (size_t i = 0; i < preparer->entries.count && !has_includes; i++)
        add_header(preparer, wrapping, preparer->entries.items[i]);
    /* It may well not compile alone. */
    if (is_header && !has_includes && !preparer->entries.count && header->part_of)
        add_header(preparer, wrapping, header->part_of->include_name);
    if (is_header)
        add_header(preparer, wrapping, header->include_name);
    /* A page has no header of its own, so in a small library with no entry header it gets them all. */
    const SourceFileList *files = &preparer->model->files;
    if (!is_header && !has_includes && !preparer->entries.count && files->count <= FEW_HEADERS)
        for (size_t i = 0; i < files->count; i++)
            add_header(preparer, wrapping, files->items[i]->include_name);
    if (!has_includes && !(wrapping->setup && wrapping->setup->path))
        wrapping->standard = standard_headers(preparer->model, wrapping->fragment, wrapping->example->language);
    bool uses_namespaces = is_header && !has_includes && wrapping->example->language != EXAMPLE_C;
    for (const Symbol *scope = wrapping->example->symbol; scope && uses_namespaces; scope = scope->parent)
        if (scope->kind == KIND_NAMESPACE && !scope->is_detail && *scope->name)
            LIST_PUSH(preparer->model->arena, wrapping->namespaces, scope->qualified_name);
}

static bool includes_cuda(const Preparer *preparer, const StringList *names) {
    for (size_t i = 0; i < names->count; i++) {
        const SourceFile *file = g_hash_table_lookup(preparer->headers, names->items[i]);
        if ((file && (file->language == LANGUAGE_CUDA || file->needs_nvcc)) ||
            toolkit_header_needs_nvcc(&preparer->settings->toolkit, names->items[i]))
            return true;
    }
    return false;
}

/* ---- The set-up ---- */

static bool is_device_code(const Example *example, const Fragment *fragment) {
    bool shows_device_function = example->symbol->spaces == SPACE_DEVICE && example->symbol->is_callable &&
                                 !fragment_has(fragment, "<<< __global__ __device__") && !fragment_calls_cuda(fragment);
    return example->language == EXAMPLE_CUDA && (shows_device_function || fragment_is_kernel_body(fragment));
}

static const char *unknown_setup(const Preparer *preparer, const char *name) {
    NearMiss miss = {.wanted = name};
    for (size_t i = 0; i < preparer->settings->setups.count; i++)
        near_miss_offer(&miss, preparer->settings->setups.items[i].name);
    g_autofree char *hint = near_miss_hint(&miss);
    return arena_printf(preparer->model->arena, "there is no set-up '%s' in [setups]%s", name, hint);
}

/* The set-up that the example or the settings name, if any. */
static const Setup *named_setup(const Preparer *preparer, const Example *example) {
    const char *name = example->marks.setup ? example->marks.setup : preparer->settings->examples.setup;
    return name ? g_hash_table_lookup(preparer->setups, name) : NULL;
}

ExampleLanguage example_language(Language language) {
    return language == LANGUAGE_CUDA ? EXAMPLE_CUDA : language == LANGUAGE_CXX ? EXAMPLE_CXX : EXAMPLE_C;
}

/* People label fences loosely, so the header's language and the code itself may overrule the label. But where a set-up
 * is in C, a block that says C means it: it is host code beside a header of device code. */
static ExampleLanguage true_language(const Preparer *preparer, const Example *example, const Fragment *fragment,
                                     const SourceFile *header) {
    const Setup *setup = named_setup(preparer, example);
    ExampleLanguage language = example->language;
    if (header && !(language == EXAMPLE_C && setup && setup->language == EXAMPLE_C))
        language = MAX(language, example_language(header->language));
    /* In C, a macro may turn a kernel into a string. */
    return fragment_has(fragment, language == EXAMPLE_C ? "<<<" : "<<< __global__ __device__") ? EXAMPLE_CUDA
                                                                                               : language;
}

/* Returns what is wrong, if anything. */
static const char *choose_setup(const Preparer *preparer, Wrapping *wrapping) {
    const Example *example = wrapping->example;
    const char *name = example->marks.setup;
    const Setup *named = named_setup(preparer, example);
    if (!wrapping->fragment->has_main)
        wrapping->setup = named                                         ? named
                          : is_device_code(example, wrapping->fragment) ? preparer->kernel
                                                                        : preparer->plain;
    if (name && !named && strcmp(name, "none") != 0)
        return unknown_setup(preparer, name);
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
    if (program->output || program->is_quoted)
        return NULL;
    return fragment_why_not_run(wrapping->fragment, program->language != PROGRAM_C);
}

static void set_goal(const Preparer *preparer, const Wrapping *wrapping, const char *problem, Program *program) {
    const ExampleMarks *marks = &wrapping->example->marks;
    if (marks->mode == EXAMPLE_IGNORE) {
        program->goal = GOAL_SKIP;
        program->reason = marks->detail ? marks->detail : "it is marked ignore";
    } else if (problem) {
        program->goal = GOAL_REJECT;
        program->reason = arena_printf(preparer->model->arena, "can't be built: %s", problem);
    } else if (marks->mode == EXAMPLE_COMPILE_FAIL) {
        program->goal = GOAL_COMPILE_FAIL;
        program->reason = marks->detail;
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
    if (language == EXAMPLE_CXX &&
        (includes_cuda(preparer, &wrapping->headers) || includes_cuda(preparer, &wrapping->fragment->includes)))
        language = EXAMPLE_CUDA;
    if (wrapping->setup && (wrapping->setup->quotes || wrapping->setup->language > language))
        language = wrapping->setup->language;
    return language == EXAMPLE_C ? PROGRAM_C : language == EXAMPLE_CXX ? PROGRAM_CXX : PROGRAM_CUDA;
}

/* Nothing here depends on a path, a line number or the machine. */
static const char *hash_of(Arena *arena, const Wrapping *wrapping) {
    const ExampleMarks *marks = &wrapping->example->marks;
    const Setup *setup = wrapping->setup;
    const char *code = lines_join(arena, &wrapping->example->lines);
    g_autofree char *facts = g_strdup_printf("%d %d %d %s\n%zu\n%s%s", marks->mode, marks->gpu, marks->emulator,
                                             marks->detail ? marks->detail : "", strlen(code), code,
                                             setup && setup->path ? setup->text : "");
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, facts, -1);
    return arena_strndup(arena, digest, HASH_DIGITS);
}

void prepare_example(const Preparer *preparer, Example *example, const Fragment *fragment, const SourceFile *header,
                     const char *problem) {
    Arena *arena = preparer->model->arena;
    Wrapping wrapping = {.example = example, .fragment = fragment};
    example->language = true_language(preparer, example, fragment, header);
    const char *setup_problem = choose_setup(preparer, &wrapping);
    problem = problem ? problem : setup_problem;
    if (problem)
        model_warn(preparer->model, example->location, "example-mark", "%s", problem);
    add_surroundings(preparer, &wrapping, header);
    example->hash = hash_of(arena, &wrapping);
    example->program = wrap_for_reading(arena, &wrapping);

    ExpectedOutput output = lines_expected_output(arena, &example->lines);
    Location location = example->location;
    Program *program = ARENA_NEW(arena, Program);
    *program = (Program){.id = example->id,
                         .symbol = example->symbol->id,
                         .hash = example->hash,
                         .file = location.file->path,
                         .line = location.line,
                         .last_line = location.line + (int)example->lines.count - 1,
                         .column = MAX(location.column, 1),
                         .language = language_of(preparer, &wrapping),
                         .is_quoted = wrapping.setup && wrapping.setup->quotes,
                         .output = output.text,
                         .output_line = location.line + (int)output.index,
                         .output_unordered = output.unordered};
    program->needs = needs_of(preparer, &wrapping, program->language);
    set_goal(preparer, &wrapping, problem, program);
    wrap_for_compiling(arena, &wrapping, program);
    example->runnable = program;
}
