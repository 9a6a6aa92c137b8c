/* Finds the flags that link a program to the library. A built library is known by the functions that it names, since
 * its file's name may be anything. */

#include "examples/linking.h"

#include "base/files.h"

#include <fts.h>
#include <string.h>

enum { DEEPEST_FOLDER = 5, SAMPLE_SIZE = 32 };

typedef struct {
    StringList libraries; /* lib*.so and lib*.a */
    StringList packages;  /* *.pc, and their templates */
} BuildFiles;

static int by_name(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static BuildFiles find_build_files(Arena *arena, const char *root) {
    BuildFiles files = {0};
    FTS *tree = fts_open((char *const[]){(char *)root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT, by_name);
    for (FTSENT *file; tree && (file = fts_read(tree));) {
        const char *name = file->fts_name;
        /* libtool builds in .libs. */
        bool is_hidden = file->fts_level > 0 && name[0] == '.' && strcmp(name, ".libs") != 0;
        if (file->fts_info == FTS_D && (is_hidden || file->fts_level > DEEPEST_FOLDER))
            fts_set(tree, file, FTS_SKIP);
        else if (g_pattern_match_simple("lib*.so", name) || g_pattern_match_simple("lib*.a", name))
            LIST_PUSH(arena, files.libraries, arena_strdup(arena, file->fts_path));
        else if (g_str_has_suffix(name, ".pc") || g_str_has_suffix(name, ".pc.in"))
            LIST_PUSH(arena, files.packages, arena_strdup(arena, file->fts_path));
    }
    if (tree)
        fts_close(tree);
    return files;
}

/* Some of the functions that no header defines. */
static StringList sample_functions(Arena *arena, const Model *model) {
    StringList all = {0}, sample = {0};
    for (size_t i = 0; i < model->symbols.count; i++) {
        const Symbol *symbol = model->symbols.items[i];
        bool is_in_header = symbol->definition.file && !g_pattern_match_simple("*.c*", symbol->definition.file->path);
        bool is_plain = symbol->kind == KIND_FUNCTION || symbol->kind == KIND_METHOD;
        if (is_plain && !is_in_header && symbol->template_params.count == 0 &&
            !g_str_has_prefix(symbol->name, "operator"))
            LIST_PUSH(arena, all, symbol->name);
    }
    for (size_t i = 0; i < all.count; i += all.count / SAMPLE_SIZE + 1)
        LIST_PUSH(arena, sample, all.items[i]);
    return sample;
}

static size_t count_named(const char *library, const StringList *names) {
    g_autoptr(GMappedFile) file = file_is_regular(library) ? g_mapped_file_new(library, false, NULL) : NULL;
    size_t count = 0, size = file ? g_mapped_file_get_length(file) : 0;
    for (size_t i = 0; i < names->count && size > 0; i++)
        count += memmem(g_mapped_file_get_contents(file), size, names->items[i], strlen(names->items[i])) != NULL;
    return count;
}

/* The one that names most of them, if that is half. A shared one wins a tie, since it brings its dependencies. */
static const char *choose_library(const StringList *libraries, const StringList *functions) {
    const char *best = NULL;
    size_t best_score = 0;
    for (size_t i = 0; i < libraries->count; i++) {
        size_t named = count_named(libraries->items[i], functions);
        size_t score = 2 * named + g_str_has_suffix(libraries->items[i], ".so");
        if (2 * named >= functions->count && score > best_score) {
            best = libraries->items[i];
            best_score = score;
        }
    }
    return best;
}

/* Returns NULL if pkg-config is missing, or doesn't know the package, which may be a file. */
static const char *ask_pkg_config(Arena *arena, const char *package, bool is_static) {
    const char *command[] = {"pkg-config", is_static ? "--static" : "--libs", "--libs", package, NULL};
    g_autofree char *flags = NULL;
    int status = 0;
    GSpawnFlags how = G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL;
    if (!g_spawn_sync(NULL, (char **)command, NULL, how, NULL, NULL, &flags, NULL, &status, NULL) || status != 0)
        return NULL;
    return *g_strstrip(flags) ? arena_strdup(arena, g_strdelimit(flags, "\r\n", ' ')) : NULL;
}

/* What the build's .pc file says that a static library needs after itself. */
static const char *dependencies_of(Arena *arena, const StringList *packages, const char *name) {
    const char *own = arena_printf(arena, "-l%s ", name);
    for (size_t i = 0; i < packages->count; i++) {
        const char *flags =
            g_str_has_suffix(packages->items[i], ".pc") ? ask_pkg_config(arena, packages->items[i], true) : NULL;
        const char *at = flags ? strstr(flags, own) : NULL;
        if (at)
            return at + strlen(own) - 1;
    }
    return "";
}

static const char *flags_for_built(Arena *arena, const char *here, const BuildFiles *files, const char *library) {
    const char *file = strrchr(library, '/') + 1;
    const char *name = arena_strndup(arena, file + strlen("lib"), strrchr(file, '.') - file - strlen("lib"));
    const char *folder = path_relative(arena, here, arena_strndup(arena, library, file - 1 - library));
    if (folder[strspn(folder, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/._+-")])
        folder = arena_take(arena, g_shell_quote(folder));
    const char *dependencies = g_str_has_suffix(library, ".a") ? dependencies_of(arena, &files->packages, name) : "";
    return arena_printf(arena, "-L%s -l%s%s", *folder ? folder : ".", name, dependencies);
}

/* The package may be named as a .pc file among the sources is, or as the project. */
static const char *flags_for_installed(Arena *arena, const Settings *settings, const StringList *packages) {
    StringList names = {0};
    for (size_t i = 0; i < packages->count; i++) {
        const char *file = strrchr(packages->items[i], '/') + 1;
        LIST_PUSH(arena, names, arena_strndup(arena, file, g_strrstr(file, ".pc") - file));
    }
    const char *project = arena_take(arena, g_ascii_strdown(settings->project.name, -1));
    LIST_PUSH(arena, names, project);
    LIST_PUSH(arena, names, arena_printf(arena, "lib%s", project));
    const char *flags = NULL;
    for (size_t i = 0; i < names.count && !flags; i++)
        if (g_ascii_isalnum(*names.items[i]))
            flags = ask_pkg_config(arena, names.items[i], false);
    return flags;
}

const char *linking_find_flags(Arena *arena, const Model *model, const Settings *settings) {
    StringList functions = sample_functions(arena, model);
    if (functions.count == 0)
        return NULL;
    g_autofree char *here = g_get_current_dir();
    BuildFiles files = find_build_files(arena, here);
    const char *library = choose_library(&files.libraries, &functions);
    return library ? flags_for_built(arena, here, &files, library)
                   : flags_for_installed(arena, settings, &files.packages);
}
