/* The order of the passes. */
#include "passes/passes.h"

static Pass *const passes[] = {
    pass_inventories,      pass_declarations, pass_signature_links, pass_comments,   pass_hidden_lists,
    pass_headers,          pass_ancestors,    pass_overrides,       pass_membership, pass_uses,
    pass_imports,          pass_inheritance,  pass_copy_sources,    pass_visibility, pass_addresses,
    pass_folder_addresses, pass_item_lists,   pass_diagram_links,   pass_links,      pass_copies,
    pass_citations,        pass_graphs,       pass_losses,
};

bool passes_run(Model *model, const Settings *settings, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++)
        if (!passes[i](model, settings, error))
            return false;
    return true;
}
