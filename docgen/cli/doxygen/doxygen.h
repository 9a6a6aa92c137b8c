/* gantrydoc-doxygen, which takes Doxygen's command line, for the programs that run Doxygen themselves. */
#pragma once

#include "base/folder.h"
#include "model/model.h"
#include "settings/doxyfile/doxyfile.h"

/* Writes the outputs that the Doxyfile asks for. Fails also on a warning, if WARN_AS_ERROR says so. */
bool doxygen_run(const Doxyfile *doxyfile, bool is_quiet, GError **error);

/* Prints what Doxygen would warn of, where and how the Doxyfile says. Fails if WARN_AS_ERROR makes that an error. */
bool doxygen_report(Model *model, const Doxyfile *doxyfile, bool is_quiet, GError **error);

/* Adds Doxygen's warnings about comments that are missing or incomplete to the model's. */
void doxygen_find_gaps(Model *model, const Doxyfile *doxyfile);

/* Lets gantrydoc replace and remove the pages that Doxygen left in `directory`, which `folder` has open. */
void doxygen_adopt_files(Folder *folder, const char *directory);

/* A Doxyfile with every key that has an effect or would be missed, at its default. */
GString *doxygen_template(bool with_comments);

/* The same keys, but only those that are changed. */
GString *doxygen_changes(const Doxyfile *doxyfile);
