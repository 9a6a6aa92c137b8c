/* Runs Graphviz's `dot`, on many graphs at a time since it takes longer to start than to lay most out. */
#include "base/cache_file.h"
#include "base/file_changes.h"
#include "base/file_log.h"
#include "base/progress.h"
#include "passes/diagrams/diagrams.h"

#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { BATCH_SIZE = 24, MOST_CPU_SECONDS = 20, MOST_MEMORY = 1 << 30, LARGEST_PICTURE = 16 << 20 };

/* What a graph says overrides these. */
static const char *const options[] = {
    "-Tsvg", "-O", "-Gbgcolor=transparent", "-Gfontname=Helvetica", "-Nfontname=Helvetica", "-Efontname=Helvetica",
};

typedef struct {
    const char *dot;
    char **environment;
    GPtrArray *pending; /* the GraphJobs that the cache didn't have */
    gint next;          /* the first of them that no thread has taken */
} Graphviz;

static void limit_child(void *unused) {
    (void)unused;
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS + 1});
    setrlimit(RLIMIT_DATA, &(struct rlimit){MOST_MEMORY, MOST_MEMORY});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_PICTURE, LARGEST_PICTURE});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

/* "Error: 0.dot: syntax error in line 2 near '}'" gives "syntax error in line 2 near '}'". */
static char *describe_failure(int status, const char *messages) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return g_strdup_printf("it takes more than %d seconds to lay out", MOST_CPU_SECONDS);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ)
        return g_strdup_printf("its picture is larger than %d MiB", LARGEST_PICTURE >> 20);
    if (WIFSIGNALED(status))
        return g_strdup_printf("dot was stopped by a signal: %s", g_strsignal(WTERMSIG(status)));
    const char *error = strstr(messages, "Error: ");
    if (!error)
        return g_strdup("it holds no graph");
    error += strlen("Error: ");
    error += g_str_has_prefix(error, "0.dot: ") ? strlen("0.dot: ") : 0;
    return g_utf8_make_valid(error, (gssize)strcspn(error, "\n"));
}

static bool write_sources(const char *folder, GraphJob **jobs, size_t count, GPtrArray *command, GError **error) {
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("%s/%zu.dot", folder, i);
        g_ptr_array_add(command, g_path_get_basename(path));
        if (!g_file_set_contents_full(path, jobs[i]->source, -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
            return false;
    }
    g_ptr_array_add(command, NULL);
    return true;
}

/* Gives each job its SVG. If dot fails, none gets one, and this returns the reason. */
static char *run_dot(const Graphviz *graphviz, const char *folder, GraphJob **jobs, size_t count) {
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, g_strdup(graphviz->dot));
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        g_ptr_array_add(command, g_strdup(options[i]));

    g_autoptr(GError) error = NULL;
    g_autofree char *messages = NULL;
    int status = 0;
    if (!write_sources(folder, jobs, count, command, &error) ||
        !g_spawn_sync(folder, (char **)command->pdata, graphviz->environment, G_SPAWN_STDOUT_TO_DEV_NULL, limit_child,
                      NULL, NULL, &messages, &status, &error))
        return g_strdup(error->message);

    /* A picture that it was not allowed to load makes dot exit with 1, after it has drawn the rest. */
    if (WIFSIGNALED(status) || strstr(messages, "syntax error"))
        return describe_failure(status, messages);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("%s/%zu.dot.svg", folder, i);
        if (!g_file_get_contents(path, &jobs[i]->svg, NULL, NULL))
            jobs[i]->failure = describe_failure(status, messages);
    }
    return NULL;
}

/* When a batch fails, its graphs are tried one by one to find which is at fault. */
static void lay_out_batch(const Graphviz *graphviz, GraphJob **jobs, size_t count) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("gantrydoc-dot-XXXXXX", &error);
    g_autofree char *failure = folder ? run_dot(graphviz, folder, jobs, count) : g_strdup(error->message);
    if (folder)
        file_remove_tree(folder);
    if (count == 1 && failure)
        jobs[0]->failure = g_steal_pointer(&failure);
    for (size_t i = 0; failure && i < count; i++)
        lay_out_batch(graphviz, &jobs[i], 1);
}

static void *lay_out_pending(void *data) {
    Graphviz *graphviz = data;
    size_t total = graphviz->pending->len;
    for (size_t first; (first = g_atomic_int_add(&graphviz->next, BATCH_SIZE)) < total;) {
        progress_show("Drawing diagram %zu of %zu", first + 1, total);
        lay_out_batch(graphviz, (GraphJob **)graphviz->pending->pdata + first, MIN(BATCH_SIZE, total - first));
    }
    return NULL;
}

/* Another build of dot may lay a graph out differently. */
static char *cache_path(FileState program, const char *source, const Settings *settings) {
    g_autofree char *key = g_strdup_printf(GANTRYDOC_VERSION "\n%" G_GINT64_FORMAT "\n%s", program.changed, source);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_build_filename(settings->cache, "diagrams", digest, NULL);
}

void graphviz_lay_out(const char *dot, GraphJob *jobs, size_t count, const Settings *settings) {
    FileState program = file_log_before_read(dot);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = cache_path(program, jobs[i].source, settings);
        g_autoptr(GBytes) cached = cache_file_read(path);
        if (cached)
            jobs[i].svg = g_strndup(g_bytes_get_data(cached, NULL), g_bytes_get_size(cached));
        else
            g_ptr_array_add(pending, &jobs[i]);
    }

    /* Graphviz loads no file that a graph names when it takes itself to be on a web server with no folder for them. */
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "SERVER_NAME", "gantrydoc", true);
    environment = g_environ_unsetenv(environment, "GV_FILE_PATH");
    Graphviz graphviz = {dot, environment, pending, 0};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < (guint)settings->jobs && i * BATCH_SIZE < pending->len; i++)
        g_ptr_array_add(threads, g_thread_new("dot", lay_out_pending, &graphviz));
    lay_out_pending(&graphviz);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);

    for (guint i = 0; i < pending->len; i++) {
        const GraphJob *job = pending->pdata[i];
        g_autofree char *path = cache_path(program, job->source, settings);
        if (job->svg)
            cache_file_write(path, job->svg, strlen(job->svg));
    }
}
