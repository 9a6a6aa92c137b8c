/* Calls the stages in order. They meet only in the model. */
#include "cli/stages.h"

#include "base/heap.h"
#include "examples/examples.h"
#include "parse/parse.h"
#include "passes/passes.h"

Model *stages_run(const Settings *settings, GError **error) {
    g_autoptr(Model) model = model_new();
    model->root = settings->root;
    model->conventions = &settings->conventions;
    model->encodings = settings->input.encodings;
    for (size_t i = 0; i < settings->diagnostics.count; i++)
        LIST_PUSH(model->arena, model->diagnostics, settings->diagnostics.items[i]);

    if (!parse_run(model, settings, error))
        return NULL;
    heap_use_huge_pages();
    if (!passes_run(model, settings, error))
        return NULL;
    /* Tokens and records are large, and no later stage reads them. */
    arena_free(model->parsed.arena);
    model->parsed = (Parsed){0};
    if (!examples_find(model, settings, error) || !examples_label(model, settings, error))
        return NULL;
    return g_steal_pointer(&model);
}

Model *stages_run_for_site(const Settings *settings, GError **error) {
    g_autoptr(Model) model = stages_run(settings, error);
    if (!model || !(settings->output.formats & FORMAT_HTML))
        return g_steal_pointer(&model);
    if (!pass_draw_diagrams(model, settings, error) || !pass_redirects(model, settings, error))
        return NULL;
    return g_steal_pointer(&model);
}
