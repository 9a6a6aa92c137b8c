/* Sorts the members of a scope into tables and details. */

#include "output/layout/compose.h"

#include <string.h>

/* The tables of a page, in their order. A class has them once for each kind of access. */
typedef enum {
    GROUPS,
    NAMESPACES,
    CLASSES,
    CONCEPTS,
    TYPES,
    SECTION,
    FUNCTIONS,
    STATIC_FUNCTIONS,
    CONSTANTS,
    FIELDS,
    STATIC_FIELDS,
    MAKERS,
    USERS,
    FREERS,
    RELATED,
    VARIABLES,
    MACROS,
    SHELF_COUNT,
} Shelf;

static const struct {
    const char *title, *after_access;
} shelves[] = {
    [GROUPS] = {"Groups", NULL},
    [NAMESPACES] = {"Namespaces", NULL},
    [CLASSES] = {"Classes", "classes"},
    [CONCEPTS] = {"Concepts", NULL},
    [TYPES] = {"Types", "types"},
    [FUNCTIONS] = {"Functions", "functions"},
    [STATIC_FUNCTIONS] = {"Functions", "static functions"},
    [CONSTANTS] = {"Constants", "constants"},
    [FIELDS] = {"Fields", "fields"},
    [STATIC_FIELDS] = {"Fields", "static fields"},
    [MAKERS] = {"Functions that make one", NULL},
    [USERS] = {"Functions that use one", NULL},
    [FREERS] = {"Functions that free one", NULL},
    [RELATED] = {"Related functions", NULL},
    [VARIABLES] = {"Variables", NULL},
    [MACROS] = {"Macros", NULL},
};

static Shelf shelf_by_kind(const Symbol *symbol, bool in_record) {
    switch (symbol->kind) {
    case KIND_GROUP:
    case KIND_FILE:
    case KIND_PAGE:
        return GROUPS;
    case KIND_NAMESPACE:
        return NAMESPACES;
    case KIND_CLASS:
    case KIND_STRUCT:
    case KIND_UNION:
        return CLASSES;
    case KIND_CONCEPT:
        return CONCEPTS;
    case KIND_ENUM:
    case KIND_ALIAS:
        return TYPES;
    case KIND_FUNCTION:
        return in_record ? RELATED : FUNCTIONS;
    case KIND_METHOD:
    case KIND_CONSTRUCTOR:
    case KIND_DESTRUCTOR:
        return in_record && (symbol->specifiers & SPECIFIER_STATIC) ? STATIC_FUNCTIONS : FUNCTIONS;
    case KIND_FIELD:
        return (symbol->specifiers & SPECIFIER_STATIC) ? STATIC_FIELDS : FIELDS;
    case KIND_ENUMERATOR:
        return CONSTANTS;
    case KIND_MACRO:
        return MACROS;
    default:
        return in_record ? STATIC_FIELDS : VARIABLES;
    }
}

static Category category_of(Arena *arena, const Symbol *symbol, const Symbol *scope) {
    static const Shelf by_role[] = {[ROLE_MAKES] = MAKERS, [ROLE_USES] = USERS, [ROLE_FREES] = FREERS};
    static const char *const access_words[] = {"Public", "Protected", "Private"};

    bool in_record = scope && symbol_is_record(scope);
    int access_rank = in_record ? (int)symbol->access * SHELF_COUNT : 0;
    bool is_own_section = scope && (symbol->parent == scope || !symbol->parent || !symbol_is_record(symbol->parent));
    if (symbol->section && *symbol->section && is_own_section) {
        const char *title = access_rank ? arena_printf(arena, "%s: %s", access_words[symbol->access], symbol->section)
                                        : symbol->section;
        return (Category){title, symbol->section_doc, .rank = access_rank + SECTION};
    }
    Shelf shelf = in_record && symbol->role != ROLE_NONE ? by_role[symbol->role] : shelf_by_kind(symbol, in_record);
    bool has_access = in_record && shelves[shelf].after_access && scope->location.file &&
                      scope->location.file->language != LANGUAGE_C;
    const char *title = has_access
                            ? arena_printf(arena, "%s %s", access_words[symbol->access], shelves[shelf].after_access)
                            : shelves[shelf].title;
    return (Category){title, .rank = access_rank + (int)shelf};
}

static int compare_ranks(const void *first, const void *second) {
    return ((const Category *)first)->rank - ((const Category *)second)->rank;
}

CategoryList categorise(Arena *arena, const Symbol *scope, const SymbolList *members) {
    CategoryList categories = {0};
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < members->count; i++) {
        Symbol *member = members->items[i];
        if (member->kind == KIND_ENUMERATOR && member->parent && member->parent->kind == KIND_ENUM)
            continue;
        Category category = category_of(arena, member, scope);
        size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(numbers, category.title));
        if (number == 0) {
            LIST_PUSH(arena, categories, category);
            number = categories.count;
            g_hash_table_insert(numbers, (char *)category.title, GSIZE_TO_POINTER(number));
        }
        LIST_PUSH(arena, categories.items[number - 1].symbols, member);
    }
    LIST_SORT(categories, compare_ranks);

    /* The author's order means something within a header, and nothing across the many that make up a namespace. */
    for (size_t i = 0; scope && scope->kind == KIND_NAMESPACE && i < categories.count; i++)
        if (categories.items[i].rank != SECTION)
            LIST_SORT(categories.items[i].symbols, compare_names);
    return categories;
}

void add_summary(Draft *draft, const Symbol *scope, const SymbolList *symbols) {
    SymbolList names = {0}, signatures = {0};
    for (size_t i = 0; i < symbols->count; i++) {
        SymbolList *table = layout_is_name_only(symbols->items[i]) ? &names : &signatures;
        LIST_PUSH(draft->arena, *table, symbols->items[i]);
    }
    if (names.count > 0)
        add_block(draft, (Block){BLOCK_SUMMARY, .symbol = scope, .symbols = names});
    if (signatures.count > 0)
        add_block(draft, (Block){BLOCK_SUMMARY, .symbol = scope, .symbols = signatures});
}

/* A class or a header says at its top what to include, and that mostly holds for its members. */
static Link header_to_include(const Symbol *symbol, const Symbol *scope) {
    const SourceFile *file = symbol->location.file;
    bool in_class = symbol->parent && symbol_is_record(symbol->parent) && symbol->kind != KIND_FUNCTION &&
                    symbol->kind != KIND_MACRO;
    bool is_said =
        scope && (symbol_is_record(scope) || scope->kind == KIND_FILE) && (in_class || scope->location.file == file);
    return is_said || !file || !file->symbol ? (Link){0} : (Link){file->include_name, file->symbol->url};
}

static void add_overloads(Draft *draft, const Symbol *scope, const SymbolList *overloads, int level, bool embedded) {
    for (size_t i = 0; i < overloads->count; i++) {
        const Symbol *symbol = overloads->items[i];
        add_block(draft, (Block){BLOCK_DETAIL, .level = level, .symbol = symbol, .text = name_within(symbol, scope),
                                 .anchor = embedded ? symbol->id : symbol->anchor, .url = embedded ? symbol->url : NULL,
                                 .ordinal = (int)i + 1, .overloads = (int)overloads->count,
                                 .header = header_to_include(symbol, scope),
                                 .links = symbol_links(draft->site, symbol, draft->arena)});
    }
}

void add_details(Draft *draft, const Symbol *scope, const SymbolList *symbols, int level, bool embedded) {
    LIST(SymbolList *) sets = {0};
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < symbols->count; i++) {
        SymbolList *overloads = g_hash_table_lookup(by_name, symbols->items[i]->qualified_name);
        if (!overloads) {
            overloads = ARENA_NEW(draft->arena, SymbolList);
            g_hash_table_insert(by_name, (char *)symbols->items[i]->qualified_name, overloads);
            LIST_PUSH(draft->arena, sets, overloads);
        }
        LIST_PUSH(draft->arena, *overloads, symbols->items[i]);
    }
    for (size_t i = 0; i < sets.count; i++)
        add_overloads(draft, scope, sets.items[i], level, embedded);
}
