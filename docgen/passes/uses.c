/* Records on each type the declarations that mention it. */
#include "passes/passes.h"

/* A symbol's uses are noted together, so one that is a repeat is among the last few. */
static bool is_noted(const Symbol *type, Use use) {
    for (size_t i = type->uses.count; i > 0 && type->uses.items[i - 1].by == use.by; i--)
        if (type->uses.items[i - 1].as == use.as)
            return true;
    return false;
}

/* A use of an alias is also one of what it stands for, and a use of a specialisation one of its template. */
static void note_use(Model *model, Symbol *type, Use use) {
    for (int i = 0; type && i < LONGEST_ALIAS_CHAIN; type = type->primary ? type->primary : type->aliased, i++)
        if (symbol_is_type(type) && !type->is_using && type != use.by && !is_noted(type, use))
            LIST_PUSH(model->arena, type->uses, use);
}

bool pass_uses(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        for (size_t j = 0; j < symbol->signature_links.count; j++) {
            const SignatureLink *link = &symbol->signature_links.items[j];
            if (link->is_use)
                note_use(model, link->target, (Use){symbol, link->as});
        }
    }
    return true;
}
