/* Writes a plan as a CMake project, with one CTest test for each example. */

#pragma once

#include "runner/plan.h"
#include "settings/settings.h"

bool export_write(const char *directory, const Plan *plan, const Settings *settings, GError **error);
