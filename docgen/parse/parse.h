/* The first stage: from the files that the settings name to the records of their declarations. */
#pragma once

#include "model/model.h"
#include "settings/settings.h"

/* Fills model->files and model->parsed, from the cache where it can. What the compiler objects to goes to the model's
 * warnings. */
bool parse_run(Model *model, const Settings *settings, GError **error);
