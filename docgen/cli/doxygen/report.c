/* Prints the model's diagnostics as the Doxyfile's WARN_ keys say. */
#include "base/error.h"
#include "base/file_changes.h"
#include "cli/doxygen/doxygen.h"
#include "passes/passes.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef enum {
    REPORT_NOTHING,
    REPORT_WARNING,  /* what Doxygen warns of too, and so what WARN_AS_ERROR counts */
    REPORT_NOTE,     /* what only gantrydoc finds */
    REPORT_PROGRESS, /* what is to be expected, such as clang's errors when it has no flags */
} Report;

#define IS_AMONG(text, ...) g_strv_contains((const char *const[]){__VA_ARGS__, NULL}, text)

static Report report_for(const Diagnostic *diagnostic, const Doxyfile *doxyfile) {
    const char *check = diagnostic->check;
    bool is_lint = diagnostic->severity == SEVERITY_LINT;
    if (IS_AMONG(check, "parse", "missing-include"))
        return REPORT_PROGRESS;
    if (!is_lint && g_str_has_prefix(check, "undocumented"))
        return REPORT_WARNING;
    /* Doxygen doesn't look where a Markdown link leads. */
    if (!is_lint && g_str_has_suffix(diagnostic->text, "which is not in the site"))
        return REPORT_PROGRESS;
    /* Nor does it check @tparam. */
    if (is_lint && strstr(diagnostic->text, " template parameter '"))
        return REPORT_NOTHING;
    bool is_doc_error =
        IS_AMONG(check, "duplicate-param", "unknown-param", "unknown-declaration", "void-result") ||
        (!is_lint && IS_AMONG(check, "broken-link", "comment-syntax", "copy-cycle", "missing-file", "unknown-command"));
    if (is_doc_error)
        return doxyfile_is_on(doxyfile, "WARN_IF_DOC_ERROR") ? REPORT_WARNING : REPORT_NOTHING;
    return is_lint ? REPORT_NOTHING : REPORT_NOTE;
}

/*   $file:$line: $text  ->  /src/grid.h:12: warning: 'resize' has no parameter 'row'   */
static void append_line(GString *out, const Doxyfile *doxyfile, const Diagnostic *diagnostic, const char *label) {
    Settings *settings = doxyfile->settings;
    const Pair fields[] = {
        {"$file", diagnostic->path ? settings_path(settings, settings->root, diagnostic->path) : "<unknown>"},
        {"$line", arena_printf(settings->arena, "%d", MAX(diagnostic->line, 1))},
        {"$text", arena_printf(settings->arena, "%s: %s", label, diagnostic->text)},
        {"$version", ""},
    };
    const char *format = doxyfile_text(doxyfile, "WARN_FORMAT");
    for (const char *at = *format ? format : "$file:$line: $text"; *at;) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(fields) && !g_str_has_prefix(at, fields[i].name))
            i++;
        if (i == G_N_ELEMENTS(fields)) {
            g_string_append_c(out, *at++);
            continue;
        }
        g_string_append(out, fields[i].value);
        at += strlen(fields[i].name);
    }
    g_string_append_c(out, '\n');
}

/* The log is written even when it is empty, since scripts test for that. */
static bool print_warnings(const Doxyfile *doxyfile, const GString *warnings, GError **error) {
    const char *name = doxyfile_text(doxyfile, "WARN_LOGFILE");
    if (!*name || strcmp(name, "-") == 0) {
        fputs(warnings->str, *name ? stdout : stderr);
        return true;
    }
    if (g_ascii_strcasecmp(doxyfile_text(doxyfile, "WARN_AS_ERROR"), "FAIL_ON_WARNINGS_PRINT") == 0)
        fputs(warnings->str, stderr);
    g_autofree char *folder = g_path_get_dirname(name);
    g_mkdir_with_parents(folder, 0777);
    return file_write_text(name, "we", warnings->str) ||
           fail(error, "can't write WARN_LOGFILE, %s: %s", name, g_strerror(errno));
}

bool doxygen_report(Model *model, const Doxyfile *doxyfile, bool is_quiet, GError **error) {
    doxygen_find_gaps(model, doxyfile);
    if (!pass_lints(model, doxyfile->settings, error))
        return false;
    diagnostics_sort(&model->diagnostics);
    g_autofree char *strictness = g_ascii_strup(doxyfile_text(doxyfile, "WARN_AS_ERROR"), -1);
    bool is_strict = doxyfile_is_on(doxyfile, "WARN_AS_ERROR") || g_str_has_prefix(strictness, "FAIL_ON_WARNINGS");
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GString) progress = g_string_new(NULL);
    size_t count = 0;
    for (size_t i = 0; i < model->diagnostics.count; i++) {
        const Diagnostic *diagnostic = &model->diagnostics.items[i];
        Report report = report_for(diagnostic, doxyfile);
        count += report == REPORT_WARNING;
        if (report == REPORT_WARNING)
            append_line(warnings, doxyfile, diagnostic, is_strict ? "error" : "warning");
        else if (report != REPORT_NOTHING)
            append_line(report == REPORT_NOTE ? notes : progress, doxyfile, diagnostic, "note");
    }
    if (!is_quiet)
        fputs(progress->str, stdout);
    if (doxyfile_is_on(doxyfile, "WARNINGS"))
        fputs(notes->str, stderr);
    if (!print_warnings(doxyfile, warnings, error))
        return false;
    if (!is_strict || count == 0)
        return true;
    if (count == 1)
        return fail(error, "WARN_AS_ERROR is set, and there is 1 warning");
    return fail(error, "WARN_AS_ERROR is set, and there are %zu warnings", count);
}
