/* Calls the stages in their order. */
#pragma once

#include "model/model.h"
#include "settings/settings.h"

/* Makes the finished model. The settings must outlive it. */
Model *stages_run(const Settings *settings, GError **error);
