/* The flags that examples are compiled and linked with. Users give one list, for clang's parser and for up to three
 * compilers, so each flag is sent where it belongs. */

#include "examples/flags.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

typedef enum { FOR_COMPILING, FOR_LINKING, FOR_NVCC, FOR_PARSING, STANDARD, SEARCH_PATH } Purpose;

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
    {"-Xcompiler", FOR_NVCC, true},
    {"-Xptxas", FOR_NVCC, true},
    {"-ccbin", FOR_NVCC, true},
    {"-arch", FOR_NVCC, true},
    {"-gencode", FOR_NVCC, true},
    {"--gpu-architecture", FOR_NVCC, true},
    {"--generate-code", FOR_NVCC, true},
    {"-rdc", FOR_NVCC, true},
    {"--expt-", FOR_NVCC, false},
    {"--extended-lambda", FOR_NVCC, false},
    {"--use_fast_math", FOR_NVCC, false},
    {"-lineinfo", FOR_NVCC, false},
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

static void add_flag(Arena *arena, StringList *list, const char *flag, const char *word) {
    LIST_PUSH(arena, *list, flag);
    if (word)
        LIST_PUSH(arena, *list, word);
}

/* One list serves three languages, so a standard goes only to those that it is for. */
static void add_standard(ExampleFlags *flags, const char *flag) {
    const char *version = strstr(flag, "++");
    LIST_PUSH(flags->arena, flags->compile[version ? PROGRAM_CXX : PROGRAM_C], flag);
    /* nvcc knows no dialects, and no standard after C++20; the toolkit's libraries need C++17. */
    if (version)
        flags->cuda_standard = version[2] == '2' ? "-std=c++20" : "-std=c++17";
}

/* Flags that only clang's parser needs are dropped, unless the user gave them for examples. */
static void sort_flags(ExampleFlags *flags, const StringList *list, bool for_examples) {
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
        else if (purpose == FOR_NVCC)
            add_flag(flags->arena, &flags->compile[PROGRAM_CUDA], flag, word);
        else if (purpose == FOR_LINKING)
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
        if (file_exists(path))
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

ExampleFlags example_flags(const Model *model, const Settings *settings) {
    ExampleFlags flags = {.arena = model->arena};
    LIST_PUSH(flags.arena, flags.compile[PROGRAM_CXX], "-std=gnu++20");
    StringList includes = include_flags(model);
    sort_flags(&flags, &settings->input.flags, false);
    sort_flags(&flags, &settings->examples.compile_flags, true);
    sort_flags(&flags, &includes, false);
    for (size_t i = 0; i < settings->examples.link_flags.count; i++)
        LIST_PUSH(flags.arena, flags.link, settings->examples.link_flags.items[i]);
    if (flags.cuda_standard)
        LIST_PUSH(flags.arena, flags.compile[PROGRAM_CUDA], flags.cuda_standard);
    return flags;
}
