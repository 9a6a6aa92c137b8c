/* The part of `gantrydoc init` that drafts what the examples need. */
#include "cli/init_examples.h"

#include "base/file_changes.h"
#include "base/progress.h"
#include "cli/options.h"
#include "cli/stages.h"
#include "examples/draft.h"

#include <errno.h>
#include <stdio.h>

static bool write_text(const char *path, const char *mode, const char *text) {
    if (file_write_text(path, mode, text))
        return true;
    fprintf(stderr, "gantrydoc: warning: can't write %s: %s\n", path, g_strerror(errno));
    return false;
}

static bool add_setting(const char *comment, const char *key, const char *value) {
    g_autofree char *lines = g_strdup_printf("# %s\n%s = %s\n", comment, key, value);
    return write_text("gantrydoc.ini", "ae", lines);
}

void init_examples(void) {
    g_autoptr(Settings) settings = options_settings(&(Options){0}, NULL);
    g_autoptr(Model) model = settings ? stages_run(settings, NULL) : NULL;
    progress_clear();
    if (!model)
        return;
    ExampleDraft draft = draft_examples(model, settings);
    if (draft.link_flags && add_setting("The library, as it was found here.", "link_flags", draft.link_flags))
        printf("The examples will link with %s.\n", draft.link_flags);
    if (draft.problem)
        fprintf(stderr, "gantrydoc: warning: no set-up is drafted for the examples: %s\n", draft.problem);
    if (!draft.setup)
        return;
    g_autofree char *path = g_strconcat("example-setup", draft.setup_suffix, NULL);
    if (write_text(path, "wxe", draft.setup) && add_setting("What the examples have in common.", "setup", path))
        printf("Drafted %s, with %zu name%s that the examples use and don't declare.\n", path, draft.declarations,
               draft.declarations == 1 ? "" : "s");
}
