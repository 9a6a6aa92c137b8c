/* Prints diagnostics in the compilers' form. */
#include "base/diagnostics.h"

#include <string.h>

static int compare_diagnostics(const void *left, const void *right) {
    const Diagnostic *a = left, *b = right;
    int order =
        g_strcmp0(a->location.file ? a->location.file->path : NULL, b->location.file ? b->location.file->path : NULL);
    if (!order)
        order = a->location.line - b->location.line;
    if (!order)
        order = a->location.column - b->location.column;
    return order ? order : strcmp(a->text, b->text);
}

void diagnostic_print(const Diagnostic *diagnostic, FILE *out) {
    Location at = diagnostic->location;
    g_autofree char *place = at.file ? g_strdup_printf("%s:%d:%d", at.file->path, MAX(at.line, 1), MAX(at.column, 1))
                                     : g_strdup("gantrydoc");
    fprintf(out, "%s: warning: %s [%s]\n", place, diagnostic->text, diagnostic->check);
}

size_t diagnostics_print(DiagnosticList *diagnostics, Severity severity, const StringList *disabled, FILE *out) {
    LIST_SORT(*diagnostics, compare_diagnostics);
    size_t printed = 0;
    for (size_t i = 0; i < diagnostics->count; i++) {
        const Diagnostic *diagnostic = &diagnostics->items[i];
        bool repeated = i > 0 && compare_diagnostics(diagnostic - 1, diagnostic) == 0;
        if (repeated || diagnostic->severity > severity || string_list_contains(disabled, diagnostic->check))
            continue;
        diagnostic_print(diagnostic, out);
        printed++;
    }
    return printed;
}
