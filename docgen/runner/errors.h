/* What one error of gcc, clang, nvcc or a linker says. Each function takes the words after "error:". */

#pragma once

#include "plan.h"

/*   'window' undeclared (first use in this function)  ->  window
 *   identifier "d_in" is undefined                    ->  d_in
 *   expected ';' before '}' token                     ->  NULL */
const char *error_undeclared_name(const char *error);

/* Whether it is about a name, or a member, that the compiler doesn't know. */
bool error_is_unknown_name(const char *error);

bool error_is_missing_semicolon(const char *error);

/* Sets `subject` to what the cause is about, or to "". */
Cause error_cause(const char *error, const char **subject);
