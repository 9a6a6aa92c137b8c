/* gantrydoc's commands. main.c has their table. */
#pragma once

#include "cli/options.h"

/* argv[0] is the command's name. A command that returns EXIT_TROUBLE sets `error`, which main() prints. */
typedef ExitStatus Command(char **argv, GError **error);

Command command_build;
Command command_serve;
Command command_check;
Command command_diff;
Command command_init;
Command command_test;
