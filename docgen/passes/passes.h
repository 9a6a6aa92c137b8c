/* The steps from settings to a finished model. passes.c has their order. */
#pragma once

#include "model/model.h"
#include "settings/settings.h"

/* Runs every pass. The settings must outlive the model. */
Model *passes_run(const Settings *settings, GError **error);

/* A pass fails only when the command can't go on; what is wrong in the sources goes to model_warn(). */
typedef bool Pass(Model *model, const Settings *settings, GError **error);

/* Reads the headers into model->files. */
Pass pass_sources;

/* Gives each symbol its id, page, anchor and URL. */
Pass pass_addresses;
