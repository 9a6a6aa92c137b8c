/* Drafts a set-up. The examples' tokens suggest its includes and declarations, and the compiler picks those that hold. */

#include "examples/draft.h"

#include "examples/guesses.h"
#include "examples/includes.h"
#include "examples/lines.h"
#include "examples/linking.h"
#include "examples/planning.h"
#include "examples/probe.h"
#include "examples/standard.h"
#include "runner/runner.h"

#include <string.h>

enum { GUESSES_TRIED = 3 };

typedef struct {
    Model *model;
    Arena *arena;
    Includer includer;
    Runner runner;
    ProgramLanguage language; /* C, if most examples are; otherwise C++. */
    LIST(Fragment) fragments;
    const char *includes;
} Drafter;

static void read_examples(Drafter *drafter) {
    const ExampleList *examples = &drafter->model->examples;
    size_t in_c = 0;
    for (size_t i = 0; i < examples->count; i++) {
        const Example *example = examples->items[i];
        in_c += example->language == EXAMPLE_C;
        Fragment fragment = fragment_split(drafter->arena, lines_join(drafter->arena, &example->lines));
        if (example->marks.mode != EXAMPLE_IGNORE)
            LIST_PUSH(drafter->arena, drafter->fragments, fragment);
    }
    drafter->language = 2 * in_c > examples->count ? PROGRAM_C : PROGRAM_CXX;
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
        const Fragment *fragment = &drafter->fragments.items[i];
        for (size_t j = 0; j < fragment->includes.count && fragment->includes.count == fragment->constructs.count; j++)
            if (is_the_librarys(drafter, fragment->includes.items[j]))
                add_include(drafter, &lines, fragment->includes.items[j]);
    }
    const StringList *all = &drafter->includer.all;
    for (size_t i = 0, found = lines.count; i < all->count && found == 0; i++)
        add_include(drafter, &lines, all->items[i]);
    ExampleLanguage language = drafter->language == PROGRAM_C ? EXAMPLE_C : EXAMPLE_CXX;
    for (size_t i = 0; i < drafter->fragments.count; i++) {
        StringList standard = standard_headers(drafter->model, &drafter->fragments.items[i], language);
        for (size_t j = 0; j < standard.count; j++)
            add_include(drafter, &lines, standard.items[j]);
    }
    return lines;
}

/* A missing header stops the compiler, so it may take several rounds to drop all that fail. */
static bool choose_includes(Drafter *drafter) {
    StringList lines = suggest_includes(drafter);
    for (size_t before = SIZE_MAX; lines.count < before;) {
        const bool *rejected = probe_rejects(drafter->arena, &drafter->runner, drafter->language, "", &lines);
        if (!rejected)
            return false;
        before = lines.count;
        lines.count = 0;
        for (size_t i = 0; i < before; i++)
            if (!rejected[i])
                lines.items[lines.count++] = lines.items[i];
    }
    drafter->includes = "";
    for (size_t i = 0; i < lines.count; i++)
        drafter->includes = arena_printf(drafter->arena, "%s%s\n", drafter->includes, lines.items[i]);
    return true;
}

/* ---- Declarations ---- */

/* `extern` serves for a class that can't be made without arguments. */
static const char *declaration(const Drafter *drafter, TypeGuess guess, const char *name, bool is_extern) {
    const char *ending = "";
    if (guess.is_function)
        ending = drafter->language == PROGRAM_C ? "()" : "(...)";
    else if (guess.is_made_empty && !is_extern)
        ending = "{}";
    return arena_printf(drafter->arena, "%s%s%s%s%s;", is_extern ? "extern " : "", guess.type,
                        g_str_has_suffix(guess.type, "*") ? "" : " ", name, ending);
}

/* Code that compiles only if the headers don't use the name. */
static const char *vacancy_check(const Drafter *drafter, const char *name) {
    const char *claim = drafter->language == PROGRAM_C ? arena_printf(drafter->arena, "enum { %s };", name)
                                                       : arena_printf(drafter->arena, "namespace %s {}", name);
    return arena_printf(drafter->arena, "#ifdef %s\n#error taken\n#endif\n%s", name, claim);
}

/* Each name has its check, and then two candidates for each guess, which stand under names of their own. */
static bool append_declarations(Drafter *drafter, const UndeclaredList *names, GString *out, size_t *count) {
    StringList candidates = {0}, lines = {0};
    size_t *starts = arena_alloc(drafter->arena, (names->count + 1) * sizeof *starts);
    for (size_t i = 0; i < names->count; i++) {
        const UndeclaredName *name = names->items[i];
        LIST_PUSH(drafter->arena, candidates, vacancy_check(drafter, name->name));
        LIST_PUSH(drafter->arena, lines, "");
        for (size_t j = 0; j < 2 * MIN(name->guesses.count, GUESSES_TRIED); j++) {
            const char *stand_in = arena_printf(drafter->arena, "gantrydoc_%zu", candidates.count);
            LIST_PUSH(drafter->arena, candidates, declaration(drafter, name->guesses.items[j / 2], stand_in, j % 2));
            LIST_PUSH(drafter->arena, lines, declaration(drafter, name->guesses.items[j / 2], name->name, j % 2));
        }
        starts[i + 1] = candidates.count;
    }
    const bool *rejected =
        probe_rejects(drafter->arena, &drafter->runner, drafter->language, drafter->includes, &candidates);
    for (size_t i = 0; i < names->count && rejected; i++) {
        size_t chosen = starts[i] + 1, uses = names->items[i]->uses;
        while (chosen < starts[i + 1] && rejected[chosen])
            chosen++;
        if (rejected[starts[i]] || chosen == starts[i + 1])
            continue;
        g_string_append_printf(out, "%-48s // %zu example%s\n", lines.items[chosen], uses, uses == 1 ? "" : "s");
        (*count)++;
    }
    return rejected;
}

static const char introduction[] =
    "// What the examples have in common. `gantrydoc init` drafted it, so check the types.\n"
    "// An example gets a declaration below only if it uses the name and doesn't declare it. It is run only if all\n"
    "// that it gets have a value or a body; otherwise it is compiled.\n";

static void draft_setup(Drafter *drafter, const UndeclaredList *names, ExampleDraft *draft) {
    const char *problem = runner_open(&drafter->runner);
    g_autoptr(GString) declarations = g_string_new(NULL);
    if (problem)
        draft->problem = arena_strdup(drafter->model->arena, problem);
    else if (!choose_includes(drafter) || !append_declarations(drafter, names, declarations, &draft->declarations))
        draft->problem = "the compiler fails on the library's headers";
    else if (draft->declarations > 0)
        draft->setup = arena_printf(
            drafter->model->arena,
            "%s%s\n// @as needed\n%s// @definitions\n\nint main(void) {\n    // @example\n    return 0;\n}\n",
            introduction, drafter->includes, declarations->str);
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
    UndeclaredList names = guesses_make(arena, model, drafter.fragments.items, drafter.fragments.count);
    if (names.count > 0)
        draft_setup(&drafter, &names, &draft);
    return draft;
}
