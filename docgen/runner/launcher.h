/* The command that each example runs under, such as valgrind. */

#pragma once

#include "plan.h"
#include "pool.h"

/* The plan's launcher, ready to be followed by a program. Its first word is NULL if it is not installed. */
Words launcher_command(const Plan *plan);

/* The launcher as the settings name it, without its folder: "valgrind --leak-check=full". */
const char *launcher_name(const Plan *plan);
