/* Drafts a set-up. The examples' tokens suggest its includes and declarations, and the compiler picks those that hold. */

#include "examples/draft.h"

#include "examples/assumed.h"
#include "examples/declarations.h"
#include "examples/guesses.h"
#include "examples/includes.h"
#include "examples/lines.h"
#include "examples/linking.h"
#include "examples/names.h"
#include "examples/planning.h"
#include "examples/probe.h"
#include "examples/standard.h"
#include "runner/runner.h"

#include <string.h>

typedef struct {
    Model *model;
    Arena *arena;
    Includer includer;
    Runner runner;
    ProgramLanguage language; /* C, if most examples are; otherwise C++. */
    size_t in_cuda;           /* How many examples nvcc compiles. */
    OpenFragmentList fragments;
    StringList includes; /* Whole lines. */
    bool adds_context;   /* It has a header or a namespace that the examples would lack without it. */
    const char *prelude; /* The includes, and any `using namespace`. */
} Drafter;

/* One with its own `main` gets no set-up. A program's omitted names are those of its sketch and of earlier blocks. */
static OpenFragment read_example(Arena *arena, const Example *example) {
    Fragment fragment = fragment_split(arena, lines_join(arena, &example->lines));
    if (fragment.has_main)
        return (OpenFragment){fragment, arena_table(arena), ""};
    const char *omitted = example->runnable->omitted_names;
    return (OpenFragment){fragment, names_undeclared(arena, &fragment, ALL_PARTS), omitted ? omitted : ""};
}

static void read_examples(Drafter *drafter) {
    const ExampleList *examples = &drafter->model->examples;
    size_t in_c = 0;
    for (size_t i = 0; i < examples->count; i++) {
        const Example *example = examples->items[i];
        in_c += example->runnable->language == PROGRAM_C;
        drafter->in_cuda += example->runnable->language == PROGRAM_CUDA;
        if (example->marks.mode != EXAMPLE_IGNORE)
            LIST_PUSH(drafter->arena, drafter->fragments, read_example(drafter->arena, example));
    }
    drafter->language = 2 * in_c > examples->count ? PROGRAM_C : PROGRAM_CXX;
}

static bool is_mostly_cuda(const Drafter *drafter) {
    return 2 * drafter->in_cuda > drafter->model->examples.count;
}

/* ---- Includes ---- */

static void add_include(Drafter *drafter, StringList *lines, const char *name) {
    const char *line = arena_printf(drafter->arena, "#include <%s>", name);
    ExampleLanguage most = drafter->language == PROGRAM_C ? EXAMPLE_C : EXAMPLE_CXX;
    if (!string_list_contains(lines, line) && includes_language(&drafter->includer, &(StringList){&name, 1, 1}) <= most)
        LIST_PUSH(drafter->arena, *lines, line);
}

/* The documented headers may be only some of those in the library's folder. */
static bool is_the_librarys(const Drafter *drafter, const char *name) {
    size_t folder = strcspn(name, "/");
    for (size_t i = 0; i < drafter->model->files.count && name[folder]; i++) {
        const char *known = drafter->model->files.items[i]->include_name;
        if (known && strncmp(known, name, folder + 1) == 0)
            return true;
    }
    return g_hash_table_contains(drafter->includer.headers, name);
}

/* The entry; the headers that a block does nothing but include, which is how a manual says what the next blocks need;
 * and the standard headers, which an example in a set-up no longer gets by itself. */
static StringList suggest_includes(Drafter *drafter) {
    StringList lines = {0};
    for (size_t i = 0; i < drafter->includer.entries.count; i++)
        add_include(drafter, &lines, drafter->includer.entries.items[i]);
    for (size_t i = 0; i < drafter->fragments.count; i++) {
        const Fragment *fragment = &drafter->fragments.items[i].fragment;
        for (size_t j = 0; j < fragment->includes.count && fragment->includes.count == fragment->constructs.count; j++)
            if (is_the_librarys(drafter, fragment->includes.items[j]))
                add_include(drafter, &lines, fragment->includes.items[j]);
    }
    const StringList *all = &drafter->includer.all;
    for (size_t i = 0, found = lines.count; i < all->count && found == 0; i++)
        add_include(drafter, &lines, all->items[i]);
    ExampleLanguage language = drafter->language == PROGRAM_C ? EXAMPLE_C : EXAMPLE_CXX;
    for (size_t i = 0; i < drafter->fragments.count; i++) {
        StringList standard =
            standard_headers(drafter->model->arena, drafter->model, &drafter->fragments.items[i].fragment, language);
        for (size_t j = 0; j < standard.count; j++)
            add_include(drafter, &lines, standard.items[j]);
    }
    return lines;
}

/* A missing header stops the compiler, so it may take several rounds to drop all that fail. */
static bool drop_failing_includes(Drafter *drafter) {
    StringList *lines = &drafter->includes;
    for (size_t before = SIZE_MAX; lines->count < before;) {
        const bool *rejected = probe_rejects(drafter->arena, &drafter->runner, drafter->language, "", lines);
        if (!rejected)
            return false;
        before = lines->count;
        lines->count = 0;
        for (size_t i = 0; i < before; i++)
            if (!rejected[i])
                lines->items[lines->count++] = lines->items[i];
    }
    drafter->prelude = "";
    for (size_t i = 0; i < lines->count; i++)
        drafter->prelude = arena_printf(drafter->arena, "%s%s\n", drafter->prelude, lines->items[i]);
    return true;
}

/* Adds the header of each symbol that the includes so far don't declare. */
static void suggest_missing_headers(Drafter *drafter, const SymbolList *symbols) {
    StringList checks = {0};
    for (size_t i = 0; i < symbols->count; i++) {
        const Symbol *scope = symbols->items[i]->scope;
        const char *check = probe_for_name(drafter->arena, drafter->language, scope ? scope->qualified_name : NULL,
                                           symbols->items[i]->name);
        LIST_PUSH(drafter->arena, checks, check);
    }
    const bool *is_declared =
        probe_rejects(drafter->arena, &drafter->runner, drafter->language, drafter->prelude, &checks);
    for (size_t i = 0; is_declared && i < symbols->count; i++) {
        const SourceFile *file = symbols->items[i]->location.file;
        bool has_header =
            file && file->include_name && g_hash_table_contains(drafter->includer.headers, file->include_name);
        if (!is_declared[i] && has_header)
            add_include(drafter, &drafter->includes, file->include_name);
    }
}

static bool choose_prelude(Drafter *drafter) {
    drafter->includes = suggest_includes(drafter);
    if (!drop_failing_includes(drafter))
        return false;
    Assumed assumed = assumed_find(drafter->arena, drafter->model, &drafter->fragments);
    size_t before = drafter->includes.count;
    suggest_missing_headers(drafter, &assumed.symbols);
    if (drafter->includes.count > before && !drop_failing_includes(drafter))
        return false;
    /* The namespace of a library in CUDA is not yet declared here. */
    for (size_t i = 0; i < assumed.namespaces.count && !is_mostly_cuda(drafter); i++)
        drafter->prelude =
            arena_printf(drafter->arena, "%s\nusing namespace %s;\n", drafter->prelude, assumed.namespaces.items[i]);
    drafter->adds_context =
        !is_mostly_cuda(drafter) && (drafter->includes.count > before || assumed.namespaces.count > 0);
    return true;
}

/* ---- The set-up ---- */

/* Where most examples are in CUDA, so are the headers that declare their types, which a set-up in C++ leaves out. */
static DraftProbe probe_for_declarations(const Drafter *drafter) {
    DraftProbe probe = {&drafter->runner, drafter->language, drafter->prelude, .has_cuda = drafter->in_cuda > 0};
    if (!is_mostly_cuda(drafter) || !drafter->runner.toolchains[PROGRAM_CUDA].found)
        return probe;
    const Includer *includer = &drafter->includer;
    const StringList *headers = includer->entries.count ? &includer->entries : &includer->all;
    for (size_t i = 0; i < headers->count; i++)
        probe.includes = arena_printf(drafter->arena, "%s#include <%s>\n", probe.includes, headers->items[i]);
    probe.language = PROGRAM_CUDA;
    return probe;
}

static const char introduction[] =
    "// What the examples have in common. `gantrydoc init` drafted it, so check the types.\n"
    "// An example gets a declaration below only if it uses the name and doesn't declare it. It is run only if all\n"
    "// that it gets have a value or a body; otherwise it is compiled. A `...` leaves the type open.\n";

static void draft_setup(Drafter *drafter, const UndeclaredList *names, ExampleDraft *draft) {
    const char *problem = runner_open(&drafter->runner);
    g_autoptr(GString) declarations = g_string_new(NULL);
    if (problem)
        draft->problem = arena_strdup(drafter->model->arena, problem);
    else if (!choose_prelude(drafter) || !declarations_draft(drafter->arena, probe_for_declarations(drafter), names,
                                                             declarations, &draft->declarations))
        draft->problem = "the compiler fails on the library's headers";
    else if (draft->declarations > 0 || drafter->adds_context)
        draft->setup = arena_printf(
            drafter->model->arena,
            "%s%s\n// @as needed\n%s// @definitions\n\nint main(void) {\n    // @example\n    return 0;\n}\n",
            introduction, drafter->prelude, declarations->str);
    runner_close(&drafter->runner);
}

ExampleDraft draft_examples(Model *model, const Settings *settings) {
    ExampleDraft draft = {0};
    const Plan *plan = model->examples.count ? planning_make(model, settings, NULL, NULL) : NULL;
    if (!plan)
        return draft;
    draft.link_flags = linking_find_flags(model->arena, model, settings);

    g_autoptr(Arena) arena = arena_new();
    Drafter drafter = {
        model, arena, includer_new(model, settings),
        .runner = {.plan = plan, .cache = arena_printf(arena, "%s/examples", settings->cache), .compile_only = true}};
    read_examples(&drafter);
    draft.setup_suffix = drafter.language == PROGRAM_C ? ".c" : ".cpp";
    UndeclaredList names = undeclared_find(arena, model, &drafter.fragments);
    guesses_make(arena, model, &drafter.fragments, &names, drafter.language == PROGRAM_C);
    draft_setup(&drafter, &names, &draft);
    return draft;
}
