/* Finds the files that comments name: snippets and images. */

#pragma once

#include "passes/passes.h"

/* The absolute path of `name`, beside `from`, in one of `folders` or in the project's root; or NULL.
 *
 * A comment may be a stranger's, and what it names ends up on a public site. So nothing is found outside the project's
 * root, its inputs and `folders`, whether by `..` or by a link, and nothing in a hidden file or folder. */
const char *find_nearby_file(Model *model, const Settings *settings, const StringList *folders, const SourceFile *from,
                             const char *name);

/* The one of output.extra_files that has the name which `path` ends in, or NULL. */
const char *find_extra_file(const Settings *settings, const char *path);
