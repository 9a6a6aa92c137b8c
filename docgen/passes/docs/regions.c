/* Gives each symbol the group, section and visibility that are open where it is declared. */

#include "passes/docs/lookup.h"
#include "passes/docs/reading.h"

#include <string.h>

static Region region_at(const Reading *reading, Location place) {
    const RegionList *regions = g_hash_table_lookup(reading->regions, place.file);
    size_t low = 0, high = regions ? regions->count : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        Location start = regions->items[middle].start;
        if (start.line < place.line || (start.line == place.line && start.column <= place.column))
            low = middle + 1;
        else
            high = middle;
    }
    return low ? regions->items[low - 1] : (Region){0};
}

/* A group holds what stands between its braces, inside namespaces too, but not the members of its classes. */
static void join_enclosing_group(Reading *reading, Symbol *symbol, Location place) {
    Region region = region_at(reading, place);
    const Symbol *parent = symbol->parent;
    if (region.group && symbol->groups.count == 0 &&
        (!parent || parent->kind == KIND_NAMESPACE || parent == region.group_scope))
        group_join(reading->model, symbol, region.group);
}

/* A macro is in no scope, so it joins a section of any namespace, but none that a class has left open. */
static void join_section(Symbol *symbol, Region region) {
    const Symbol *scope = region.section_scope;
    bool takes_macros = !scope || scope->kind == KIND_NAMESPACE || symbol->location.line <= scope->last_line;
    bool is_in_scope = symbol->kind == KIND_MACRO ? takes_macros : symbol->parent == scope;
    if (!region.section || !is_in_scope || symbol->section)
        return;
    if (!symbol->parent || symbol->parent->kind != KIND_ENUM) /* An enum's values are in one table. */
        region.section->member = symbol;
    symbol->section = region.section->title;
    symbol->section_doc = doc_is_empty(region.section->doc) ? NULL : region.section->doc;
}

static bool is_in_kernel_type(const Reading *reading, const Symbol *member) {
    for (const Symbol *type = member->parent; type; type = type->parent)
        if (g_hash_table_contains(reading->kernel_types, type))
            return true;
    return false;
}

/* An ordinary `private:` comment counts only in a type that has a kernel-doc comment. Neither it nor GTK-Doc's hides
 * a member that is described all the same. */
static void take_access(Reading *reading, Symbol *symbol, Region region) {
    if (!region.access || symbol->parent != region.access_scope || symbol->access != ACCESS_PUBLIC)
        return;
    CommentStyle style = region.access->style;
    bool is_label = style != STYLE_DOXYGEN;
    if (is_label && (symbol->doc || !symbol->parent))
        return;
    if (style != STYLE_KERNEL_DOC || is_in_kernel_type(reading, symbol))
        reading_set_access(reading, symbol, region.access->access);
}

static void place_declared(Reading *reading, Symbol *symbol) {
    Region region = region_at(reading, symbol->location);
    bool is_ignored = symbol->condition && strstr(symbol->condition, "__GTK_DOC_IGNORE__");
    if ((region.hides || is_ignored) && !symbol->doc)
        symbol->hidden = symbol->is_withheld = true;
    if (!symbol->member_of && !symbol_is_type(symbol))
        symbol->member_of = region.member_of;
    take_access(reading, symbol, region);
    join_section(symbol, region);
    join_enclosing_group(reading, symbol, symbol->location);
    for (size_t i = 0; i < symbol->declarations.count && !symbol_is_record(symbol); i++) {
        join_section(symbol, region_at(reading, symbol->declarations.items[i]));
        join_enclosing_group(reading, symbol, symbol->declarations.items[i]);
    }
}

static void place_namespace(const Reading *reading, Symbol *symbol) {
    bool hidden = symbol->declarations.count > 0;
    for (size_t i = 0; i < symbol->declarations.count && hidden; i++)
        hidden = region_at(reading, symbol->declarations.items[i]).hides;
    symbol->hidden |= hidden;
    symbol->is_withheld |= hidden;
}

/* GTK-Doc's `SECTION:grid` is about what grid.h declares. */
static void fill_gtk_section(Model *model, Symbol *group) {
    g_autofree char *name = g_strconcat(group->name, ".h", NULL);
    const Symbol *file = lookup_file(model, name);
    for (size_t i = 0; file && i < file->members.count; i++)
        group_join(model, file->members.items[i], group);
}

static void account_for_sections(Reading *reading) {
    Model *model = reading->model;
    for (size_t i = 0; i < reading->sections.count; i++) {
        const Section *section = reading->sections.items[i];
        if (doc_is_empty(section->doc))
            continue;
        if (section->member)
            LIST_PUSH(model->arena, model->descriptions, (Description){section->location, section->member, true});
        else
            model_warn(model, section->location, "lost-comment",
                       "this comment is on no page: the section '%s' has nothing to make a table of", section->title);
    }
}

void regions_apply(Reading *reading) {
    Model *model = reading->model;
    for (size_t i = 0; i < reading->joinings.count; i++)
        group_join(model, reading->joinings.items[i].symbol,
                   group_find_or_add(model, reading->joinings.items[i].group));
    for (size_t i = 0; i < reading->gtk_sections.count; i++)
        fill_gtk_section(model, reading->gtk_sections.items[i]);
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        if (symbol->kind == KIND_NAMESPACE)
            place_namespace(reading, symbol);
        else if (symbol->kind != KIND_GROUP && symbol->kind != KIND_FILE && symbol->kind != KIND_PAGE)
            place_declared(reading, symbol);
        for (size_t j = 0; j < symbol->groups.count; j++)
            LIST_PUSH(model->arena, symbol->groups.items[j]->members, symbol);
    }
    account_for_sections(reading);
}
