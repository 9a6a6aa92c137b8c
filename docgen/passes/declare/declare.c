/* Turns headers into symbols that hold their raw comments. */

#include "lex/extensions.h"
#include "passes/declare/declarer.h"
#include "passes/passes.h"

#include <string.h>

Placement *placement_add(Declarer *declarer, Placement placement) {
    Placement *added = ARENA_NEW(declarer->scratch, Placement);
    *added = placement;
    LIST_PUSH(declarer->scratch, declarer->placements[placement.header->index], added);
    if (placement.symbol)
        LIST_PUSH(declarer->model->arena, placement.symbol->declarations,
                  header_location(placement.header, placement.name));
    return added;
}

/* Of those that start together, one with members comes last, so that it is the innermost around them. */
static int compare_placements(const void *a, const void *b) {
    const Placement *first = *(Placement *const *)a;
    const Placement *second = *(Placement *const *)b;
    if (first->first != second->first)
        return first->first < second->first ? -1 : 1;
    return (first->body < first->close) - (second->body < second->close);
}

/* The comment on `export module a;` is its file's. */
static void place_module_declarations(Declarer *declarer) {
    for (size_t i = 0; i < declarer->parsed->headers.count; i++) {
        const Header *header = declarer->parsed->headers.items[i];
        uint32_t keyword = module_declaration(header->lexed);
        if (keyword == NO_TOKEN)
            continue;
        uint32_t end = lexed_statement_end(header->lexed, keyword, header->lexed->token_count, 0);
        placement_add(declarer, (Placement){.header = header,
                                            .symbol = header->file->symbol,
                                            .first = keyword - lexed_is(header->lexed, keyword - 1, "export"),
                                            .name = keyword + 1,
                                            .end = end,
                                            .head_end = end});
    }
}

/* The comment above `struct Config {...} config;` is the struct's, and the variable's too unless that has its own. */
static void share_comments_with_variables(Declarer *declarer) {
    for (size_t i = 0; i < declarer->parsed->headers.count; i++) {
        for (size_t j = 0; j < declarer->placements[i].count; j++) {
            const Placement *variable = declarer->placements[i].items[j];
            const Symbol *type = variable->takes_no_comment ? variable->defined_type : NULL;
            if (type && type->comments.count > 0 && variable->symbol && variable->symbol->comments.count == 0)
                comment_give(declarer, type->comments.items[type->comments.count - 1], variable->symbol);
        }
    }
}

static bool has_documented_member(const Symbol *symbol) {
    for (size_t i = 0; i < symbol->members.count; i++)
        if (symbol->members.items[i]->comments.count > 0 || has_documented_member(symbol->members.items[i]))
            return true;
    return false;
}

static void hide_unwanted(const Declarer *declarer) {
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < declarer->parsed->headers.count; i++)
        for (size_t j = 0; j < declarer->placements[i].count; j++)
            if (!declarer->placements[i].items[j]->needs_comment)
                g_hash_table_add(wanted, declarer->placements[i].items[j]->symbol);
    for (size_t i = 0; i < declarer->model->symbols.count; i++) {
        Symbol *symbol = declarer->model->symbols.items[i];
        if (symbol->kind == KIND_FILE)
            continue;
        bool is_wanted =
            symbol->comments.count > 0 || g_hash_table_contains(wanted, symbol) || has_documented_member(symbol);
        bool is_private = symbol->access == ACCESS_PRIVATE && !declarer->settings->input.private_members;
        symbol->hidden |= !is_wanted || is_private ||
                          symbol_is_excluded(symbol, &declarer->settings->input.exclude_symbols) ||
                          (symbol->parent && symbol->parent->hidden);
    }
}

static int compare_places(const void *a, const void *b) {
    const Symbol *first = *(Symbol *const *)a;
    const Symbol *second = *(Symbol *const *)b;
    if (first->location.file != second->location.file)
        return strcmp(first->location.file->absolute, second->location.file->absolute);
    int lines = first->location.line - second->location.line;
    return lines ? lines : first->location.column - second->location.column;
}

static void put_in_source_order(Model *model) {
    LIST_SORT(model->symbols, compare_places);
    for (size_t i = 0; i < model->symbols.count; i++)
        LIST_SORT(model->symbols.items[i]->members, compare_places);
}

/* A header holds what it declares outside classes. */
static void fill_files(Model *model) {
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        if (symbol->kind != KIND_FILE && symbol->kind != KIND_NAMESPACE &&
            (!symbol->parent || symbol->parent->kind == KIND_NAMESPACE))
            LIST_PUSH(model->arena, symbol->location.file->symbol->members, symbol);
    }
}

bool pass_declarations(Model *model, const Settings *settings, GError **error) {
    (void)error;
    const Parsed *parsed = &model->parsed;
    g_autoptr(GHashTable) by_identity = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) macros = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Arena) scratch = arena_new();
    Declarer declarer = {model, settings, parsed, scratch, .by_identity = by_identity, .macros = macros};
    declarer.placements = arena_alloc(scratch, parsed->headers.count * sizeof(PlacementList));
    declare_macros(&declarer);
    declare_records(&declarer);
    place_module_declarations(&declarer);
    for (size_t i = 0; i < parsed->headers.count; i++)
        LIST_SORT(declarer.placements[i], compare_placements);
    macro_comments_attach(&declarer);
    comments_attach(&declarer);
    share_comments_with_variables(&declarer);
    conditions_assign(&declarer);
    qt_sections_assign(&declarer);
    finish_macros(&declarer);
    hide_unwanted(&declarer);
    put_in_source_order(model);
    fill_files(model);
    return true;
}
