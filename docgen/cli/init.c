/* `gantrydoc init`: writes commented settings for the current folder, from a Doxyfile if it has one. */
#include "base/error.h"
#include "cli/commands.h"
#include "cli/init_examples.h"
#include "settings/doxyfile/doxyfile.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *first_present(const char *const *paths) {
    while (*paths && !g_file_test(*paths, G_FILE_TEST_EXISTS))
        paths++;
    return *paths;
}

/* A key whose value was found in the folder is set; any other is shown, commented out, with an example. */
static void append_key(GString *out, const char *comment, const char *key, const char *found, const char *example) {
    g_string_append_printf(out, "# %s\n%s%s = %s\n", comment, found ? "" : "# ", key, found ? found : example);
}

static char *folder_name(void) {
    g_autofree char *here = g_get_current_dir();
    return g_strdelimit(g_filename_display_basename(here), "\r\n", ' ');
}

static void append_guessed_site(GString *out) {
    g_autofree char *name = folder_name();
    const char *headers = first_present((const char *const[]){"include", "inc", "src", ".", NULL});
    const char *commands =
        first_present((const char *const[]){"compile_commands.json", "build/compile_commands.json", NULL});

    g_string_append(out, "\n[project]\n");
    append_key(out, "The site's title.", "name", name, NULL);
    append_key(out, "Shown beside it.", "version", NULL, "1.0");
    append_key(out, "Source links lead here, with the file's path added.", "repository", NULL,
               "https://example.org/project/blob/main");
    append_key(out, "The colour of links and highlights.", "accent", NULL, "#0a66c2");

    g_string_append(out, "\n[input]\n");
    append_key(out, "Headers, and folders of them.", "paths", headers, NULL);
    append_key(out, "Files and folders to leave out.", "exclude", NULL, "third_party *_impl.h");
    append_key(out, "The header that users include. Examples get it too.", "entry", NULL, "project/project.h");
    append_key(out, "Flags for parsing the headers.", "flags", NULL, "-Ivendor -DPROJECT_API=");
    append_key(out, "Or borrow the flags from the build.", "compile_commands", commands, "build/compile_commands.json");
    append_key(out, "The home page.", "home",
               first_present((const char *const[]){"README.md", "Readme.md", "readme.md", NULL}), "README.md");
    append_key(out, "The manual: Markdown files, and folders of them.", "pages", NULL, "docs");
    append_key(out, "Take /* */ and // comments as documentation too.", "plain_comments", NULL, "true");

    g_string_append(out, "\n[output]\n");
    append_key(out, "Where the site goes.", "directory", NULL, "build/docs");
    append_key(out, "Any of html, json, markdown, man and xml.", "formats", NULL, "html json");
}

static void append_section(GString *out, const IniLineList *lines, const char *section) {
    bool is_open = false;
    for (size_t i = 0; i < lines->count; i++) {
        if (strcmp(lines->items[i].section, section) != 0)
            continue;
        if (!is_open)
            g_string_append_printf(out, "\n[%s]\n", section);
        is_open = true;
        g_string_append_printf(out, "%s = %s\n", lines->items[i].name, lines->items[i].value);
    }
}

static bool append_translated_site(GString *out, const char *path, GError **error) {
    g_autoptr(Settings) settings = settings_new();
    const Doxyfile *doxyfile = doxyfile_open(settings, options_path(settings, path), error);
    if (!doxyfile)
        return false;
    doxyfile_note_ignored(doxyfile, false);
    if (settings->environment.count > 0)
        g_string_append(out, "# The Doxyfile's $(VARIABLES) are replaced by the values that they had.\n");
    IniLineList lines = doxyfile_translate(doxyfile, settings->root);
    static const char *const sections[] = {"project", "input", "aliases", "output"};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        append_section(out, &lines, sections[i]);
    if (doxyfile_is_on(doxyfile, "GENERATE_XML"))
        append_section(out, &lines, "xml");
    return true;
}

static void append_checks_and_examples(GString *out) {
    g_string_append(out, "\n[check]\n");
    append_key(out, "`gantrydoc check` fails when fewer symbols have a comment, in percent.", "min_coverage", NULL,
               "90");

    g_string_append(out, "\n[examples]\n");
    append_key(out, "What `gantrydoc test` does with an unmarked example: run, compile or ignore.", "default", NULL,
               "run");
    append_key(out, "How examples link to the library.", "link_flags", NULL, "-Lbuild -lproject -Wl,-rpath,build");
    append_key(out, "Reports of earlier runs, which give the examples their labels.", "results", NULL, "receipts.json");
}

static bool create_file(const char *path, const GString *text, GError **error) {
    FILE *file = fopen(path, "wxe");
    if (!file)
        return errno == EEXIST ? fail(error, "%s already exists, and is left as it is", path)
                               : fail(error, "can't write %s: %s", path, g_strerror(errno));
    bool written = fputs(text->str, file) >= 0;
    if (fclose(file) == 0 && written)
        return true;
    fail(error, "can't write %s: %s", path, g_strerror(errno));
    unlink(path);
    return false;
}

static bool parse_arguments(char **argv, char **doxyfile, GError **error) {
    const GOptionEntry entries[] = {
        {"doxyfile", 0, 0, G_OPTION_ARG_FILENAME, (void *)doxyfile,
         "Translate FILE (default: a Doxyfile here, or in doc or docs)", "FILE"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context,
                                 "Writes a commented gantrydoc.ini for the current folder. It never replaces one.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) arguments = g_strdupv(argv);
    if (!g_option_context_parse_strv(context, &arguments, error))
        return false;
    if (arguments[1])
        return fail(error, "init takes no arguments: run it in the project's folder, and name a Doxyfile after "
                           "--doxyfile");
    if (!*doxyfile)
        *doxyfile = g_strdup(first_present((const char *const[]){"Doxyfile", "doc/Doxyfile", "docs/Doxyfile", NULL}));
    return true;
}

ExitStatus command_init(char **argv, GError **error) {
    g_autofree char *doxyfile = NULL;
    if (!parse_arguments(argv, &doxyfile, error))
        return EXIT_TROUBLE;
    g_autoptr(GString) text =
        g_string_new("# Settings for gantrydoc. Every key is optional. Paths are relative to this file, and lists are\n"
                     "# split as a shell would split them.\n");
    if (!doxyfile)
        append_guessed_site(text);
    else if (!append_translated_site(text, doxyfile, error))
        return EXIT_TROUBLE;
    append_checks_and_examples(text);
    if (!create_file("gantrydoc.ini", text, error))
        return EXIT_TROUBLE;
    printf("Wrote gantrydoc.ini%s%s. `gantrydoc serve` shows the site, and `gantrydoc test` runs the examples.\n",
           doxyfile ? " from " : "", doxyfile ? doxyfile : "");
    init_examples();
    return EXIT_FINE;
}
