/* Relates records to each other, and has them declared in an order in which each finds what it refers back to. */

#include "passes/declare/symbols.h"

#include "base/parallel.h"

/* A draft is large, so only this many are read ahead. */
enum { BATCH_SIZE = 2048 };

typedef enum {
    ROUND_MAIN,
    ROUND_LATE,    /* what may only repeat a declaration that comes later: `typedef struct a a;`, a friend */
    ROUND_FORWARD, /* `struct a;` */
    ROUND_COUNT,
} DeclarationRound;

static bool is_beside(const Item *item, const char *before, const char *after) {
    const Lexed *lexed = item->header->lexed;
    return lexed_is(lexed, item->record->name_token - 1, before) ||
           lexed_is(lexed, item->record->name_token + 1, after);
}

/* `a`, and not `*a`, `a[2]`, `(a)` or `a()`. */
static bool is_plain_declarator(const Item *item) {
    return !is_beside(item, "*", "[") && !is_beside(item, "(", "(");
}

/* A typedef gives a struct its name, unless it is only of a pointer or an array and the struct has a tag. */
static void relate_declarator(Item *type, Item *item) {
    const Record *record = item->record;
    bool is_declarator = (record->kind == RECORD_ALIAS || record->kind == RECORD_VARIABLE) && !record->printed;
    bool encloses_type = type->header == item->header && record->first <= type->record->first &&
                         record->name_token > type->record->close;
    if (!is_declarator || !encloses_type)
        return;
    item->type = type;
    bool is_plain = is_plain_declarator(item);
    bool can_name = !type->record->name || (record->kind == RECORD_ALIAS && is_plain);
    bool is_best_yet = !type->declarator || (is_plain && !is_plain_declarator(type->declarator));
    if (can_name && is_best_yet)
        type->declarator = item;
}

/* Records come in the order of the source, so the declaration before one is the last seen with the same parent. */
static Item *relate_items(Declarer *declarer, const Unit *unit) {
    const Records *records = unit->records;
    uint32_t count = records->declarations->len;
    Item *items = arena_alloc(declarer->scratch, count * sizeof(Item));
    Item **last_children = arena_alloc(declarer->scratch, (count + 1) * sizeof(Item *));
    for (uint32_t i = 0; i < count; i++) {
        const Record *record = records_at(records, i);
        Item *item = &items[i];
        *item = (Item){.records = records,
                       .record = record,
                       .header = declarer->parsed->headers.items[record->header],
                       .entity = &items[record->entity],
                       .all = items};
        item->parent = record->parent == NO_RECORD ? NULL : &items[record->parent];
        Item **last = &last_children[item->parent ? record->parent : count];
        Item *before = *last;
        if (before && before->header == item->header && before->record->first <= record->first)
            item->floor = before->record->end <= record->first ? before->record->end : before->floor;
        if (item->parent && item->parent->header == item->header)
            item->floor = MAX(item->floor, item->parent->record->body);
        Item *type = before && before->type ? before->type : before;
        if (type && type->record->kind != RECORD_NAMESPACE && (type->record->flags & RECORD_HAS_BODY))
            relate_declarator(type, item);
        *last = item;
    }
    return items;
}

/*   typedef struct _Lamp Lamp; */
static bool is_typedef_of_reserved_tag(const Item *item) {
    const Lexed *lexed = item->header->lexed;
    uint32_t name = item->record->name_token;
    return item->record->kind == RECORD_ALIAS && !item->parent && !item->record->printed &&
           name == item->record->first + 3 && lexed_is(lexed, name - 3, "typedef") &&
           lexed->text[lexed->tokens[name - 1].offset] == '_' && lexed_is(lexed, name + 1, ";");
}

/* No caller writes a tag that starts with an underscore, so such a struct goes by its typedef wherever that stands. */
static void name_reserved_tags(Item *items, uint32_t count) {
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = count; i-- > 0;)
        if (is_typedef_of_reserved_tag(&items[i]))
            g_hash_table_insert(names, lexed_spelling(items[i].header->lexed, items[i].record->name_token - 1),
                                (char *)records_string(items[i].records, items[i].record->name));
    for (uint32_t i = 0; i < count; i++) {
        const Record *record = items[i].record;
        if (record->name && record->kind != RECORD_NAMESPACE && (record->flags & RECORD_HAS_BODY) && !items[i].parent)
            items[i].given_name = g_hash_table_lookup(names, records_string(items[i].records, record->name));
    }
}

static DeclarationRound round_of(const Item *item) {
    const Record *record = item->record;
    if (record->kind <= RECORD_ENUM)
        return record->flags & RECORD_HAS_BODY ? ROUND_MAIN : ROUND_FORWARD;
    bool is_late = (record->flags & (RECORD_FRIEND | RECORD_GUIDE)) || record->kind == RECORD_ALIAS ||
                   record->kind >= RECORD_USING || lexed_is(item->header->lexed, record->name_token - 1, "::");
    return is_late ? ROUND_LATE : ROUND_MAIN;
}

/* Items that are next to be declared. Most of the work is reading their drafts, which is done side by side. */
typedef struct {
    Declarer *declarer;
    Item *items[BATCH_SIZE];
    Draft drafts[BATCH_SIZE];
    size_t count;
} DraftBatch;

static void read_ahead(size_t index, Arena *arena, void *context) {
    DraftBatch *batch = context;
    Item *item = batch->items[index];
    if (!item->record->name)
        return;
    batch->drafts[index] = draft_read(batch->declarer, arena, item, expected_kind(item));
    item->draft = &batch->drafts[index];
}

static void declare_batch(DraftBatch *batch) {
    Declarer *declarer = batch->declarer;
    parallel_for(batch->count, declarer->settings->jobs, declarer->model->arena, read_ahead, batch);
    for (size_t i = 0; i < batch->count; i++) {
        Item *item = batch->items[i];
        bool has_scope = !item->parent || item->parent->placement;
        if (has_scope && !item->placement)
            declare_item(declarer, item);
        item->draft = NULL;
    }
    batch->count = 0;
}

static void declare_round(DraftBatch *batch, DeclarationRound round, const Unit *unit, Item *items) {
    for (guint i = 0; i < unit->records->declarations->len; i++) {
        if (round_of(&items[i]) == round && !items[i].placement && items[i].header->unit == unit)
            batch->items[batch->count++] = &items[i];
        if (batch->count == BATCH_SIZE)
            declare_batch(batch);
    }
    declare_batch(batch);
}

void declare_records(Declarer *declarer) {
    const UnitList *units = &declarer->parsed->units;
    Item **items = arena_alloc(declarer->scratch, units->count * sizeof(Item *));
    for (size_t i = 0; i < units->count; i++) {
        items[i] = relate_items(declarer, units->items[i]);
        name_reserved_tags(items[i], units->items[i]->records->declarations->len);
    }
    DraftBatch *batch = ARENA_NEW(declarer->scratch, DraftBatch);
    batch->declarer = declarer;
    for (DeclarationRound round = ROUND_MAIN; round < ROUND_COUNT; round++)
        for (size_t i = 0; i < units->count; i++)
            declare_round(batch, round, units->items[i], items[i]);
    for (size_t i = 0; i < units->count; i++)
        for (guint j = 0; j < units->items[i]->records->declarations->len; j++)
            answers_apply(declarer, &items[i][j]);
    for (size_t i = 0; i < declarer->defaults.count; i++)
        signature_take_defaults(declarer->model, declarer->defaults.items[i].symbol, declarer->defaults.items[i].again);
}
