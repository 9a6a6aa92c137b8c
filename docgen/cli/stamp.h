/* Remembers a build, so that the same build is skipped while nothing that it read or wrote has changed. */
#pragma once

#include "base/folder.h"
#include "settings/settings.h"

/* What the build had to say, which a skipped one says again. */
typedef struct {
    const char *warnings, *summary;
} BuildReport;

typedef struct {
    const Settings *settings;
    const char *path; /* in the cache */
} Stamp;

Stamp stamp_for(const Settings *settings, char **argv);

bool stamp_is_current(const Stamp *stamp, BuildReport *report);

/* Call it while the folder is still open. A cache that can't be written only costs time, so this doesn't fail. */
void stamp_save(const Stamp *stamp, const Folder *folder, BuildReport report);
