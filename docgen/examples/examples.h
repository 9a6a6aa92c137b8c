/* The stage that follows the passes: it finds the documented examples, and labels them. testing.h runs them. */

#pragma once

#include "model/model.h"
#include "settings/settings.h"

/* Finds the examples among the code blocks, and makes a program of each. */
bool examples_find(Model *model, const Settings *settings, GError **error);

/* Labels each example from the reports that the settings name. */
bool examples_label(Model *model, const Settings *settings, GError **error);

/* Reports each example that never uses the symbol that it documents. Only `check` calls it. */
void examples_lint(Model *model);
