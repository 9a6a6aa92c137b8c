/* Prints diagnostics in the compilers' form. */
#include "base/diagnostics.h"

#include <string.h>

static int compare_diagnostics(const void *left, const void *right) {
    const Diagnostic *a = left, *b = right;
    int order = g_strcmp0(a->path, b->path);
    if (!order)
        order = a->line - b->line;
    if (!order)
        order = a->column - b->column;
    return order ? order : strcmp(a->text, b->text);
}

void diagnostic_print(const Diagnostic *diagnostic, FILE *out) {
    if (diagnostic->path)
        fprintf(out, "%s:%d:%d: ", diagnostic->path, MAX(diagnostic->line, 1), MAX(diagnostic->column, 1));
    else
        fputs("gantrydoc: ", out);
    fprintf(out, "warning: %s [%s]\n", diagnostic->text, diagnostic->check);
}

void diagnostics_sort(DiagnosticList *diagnostics) {
    LIST_SORT(*diagnostics, compare_diagnostics);
    unsigned kept = 0;
    for (size_t i = 0; i < diagnostics->count; i++)
        if (kept == 0 || compare_diagnostics(&diagnostics->items[kept - 1], &diagnostics->items[i]) != 0)
            diagnostics->items[kept++] = diagnostics->items[i];
    diagnostics->count = kept;
}

size_t diagnostics_print(DiagnosticList *diagnostics, Severity severity, const StringList *disabled, FILE *out) {
    diagnostics_sort(diagnostics);
    size_t printed = 0;
    for (size_t i = 0; i < diagnostics->count; i++) {
        const Diagnostic *diagnostic = &diagnostics->items[i];
        if (diagnostic->severity > severity || string_list_contains(disabled, diagnostic->check))
            continue;
        diagnostic_print(diagnostic, out);
        printed++;
    }
    return printed;
}
