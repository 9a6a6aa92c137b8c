/* The files that stand beside the sites in a folder of releases. */

#pragma once

#include "base/arena.h"
#include "base/folder.h"

#define RELEASES_LATEST "latest"
#define RELEASES_SCRIPT "releases.js"
#define RELEASES_PAGE "releases.html"

/* Writes the script and the page, and an index.html that leads to the latest. The names come newest first. */
void write_release_list(const char *project, const StringList *names, const char *latest, Folder *root);
