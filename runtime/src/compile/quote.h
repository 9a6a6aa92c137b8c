/* Shows the line of source that a compiler's error is about. */
#ifndef GANTRY_QUOTE_H
#define GANTRY_QUOTE_H

#include "base/error.h"

/* The thread's last error is the log of this request. Puts the line under each error that has none, and returns the status. */
gantry_status gt_quote_source_lines(const GtCompileRequest *request);

#endif
