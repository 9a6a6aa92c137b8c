/* Takes out of the model what the site is not to show. */
#include "passes/passes.h"

static bool is_documented(const Symbol *symbol) {
    return symbol->doc || (symbol->overrides && symbol->overrides->doc);
}

/* A scope stays for the sake of its members, and an enum keeps all of its own. */
static bool is_shown(const Symbol *symbol, bool undocumented_too) {
    if (symbol->hidden)
        return false;
    if (is_documented(symbol) || (undocumented_too && symbol->kind != KIND_NAMESPACE))
        return true;
    for (size_t i = 0; i < symbol->members.count; i++)
        if (is_shown(symbol->members.items[i], undocumented_too))
            return true;
    return false;
}

bool pass_visibility(Model *model, const Settings *settings, GError **error) {
    (void)error;
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        bool is_in_enum = symbol->parent && symbol->parent->kind == KIND_ENUM;
        if (symbol->signature && !is_in_enum)
            symbol->hidden = !is_shown(symbol, settings->input.undocumented);
    }
    model_drop_hidden(model);
    return true;
}
