/* Hands what `diff` finds between earlier releases to the model. */
#pragma once

#include "model/model.h"
#include "settings/settings.h"

/* Fills model->releases and each symbol's history from the api.json files that the settings name, if any. */
bool history_add(Model *model, const Settings *settings, GError **error);
