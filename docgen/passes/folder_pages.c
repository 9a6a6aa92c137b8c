/* Finds folders and their pages, and moves each comment with @dir to its folder's page. */
#include "passes/folder_pages.h"

#include "base/path.h"
#include "passes/passes.h"

#include <string.h>

char *folder_find(const Model *model, const char *name) {
    g_autofree char *ending = g_canonicalize_filename(name, "/");
    g_autofree char *inside = g_strconcat(ending, "/", NULL);
    for (size_t i = 0; i < model->files.count; i++) {
        const char *path = model->files.items[i]->absolute, *found = g_strrstr(path, inside);
        if (found)
            return g_strndup(path, (size_t)(found - path) + strlen(ending));
    }
    return g_canonicalize_filename(name, model->root);
}

/* The folder among the site's files that has the pages of this one's headers: files/geo for /src/include/geo. NULL if
 * there is none, as for a folder above the one that users include from. */
static char *site_folder_of(const Model *model, const char *folder) {
    for (size_t i = 0; i < model->files.count; i++) {
        const SourceFile *file = model->files.items[i];
        if (!file->symbol || !file->symbol->page || !path_within(folder, file->absolute))
            continue;
        g_autofree char *path = g_strdup(file->symbol->page);
        for (const char *slash = file->absolute + strlen(folder); slash; slash = strchr(slash + 1, '/')) {
            char *last = strrchr(path, '/');
            if (!last)
                return NULL;
            *last = '\0';
        }
        return g_steal_pointer(&path);
    }
    return NULL;
}

static bool holds_every_header(const Model *model, const char *site_folder) {
    for (size_t i = 0; i < model->files.count; i++) {
        const Symbol *header = model->files.items[i]->symbol;
        if (header && header->page && !path_within(site_folder, header->page))
            return false;
    }
    return true;
}

char *folder_page(const Model *model, const char *folder) {
    g_autofree char *site_folder = site_folder_of(model, folder);
    if (!site_folder)
        return NULL;
    return holds_every_header(model, site_folder) ? g_strdup("files") : g_strconcat(site_folder, "--folder", NULL);
}

static void leave_manual(Model *model, const Symbol *page) {
    unsigned kept = 0;
    for (size_t i = 0; i < model->pages.count; i++)
        if (model->pages.items[i] != page)
            model->pages.items[kept++] = model->pages.items[i];
    model->pages.count = kept;
}

static bool holds_a_header(const Model *model, const char *folder) {
    for (size_t i = 0; i < model->files.count; i++)
        if (path_within(folder, model->files.items[i]->absolute))
            return true;
    return false;
}

/* A folder that is no part of the headers' addresses keeps its own. One with no header stays a chapter of the manual. */
bool pass_folder_addresses(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *page = model->symbols.items[i];
        if (!page->folder || !holds_a_header(model, page->folder))
            continue;
        leave_manual(model, page);
        g_autofree char *path = folder_page(model, page->folder);
        if (!path || !g_hash_table_add(taken, g_strdup(path)))
            continue;
        page->page = arena_strdup(model->arena, path);
        page->url = arena_printf(model->arena, "%s.html", path);
    }
    return true;
}
