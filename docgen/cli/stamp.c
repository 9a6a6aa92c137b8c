/* A stamp is a list of strings, each ended by a NUL: the warnings, the summary, then pairs of a path and its state. */
#include "cli/stamp.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file's times come from a clock that lags by up to a tick, so one changed just before the start may look older. */
enum { CLOCK_TICK_MICROSECONDS = 10 * 1000 };

typedef struct {
    char text[96]; /* "" for a file that isn't there */
    gint64 changed;
} FileState;

static FileState state_of(const char *path) {
    FileState state = {"", 0};
    struct stat status;
    if (stat(path, &status) == 0) {
        state.changed = status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000;
        g_snprintf(state.text, sizeof state.text, "%lx %lx %lx.%lx", status.st_ino, status.st_size,
                   status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    }
    return state;
}

static void hash_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)(text ? text : ""), text ? (gssize)strlen(text) + 1 : 1);
}

static void hash_list(GChecksum *sum, const StringList *list) {
    for (size_t i = 0; i < list->count; i++)
        hash_text(sum, list->items[i]);
    hash_text(sum, NULL);
}

/* Everything that decides a build, other than the contents of files. */
static const char *identity(const Settings *settings, char **argv) {
    static const char *const variables[] = {"PATH",      "CPATH",     "C_INCLUDE_PATH",          "CPLUS_INCLUDE_PATH",
                                            "CUDA_PATH", "CUDA_HOME", "GANTRYDOC_PARSE_SECONDS", "SOURCE_DATE_EPOCH"};
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    g_autofree char *here = g_get_current_dir();
    hash_text(sum, state_of("/proc/self/exe").text);
    hash_text(sum, here);
    for (; *argv; argv++)
        hash_text(sum, *argv);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        hash_text(sum, g_getenv(variables[i]));
    hash_list(sum, &settings->environment);
    hash_list(sum, &settings->input.headers);
    hash_list(sum, &settings->input.pages);
    hash_list(sum, &settings->input.flags);
    return arena_strdup(settings->arena, g_checksum_get_string(sum));
}

Stamp stamp_for(const Settings *settings, char **argv) {
    const char *path = arena_printf(settings->arena, "%s/builds/%s", settings->cache, identity(settings, argv));
    return (Stamp){settings, path};
}

bool stamp_is_current(const Stamp *stamp, BuildReport *report) {
    char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(stamp->path, &text, &size, NULL))
        return false;
    Arena *arena = stamp->settings->arena;
    arena_own(arena, text, g_free);
    StringList strings = {0};
    for (const char *at = text; at < text + size; at += strlen(at) + 1)
        LIST_PUSH(arena, strings, at);
    if (strings.count < 3 || strcmp(strings.items[strings.count - 1], "end") != 0)
        return false;
    for (size_t i = 2; i + 2 < strings.count; i += 2)
        if (strcmp(state_of(strings.items[i]).text, strings.items[i + 1]) != 0)
            return false;
    *report = (BuildReport){strings.items[0], strings.items[1]};
    return true;
}

static void add_string(GString *out, const char *text) {
    g_string_append_len(out, text, (gssize)strlen(text) + 1);
}

/* Returns when the file last changed. */
static gint64 add_file(GString *out, const char *path) {
    if (!path)
        return 0;
    FileState state = state_of(path);
    add_string(out, path);
    add_string(out, state.text);
    return state.changed;
}

static gint64 add_files(GString *out, const StringList *paths) {
    gint64 latest = 0;
    for (size_t i = 0; i < paths->count; i++) {
        gint64 changed = add_file(out, paths->items[i]);
        latest = MAX(latest, changed);
    }
    return latest;
}

StringList stamp_inputs(const Settings *settings, const Model *model) {
    const char *single[] = {settings->project.logo, settings->project.stylesheet, settings->input.home};
    const StringList lists[] = {{single, G_N_ELEMENTS(single), 0}, settings->files,
                                settings->input.headers,           settings->input.pages,
                                settings->examples.results,        model ? model->dependencies : (StringList){0}};
    StringList paths = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (size_t j = 0; j < lists[i].count; j++)
            if (lists[i].items[j])
                LIST_PUSH(settings->arena, paths, lists[i].items[j]);
    return paths;
}

/* Returns false if one of them changed while the build ran, which may then have read either version. */
static bool add_inputs(GString *out, const Stamp *stamp, const Model *model) {
    StringList inputs = stamp_inputs(stamp->settings, model);
    return add_files(out, &inputs) <= stamp->settings->read_at - CLOCK_TICK_MICROSECONDS;
}

void stamp_save(const Stamp *stamp, const Model *model, const Folder *folder, BuildReport report) {
    g_autoptr(GString) out = g_string_new(NULL);
    add_string(out, report.warnings);
    add_string(out, report.summary);
    if (!add_inputs(out, stamp, model))
        return;
    g_autoptr(GPtrArray) written = folder_files(folder);
    for (guint i = 0; i < written->len; i++)
        add_file(out, written->pdata[i]);
    add_file(out, stamp->settings->output.tagfile);
    add_string(out, "end");

    g_autofree char *parent = g_path_get_dirname(stamp->path);
    g_mkdir_with_parents(parent, 0777);
    unlink(stamp->path); /* GLib waits for the disk when it replaces a file */
    g_file_set_contents_full(stamp->path, out->str, (gssize)out->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, NULL);
}
