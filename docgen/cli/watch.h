/* Notices when something that a build read has changed. */
#pragma once

#include "model/model.h"
#include "settings/settings.h"

typedef struct Watch Watch;

Watch *watch_new(void);
void watch_free(Watch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)

/* Call it before a build: an edit from now on counts, even if the build goes on to read the file. */
void watch_restart(Watch *watch);

/* Adds what the build read, and the folders in which a new file would matter. A build that failed has no model. */
void watch_inputs(Watch *watch, const Settings *settings, const Model *model);

bool watch_sees_change(const Watch *watch);
