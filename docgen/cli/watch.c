/* Polls the times of files, which also works on network and container mounts, where no events arrive. */
#include "cli/watch.h"

#include "cli/stamp.h"

#include <sys/stat.h>

struct Watch {
    GHashTable *times; /* path -> when it had last changed, in microseconds; 0 if it wasn't there */
    gint64 since;
};

static gint64 time_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000 : 0;
}

Watch *watch_new(void) {
    Watch *watch = g_new0(Watch, 1);
    watch->times = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return watch;
}

void watch_free(Watch *watch) {
    g_hash_table_unref(watch->times);
    g_free(watch);
}

void watch_restart(Watch *watch) {
    watch->since = g_get_real_time();
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, watch->times);
    for (void *path, *time; g_hash_table_iter_next(&entries, &path, &time);)
        *(gint64 *)time = time_of(path);
}

static void add_path(Watch *watch, const char *path) {
    if (g_hash_table_contains(watch->times, path))
        return;
    gint64 time = time_of(path);
    /* The build may have read it before it changed, so note a time that the next look won't find. */
    if (time > watch->since)
        time = -1;
    g_hash_table_insert(watch->times, g_strdup(path), g_memdup2(&time, sizeof time));
}

static void add_tree(Watch *watch, const char *folder) {
    add_path(watch, folder);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat status;
        if (name[0] != '.' && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            add_tree(watch, path);
    }
}

static void add_each(Watch *watch, const StringList *paths, void (*add)(Watch *, const char *)) {
    for (size_t i = 0; i < paths->count; i++)
        add(watch, paths->items[i]);
}

void watch_inputs(Watch *watch, const Settings *settings, const Model *model) {
    add_each(watch, &settings->input.paths, add_tree);
    add_each(watch, &settings->input.pages, add_tree);
    StringList inputs = stamp_inputs(settings, model);
    add_each(watch, &inputs, add_path);
}

bool watch_sees_change(const Watch *watch) {
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, watch->times);
    for (void *path, *time; g_hash_table_iter_next(&entries, &path, &time);)
        if (time_of(path) != *(gint64 *)time)
            return true;
    return false;
}
