/* Sorts the members of a scope into tables. */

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
    RELATED_SECTION, /* A section of what a type's page lists and the type doesn't declare, such as C functions. */
    VARIABLES,
    MACROS,
    TABLE_COUNT,
} MemberTable;

static const struct {
    const char *title, *after_access;
} tables[] = {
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

static MemberTable table_by_kind(const Symbol *symbol, bool in_record) {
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
    static const MemberTable by_role[] = {[ROLE_MAKES] = MAKERS, [ROLE_USES] = USERS, [ROLE_FREES] = FREERS};
    static const char *const access_words[] = {"Public", "Protected", "Private"};

    bool in_record = scope && symbol_is_record(scope);
    int access_rank = in_record ? (int)symbol->access * TABLE_COUNT : 0;
    bool is_own_section = scope && (symbol->parent == scope || !symbol->parent || !symbol_is_record(symbol->parent));
    if (symbol->section && *symbol->section && is_own_section) {
        const char *title = access_rank ? arena_printf(arena, "%s: %s", access_words[symbol->access], symbol->section)
                                        : symbol->section;
        bool is_related = in_record && (symbol->kind == KIND_FUNCTION || symbol->kind == KIND_MACRO);
        return (Category){title, .rank = access_rank + (is_related ? RELATED_SECTION : SECTION)};
    }
    MemberTable table =
        in_record && symbol->role != ROLE_NONE ? by_role[symbol->role] : table_by_kind(symbol, in_record);
    bool has_access =
        in_record && tables[table].after_access && scope->location.file && scope->location.file->language != LANGUAGE_C;
    const char *title = has_access
                            ? arena_printf(arena, "%s %s", access_words[symbol->access], tables[table].after_access)
                            : tables[table].title;
    return (Category){title, .rank = access_rank + (int)table};
}

static bool is_deprecated_section(const Category *category) {
    for (size_t i = 0; i < category->symbols.count; i++)
        if (!category->symbols.items[i]->deprecated)
            return false;
    int table = category->rank % TABLE_COUNT;
    return table == SECTION || table == RELATED_SECTION;
}

static int compare_ranks(const void *first, const void *second) {
    const Category *one = first, *other = second;
    return one->is_deprecated != other->is_deprecated ? one->is_deprecated - other->is_deprecated
                                                      : one->rank - other->rank;
}

static void add_member(Arena *arena, Category *category, Symbol *member) {
    LIST_PUSH(arena, category->symbols, member);
    bool is_new = member->section_doc && g_str_has_suffix(category->title, member->section);
    for (size_t i = category->docs.count; i > 0 && is_new; i--)
        is_new = category->docs.items[i - 1] != member->section_doc;
    if (is_new)
        LIST_PUSH(arena, category->docs, member->section_doc);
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
        add_member(arena, &categories.items[number - 1], member);
    }
    for (size_t i = 0; i < categories.count; i++)
        categories.items[i].is_deprecated = is_deprecated_section(&categories.items[i]);
    LIST_SORT(categories, compare_ranks);

    /* The author's order means something within a header, and nothing across the many that make up a namespace. */
    for (size_t i = 0; scope && scope->kind == KIND_NAMESPACE && i < categories.count; i++)
        if (categories.items[i].rank != SECTION)
            LIST_SORT(categories.items[i].symbols, compare_names);
    return categories;
}

void add_other_makers(Arena *arena, const Symbol *type, CategoryList *categories) {
    size_t at = 0;
    while (at < categories->count && categories->items[at].rank != MAKERS)
        at++;
    for (size_t i = 0; i < type->makers.count; i++) {
        if (type->makers.items[i]->parent == type)
            continue;
        if (at == categories->count)
            LIST_PUSH(arena, *categories, (Category){tables[MAKERS].title, .rank = MAKERS});
        LIST_PUSH(arena, categories->items[at].symbols, type->makers.items[i]);
    }
    LIST_SORT(*categories, compare_ranks);
}

void add_summary(PageDraft *draft, const Symbol *scope, const SymbolList *symbols) {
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
