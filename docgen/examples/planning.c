/* Turns a model's examples, and the settings, into a plan for the runner. */

#include "examples/planning.h"

#include "examples/marks.h"
#include "examples/report.h"
#include "model/error.h"

#include <stdlib.h>
#include <string.h>

/* ---- Flags ---- */

typedef enum { FOR_COMPILING, FOR_LINKING, FOR_PARSING, STANDARD, SEARCH_PATH } Purpose;

/* Flags by how they start. The first that fits counts, and any other is for compiling. */
static const struct {
    const char *start;
    Purpose purpose;
    bool takes_word; /* When it is spelt in full, the next word belongs to it. */
} known_flags[] = {
    {"-std=", STANDARD, false},
    {"--std=", STANDARD, false},
    {"-iquote", SEARCH_PATH, true},
    {"-idirafter", SEARCH_PATH, true},
    {"-isystem", FOR_COMPILING, true},
    {"-include", FOR_COMPILING, true},
    {"-imacros", FOR_COMPILING, true},
    {"-isysroot", FOR_COMPILING, true},
    {"-Xcompiler", FOR_COMPILING, true},
    {"-ccbin", FOR_COMPILING, true},
    {"-D", FOR_COMPILING, true},
    {"-l", FOR_LINKING, true},
    {"-L", FOR_LINKING, true},
    {"-Wl,", FOR_LINKING, false},
    {"-Xlinker", FOR_LINKING, true},
    {"/", FOR_LINKING, false},
    {"-x", FOR_PARSING, true},
    {"-Xclang", FOR_PARSING, true},
    {"-resource-dir", FOR_PARSING, true},
    {"--cuda-", FOR_PARSING, false},
    {"-nocuda", FOR_PARSING, false},
    {"-fparse-", FOR_PARSING, false},
    {"-ferror-limit", FOR_PARSING, false},
    {"-W", FOR_PARSING, false},
};

typedef struct {
    Arena *arena;
    StringList compile[PROGRAM_LANGUAGES], link;
} Flags;

static void add_flag(Arena *arena, StringList *list, const char *flag, const char *word) {
    LIST_PUSH(arena, *list, flag);
    if (word)
        LIST_PUSH(arena, *list, word);
}

/* One list serves three languages, so a standard goes only to those that it is for. */
static void add_standard(Flags *flags, const char *flag) {
    const char *version = strstr(flag, "++");
    LIST_PUSH(flags->arena, flags->compile[version ? PROGRAM_CXX : PROGRAM_C], flag);
    /* nvcc knows no dialects, and takes one standard only from C++17 to C++20. */
    if (version)
        LIST_PUSH(flags->arena, flags->compile[PROGRAM_CUDA], version[2] == '2' ? "-std=c++20" : "-std=c++17");
}

/* Flags that only clang's parser needs are dropped, unless the user gave them for examples. */
static void sort_flags(Flags *flags, const StringList *list, bool for_examples) {
    for (size_t i = 0; i < list->count; i++) {
        const char *flag = list->items[i], *word = NULL;
        size_t k = 0;
        while (k < G_N_ELEMENTS(known_flags) && !g_str_has_prefix(flag, known_flags[k].start))
            k++;
        Purpose purpose = k < G_N_ELEMENTS(known_flags) ? known_flags[k].purpose : FOR_COMPILING;
        if (k < G_N_ELEMENTS(known_flags) && known_flags[k].takes_word && !flag[strlen(known_flags[k].start)])
            word = i + 1 < list->count ? list->items[++i] : "";
        /* nvcc hands an unknown flag on to the host's compiler, but would take the word after it for an input. */
        if (purpose == SEARCH_PATH && word)
            flag = arena_printf(flags->arena, "%s%s", flag, g_steal_pointer(&word));

        if (purpose == STANDARD)
            add_standard(flags, flag);
        else if (purpose == FOR_LINKING && strcmp(flag, "-lineinfo") != 0)
            add_flag(flags->arena, &flags->link, flag, word);
        /* -w would silence the warning that an example uses a variable which it never set. */
        else if ((purpose != FOR_PARSING || for_examples) && strcmp(flag, "-w") != 0)
            for (size_t language = 0; language < PROGRAM_LANGUAGES; language++)
                add_flag(flags->arena, &flags->compile[language], flag, word);
    }
}

/* Standard headers whose names libraries take too. */
static const char *const system_headers[] = {"assert.h", "complex.h", "endian.h", "errno.h",  "features.h",
                                             "float.h",  "limits.h",  "locale.h", "math.h",   "memory.h",
                                             "sched.h",  "signal.h",  "stdint.h", "stdio.h",  "stdlib.h",
                                             "string.h", "strings.h", "time.h",   "unistd.h", NULL};

static bool hides_system_header(const char *folder) {
    for (const char *const *name = system_headers; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

typedef struct {
    Arena *arena;
    GHashTable *seen;
    StringList flags;
} Folders;

/* gcc heeds only one flag for a folder, so the first that is asked for has to do. */
static void add_folder(Folders *folders, const char *option, const char *path, size_t length) {
    g_autofree char *folder = g_strndup(path, MAX(length, 1));
    char *real = realpath(folder, NULL);
    if (!real || !g_hash_table_add(folders->seen, real))
        return;
    if (strcmp(option, "-I") == 0 && hides_system_header(folder))
        option = "-iquote";
    LIST_PUSH(folders->arena, folders->flags, arena_printf(folders->arena, "%s%s", option, folder));
}

/* Makes each header reachable by its include name, ahead of any installed copy. A program is compiled far from its
 * header or snippet, so what it includes in quotes is also looked for beside that. */
static StringList include_flags(const Model *model) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    Folders folders = {.arena = model->arena, .seen = seen};
    for (size_t i = 0; i < model->include_folders.count; i++)
        add_folder(&folders, "-I", model->include_folders.items[i], strlen(model->include_folders.items[i]));
    for (size_t i = 0; i < model->files.count; i++) {
        const char *path = model->files.items[i]->absolute, *name = model->files.items[i]->include_name;
        if (name && g_str_has_suffix(path, name))
            add_folder(&folders, "-I", path, strlen(path) - strlen(name) - 1);
    }
    for (size_t i = 0; i < model->late_folders.count; i++)
        add_folder(&folders, "-idirafter", model->late_folders.items[i], strlen(model->late_folders.items[i]));
    for (size_t i = 0; i < model->examples.count; i++) {
        const char *path = model->examples.items[i]->location.file->absolute;
        if (strstr(model->examples.items[i]->program, "#include \""))
            add_folder(&folders, "-iquote", path, strrchr(path, '/') - path);
    }
    return folders.flags;
}

static const char *const *terminated(Arena *arena, const StringList *list) {
    const char **copy = arena_alloc(arena, (list->count + 1) * sizeof *copy);
    for (size_t i = 0; i < list->count; i++)
        copy[i] = list->items[i];
    return copy;
}

static void plan_commands(Plan *plan, Model *model, const Settings *settings) {
    Arena *arena = model->arena;
    const ExampleSettings *own = &settings->examples;
    Flags flags = {.arena = arena};
    LIST_PUSH(arena, flags.compile[PROGRAM_CXX], "-std=gnu++20");
    StringList includes = include_flags(model);
    sort_flags(&flags, &settings->input.flags, false);
    sort_flags(&flags, &own->compile_flags, true);
    sort_flags(&flags, &includes, false);
    for (size_t i = 0; i < own->link_flags.count; i++)
        LIST_PUSH(arena, flags.link, own->link_flags.items[i]);

    const StringList *const compilers[] = {&own->c_compiler, &own->cxx_compiler, &own->cuda_compiler};
    for (size_t language = 0; language < PROGRAM_LANGUAGES; language++) {
        plan->compilers[language] = terminated(arena, compilers[language]);
        plan->compile_flags[language] = terminated(arena, &flags.compile[language]);
    }
    plan->link_flags = terminated(arena, &flags.link);
}

/* ---- Programs ---- */

const char *const *planning_sources(Model *model, const Settings *settings) {
    return terminated(model->arena,
                      settings->examples.sources.count ? &settings->examples.sources : &settings->input.headers);
}

/* Returns an object whose keys are the ids that failed in the baseline. */
static json_t *read_known_failures(const char *baseline, GError **error) {
    g_autoptr(json_t) entries = baseline ? report_read(baseline, error) : json_array();
    json_t *ids = entries ? json_object() : NULL;
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (report_is(json_array_get(entries, i), "result", "failed"))
            json_object_set_new(ids, report_text(json_array_get(entries, i), "id"), json_true());
    return ids;
}

static bool is_chosen(const Example *example, char **filters) {
    for (char **filter = filters; filter && *filter; filter++)
        if (marks_pattern_matches(*filter, example))
            return true;
    return !filters;
}

const Plan *planning_make(Model *model, const Settings *settings, char **filters, GError **error) {
    g_autoptr(json_t) known_failures = read_known_failures(settings->examples.baseline, error);
    if (!known_failures)
        return NULL;
    Program *programs = arena_alloc(model->arena, (model->examples.count + 1) * sizeof *programs);
    size_t count = 0;
    for (size_t i = 0; i < model->examples.count; i++) {
        const Example *example = model->examples.items[i];
        if (!is_chosen(example, filters))
            continue;
        programs[count] = *example->runnable;
        programs[count++].known_failure = json_object_get(known_failures, example->id);
    }
    if (filters && count == 0) {
        fail(error, "no example matches '%s'; `gantrydoc test --list` shows them", filters[0]);
        return NULL;
    }
    Plan *plan = ARENA_NEW(model->arena, Plan);
    *plan = (Plan){.programs = programs,
                   .count = count,
                   .stand_in = terminated(model->arena, &settings->examples.without_gpu),
                   .sources = planning_sources(model, settings),
                   .timeout = settings->examples.timeout};
    plan_commands(plan, model, settings);
    return plan;
}
