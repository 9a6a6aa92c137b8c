/* Reads the project's headers into the model. */
#include "base/error.h"
#include "model/nested_comments.h"
#include "parse/project.h"
#include "settings/readers.h"

#include <string.h>

typedef struct {
    Model *model;
    const Settings *settings;
    GHashTable *loaded; /* absolute paths */
    StringList *unreadable;
    const char *first_failure;
} Loader;

static SourceFile *load(Loader *loader, const char *path, GError **error) {
    Model *model = loader->model;
    g_hash_table_add(loader->loaded, arena_strdup(model->arena, path));
    SourceFile *file = model_load_file(model, path, error);
    if (!file)
        return NULL;
    nested_comments_mask(file);
    LIST_PUSH(model->arena, model->files, file);
    return file;
}

/* A header that was found in a folder, or through an #include, costs only itself if it can't be read. */
static SourceFile *load_or_warn(Loader *loader, const char *path) {
    g_autoptr(GError) error = NULL;
    SourceFile *file = load(loader, path, &error);
    if (file)
        return file;
    model_warn_left_out(loader->model, path, error);
    LIST_PUSH(loader->model->arena, *loader->unreadable, arena_strdup(loader->model->arena, path));
    if (!loader->first_failure)
        loader->first_failure = arena_strdup(loader->model->arena, error->message);
    return NULL;
}

/* An umbrella, such as <Eigen/Core> or <git2.h>, includes more than it declares. */
static bool is_umbrella(const SourceFile *file) {
    size_t includes = 0, statements = 0;
    Lexer lexer = lex_start(file->text, file->size);
    for (Token token, before = {0}; lex_next(&lexer, &token); before = token) {
        includes += token.kind == TOKEN_STRING && before.in_directive && token_is(file->text, &before, "include");
        statements += token_is(file->text, &token, ";");
    }
    return includes > 4 * statements;
}

/* The file that an #include names, if it is a part of the umbrella's library: one in or below its folder that is
 * named from the includer, or by a path that starts with the library's name. */
static char *find_part(const char *umbrella, const char *includer, const Include *include) {
    g_autofree char *folder = g_path_get_dirname(umbrella);
    g_autofree char *beside = g_path_get_dirname(includer);
    g_autofree char *above = g_path_get_dirname(folder);
    size_t length = strcspn(include->name, "/");
    bool is_named_after = include->name[length] && strncmp(strrchr(umbrella, '/') + 1, include->name, length) == 0;
    const char *starts[] = {include->is_quoted ? beside : NULL, is_named_after ? folder : NULL, above};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autofree char *path = starts[i] ? g_canonicalize_filename(include->name, starts[i]) : NULL;
        if (path && path_within(folder, path) && file_is_regular(path))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* An umbrella that is given by name stands for the parts that it includes, directly or not. */
static void load_parts(Loader *loader, SourceFile *umbrella) {
    g_autoptr(Arena) scratch = arena_new();
    SourceFileList work = {0};
    LIST_PUSH(scratch, work, umbrella);
    for (size_t i = 0; i < work.count; i++) {
        g_autoptr(Lexed) lexed = lexed_new(work.items[i]->text, work.items[i]->size);
        IncludeList includes = includes_read(scratch, lexed);
        for (size_t j = 0; j < includes.count; j++) {
            g_autofree char *path = find_part(umbrella->absolute, work.items[i]->absolute, &includes.items[j]);
            if (!path || g_hash_table_contains(loader->loaded, path) || inputs_excludes(loader->settings, path))
                continue;
            SourceFile *part = load_or_warn(loader, path);
            if (part)
                LIST_PUSH(scratch, work, part);
        }
    }
}

/* A fragment is looked for beside its includer, and then from each folder above that: <geo/grid_methods.inc>. */
static char *find_fragment(const char *includer, const Include *include) {
    g_autofree char *folder = g_path_get_dirname(includer);
    for (char *slash = strchr(folder, '\0'); slash && slash > folder; slash = strrchr(folder, '/')) {
        *slash = '\0';
        g_autofree char *path = g_canonicalize_filename(include->name, folder);
        if (file_is_regular(path))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* A file that is included into a class's body declares its members, whether or not the inputs name it. */
static void load_fragments(Loader *loader) {
    g_autoptr(Arena) scratch = arena_new();
    for (size_t i = 0; i < loader->model->files.count; i++) {
        const SourceFile *file = loader->model->files.items[i];
        IncludeList includes = fragments_included(scratch, file);
        for (size_t j = 0; j < includes.count; j++) {
            g_autofree char *path = find_fragment(file->absolute, &includes.items[j]);
            if (!path || g_hash_table_contains(loader->loaded, path) || inputs_excludes(loader->settings, path))
                continue;
            SourceFile *fragment = load_or_warn(loader, path);
            if (fragment)
                fragment->is_fragment = true;
        }
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(SourceFile *const *)a)->absolute, (*(SourceFile *const *)b)->absolute);
}

bool sources_load(Model *model, const Settings *settings, StringList *unreadable, GError **error) {
    g_autoptr(GHashTable) loaded = g_hash_table_new(g_str_hash, g_str_equal);
    Loader loader = {model, settings, loaded, unreadable, NULL};
    const InputSettings *input = &settings->input;
    for (size_t i = 0; i < input->special_files.count; i++)
        LIST_PUSH(model->arena, *unreadable, input->special_files.items[i]);
    for (size_t i = 0; i < input->headers.count; i++) {
        const char *path = input->headers.items[i];
        if (!string_list_contains(&input->paths, path))
            load_or_warn(&loader, path);
        else if (!load(&loader, path, error))
            return false;
    }
    /* An empty site must not replace the last one. */
    if (model->files.count == 0 && loader.first_failure)
        return fail(error, "%s", loader.first_failure);
    /* Whoever lists several headers has chosen them. */
    bool is_alone = input->paths.count == 1 && input->headers.count == 1 &&
                    strcmp(input->paths.items[0], input->headers.items[0]) == 0;
    if (is_alone && is_umbrella(model->files.items[0]))
        load_parts(&loader, model->files.items[0]);
    load_fragments(&loader);
    LIST_SORT(model->files, compare_paths);
    return true;
}
