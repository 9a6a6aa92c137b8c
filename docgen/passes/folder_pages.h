/* Finds folders by the names that people give them, and the pages on which the site lists them. */
#pragma once

#include "model/model.h"

/* The first folder above a header whose path ends in `name`, or else `name` as a path from the root. For g_free(). */
char *folder_find(const Model *model, const char *name);

/* The page, with no extension, that lists the headers in this folder; NULL if the site has none. For g_free(). */
char *folder_page(const Model *model, const char *folder);
