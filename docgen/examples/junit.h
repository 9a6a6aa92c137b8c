/* A run's outcomes as JUnit XML, which CI services show. */

#pragma once

#include "runner/state.h"

#include <glib.h>

bool junit_write(const char *path, const char *name, const Runner *runner, GError **error);
