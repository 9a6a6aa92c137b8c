/* The lists that head the reference: groups, namespaces, classes and the class tree. */

#include "output/layout/compose.h"

/* A tree is drawn no deeper than this. */
enum { DEEPEST = 32 };

static const unsigned record_kinds = 1U << KIND_CLASS | 1U << KIND_STRUCT | 1U << KIND_UNION;

SymbolList symbols_of_kind(Site *site, unsigned kinds) {
    SymbolList found = {0};
    for (size_t i = 0; i < site->model->symbols.count; i++)
        if (kinds & 1U << site->model->symbols.items[i]->kind)
            LIST_PUSH(site->arena, found, site->model->symbols.items[i]);
    return found;
}

static int compare_details_last(const void *first, const void *second) {
    int order = (*(Symbol *const *)first)->is_detail - (*(Symbol *const *)second)->is_detail;
    return order ? order : compare_titles(first, second);
}

/* Hangs each symbol's page under that of its template or its scope, or else under the list. */
static void hang(Site *site, Page *list, const SymbolList *symbols) {
    for (size_t i = 0; i < symbols->count; i++) {
        const Symbol *primary = symbols->items[i]->primary;
        Page *parent = own_page(site, primary ? primary : symbols->items[i]->parent);
        add_child(site, parent ? parent : list, own_page(site, symbols->items[i]));
    }
}

bool layout_is_specialisation(const Page *page) {
    return page->kind == PAGE_CLASS && page->symbol->primary;
}

static Page *plan_scopes(Site *site, const char *path, const char *title, SymbolList *scopes) {
    static const char *const columns[] = {"Name", "Brief", NULL};
    LIST_SORT(*scopes, compare_details_last);
    Block list = {BLOCK_TABLE, .columns = columns};
    for (size_t i = 0; i < scopes->count; i++)
        ADD_ROW(site->arena, &list.rows, 0, name_cell(scopes->items[i]), brief_cell(scopes->items[i]));
    return add_list(site, path, title, NULL, list);
}

Page *plan_namespaces(Site *site) {
    SymbolList namespaces = symbols_of_kind(site, 1U << KIND_NAMESPACE);
    Page *list = plan_scopes(site, "namespaces", "Namespaces", &namespaces);
    hang(site, list, &namespaces);
    return list;
}

Page *plan_classes(Site *site) {
    SymbolList records = symbols_of_kind(site, record_kinds);
    site->classes = plan_scopes(site, "classes", "Classes", &records);
    if (!site->classes)
        return NULL;
    /* The outermost namespaces come first here too, so that each has one position in both menus. */
    SymbolList namespaces = symbols_of_kind(site, 1U << KIND_NAMESPACE);
    LIST_SORT(namespaces, compare_details_last);
    for (size_t i = 0; i < namespaces.count; i++)
        if (!own_page(site, namespaces.items[i]->parent))
            LIST_PUSH(site->arena, site->classes->children, own_page(site, namespaces.items[i]));
    hang(site, site->classes, &records);
    return site->classes;
}

static void add_group(Site *site, RowList *rows, Page *parent, const Symbol *group, int depth) {
    Page *page = own_page(site, group);
    if (group->kind != KIND_GROUP || page->parent)
        return;
    add_child(site, parent, page);
    ADD_ROW(site->arena, rows, depth, name_cell(group), brief_cell(group));
    for (size_t i = 0; i < group->members.count && depth < DEEPEST; i++)
        add_group(site, rows, page, group->members.items[i], depth + 1);
}

Page *plan_groups(Site *site) {
    SymbolList groups = symbols_of_kind(site, 1U << KIND_GROUP);
    if (groups.count == 0)
        return NULL;
    Page *page = add_page(site, PAGE_LIST, "groups", "Groups");
    Block tree = {.kind = BLOCK_TREE};
    for (size_t i = 0; i < groups.count; i++)
        if (!groups.items[i]->parent && groups.items[i]->groups.count == 0)
            add_group(site, &tree.rows, page, groups.items[i], 0);
    /* What is left is too deep, or is inside itself. */
    for (size_t i = 0; i < groups.count; i++)
        add_group(site, &tree.rows, page, groups.items[i], 0);
    fill_list(site, page, NULL, tree);
    return page;
}

/* A class with several bases stands under each, and its own derived classes under the first. */
static void add_family(Site *site, RowList *rows, const Symbol *class, int depth, GHashTable *expanded) {
    ADD_ROW(site->arena, rows, depth, name_cell(class), brief_cell(class));
    if (depth == DEEPEST || !g_hash_table_add(expanded, (void *)class))
        return;
    SymbolList derived = {0};
    for (size_t i = 0; i < class->derived.count; i++)
        LIST_PUSH(site->arena, derived, class->derived.items[i]);
    LIST_SORT(derived, compare_details_last);
    for (size_t i = 0; i < derived.count; i++)
        add_family(site, rows, derived.items[i], depth + 1, expanded);
}

static bool has_known_base(const Symbol *class) {
    for (size_t i = 0; i < class->bases.count; i++)
        if (class->bases.items[i].symbol && class->bases.items[i].symbol != class)
            return true;
    return false;
}

Page *plan_class_tree(Site *site) {
    SymbolList records = symbols_of_kind(site, record_kinds), bases = {0};
    for (size_t i = 0; i < records.count; i++)
        if (records.items[i]->derived.count > 0)
            LIST_PUSH(site->arena, bases, records.items[i]);
    LIST_SORT(bases, compare_details_last);

    Block tree = {.kind = BLOCK_TREE};
    g_autoptr(GHashTable) expanded = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < bases.count; i++)
        if (!has_known_base(bases.items[i]))
            add_family(site, &tree.rows, bases.items[i], 0, expanded);
    for (size_t i = 0; i < bases.count; i++)
        if (!g_hash_table_contains(expanded, bases.items[i]))
            add_family(site, &tree.rows, bases.items[i], 0, expanded);
    return add_list(site, CLASS_TREE, "Class tree", NULL, tree);
}
