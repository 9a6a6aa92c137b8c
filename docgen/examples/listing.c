/* Tells a listing, which only shows declarations, from an example. */

#include "examples/listing.h"

static bool restates(const Construct *construct, GHashTable *declared) {
    if (construct->kind == CONSTRUCT_PROTOTYPE || construct->kind == CONSTRUCT_CONDITIONAL)
        return true;
    if (construct->kind == CONSTRUCT_INCLUDE || construct->kind >= CONSTRUCT_VARIABLE)
        return false;
    for (size_t i = 0; i < construct->names.count; i++)
        if (g_hash_table_contains(declared, construct->names.items[i]))
            return true;
    return construct->kind == CONSTRUCT_TYPE && construct->names.count == 0;
}

/* Whether it is a bare list of the library's names, such as some of an enum's values. */
static bool lists_names(const Phrase *code, GHashTable *declared) {
    for (uint32_t at = 0; at < code->count; at++) {
        const Token *token = &code->tokens[at];
        g_autofree char *word = g_strndup(code->text + token->offset, token->length);
        if (token->kind != TOKEN_NUMBER && !phrase_is_any(code, at, ", =") && !g_hash_table_contains(declared, word))
            return false;
    }
    return true;
}

/*   [ 1 2 1 ]      values = [ 3, 1 ]      sum of all rows */
static bool has_notation(const Phrase *code) {
    for (uint32_t at = 0; at + 1 < code->count; at++) {
        bool has_two_numbers = code->tokens[at].kind == TOKEN_NUMBER && code->tokens[at + 1].kind == TOKEN_NUMBER;
        bool has_list = phrase_is(code, at, "=") && phrase_is(code, at + 1, "[");
        bool has_words = phrase_is_name(code, at) && phrase_is_name(code, at + 1) && phrase_is_name(code, at + 2);
        if (has_two_numbers || has_list || has_words)
            return true;
    }
    return false;
}

/* Output, tables and formulas get into blocks of code too: `3.6.0 Win32 WGL`. They have no statement. */
static bool has_no_code(const Fragment *fragment) {
    for (size_t i = 0; i < fragment->constructs.count; i++)
        if (construct_is_directive(&fragment->constructs.items[i]))
            return false;
    return !fragment_has(fragment, "; {") && (!fragment_has(fragment, "( =") || has_notation(&fragment->code));
}

bool fragment_is_listing(const Fragment *fragment, GHashTable *declared) {
    bool is_excerpt = phrase_is_any(&fragment->code, 0, ") ] }");
    if (lists_names(&fragment->code, declared) || has_no_code(fragment) || is_excerpt)
        return true;
    size_t includes = fragment->includes.count, restated = 0;
    for (size_t i = 0; i < fragment->constructs.count; i++)
        restated += restates(&fragment->constructs.items[i], declared);
    /* A synopsis may start with the header to include. */
    return !fragment->has_main && restated + includes == fragment->constructs.count && (restated > 0 || includes == 0);
}
