/* Follows the braces of groups and sections, and @cond, through each file; then tells each symbol where it stands. */

#include "passes/docs/lookup.h"
#include "passes/docs/reading.h"

#include "model/spelling.h"

static Symbol *add_group(Model *model, const char *label, Location location) {
    Symbol *group = model_add(model, KIND_GROUP, NULL, label, label);
    group->title = label;
    group->location = location;
    return group;
}

static bool is_inside(const Symbol *group, const Symbol *outer) {
    while (group && group != outer)
        group = group->parent;
    return group;
}

/* A group has one parent, so that groups form a tree. */
static void join(Model *model, Symbol *symbol, Symbol *group) {
    for (size_t i = 0; i < symbol->groups.count; i++)
        if (symbol->groups.items[i] == group)
            return;
    if (symbol->kind == KIND_GROUP && (symbol->parent || is_inside(group, symbol)))
        return;
    if (symbol->kind == KIND_GROUP)
        symbol->parent = group;
    LIST_PUSH(model->arena, symbol->groups, group);
}

static void name_group(Reading *reading, const Topic *topic) {
    Symbol *group = lookup_labelled(reading->model, topic->name, KIND_GROUP);
    if (!group)
        group = add_group(reading->model, topic->name, topic->location);
    if (topic->kind == TOPIC_GROUP)
        group->location = topic->location;
    if (*topic->title && (topic->kind == TOPIC_GROUP || group->title == group->name))
        group->title = topic->title;
    if (reading->region.group && topic->groups.count == 0)
        join(reading->model, group, reading->region.group);
    reading_describe(reading, group, topic);
    reading->named_group = group;
}

void groups_begin_file(Reading *reading, const SourceFile *file) {
    reading->region = (Region){0};
    reading->outer.count = 0;
    reading->named_group = NULL;
    reading->named_section = NULL;
    reading->hiding = 0;
    reading->file_regions = ARENA_NEW(reading->scratch, RegionList);
    g_hash_table_insert(reading->regions, (SourceFile *)file, reading->file_regions);
}

/* A section needs no braces: without them, it lasts until the next one, or to the end of its scope. */
static void name_section(Reading *reading, const RawComment *raw, const Topic *topic) {
    reading->named_section = topic;
    reading->region.section = *topic->title ? topic : NULL;
    reading->region.section_scope = raw->scope;
}

static void open_brace(Reading *reading, const RawComment *raw) {
    Region outer = reading->region;
    if (reading->named_section)
        outer.section = NULL;
    LIST_PUSH(reading->scratch, reading->outer, outer);
    if (reading->named_group) {
        reading->region.group = reading->named_group;
        reading->region.group_scope = raw->scope;
    }
}

static void close_brace(Reading *reading) {
    if (reading->outer.count > 0)
        reading->region = reading->outer.items[--reading->outer.count];
    else
        reading->region.section = NULL;
}

void groups_follow(Reading *reading, const RawComment *raw, const Topic *topic) {
    TopicKind kind = topic->kind;
    bool names_group = (kind == TOPIC_GROUP || kind == TOPIC_GROUP_ADDITION) && *topic->name;
    if (kind == TOPIC_HIDE || kind == TOPIC_SHOW)
        reading->hiding = MAX(0, reading->hiding + (kind == TOPIC_HIDE ? 1 : -1));
    else if (kind == TOPIC_KEEP) /* Its @endcond mustn't end a hidden stretch around it. */
        reading->hiding += reading->hiding > 0;
    else if (kind == TOPIC_OPEN)
        open_brace(reading, raw);
    else if (kind == TOPIC_CLOSE)
        close_brace(reading);
    else if (kind == TOPIC_ATTACHED && doc_is_empty(topic->doc))
        return;

    reading->named_group = NULL;
    reading->named_section = NULL;
    if (names_group && !reading->hiding)
        name_group(reading, topic);
    if (kind == TOPIC_SECTION && !reading->hiding)
        name_section(reading, raw, topic);
    if (kind >= TOPIC_OPEN || kind == TOPIC_SECTION) {
        reading->region.start = raw->location;
        reading->region.hides = reading->hiding > 0;
        LIST_PUSH(reading->scratch, *reading->file_regions, reading->region);
    }
}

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
        join(reading->model, symbol, region.group);
}

static void place_declared(Reading *reading, Symbol *symbol) {
    Region region = region_at(reading, symbol->location);
    symbol->hidden |= region.hides && !symbol->doc;
    const Symbol *scope = symbol->kind == KIND_MACRO ? region.section_scope : symbol->parent;
    if (region.section && scope == region.section_scope) {
        symbol->section = region.section->title;
        symbol->section_doc = doc_is_empty(region.section->doc) ? NULL : region.section->doc;
    }
    join_enclosing_group(reading, symbol, symbol->location);
    for (size_t i = 0; i < symbol->declarations.count && !symbol_is_record(symbol); i++)
        join_enclosing_group(reading, symbol, symbol->declarations.items[i]);
}

static void place_namespace(const Reading *reading, Symbol *symbol) {
    bool hidden = symbol->declarations.count > 0;
    for (size_t i = 0; i < symbol->declarations.count && hidden; i++)
        hidden = region_at(reading, symbol->declarations.items[i]).hides;
    symbol->hidden |= hidden;
}

/* Libraries often define their groups in files that aren't headers, so the group is made all the same. */
static Symbol *add_undefined_group(Model *model, Mention mention) {
    NearMiss miss = {.wanted = mention.name};
    for (size_t i = 0; i < model->symbols.count; i++)
        if (model->symbols.items[i]->kind == KIND_GROUP)
            near_miss_offer(&miss, model->symbols.items[i]->name);
    g_autofree char *hint = near_miss_hint(&miss);
    model_lint(model, mention.location, "unknown-group", "no @defgroup defines '%s'%s", mention.name, hint);
    return add_group(model, mention.name, mention.location);
}

void groups_assign(Reading *reading) {
    Model *model = reading->model;
    for (size_t i = 0; i < reading->joinings.count; i++) {
        Joining *joining = &reading->joinings.items[i];
        Symbol *group = lookup_labelled(model, joining->group.name, KIND_GROUP);
        join(model, joining->symbol, group ? group : add_undefined_group(model, joining->group));
    }
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        if (symbol->kind == KIND_NAMESPACE)
            place_namespace(reading, symbol);
        else if (symbol->kind != KIND_GROUP && symbol->kind != KIND_FILE && symbol->kind != KIND_PAGE)
            place_declared(reading, symbol);
        for (size_t j = 0; j < symbol->groups.count; j++)
            LIST_PUSH(model->arena, symbol->groups.items[j]->members, symbol);
    }
}
