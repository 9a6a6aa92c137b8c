/* Scratch projects for tests. */
#include "support/sandbox.h"

#include "cli/stages.h"
#include "settings/readers.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

Sandbox *sandbox_new(void) {
    Arena *arena = arena_new();
    Sandbox *sandbox = ARENA_NEW(arena, Sandbox);
    sandbox->arena = arena;
    sandbox->root = arena_take(arena, g_dir_make_tmp("gantrydoc test-XXXXXX", NULL));
    g_assert_nonnull(sandbox->root);
    return sandbox;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void sandbox_free(Sandbox *sandbox) {
    nftw(sandbox->root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    arena_free(sandbox->arena);
}

const char *sandbox_path(Sandbox *sandbox, const char *path) {
    return arena_take(sandbox->arena, g_canonicalize_filename(path, sandbox->root));
}

void sandbox_write(Sandbox *sandbox, const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(sandbox_path(sandbox, path));
    g_mkdir_with_parents(folder, 0777);
    FILE *file = fopen(sandbox_path(sandbox, path), "w");
    g_assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

const char *sandbox_read(Sandbox *sandbox, const char *path) {
    char *text = NULL;
    g_file_get_contents(sandbox_path(sandbox, path), &text, NULL, NULL);
    return arena_own(sandbox->arena, text, g_free);
}

static void release_json(void *json) {
    json_decref(json);
}

json_t *sandbox_json(Sandbox *sandbox, const char *path) {
    g_autoptr(GError) error = NULL;
    json_t *json = json_read_file(sandbox_path(sandbox, path), &error);
    g_assert_no_error(error);
    return arena_own(sandbox->arena, json, release_json);
}

static int spawn(Sandbox *sandbox, char **argv) {
    g_autofree char *bin = g_path_get_dirname(GANTRYDOC_PROGRAM);
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "XDG_CACHE_HOME", sandbox_path(sandbox, ".cache"), true);
    environment =
        g_environ_setenv(environment, "PATH", arena_printf(sandbox->arena, "%s:%s", bin, g_getenv("PATH")), true);
    char *out = NULL, *err = NULL;
    int status = 0;
    g_autoptr(GError) error = NULL;
    g_spawn_sync(sandbox->root, argv, environment, G_SPAWN_DEFAULT, NULL, NULL, &out, &err, &status, &error);
    g_assert_no_error(error);
    sandbox->out = arena_own(sandbox->arena, out, g_free);
    sandbox->err = arena_own(sandbox->arena, err, g_free);
    return sandbox->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int sandbox_run(Sandbox *sandbox, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *program = g_shell_quote(GANTRYDOC_PROGRAM);
    g_auto(GStrv) argv = NULL;
    g_assert_true(g_shell_parse_argv(arena_printf(sandbox->arena, "%s %s", program, text), NULL, &argv, NULL));
    return spawn(sandbox, argv);
}

int sandbox_shell(Sandbox *sandbox, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return spawn(sandbox, (char *[]){"/bin/sh", "-c", command, NULL});
}

Model *sandbox_model(Sandbox *sandbox) {
    Settings *settings = sandbox->settings = arena_own(sandbox->arena, settings_new(), (GDestroyNotify)settings_free);
    settings->root = sandbox->root;
    settings->cache = sandbox_path(sandbox, ".cache/gantrydoc");
    g_autoptr(GError) error = NULL;
    if (sandbox_read(sandbox, "gantrydoc.ini"))
        ini_read(settings, sandbox_path(sandbox, "gantrydoc.ini"), &error);
    g_assert_no_error(error);
    settings_complete(settings, &error);
    g_assert_no_error(error);
    Model *model = stages_run(settings, &error);
    g_assert_no_error(error);
    return arena_own(sandbox->arena, model, (GDestroyNotify)model_free);
}

const char *api_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

json_t *api_symbol(const json_t *api, const char *qualified_name) {
    const json_t *symbols = json_object_get(api, "symbols");
    for (size_t i = 0; i < json_array_size(symbols); i++)
        if (g_strcmp0(api_text(json_array_get(symbols, i), "qualified_name"), qualified_name) == 0)
            return json_array_get(symbols, i);
    return NULL;
}

void sandbox_check_status(const Sandbox *sandbox, int expected, const char *file, int line) {
    if (sandbox->status != expected)
        g_error("%s:%d: exit status %d, expected %d\n%s%s", file, line, sandbox->status, expected, sandbox->out,
                sandbox->err);
}

void sandbox_check_text(const char *text, const char *part, bool wanted, const char *file, int line) {
    if (!text || (strstr(text, part) != NULL) != wanted)
        g_error("%s:%d: %s '%s' in:\n%.6000s", file, line, wanted ? "expected" : "didn't expect", part,
                text ? text : "(no such text)");
}
