/* Turns a model's examples, and the settings, into a plan for the runner. */

#pragma once

#include "model/model.h"
#include "runner/plan.h"
#include "settings/settings.h"

/* Takes the examples that match any of `filters`, or all if that is NULL. The plan lies in the model's arena. */
const Plan *planning_make(Model *model, const Settings *settings, char **filters, GError **error);

/* What the library's hash covers: the settings' `sources`, or else the headers. The list ends with NULL. */
const char *const *planning_sources(Model *model, const Settings *settings);
