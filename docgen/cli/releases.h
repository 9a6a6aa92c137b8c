/*
 * A folder that holds a site for each release, which `build --release` adds to:
 *
 *   1.0/  1.1/     each a whole site, which only its own build writes to
 *   latest/        a copy of the newest finished release, since not every host follows a symbolic link
 *   releases.js    their names, from which a page makes its switcher and its banner
 *   releases.html  the same for a reader who has no JavaScript
 *   index.html     leads to latest/
 */
#pragma once

#include "settings/settings.h"

/* Points the settings at the release's own folder, and makes the releases beside it its history. With no name, it
 * only makes sure that the output folder isn't a folder of releases. */
bool releases_prepare(Settings *settings, const char *name, GError **error);

/* After the build of a release, brings up to date all that stands beside the releases. */
bool releases_update(const Settings *settings, GError **error);
