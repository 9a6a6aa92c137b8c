/* Finds the CUDA toolkit, and asks it about headers. */
#include "settings/toolkit.h"

#include "base/files.h"
#include "settings/flags.h"

#include <stdlib.h>
#include <string.h>

/* Returns NULL unless the file is there. */
static const char *file_in(Arena *arena, const char *folder, const char *name) {
    const char *path = arena_take(arena, g_canonicalize_filename(name, folder));
    return file_exists(path) ? path : NULL;
}

/*   /usr/bin/nvcc, a link to /opt/cuda-13/bin/nvcc  ->  /opt/cuda-13 */
static const char *folder_of_nvcc(Arena *arena, const char *nvcc) {
    g_autofree char *real = nvcc && file_log_before_read(nvcc).kind == FILE_REGULAR ? realpath(nvcc, NULL) : NULL;
    return real ? arena_take(arena, g_canonicalize_filename("../..", real)) : NULL;
}

static Toolkit toolkit_in(Arena *arena, const char *folder) {
    Toolkit toolkit = {0};
    if (!folder || !*folder)
        return toolkit;
    /* conda keeps the headers only under targets/. */
    static const char *const roots[] = {".", "targets/x86_64-linux", "targets/sbsa-linux"};
    folder = arena_take(arena, g_canonicalize_filename(folder, NULL));
    for (size_t i = 0; !toolkit.root && i < G_N_ELEMENTS(roots); i++) {
        const char *root = arena_take(arena, g_canonicalize_filename(roots[i], folder));
        if (file_in(arena, root, "include/cuda_runtime.h"))
            toolkit.root = root;
    }
    if (!toolkit.root)
        return toolkit;
    toolkit.needs_nvcc = arena_own(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                   (GDestroyNotify)g_hash_table_unref);
    toolkit.nvcc = file_in(arena, folder, "bin/nvcc");
    LIST_PUSH(arena, toolkit.include_folders, arena_printf(arena, "%s/include", toolkit.root));
    const char *libraries = file_in(arena, toolkit.root, "include/cccl");
    if (libraries)
        LIST_PUSH(arena, toolkit.include_folders, libraries);
    return toolkit;
}

/* The command may start with a launcher, such as ccache. */
static const char *named_nvcc(const StringList *cuda_compiler) {
    for (size_t i = 0; i < cuda_compiler->count; i++)
        if (g_str_has_suffix(cuda_compiler->items[i], "/nvcc"))
            return cuda_compiler->items[i];
    const char *variable = cuda_compiler->count == 0 ? g_getenv("CUDACXX") : NULL;
    return variable && g_str_has_suffix(variable, "/nvcc") ? variable : NULL;
}

Toolkit toolkit_find(Arena *arena, const StringList *flags, const StringList *cuda_compiler) {
    const char *named[] = {flags_last_value(flags, FLAG_TOOLKIT), folder_of_nvcc(arena, named_nvcc(cuda_compiler)),
                           g_getenv("CUDA_PATH"), g_getenv("CUDA_HOME")};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (named[i])
            return toolkit_in(arena, named[i]);

    g_autofree char *nvcc = file_find_program("nvcc");
    const char *usual[] = {folder_of_nvcc(arena, nvcc), "/usr/local/cuda", "/opt/cuda"};
    Toolkit toolkit = {0};
    for (size_t i = 0; !toolkit.root && i < G_N_ELEMENTS(usual); i++)
        toolkit = toolkit_in(arena, usual[i]);
    return toolkit;
}

/* The toolkit's file that `#include <name>` means, to be freed with g_free(); or NULL. */
static char *find_header(const Toolkit *toolkit, const char *name) {
    for (size_t i = 0; i < toolkit->include_folders.count; i++) {
        g_autofree char *path = g_build_filename(toolkit->include_folders.items[i], name, NULL);
        if (file_is_regular(path))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* A distribution may put the toolkit's headers among all others, in /usr/include. */
static bool has_folder_of_its_own(const Toolkit *toolkit) {
    g_autofree char *stdio = find_header(toolkit, "stdio.h");
    return !stdio;
}

/* With no toolkit to ask, an example should still be reported as wanting nvcc, and not as lacking a header. */
static bool is_known_part(const char *name) {
    static const char *const starts[] = {"cuda_runtime.h", "cooperative_groups", "cuda/", "thrust/"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix(name, starts[i]))
            return true;
    return false;
}

static bool has_templates(const char *path) {
    size_t size = 0;
    g_autofree char *text = file_read(path, TEXT_SIZE_LIMIT, &size, NULL);
    return text && (strstr(text, "\ntemplate <") || strstr(text, "\ntemplate<"));
}

static bool needs_nvcc(const Toolkit *toolkit, const char *name) {
    if (!has_folder_of_its_own(toolkit))
        return is_known_part(name);
    g_autofree char *path = find_header(toolkit, name);
    return path && (!g_str_has_suffix(name, ".h") || has_templates(path));
}

bool toolkit_header_needs_nvcc(const Toolkit *toolkit, const char *name) {
    if (g_str_has_suffix(name, ".cuh"))
        return true;
    if (!toolkit->root)
        return is_known_part(name);
    static GMutex lock;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!g_hash_table_contains(toolkit->needs_nvcc, name))
        g_hash_table_insert(toolkit->needs_nvcc, g_strdup(name), GINT_TO_POINTER(needs_nvcc(toolkit, name)));
    return g_hash_table_lookup(toolkit->needs_nvcc, name);
}
