/* Parses the shared options, and turns them into settings. */
#include "cli/options.h"

#include "base/error.h"
#include "base/files.h"
#include "settings/keys.h"
#include "settings/readers.h"

#include <string.h>

static bool is_short_option(const char *word, const char *letters) {
    return word[0] == '-' && word[1] && strchr(letters, word[1]);
}

/* GLib wants the value of a short option as the next word, but people write -j4. */
static void add_argument(GStrvBuilder *arguments, const char *word) {
    if (is_short_option(word, "jop") && word[2]) {
        g_strv_builder_add(arguments, (char[]){'-', word[1], '\0'});
        word += 2;
    }
    g_strv_builder_add(arguments, word);
}

/* Returns the arguments before `--`, and keeps those after it as the compiler's flags. */
static char **split_off_flags(Options *options, char **argv) {
    g_autoptr(GStrvBuilder) own = g_strv_builder_new();
    for (; *argv && strcmp(*argv, "--") != 0; argv++)
        add_argument(own, *argv);
    options->flags = g_strdupv(*argv ? argv + 1 : argv);
    return g_strv_builder_end(own);
}

static void note_unread_settings(const Options *options) {
    bool names_settings = options->config || options->doxyfile;
    if (options->inputs && !names_settings && g_file_test("gantrydoc.ini", G_FILE_TEST_EXISTS))
        g_printerr("gantrydoc: note: gantrydoc.ini is not read when an input is named; add `--config gantrydoc.ini` "
                   "to read it\n");
}

bool options_parse(Options *options, char **argv, const char *summary, const GOptionEntry *entries,
                   const char *epilogue, GError **error) {
    *options = (Options){0};
    const GOptionEntry shared[] = {
        {"config", 0, 0, G_OPTION_ARG_FILENAME, (void *)&options->config,
         "Read settings from FILE (default: gantrydoc.ini, when there is no INPUT)", "FILE"},
        {"doxyfile", 0, 0, G_OPTION_ARG_FILENAME, (void *)&options->doxyfile,
         "Read settings from a Doxyfile; --config adds to them", "FILE"},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&options->overrides,
         "Set a key of gantrydoc.ini, or add to its list; may be repeated", "SECTION.KEY=VALUE"},
        {"build-dir", 'p', 0, G_OPTION_ARG_FILENAME, (void *)&options->build_directory,
         "Take compiler flags from DIR/compile_commands.json", "DIR"},
        {"cache", 0, 0, G_OPTION_ARG_FILENAME, (void *)&options->cache,
         "Keep the cache in DIR (default: ~/.cache/gantrydoc)", "DIR"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &options->jobs, "Do N things at once (default: one for each core)", "N"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&options->inputs, NULL, NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("[INPUT...] [-- COMPILER_FLAGS]");
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, epilogue);
    if (entries)
        g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_add_main_entries(context, shared, NULL);

    g_auto(GStrv) arguments = split_off_flags(options, argv);
    g_autoptr(GError) usage = NULL;
    for (char **word = arguments; *word; word++)
        if (is_short_option(*word, "IDU"))
            return fail(error, "%s is a compiler's flag, so it goes after `--`", *word);
    if (!g_option_context_parse_strv(context, &arguments, &usage))
        return fail(error, "%s; `gantrydoc %s --help` lists the options", usage->message, argv[0]);
    if (options->jobs < 0 || options->jobs > MOST_JOBS)
        return fail(error, "-j takes a number from 1 to %d, not %d", MOST_JOBS, options->jobs);
    note_unread_settings(options);
    return true;
}

void options_clear(Options *options) {
    g_strfreev(options->inputs);
    g_strfreev(options->flags);
    g_strfreev(options->overrides);
    g_free(options->config);
    g_free(options->doxyfile);
    g_free(options->build_directory);
    g_free(options->cache);
}

const char *options_path(Settings *settings, const char *path) {
    return settings_path(settings, NULL, path);
}

static bool read_settings_file(Settings *settings, const Options *options, GError **error) {
    if (options->doxyfile)
        return doxyfile_read(settings, options_path(settings, options->doxyfile), error) &&
               (!options->config || ini_add(settings, options_path(settings, options->config), error));
    if (options->config)
        return ini_read(settings, options_path(settings, options->config), error);
    if (options->inputs)
        return true;
    if (!file_exists("gantrydoc.ini"))
        return fail(error, "there is no gantrydoc.ini here: name a header or a folder of them, or %s",
                    file_exists("Doxyfile") ? "pass `--doxyfile Doxyfile`" : "run `gantrydoc init`");
    return ini_read(settings, options_path(settings, "gantrydoc.ini"), error);
}

static bool apply_override(Settings *settings, const char *text, GError **error) {
    g_auto(GStrv) parts = g_regex_split_simple("^(\\w+)\\.([^=]+)=", text, 0, 0);
    if (g_strv_length(parts) != 4)
        return fail(error, "--set takes SECTION.KEY=VALUE, such as project.version=1.2, not '%s'", text);
    if (keys_check_section(parts[1], error) && keys_set(settings, NULL, parts[1], parts[2], parts[3], error))
        return true;
    g_prefix_error(error, "--set: ");
    return false;
}

static void apply_options(Settings *settings, const Options *options) {
    if (options->inputs)
        settings->input.paths.count = 0;
    for (char **input = options->inputs; input && *input; input++)
        LIST_PUSH(settings->arena, settings->input.paths, options_path(settings, *input));
    if (options->build_directory)
        settings->input.compile_commands = options_path(settings, options->build_directory);
    if (options->cache)
        settings->cache = options_path(settings, options->cache);
    if (options->jobs)
        settings->jobs = options->jobs;
}

Settings *options_settings(const Options *options, GError **error) {
    g_autoptr(Settings) settings = settings_new();
    if (!read_settings_file(settings, options, error))
        return NULL;
    for (char **text = options->overrides; text && *text; text++)
        if (!apply_override(settings, *text, error))
            return NULL;
    apply_options(settings, options);
    flags_append(settings, &settings->input.flags, NULL, (const char *const *)options->flags);
    return settings_complete(settings, error) ? g_steal_pointer(&settings) : NULL;
}
