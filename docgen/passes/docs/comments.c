/* Parses every comment, and gives each of its topics to the symbol, file, group or page that it is about. */

#include "passes/docs/lookup.h"
#include "passes/docs/reading.h"

#include <string.h>

static void add_doc(Arena *arena, Symbol *symbol, Doc *doc) {
    if (doc_is_empty(doc))
        return;
    if (symbol->doc)
        comment_merge(arena, symbol->doc, doc);
    else
        symbol->doc = doc;
    if (doc->deprecated && !(symbol->deprecated && *symbol->deprecated))
        symbol->deprecated = arena_take(arena, doc_plain_text(symbol->doc->deprecated));
}

static void describe_members(Reading *reading, const Symbol *type, DocEntryList *entries) {
    size_t kept = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const DocEntry *entry = &entries->items[i];
        Symbol *member = lookup_symbol(reading->model, entry->name, type, NULL);
        if (!member || member->parent != type) {
            entries->items[kept++] = *entry;
            continue;
        }
        Doc *doc = ARENA_NEW(reading->model->arena, Doc);
        *doc = (Doc){.brief = entry->text, .location = entry->location};
        add_doc(reading->model->arena, member, doc);
    }
    entries->count = kept;
}

void reading_describe(Reading *reading, Symbol *symbol, const Topic *topic) {
    if (topic->internal && symbol->kind != KIND_FILE) {
        LIST_PUSH(reading->scratch, reading->internals, (InternalDoc){symbol, topic->doc});
        return;
    }
    if (topic->is_gtkdoc && (symbol_is_record(symbol) || symbol->kind == KIND_ENUM))
        describe_members(reading, symbol, &topic->doc->params);
    add_doc(reading->model->arena, symbol, topic->doc);
    for (size_t i = 0; i < topic->groups.count; i++)
        LIST_PUSH(reading->scratch, reading->joinings, (Joining){symbol, topic->groups.items[i]});
    if (topic->member_of.name)
        symbol->member_of = topic->member_of.name;
}

/* @internal hides a symbol unless another comment describes it in public. A namespace has many openings, and the
 * comment above one doesn't speak for the others. */
static void hide_internals(Reading *reading) {
    for (size_t i = 0; i < reading->internals.count; i++) {
        InternalDoc *internal = &reading->internals.items[i];
        if (internal->symbol->doc ||
            (internal->symbol->kind == KIND_NAMESPACE && internal->symbol->declarations.count > 1))
            continue;
        internal->symbol->hidden = true;
        internal->symbol->doc = internal->doc;
    }
}

static Doc *doc_of(Arena *arena, Symbol *symbol, Location location) {
    if (!symbol->doc) {
        symbol->doc = ARENA_NEW(arena, Doc);
        symbol->doc->location = location;
    }
    return symbol->doc;
}

static void describe_attached(Reading *reading, const RawComment *raw, const Topic *topic) {
    Arena *arena = reading->model->arena;
    if (raw->symbols.count == 0 || (doc_is_empty(topic->doc) && (raw->param || raw->is_continuation)))
        return;
    Symbol *first = raw->symbols.items[0];
    if (raw->param || raw->is_continuation) {
        Doc addition = {.has_copies = topic->doc->has_copies};
        DocEntry entry = {.name = raw->param, .text = comment_as_blocks(arena, topic->doc), .location = raw->location};
        if (raw->param && parameter_find(&first->template_params, raw->param))
            LIST_PUSH(arena, addition.template_params, entry);
        else if (raw->param)
            LIST_PUSH(arena, addition.params, entry);
        else
            addition.body = entry.text;
        comment_merge(arena, doc_of(arena, first, raw->location), &addition);
        return;
    }
    for (size_t i = 1; i < raw->symbols.count; i++) {
        Topic copy = *topic;
        copy.doc = comment_clone_doc(arena, topic->doc);
        reading_describe(reading, raw->symbols.items[i], &copy);
    }
    reading_describe(reading, first, topic);
}

/* A comment with @class or @fn is mostly still above what it names. */
static void describe_declaration(Reading *reading, const RawComment *raw, const Topic *topic) {
    g_autofree char *name = lookup_declared_name(topic->name);
    if (!*name || (raw->symbols.count > 0 && lookup_could_name(name, raw->symbols.items[0]))) {
        describe_attached(reading, raw, topic);
        return;
    }
    Symbol *symbol = lookup_symbol(reading->model, name, raw->scope, NULL);
    if (!symbol && raw->symbols.count > 0)
        symbol = lookup_symbol(reading->model, name, raw->symbols.items[0], NULL);
    if (symbol)
        reading_describe(reading, symbol, topic);
    else if (topic->is_gtkdoc)
        describe_attached(reading, raw, topic);
    else if (!topic->internal)
        model_lint(reading->model, topic->location, "unknown-declaration",
                   "this comment describes '%s', which is not declared", topic->name);
}

/* A name that fits another header is more often left over from a copy than meant, unless this file has its own. */
static void describe_file(Reading *reading, const RawComment *raw, const Topic *topic) {
    Symbol *own = raw->location.file->symbol;
    bool may_be_another = *topic->name && (!own || own->kind != KIND_FILE || own->doc);
    Symbol *file = may_be_another ? lookup_file(reading->model, topic->name) : own;
    if (file)
        reading_describe(reading, file, topic);
}

/* Another project's header, copied into this one, brings its own @mainpage along. */
static bool is_tucked_away(const SourceFile *file) {
    static const char *const folders[] = {"detail", "details", "internal", "external", "third_party", "vendor", NULL};
    g_auto(GStrv) parts = g_strsplit(file->include_name ? file->include_name : "", "/", -1);
    for (char **part = parts; *part; part++)
        if (g_strv_contains(folders, *part))
            return true;
    return false;
}

static void place_topic(Reading *reading, const RawComment *raw, const Topic *topic) {
    groups_follow(reading, raw, topic);
    if (reading->hiding)
        return;
    if (topic->kind == TOPIC_ATTACHED)
        describe_attached(reading, raw, topic);
    else if (topic->kind == TOPIC_DECLARATION)
        describe_declaration(reading, raw, topic);
    else if (topic->kind == TOPIC_FILE)
        describe_file(reading, raw, topic);
    else if (topic->kind == TOPIC_PAGE || (topic->kind == TOPIC_MAIN_PAGE && !is_tucked_away(raw->location.file)))
        reading_describe(reading, pages_find_or_add(reading, topic), topic);
}

static bool place_comment(Reading *reading, const RawComment *raw, const ParsedComment *parsed, GError **error) {
    if (!reading_report_flaws(reading, parsed, error))
        return false;
    if (!reading->hiding)
        reading_include(reading, parsed);
    for (size_t i = 0; i < parsed->topics.count; i++)
        place_topic(reading, raw, parsed->topics.items[i]);
    return true;
}

bool reading_place(Reading *reading, const RawComment *raw, CommentSyntax syntax, GError **error) {
    ParsedComment parsed =
        comment_parse(reading->model->arena, raw->text, raw->length, raw->location, syntax, &reading->dialect);
    return place_comment(reading, raw, &parsed, error);
}

static bool read_headers(Reading *reading, GError **error) {
    const ParsedComment *parsed = reading_parse_headers(reading);
    for (size_t i = 0; i < reading->model->files.count; i++) {
        const SourceFile *file = reading->model->files.items[i];
        groups_begin_file(reading, file);
        for (size_t j = 0; j < file->comments.count; j++)
            if (!place_comment(reading, file->comments.items[j], parsed++, error))
                return false;
    }
    return true;
}

bool pass_comments(Model *model, const Settings *settings, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) regions = g_hash_table_new(NULL, NULL);
    Reading reading = {.model = model,
                       .settings = settings,
                       .scratch = scratch,
                       .dialect = {arena_table(scratch), settings->input.enabled_sections},
                       .unknown_commands = arena_table(scratch),
                       .included = arena_table(scratch),
                       .regions = regions};
    for (size_t i = 0; i < settings->aliases.count; i++)
        g_hash_table_insert(reading.dialect.aliases, (char *)settings->aliases.items[i].name,
                            (char *)settings->aliases.items[i].value);
    if (!pages_read(&reading, error) || !read_headers(&reading, error))
        return false;
    pages_arrange(&reading);
    hide_internals(&reading);
    groups_assign(&reading);
    return true;
}
