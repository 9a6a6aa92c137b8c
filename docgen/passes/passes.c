/* The order of the passes. */
#include "passes/passes.h"

static Pass *const passes[] = {
    pass_inventories, pass_sources,   pass_declarations, pass_signature_links, pass_comments,
    pass_membership,  pass_uses,      pass_imports,      pass_inheritance,     pass_copy_sources,
    pass_visibility,  pass_addresses, pass_links,        pass_copies,
};

Model *passes_run(const Settings *settings, GError **error) {
    g_autoptr(Model) model = model_new();
    model->conventions = &settings->conventions;
    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++)
        if (!passes[i](model, settings, error))
            return NULL;
    return g_steal_pointer(&model);
}
