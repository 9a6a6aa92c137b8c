/* The command line that every command which reads sources shares. */
#pragma once

#include "settings/settings.h"

typedef enum { EXIT_FINE = 0, EXIT_FINDINGS = 1, EXIT_TROUBLE = 2 } ExitStatus;

typedef struct {
    char **inputs, **flags, **overrides;
    char *config, *doxyfile, *build_directory, *cache;
    int jobs;
} Options;

/*
 * Parses a command's arguments, of which argv[0] is its name: the shared options, and `entries`, which may be NULL.
 * --help prints `summary` above the options and `epilogue` below them, and exits.
 */
bool options_parse(Options *options, char **argv, const char *summary, const GOptionEntry *entries,
                   const char *epilogue, GError **error);

void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* Reads the settings that the options name, and finds the headers. It may be called again to see changes. */
Settings *options_settings(const Options *options, GError **error);

/* Makes a path from the command line absolute. */
const char *options_path(Settings *settings, const char *path);
