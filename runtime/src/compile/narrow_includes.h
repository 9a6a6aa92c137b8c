/* The includes that a loop, a map or an algorithm gets by naming a narrow float. */
#ifndef GANTRY_NARROW_INCLUDES_H
#define GANTRY_NARROW_INCLUDES_H

#include "base/text.h"

/* Adds the #include lines that `text` needs and lacks. */
void gt_write_narrow_includes(GtText *out, const char *text);

#endif
