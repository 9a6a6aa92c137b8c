/* Keeps the user's macros out of source of Gantry's own that has to come after them. */
#ifndef GANTRY_MACROS_H
#define GANTRY_MACROS_H

#include "base/text.h"

/* Adds an #undef for each macro that `users` defines, itself or in a header, and that is a word of `own`. */
void gt_undefine_macros(GtText *out, const char *users, const char *own);

#endif
