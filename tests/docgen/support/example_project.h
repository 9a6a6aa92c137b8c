/* Small libraries whose only content is examples, and what `gantrydoc test` makes of them. */
#pragma once

#include "support/sandbox.h"

/*
 * Writes a header that starts with the line `prelude`, and then has a function e1, e2... for each block. A block is
 * the rest of its opening fence's line, and then its code. With a prelude of one line, e1's code starts on line 4.
 */
#define write_examples(sandbox, path, prelude, ...)                                                                    \
    write_example_list(sandbox, path, prelude, (const char *const[]){__VA_ARGS__, NULL})
void write_example_list(Sandbox *sandbox, const char *path, const char *prelude, const char *const *blocks);

/* The values of one key in a report's entries, with spaces between them. */
const char *report_column(Sandbox *sandbox, const char *path, const char *key);

/* Runs `gantrydoc test ARGUMENTS`, and checks each example's result. The report is left in report.json. */
#define assert_results(sandbox, arguments, expected) check_results(sandbox, arguments, expected, __FILE__, __LINE__)
void check_results(Sandbox *sandbox, const char *arguments, const char *expected, const char *file, int line);

/* Builds a driver in driver/ that offers one device, "Mock GPU", to a command that has that folder on its library path. */
void build_mock_driver(Sandbox *sandbox);

/* Starts a test program so that its results are the same on a machine with a GPU. */
void example_tests_init(int *argc, char ***argv);
