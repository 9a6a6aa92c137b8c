/* Writes what a site's search reads: an index of names, and one of all the text, in pieces. */

#pragma once

#include "base/folder.h"
#include "output/layout/layout.h"

void write_search_index(const Site *site, Folder *folder);
