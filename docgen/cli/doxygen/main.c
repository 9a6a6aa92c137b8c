/* Reads Doxygen's command line. As with Doxygen, any failure is exit status 1. */
#include "base/error.h"
#include "base/files.h"
#include "cli/doxygen/doxygen.h"
#include "output/xml/writer.h"
#include "settings/keys.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

static const char usage[] =
    "Usage: gantrydoc-doxygen [-q] [FILE]      Write what FILE asks for: XML, a site, man pages\n"
    "       gantrydoc-doxygen [-s] -g [FILE]   Write a Doxyfile to start from; -s leaves out its comments\n"
    "       gantrydoc-doxygen -x [FILE]        List the keys that FILE changes, of those that -g writes\n"
    "       gantrydoc-doxygen --version\n\n"
    "This is gantrydoc with Doxygen's command line, for Breathe, Exhale, MkDoxy, m.css and CMake to run.\n"
    "FILE is Doxyfile unless it is given, and - is standard input or output. -q is QUIET = YES.\n"
    "Exit status: 0 fine, 1 an error, or a warning under WARN_AS_ERROR.\n";

typedef enum { ACTION_RUN, ACTION_TEMPLATE, ACTION_CHANGES, ACTION_VERSION, ACTION_HELP } Action;

typedef struct {
    Action action;
    const char *file;
    bool is_quiet, is_short;
} Arguments;

static bool parse_option(Arguments *arguments, const char *option, GError **error) {
    static const struct {
        const char *name;
        Action action;
    } actions[] = {
        {"-g", ACTION_TEMPLATE},       {"-x", ACTION_CHANGES}, {"--version", ACTION_VERSION},
        {"--Version", ACTION_VERSION}, {"-v", ACTION_VERSION}, {"-V", ACTION_VERSION},
        {"--help", ACTION_HELP},       {"-h", ACTION_HELP},    {"-?", ACTION_HELP},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (strcmp(option, actions[i].name) == 0) {
            arguments->action = actions[i].action;
            return true;
        }
    }
    if (strcmp(option, "-q") == 0)
        arguments->is_quiet = true;
    else if (strcmp(option, "-s") == 0)
        arguments->is_short = true;
    else if (strcmp(option, "-b") != 0) /* which asks for output that isn't buffered, as it never is for long */
        return fail(error, "there is no option %s here; --help lists those of Doxygen's that there are", option);
    return true;
}

static bool parse_arguments(Arguments *arguments, char **argv, GError **error) {
    for (char **word = argv + 1; *word; word++) {
        bool is_option = (*word)[0] == '-' && (*word)[1];
        if (is_option && !parse_option(arguments, *word, error))
            return false;
        if (!is_option && arguments->file)
            return fail(error, "give one Doxyfile, not %s and %s", arguments->file, *word);
        if (!is_option)
            arguments->file = *word;
    }
    return true;
}

/* Doxygen keeps the old file as NAME.bak. An older one of those is kept too. */
static bool keep_old_file(const char *path, GError **error) {
    g_autofree char *backup = g_strconcat(path, ".bak", NULL);
    for (int i = 2; g_file_test(backup, G_FILE_TEST_EXISTS); i++) {
        g_free(backup);
        backup = g_strdup_printf("%s.bak%d", path, i);
    }
    return rename(path, backup) == 0 || fail(error, "can't rename %s: %s", path, g_strerror(errno));
}

static bool write_template(const Arguments *arguments, GError **error) {
    g_autoptr(GString) text = doxygen_template(!arguments->is_short);
    const char *path = arguments->file ? arguments->file : "Doxyfile";
    if (strcmp(path, "-") == 0)
        return fputs(text->str, stdout) >= 0 || fail(error, "can't write the Doxyfile: %s", g_strerror(errno));
    g_autofree char *present = NULL;
    bool is_another = g_file_get_contents(path, &present, NULL, NULL) && strcmp(present, text->str) != 0;
    if ((is_another && !keep_old_file(path, error)) || !g_file_set_contents(path, text->str, (gssize)text->len, error))
        return false;
    printf("Wrote %s%s.\n", path, is_another ? ", and kept the old one with .bak after its name" : "");
    return true;
}

static bool parse_standard_input(Doxyfile *doxyfile, GError **error) {
    g_autofree char *bytes = g_malloc0(SETTINGS_SIZE_LIMIT + 2);
    size_t size = fread(bytes, 1, SETTINGS_SIZE_LIMIT + 1, stdin);
    if (size > SETTINGS_SIZE_LIMIT)
        return fail(error, "the settings on standard input are past the limit of %d bytes", SETTINGS_SIZE_LIMIT);
    return doxyfile_parse_bytes(doxyfile, "<stdin>", bytes, size, error);
}

static bool parse_doxyfile(Doxyfile *doxyfile, const char *name, GError **error) {
    if (!name && file_exists("Doxyfile"))
        name = "Doxyfile";
    if (!name && file_exists("doxyfile"))
        name = "doxyfile";
    if (!name)
        return fail(error, "there is no Doxyfile here: name one, or write one with -g");
    if (strcmp(name, "-") == 0)
        return parse_standard_input(doxyfile, error);
    return doxyfile_parse_file(doxyfile, settings_path(doxyfile->settings, NULL, name), error);
}

static bool act(const Arguments *arguments, GError **error) {
    /* CMake wants three numbers first. They are those of the Doxygen that this stands in for. */
    if (arguments->action == ACTION_VERSION)
        return puts(DOXYGEN_VERSION " (gantrydoc " GANTRYDOC_VERSION ")") >= 0;
    if (arguments->action == ACTION_HELP)
        return fputs(usage, stdout) >= 0;
    if (arguments->action == ACTION_TEMPLATE)
        return write_template(arguments, error);
    g_autoptr(Settings) settings = settings_new();
    Doxyfile *doxyfile = doxyfile_new(settings, settings->root);
    if (!parse_doxyfile(doxyfile, arguments->file, error))
        return false;
    if (arguments->action == ACTION_RUN)
        return doxygen_run(doxyfile, arguments->is_quiet || doxyfile_is_on(doxyfile, "QUIET"), error);
    g_autoptr(GString) changes = doxygen_changes(doxyfile);
    return fputs(changes->str, stdout) >= 0;
}

int main(int argc, char **argv) {
    (void)argc;
    setlocale(LC_CTYPE, "C.UTF-8");
    Arguments arguments = {0};
    g_autoptr(GError) error = NULL;
    if (parse_arguments(&arguments, argv, &error) && act(&arguments, &error))
        return 0;
    if (error)
        fprintf(stderr, "gantrydoc-doxygen: error: %s\n", error->message);
    return 1;
}
