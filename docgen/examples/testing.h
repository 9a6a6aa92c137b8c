/* What `gantrydoc test` can do with a model's examples. Each function returns false if it can't do its work. */

#pragma once

#include "model/model.h"
#include "settings/settings.h"

typedef struct {
    char **filters; /* Patterns of the examples to take; NULL takes all. */
    bool compile_only;
    bool require_gpu;
    bool verbose;
    const char *report;      /* Where to write the results, or NULL. */
    bool adds_to_report;     /* The report holds receipts, which a run adds to. */
    bool sees_every_example; /* So a receipt that no example has is of one that was removed. */
    const char *junit;
} TestRequest;

/* Prints each example's id and place. */
bool testing_list(Model *model, const Settings *settings, const TestRequest *request, GError **error);

/* Writes the examples as a CMake project, and says how many there are. */
bool testing_export(Model *model, const Settings *settings, const TestRequest *request, const char *directory,
                    size_t *count, GError **error);

/* Builds and runs the examples, prints what came of them, and writes the reports. */
bool testing_run(Model *model, const Settings *settings, const TestRequest *request, bool *has_new_failure,
                 GError **error);

/* Runs the examples that have `// Output:` lines, and writes there what they print. The model is then out of date. */
bool testing_update(Model *model, const Settings *settings, const TestRequest *request, GError **error);

/* Merges the reports at `paths`, a list that ends with NULL, into one. */
bool testing_merge(char **paths, const char *report, GError **error);
