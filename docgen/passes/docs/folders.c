/* Makes the page that a comment with @dir describes. */
#include "base/files.h"
#include "passes/docs/lookup.h"
#include "passes/docs/reading.h"
#include "passes/folder_pages.h"

#include <string.h>

/* With no name, or with one that fits it, the folder is that of the comment's own file. */
static char *find_folder(const Model *model, const Topic *topic) {
    g_autofree char *own = g_path_get_dirname(topic->location.file->absolute);
    g_autofree char *ending = g_canonicalize_filename(topic->name, "/");
    bool is_own = strcmp(ending, "/") == 0 || g_str_has_suffix(own, ending);
    return is_own ? g_steal_pointer(&own) : folder_find(model, topic->name);
}

Symbol *folders_find_or_add(Reading *reading, const Topic *topic) {
    Model *model = reading->model;
    const char *folder = arena_take(model->arena, find_folder(model, topic));
    const char *label = arena_printf(model->arena, "%s/", path_relative(model->arena, model->root, folder));
    Symbol *page = lookup_labelled(model, label, KIND_PAGE);
    if (page)
        return page;
    page = model_add(model, KIND_PAGE, NULL, label, label);
    page->location = topic->location;
    page->title = label;
    while (g_str_has_prefix(page->title, "../") && page->title[3])
        page->title += strlen("../");
    page->folder = folder;
    return page;
}
