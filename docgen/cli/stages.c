/* Calls the stages in their order. */
#include "cli/stages.h"

#include "examples/examples.h"
#include "passes/passes.h"

Model *stages_run(const Settings *settings, GError **error) {
    g_autoptr(Model) model = passes_run(settings, error);
    if (!model || !examples_find(model, settings, error) || !examples_label(model, settings, error))
        return NULL;
    return g_steal_pointer(&model);
}
