/* Finds the attribute or macro that deprecates a declaration. */

#include "passes/declare/anatomy.h"

static bool marks_deprecation(const Phrase *phrase, uint32_t at) {
    if (phrase_is_any(phrase, at, "deprecated __deprecated__"))
        return phrase_is_any(phrase, at - 1, "[ ( , ::") && !phrase_is(phrase, at + 1, "=");
    return phrase_is_macro_like(phrase, at) && phrase_contains(phrase, at, "DEPRECATED") &&
           !phrase_contains(phrase, at, "SUPPRESS") && !phrase_contains(phrase, at, "NO_DEPR") &&
           !phrase_contains(phrase, at, "DISABLE") && !phrase_contains(phrase, at, "IGNORE");
}

/* The compiler doesn't see a macro that is empty in this configuration, or an attribute in code that was skimmed. */
const char *anatomy_deprecation(const Anatomy *anatomy) {
    const Phrase *phrase = anatomy->phrase;
    const Item *item = anatomy->item;
    if (item->record->deprecated)
        return arena_strdup(anatomy->arena, records_string(item->records, item->record->deprecated));
    uint32_t end = phrase_find(phrase, anatomy->name_end, phrase->count, "= :");
    uint32_t open = phrase_parameters(phrase, anatomy->name);
    for (uint32_t i = 0; i < end; i = i == open ? phrase_skip(phrase, i) : i + 1) {
        if (i == anatomy->name || !marks_deprecation(phrase, i))
            continue;
        uint32_t close = phrase_is(phrase, i + 1, "(") ? phrase_skip(phrase, i + 1) : i;
        const Token *reason = close > i + 3 ? &phrase->tokens[close - 2] : NULL;
        bool has_reason = reason && reason->kind == TOKEN_STRING && reason->length >= 2;
        return has_reason ? arena_strndup(anatomy->arena, phrase->text + reason->offset + 1, reason->length - 2) : "";
    }
    return NULL;
}
