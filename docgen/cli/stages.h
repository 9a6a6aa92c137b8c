/* Calls the stages in their order. */
#pragma once

#include "model/model.h"
#include "settings/settings.h"

/* Makes the finished model. The settings must outlive it. */
Model *stages_run(const Settings *settings, GError **error);

/* The same, with what only a site needs: its diagrams drawn, and its redirects. */
Model *stages_run_for_site(const Settings *settings, GError **error);
