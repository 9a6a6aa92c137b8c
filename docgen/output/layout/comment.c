/* The order of the parts of a comment, and the links that follow it. */

#include "output/layout/compose.h"

#include <string.h>

CommentPartList layout_comment(const Symbol *symbol, Arena *arena) {
    static const Doc no_comment;
    const Doc *doc = symbol->doc ? symbol->doc : &no_comment;
    const CommentPart all[] = {
        {.prose = doc->brief},
        {.is_deprecation = symbol->deprecated != NULL},
        {.prose = doc->body},
        {"Template parameters", .entries = doc->template_params},
        {"Parameters", .entries = doc->params},
        {"Returns", .prose = doc->returns},
        {"Return values", .entries = doc->return_values},
        {"Throws", .entries = doc->throws},
        {.prose = doc->closing},
        {"See also", .prose = doc->see_also},
    };
    CommentPartList parts = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i].is_deprecation || all[i].entries.count > 0 || (all[i].prose && all[i].prose->first))
            LIST_PUSH(arena, parts, all[i]);
    return parts;
}

SymbolList layout_values(const Symbol *symbol, Arena *arena) {
    SymbolList values = {0};
    for (size_t i = 0; symbol->kind == KIND_ENUM && i < symbol->members.count; i++)
        if (symbol->members.items[i]->kind == KIND_ENUMERATOR)
            LIST_PUSH(arena, values, symbol->members.items[i]);
    return values;
}

BlockList layout_related(const Symbol *symbol, bool embedded, Arena *arena) {
    PageDraft draft = {.arena = arena, .blocks = layout_history(symbol, arena)};
    SymbolList members = {0}, overridden = {0}, groups = {0};
    for (size_t i = 0; symbol->anchor && i < symbol->members.count; i++)
        if (symbol->members.items[i]->kind != KIND_ENUMERATOR)
            LIST_PUSH(arena, members, symbol->members.items[i]);
    if (symbol->overrides)
        LIST_PUSH(arena, overridden, symbol->overrides);
    for (size_t i = 0; symbol->kind != KIND_GROUP && i < symbol->groups.count; i++)
        if (strcmp(symbol->groups.items[i]->page, symbol->page) != 0)
            LIST_PUSH(arena, groups, symbol->groups.items[i]);

    if (symbol->primary)
        add_links(&draft, "Specialises", &(SymbolList){(Symbol **)&symbol->primary, 1, 1});
    add_links(&draft, "Members:", &members);
    add_links(&draft, "Overrides", &overridden);
    if (!embedded && symbol->kind != KIND_PAGE) {
        add_links(&draft, "Part of", &groups);
        add_links(&draft, "In the manual:", &symbol->mentioned_in);
    }
    return draft.blocks;
}
