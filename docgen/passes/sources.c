/* Reads the project's headers into the model. */
#include "passes/passes.h"

bool pass_sources(Model *model, const Settings *settings, GError **error) {
    for (size_t i = 0; i < settings->input.headers.count; i++) {
        SourceFile *file = source_load(model->arena, settings->root, settings->input.headers.items[i], error);
        if (!file)
            return false;
        LIST_PUSH(model->arena, model->files, file);
    }
    return true;
}
