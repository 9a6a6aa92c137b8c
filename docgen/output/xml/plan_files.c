/* Makes the compounds of files and of the folders that they are in. */
#include "output/xml/ids.h"
#include "output/xml/plan.h"

#include <string.h>

/* What follows `folder` in `path`, or NULL if it isn't in that folder. */
static const char *below(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

const char *plan_shown_path(const XmlPlan *plan, const StringList *folders, const char *absolute) {
    const char *shown = absolute;
    for (size_t i = 0; i < folders->count; i++) {
        const char *rest = below(folders->items[i], absolute);
        if (rest && rest > shown)
            shown = rest;
    }
    const char *from_root = folders->count == 0 ? below(plan->settings->root, absolute) : NULL;
    return from_root ? from_root : shown;
}

/* The length of the folders that two paths both start with, the last slash included. */
static size_t shared_length(const char *a, const char *b) {
    size_t shared = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == '/')
            shared = i + 1;
    return shared;
}

/* Files of one name are told apart by what follows the folders that they all share. */
typedef struct {
    const char *first;
    size_t shared, shallowest; /* the lengths of what they share, and of the shortest one's folder */
} SharedPath;

static void share(SharedPath *common, const char *path) {
    if (!common->first)
        *common = (SharedPath){path, strlen(path), strlen(path)};
    common->shallowest = MIN(common->shallowest, shared_length(path, path));
    common->shared = MIN(common->shared, shared_length(common->first, path));
}

/* The folder of the file or folder at `absolute`, whose shown path is its last `length` bytes. NULL at the top. */
static Compound *folder_above(XmlPlan *plan, const char *absolute, size_t length) {
    size_t own = strlen(strrchr(absolute, '/'));
    if (length <= own)
        return NULL;
    char *path = arena_strndup(plan->arena, absolute, strlen(absolute) - own);
    Compound *folder = g_hash_table_lookup(plan->by_name, path);
    if (folder)
        return folder;
    const char *shown = plan_shown_path(plan, &plan->settings->xml.strip_from_paths, path);
    bool is_full = plan->settings->xml.full_folder_names;
    const char *name = is_full ? shown : strrchr(path, '/') + 1;
    const char *hashed = is_full ? shown : path + strlen(path) - (length - own);
    const char *id = id_hashed(plan, "dir_", arena_printf(plan->arena, "%s/", hashed));
    folder = plan_add_compound(plan, COMPOUND_FOLDER, NULL, name, id);
    folder->path = arena_printf(plan->arena, "%s/", shown);
    g_hash_table_insert(plan->by_name, path, folder);
    plan_nest(plan, folder_above(plan, path, length - own), folder);
    return folder;
}

/* The headers, and then the Markdown and .dox files that pages and groups come from. */
static SourceFileList all_files(const XmlPlan *plan) {
    SourceFileList files = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < plan->model->symbols.count; i++) {
        const Symbol *symbol = plan->model->symbols.items[i];
        SourceFile *file = (SourceFile *)symbol->location.file;
        bool brings_file = symbol->kind == KIND_FILE || symbol->kind == KIND_PAGE || symbol->kind == KIND_GROUP;
        if (brings_file && file && file->absolute && g_hash_table_add(seen, file))
            LIST_PUSH(plan->arena, files, file);
    }
    return files;
}

/* The length of the part of a file's path that has compounds for its folders. Where nothing is stripped, that is what
 * follows the folder that all such files share, or the one above it if it holds a file itself. */
static size_t length_in_folders(const XmlPlan *plan, const char *absolute, const SharedPath *unstripped) {
    const char *shown = plan_shown_path(plan, &plan->settings->xml.strip_from_paths, absolute);
    if (shown != absolute && plan->settings->xml.full_folder_names)
        return strlen(shown);
    size_t start = unstripped->shared;
    if (unstripped->shallowest == start)
        for (start--; start > 1 && absolute[start - 1] != '/';)
            start--;
    return strlen(absolute) - MAX(start, 1);
}

void plan_files(XmlPlan *plan) {
    SourceFileList files = all_files(plan);
    const StringList *stripped = &plan->settings->xml.strip_from_paths;
    GHashTable *namesakes = arena_table(plan->arena);
    SharedPath unstripped = {0};
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i]->absolute, *name = strrchr(path, '/') + 1;
        if (!g_hash_table_contains(namesakes, name))
            g_hash_table_insert(namesakes, (char *)name, ARENA_NEW(plan->arena, SharedPath));
        share(g_hash_table_lookup(namesakes, name), path);
        if (plan_shown_path(plan, stripped, path) == path || !plan->settings->xml.full_folder_names)
            share(&unstripped, path);
    }
    for (size_t i = 0; i < files.count; i++) {
        SourceFile *file = files.items[i];
        const char *name = strrchr(file->absolute, '/') + 1;
        const SharedPath *common = g_hash_table_lookup(namesakes, name);
        const Symbol *symbol = file->symbol && file->symbol->kind == KIND_FILE ? file->symbol : NULL;
        Compound *compound =
            plan_add_compound(plan, COMPOUND_FILE, symbol, name, id_escaped(plan, "", file->absolute + common->shared));
        compound->file = file;
        compound->path = plan_shown_path(plan, stripped, file->absolute);
        g_hash_table_insert(plan->files, file, compound);
        plan_nest(plan, folder_above(plan, file->absolute, length_in_folders(plan, file->absolute, &unstripped)),
                  compound);
    }
}
