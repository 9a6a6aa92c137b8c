/* Works out from a project's #include lines which headers they mean, and so which folders to search. */

#include "parse/project.h"
#include "settings/flags.h"

#include <string.h>

/* How far above a header its library's other parts may be: cccl/cub/block/x.cuh includes <cuda/std/y>. */
enum { LEVELS_ABOVE_INPUT = 2, MOST_NAMESAKES_TRIED = 64 };

typedef struct {
    Project *project;
    GHashTable *by_ending; /* each ending of a header's path, such as b.h and a/b.h -> HeaderList */
    GHashTable *seen;      /* the folders added, and the names looked for outside the project */
} Resolver;

static void index_endings(Resolver *resolver, Header *header) {
    Arena *arena = resolver->project->arena;
    for (const char *slash = strchr(header->file->absolute, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *ending = slash + 1;
        HeaderList *namesakes = g_hash_table_lookup(resolver->by_ending, ending);
        if (!namesakes) {
            namesakes = ARENA_NEW(arena, HeaderList);
            g_hash_table_insert(resolver->by_ending, (char *)ending, namesakes);
        }
        LIST_PUSH(arena, *namesakes, header);
    }
}

/* A late folder is searched after the system's, so that it hides none of their headers. */
static void add_folder(Resolver *resolver, const char *folder, bool is_late) {
    Model *model = resolver->project->model;
    if (!g_hash_table_add(resolver->seen, g_strconcat(is_late ? "late " : "early ", folder, NULL)))
        return;
    StringList *folders = is_late ? &model->late_folders : &model->include_folders;
    LIST_PUSH(model->arena, *folders, arena_strdup(model->arena, folder));
}

static size_t shared_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

/* Of the headers whose paths end alike, the one whose path starts most like the includer's. */
static Header *nearest(const HeaderList *namesakes, const Header *includer) {
    Header *best = NULL;
    size_t best_length = 0;
    for (size_t i = 0; namesakes && i < MIN(namesakes->count, MOST_NAMESAKES_TRIED); i++) {
        size_t length = shared_length(namesakes->items[i]->file->absolute, includer->file->absolute);
        if (namesakes->items[i] != includer && length > best_length) {
            best = namesakes->items[i];
            best_length = length;
        }
    }
    return best;
}

/* `<errno.h>`, `<sys/time.h>` and `<vector>` mean the system's even in a library that has files of those names. */
static bool is_systems(const Include *include) {
    if (include->is_quoted)
        return false;
    if (strchr(include->name, '/'))
        return g_str_has_prefix(include->name, "sys/");
    g_autofree char *installed = g_build_filename("/usr/include", include->name, NULL);
    g_autofree char *built_in = g_build_filename(GANTRYDOC_CLANG_RESOURCES, "include", include->name, NULL);
    return !strchr(include->name, '.') || file_exists(installed) || file_exists(built_in);
}

static bool try_folder(Resolver *resolver, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    bool is_there = file_is_regular(path);
    if (is_there)
        add_folder(resolver, folder, true);
    return is_there;
}

static bool is_within_input(const Settings *settings, const char *folder) {
    for (size_t i = 0; i < settings->input.paths.count; i++)
        if (g_str_has_prefix(folder, settings->input.paths.items[i]))
            return true;
    return false;
}

/* Looks for a header that is not being documented in the folders above its includer, and in their include/. */
static void look_above(Resolver *resolver, const char *includer_folder, const char *name) {
    if (!g_hash_table_add(resolver->seen, g_strdup(name)))
        return;
    g_autofree char *folder = g_strdup(includer_folder);
    for (int level = 0; level <= LEVELS_ABOVE_INPUT && strcmp(folder, "/") != 0 && *folder;) {
        g_autofree char *include = g_build_filename(folder, "include", NULL);
        if (try_folder(resolver, folder, name) || try_folder(resolver, include, name))
            return;
        level += !is_within_input(resolver->project->settings, folder);
        *strrchr(folder, '/') = '\0';
    }
}

/*   <geo/unit.h>, and a header /src/include/geo/unit.h  ->  that header, and the folder /src/include */
static void resolve(Resolver *resolver, Header *includer, Include *include) {
    g_autofree char *folder = g_path_get_dirname(includer->real_path);
    g_autofree char *beside = include->is_quoted ? g_canonicalize_filename(include->name, folder) : NULL;
    include->header = beside ? g_hash_table_lookup(resolver->project->by_real_path, beside) : NULL;
    if (include->header || (beside && file_exists(beside)))
        return;
    Header *namesake = nearest(g_hash_table_lookup(resolver->by_ending, include->name), includer);
    if (!namesake) {
        look_above(resolver, folder, include->name);
        return;
    }
    const char *path = namesake->file->absolute;
    g_autofree char *root = g_strndup(path, MAX(1, strlen(path) - strlen(include->name) - 1));
    bool is_ambiguous = is_systems(include);
    add_folder(resolver, root, is_ambiguous || !strchr(include->name, '/'));
    include->header = is_ambiguous ? NULL : namesake;
}

/* ---- The name that users include a header by ---- */

/*   /p/geo/a.h, a.h  ->  geo/a.h        `name` points into `path`. */
static const char *with_one_more_folder(const char *path, const char *name) {
    const char *slash = memrchr(path, '/', (size_t)(name - 1 - path));
    return slash + 1;
}

/* With no include folder to go by: what follows include/, or else the path from the input's own name on.
 *
 *   /p/include/geo/a.h  ->  geo/a.h        /p/geo/a.h, in the input /p/geo  ->  geo/a.h        /p/src/a.h  ->  a.h */
static const char *conventional_name(const Settings *settings, const char *path) {
    const char *in_root = path_within(settings->root, path);
    const char *include = g_strrstr(in_root ? in_root - 1 : path, "/include/");
    if (include)
        return include + strlen("/include/");
    const char *name = path_within_nearest(&settings->input.paths, path);
    if (!name)
        return strrchr(path, '/') + 1;
    const char *with_folder = with_one_more_folder(path, name);
    bool is_generic = g_str_has_prefix(with_folder, "src/") || g_str_has_prefix(with_folder, "inc/");
    return name == in_root || is_generic ? name : with_folder;
}

static void name_headers(Project *project) {
    const Settings *settings = project->settings;
    StringList given = flags_include_folders(project->arena, &settings->input.flags);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < project->headers.count; i++) {
        SourceFile *file = project->headers.items[i]->file;
        const char *name = path_within_nearest(&project->model->include_folders, file->absolute);
        if (!name)
            name = path_within_nearest(&given, file->absolute);
        if (!name)
            name = conventional_name(settings, file->absolute);
        /* A name that another header has gains folders until it is unique. */
        while (g_hash_table_contains(taken, name) && name - 1 > file->absolute)
            name = with_one_more_folder(file->absolute, name);
        file->include_name = name;
        g_hash_table_add(taken, (char *)name);
    }
}

/* A header that includes nothing, or one of an umbrella's many, may rely on what was included before it. */
static bool is_part_of(const Header *header, const Header *includer) {
    enum { UMBRELLA_INCLUDES = 32 };
    return header->includes.count == 0 || includer->includes.count >= UMBRELLA_INCLUDES;
}

void includes_resolve(Project *project) {
    g_autoptr(GHashTable) by_ending = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Resolver resolver = {project, by_ending, seen};
    for (size_t i = 0; i < project->headers.count; i++)
        index_endings(&resolver, project->headers.items[i]);
    for (size_t i = 0; i < project->headers.count; i++) {
        Header *header = project->headers.items[i];
        for (size_t j = 0; j < header->includes.count; j++) {
            Include *include = &header->includes.items[j];
            resolve(&resolver, header, include);
            if (!include->header)
                continue;
            LIST_PUSH(project->arena, include->header->includers, header);
            if (!include->header->file->part_of && is_part_of(include->header, header))
                include->header->file->part_of = header->file;
        }
    }
    name_headers(project);
}
