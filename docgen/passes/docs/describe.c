/* Gives a symbol what a topic says of it. */

#include "passes/docs/lookup.h"
#include "passes/docs/reading.h"

#include <string.h>

static void add_doc(Model *model, Symbol *symbol, Doc *doc, Location location) {
    if (doc_is_empty(doc))
        return;
    LIST_PUSH(model->arena, model->descriptions, (Description){.location = location, .symbol = symbol});
    if (symbol->doc)
        comment_merge(model->arena, symbol->doc, doc);
    else
        symbol->doc = doc;
    if (doc->deprecated && !(symbol->deprecated && *symbol->deprecated))
        symbol->deprecated = arena_take(model->arena, doc_plain_text(symbol->doc->deprecated));
}

/* In kernel-doc and GTK-Doc, `@rows:` and `@size.rows:` describe members. */
static void describe_members(Reading *reading, const Symbol *type, DocEntryList *entries) {
    unsigned kept = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const DocEntry *entry = &entries->items[i];
        Symbol *member = lookup_member(reading->model, entry->name, type);
        if (member)
            add_doc(reading->model, member, comment_from_blocks(reading->model->arena, entry->text), entry->location);
        else
            entries->items[kept++] = *entry;
    }
    entries->count = kept;
}

/* GTK-Doc takes the field that stands for an object's base class to be private. */
static void hide_parent_field(Reading *reading, Symbol *type) {
    static const char *const names[] = {"parent_instance", "parent_class", "g_iface", NULL};
    Symbol *first = type->members.count > 0 ? type->members.items[0] : NULL;
    if (first && first->kind == KIND_FIELD && !first->doc && g_strv_contains(names, first->name))
        reading_set_access(reading, first, ACCESS_PRIVATE);
}

static void describe_type(Reading *reading, Symbol *symbol, const Topic *topic) {
    Symbol *type = symbol_unaliased(symbol);
    if (symbol->is_callable || !(symbol_is_record(type) || type->kind == KIND_ENUM))
        return;
    describe_members(reading, type, &topic->doc->params);
    if (topic->style == STYLE_KERNEL_DOC)
        g_hash_table_add(reading->kernel_types, type);
    else
        hide_parent_field(reading, type);
}

/* C has no bases but those that @extends names. */
static void add_base(Reading *reading, Symbol *symbol, Mention mention) {
    Model *model = reading->model;
    Symbol *named = lookup_symbol(model, mention.name, symbol->parent, symbol);
    Symbol *base = named && symbol_is_record(symbol_unaliased(named)) ? symbol_unaliased(named) : NULL;
    Symbol *derived = symbol_unaliased(symbol);
    if (!symbol_is_record(derived) || base == derived) {
        model_warn(model, mention.location, "comment-syntax", "'%s' can't have the base '%s'", symbol->name,
                   mention.name);
        return;
    }
    for (size_t i = 0; i < derived->bases.count; i++) {
        const Base *known = &derived->bases.items[i];
        bool is_same = base ? known->symbol == base : g_strcmp0(known->type.text, mention.name) == 0;
        if (is_same)
            return;
    }
    LIST_PUSH(model->arena, derived->bases, (Base){.type = {.text = mention.name, .symbol = named}, .symbol = base});
}

/* `#define LIMIT 80` and `int limit = 80` lose the 80. */
static void hide_initializer(Arena *arena, Symbol *symbol) {
    Span span = symbol->initializer.span;
    if (span.length == 0 || symbol->kind == KIND_CONCEPT)
        return;
    size_t end = span.start;
    while (end > span_end(symbol->name_span) && strchr(" =\\\n", symbol->signature[end - 1]))
        end--;
    symbol->signature = arena_strndup(arena, symbol->signature, end);
    symbol->initializer = (Clause){0};
    while (symbol->signature_links.count > 0 &&
           span_end(symbol->signature_links.items[symbol->signature_links.count - 1].span) > end)
        symbol->signature_links.count--;
}

void reading_set_access(Reading *reading, Symbol *symbol, Access access) {
    symbol->access = access;
    symbol->hidden |= access == ACCESS_PRIVATE && !reading->settings->input.private_members;
}

static void apply_traits(Reading *reading, Symbol *symbol, const Topic *topic) {
    for (size_t i = 0; i < topic->groups.count; i++)
        LIST_PUSH(reading->scratch, reading->joinings, (Joining){symbol, topic->groups.items[i]});
    for (size_t i = 0; i < topic->bases.count; i++)
        add_base(reading, symbol, topic->bases.items[i]);
    if (topic->member_of.name)
        symbol->member_of = topic->member_of.name;
    symbol->shown_graphs |= topic->shown_graphs;
    symbol->hidden_graphs |= topic->hidden_graphs;
    if (!symbol->signature)
        return;
    /* "@class Grid grid.h" says only where it is, which its file's own name says better. */
    const char *own_path = symbol->location.file->absolute;
    if (topic->header && !(g_str_has_suffix(own_path, topic->header) && !strchr(topic->header, '/')))
        symbol->header = topic->header;
    if (topic->has_access && symbol->kind != KIND_NAMESPACE)
        reading_set_access(reading, symbol, topic->access);
    if (topic->is_static)
        symbol->specifiers |= SPECIFIER_STATIC;
    if (topic->is_pure)
        symbol->qualifiers |= QUALIFIER_PURE;
    if (topic->hides_initializer)
        hide_initializer(reading->model->arena, symbol);
}

void reading_describe(Reading *reading, Symbol *symbol, const Topic *topic) {
    bool is_private = topic->has_access && topic->access == ACCESS_PRIVATE && !reading->settings->input.private_members;
    if ((topic->internal || is_private) && symbol->kind != KIND_FILE) {
        LIST_PUSH(reading->scratch, reading->internals, (InternalDoc){symbol, topic->doc});
        return;
    }
    if (topic->style != STYLE_DOXYGEN)
        describe_type(reading, symbol, topic);
    add_doc(reading->model, symbol, topic->doc, topic->location);
    apply_traits(reading, symbol, topic);
}

/* @internal hides a symbol unless another comment describes it in public. A namespace has many openings, and the
 * comment above one doesn't speak for the others. */
void reading_hide_internals(Reading *reading) {
    for (size_t i = 0; i < reading->internals.count; i++) {
        Symbol *symbol = reading->internals.items[i].symbol;
        if (symbol->doc || (symbol->kind == KIND_NAMESPACE && symbol->declarations.count > 1))
            continue;
        symbol->hidden = symbol->is_withheld = true;
        symbol->doc = reading->internals.items[i].doc;
    }
}

static bool is_internal(const Reading *reading, const Symbol *symbol) {
    return reading->internals.count > 0 && reading->internals.items[reading->internals.count - 1].symbol == symbol;
}

/* A comment beside a parameter, or inside a body, only adds to the symbol's own. */
static void describe_from_within(Reading *reading, const RawComment *raw, const Topic *topic) {
    Arena *arena = reading->model->arena;
    Symbol *symbol = raw->symbols.items[0];
    bool is_unwanted = raw->in_body && reading->settings->input.hide_body_comments;
    if (doc_is_empty(topic->doc) || topic->internal || is_unwanted || is_internal(reading, symbol))
        return;
    Doc *addition = topic->doc;
    DocEntry entry = {.name = raw->param, .direction = topic->direction, .location = raw->location};
    entry.text = comment_as_blocks(arena, addition);
    if (entry.text->first && raw->param && parameter_find(&symbol->template_params, raw->param))
        LIST_PUSH(arena, addition->template_params, entry);
    else if (entry.text->first && raw->param)
        LIST_PUSH(arena, addition->params, entry);
    else if (entry.text->first)
        addition->body = entry.text;
    add_doc(reading->model, symbol, addition, raw->location);
}

void reading_describe_attached(Reading *reading, const RawComment *raw, const Topic *topic) {
    if (raw->param || raw->is_continuation) {
        describe_from_within(reading, raw, topic);
        return;
    }
    for (size_t i = 1; i < raw->symbols.count; i++) {
        Topic copy = *topic;
        copy.doc = comment_clone_doc(reading->model->arena, topic->doc);
        reading_describe(reading, raw->symbols.items[i], &copy);
    }
    reading_describe(reading, raw->symbols.items[0], topic);
}
