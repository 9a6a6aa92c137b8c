/* What is wrong in a project's sources. Passes collect these; a command prints them. */
#pragma once

#include "base/arena.h"

#include <stdio.h>

typedef enum {
    SEVERITY_WARNING, /* the site suffers: every command reports it */
    SEVERITY_LINT,    /* only `check` reports it, as with an undocumented symbol */
} Severity;

typedef struct {
    Severity severity;
    const char *path;  /* as it is shown; NULL when no one file is at fault */
    int line, column;  /* from 1; 0 means the whole file or line */
    const char *check; /* the name that `[check] disable` knows it by */
    const char *text;
} Diagnostic;

typedef LIST(Diagnostic) DiagnosticList;

/* Prints `path:line:column: warning: text [check]`. */
void diagnostic_print(const Diagnostic *diagnostic, FILE *out);

/* Sorts them by file and line. Of those that say the same at one place, the first stays. */
void diagnostics_sort(DiagnosticList *diagnostics);

/* Prints, by file and line and once each, those up to `severity` that aren't disabled. Returns how many. */
size_t diagnostics_print(DiagnosticList *diagnostics, Severity severity, const StringList *disabled, FILE *out);
