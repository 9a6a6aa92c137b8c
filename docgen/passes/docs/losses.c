/* Checks, on the finished model, that each comment which was given to a symbol is on a page.
 *
 * pass_comments() reports the comments that it can give to nothing, and notes all others in model->descriptions. So
 * whatever hides a symbol or replaces its comment in between, for whatever reason, can't do so in silence. */

#include "model/doc.h"
#include "passes/passes.h"

/* By a command in a comment, by `private:`, by the settings, or by being local to a source file. */
static bool is_hidden_on_purpose(const Symbol *symbol, const Settings *settings) {
    for (; symbol; symbol = symbol->parent) {
        bool is_private = symbol->access == ACCESS_PRIVATE && !settings->input.private_members;
        if (symbol->is_withheld || is_private || symbol_is_excluded(symbol, &settings->input.exclude_symbols))
            return true;
    }
    return false;
}

bool pass_losses(Model *model, const Settings *settings, GError **error) {
    (void)error;
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < model->symbols.count; i++) {
        g_hash_table_add(shown, model->symbols.items[i]->doc);
        g_hash_table_add(shown, model->symbols.items[i]->section_doc);
    }
    g_hash_table_remove(shown, NULL);
    for (size_t i = 0; i < model->descriptions.count; i++) {
        const Description *description = &model->descriptions.items[i];
        const Symbol *symbol = description->symbol;
        const Doc *doc = description->is_of_section ? symbol->section_doc : symbol->doc;
        if (!g_hash_table_contains(shown, doc) && !is_hidden_on_purpose(symbol, settings))
            model_warn(model, description->location, "lost-comment",
                       "this comment is on no page, since the reference leaves out '%s'", symbol->qualified_name);
    }
    return true;
}
