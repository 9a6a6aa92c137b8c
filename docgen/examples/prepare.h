/* Decides how an example is built and run: its language, its headers, its set-up and what it needs. */

#pragma once

#include "examples/earlier.h"
#include "model/model.h"
#include "settings/settings.h"

/* What the examples of a project have in common. */
typedef struct Preparer Preparer;

/* Reads the set-ups. The result lies in the model's arena. */
Preparer *preparer_new(Model *model, const Settings *settings, GError **error);

ExampleLanguage example_language(Language language);

/* Completes an example whose id, symbol, location, language, marks and lines are set. `header` is the file that holds
 * its comment. If there is a `problem`, the example fails for that reason. Returns that or any other problem, to be
 * warned of; or NULL. It changes only the example and the arena, so any thread may call it. */
const char *prepare_example(const Preparer *preparer, Arena *arena, Example *example, const Fragment *fragment,
                            const EarlierList *earlier, const SourceFile *header, const char *problem);
