/* Parses every comment, and gives each of its topics to the symbol, file, group or page that it is about, or else
 * reports it. */

#include "passes/docs/lookup.h"
#include "passes/docs/reading.h"
#include "passes/docs/written_name.h"

#include "model/nested_comments.h"

#include <string.h>

enum { LONGEST_DIRECTIVE = 80 };

static void note_words(DocNode *node, void *found) {
    for (const char *at = node->text ? node->text : ""; *at && !*(bool *)found; at++)
        *(bool *)found = g_ascii_isalnum(*at) || (*at & 0x80);
    *(bool *)found |= node->kind == DOC_COPY || node->kind == DOC_IMAGE || node->kind == DOC_DIAGRAM;
}

/* A row of dashes has none. */
static bool has_words(const Doc *doc) {
    bool found = doc && (doc->params.count > 0 || doc->deprecated);
    doc_walk(doc, note_words, &found);
    return found;
}

/* `//! [label]`, between two of which @snippet finds its code. */
static bool is_snippet_marker(const RawComment *raw) {
    const char *start = raw->text + strspn(raw->text, "/*! \t"), *end = raw->text + raw->length;
    while (end > start && strchr("/* \t", end[-1]))
        end--;
    return end > start && *start == '[' && memchr(start, ']', (size_t)(end - start)) == end - 1 && !raw->param;
}

static bool is_licence(const Doc *doc) {
    static const char *const signs[] = {"copyright", "spdx-license", "licensed under", "all rights reserved", "©"};
    g_autofree char *brief = doc_plain_text(doc->brief), *rest = doc_plain_description(doc);
    g_autofree char *both = g_strconcat(brief, " ", rest, NULL), *text = g_ascii_strdown(both, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (strstr(text, signs[i]))
            return true;
    return false;
}

/* A licence is no summary of the file, so it goes to the end of the page. */
static void describe_header(Reading *reading, Symbol *file, const Topic *topic) {
    Arena *arena = reading->model->arena;
    Doc *doc = topic->doc;
    if (doc->brief_is_implied && is_licence(doc)) {
        DocNode *aside = doc_node_new(arena, DOC_ASIDE, doc->location), *rest = doc->closing;
        aside->text = "Notice";
        doc_set_origin(arena, aside, (DocAsideOrigin){.key = "copyright"});
        doc_move_children(aside, comment_as_blocks(arena, doc));
        doc->closing = doc_node_new(arena, DOC_BLOCKS, doc->location);
        doc_append(doc->closing, aside);
        doc_move_children(doc->closing, rest);
    }
    reading_describe(reading, file, &(Topic){.kind = TOPIC_FILE, .doc = doc, .location = topic->location});
}

/* `#endif` and a doc comment that has only the macro's name, which says what it closes. */
static bool is_label_of_directive(const RawComment *raw) {
    const char *line = raw->text;
    while (line > raw->location.file->text && line[-1] != '\n' && raw->text - line < LONGEST_DIRECTIVE)
        line--;
    g_autofree char *text = g_strndup(line, (size_t)(raw->text - line) + raw->length);
    return g_regex_match_simple("^\\s*#\\s*(endif|else)\\W+(\\w*_\\w*|[A-Z]+)\\W*$", text, 0, 0);
}

/* A comment that stands beside nothing is about the header if it comes before all declarations, or is a licence. */
static bool is_about_header(const RawComment *raw, const Doc *doc) {
    const Symbol *file = raw->location.file->symbol;
    if (!file || file->kind != KIND_FILE || raw->scope || raw->in_body)
        return false;
    if (doc->brief_is_implied && is_licence(doc))
        return true;
    const Symbol *first = NULL;
    for (size_t i = 0; i < file->members.count && !first; i++)
        first = file->members.items[i]->hidden ? NULL : file->members.items[i];
    return !first || first->location.line > raw->location.line;
}

/* Each of these returns whether the topic has found its place, or has been reported. */

static bool place_attached(Reading *reading, const RawComment *raw, const Topic *topic) {
    if (is_snippet_marker(raw))
        return true;
    if (raw->symbols.count > 0)
        reading_describe_attached(reading, raw, topic);
    else if (has_words(topic->doc) && is_about_header(raw, topic->doc) && !topic->internal && !raw->is_dead)
        describe_header(reading, raw->location.file->symbol, topic);
    else
        return is_label_of_directive(raw);
    return true;
}

static Symbol *find_declared(const Model *model, const RawComment *raw, const char *name) {
    Symbol *symbol = lookup_declared(model, name, raw->scope);
    return symbol || raw->symbols.count == 0 ? symbol : lookup_declared(model, name, raw->symbols.items[0]);
}

/* A comment with @class or @fn is mostly still above what it names. */
static bool place_declaration(Reading *reading, const RawComment *raw, const Topic *topic) {
    g_autofree char *name = written_name_in_declaration(topic->name);
    bool is_beside = raw->symbols.count > 0 && !raw->in_body;
    bool names_neighbour = is_beside && lookup_could_name(name, raw->symbols.items[0]);
    bool is_alone = reading->topic_count == 1;
    if (!*name || (names_neighbour && (is_alone || !strchr(name, '('))))
        return place_attached(reading, raw, topic);
    Symbol *symbol = find_declared(reading->model, raw, name);
    if (symbol) {
        reading_describe(reading, symbol, topic);
        return true;
    }
    if (names_neighbour || (is_beside && topic->style != STYLE_DOXYGEN && raw->symbols.items[0]->comments.count == 1)) {
        if (!names_neighbour)
            model_warn(reading->model, topic->location, "unknown-declaration",
                       "this comment names '%s', and stands above '%s'", topic->name, raw->symbols.items[0]->name);
        return place_attached(reading, raw, topic);
    }
    if (topic->internal || raw->is_dead || !has_words(topic->doc))
        return false;
    model_warn(reading->model, topic->location, "unknown-declaration",
               "this comment describes '%s', which is not declared%s", topic->name,
               lookup_hint(reading->model, reading->hints, arena_strdup(reading->scratch, name)));
    return true;
}

/* A name that fits another header is more often left over from a copy than meant, unless this file has its own. */
static bool place_file(Reading *reading, const RawComment *raw, const Topic *topic) {
    Symbol *own = raw->location.file->symbol;
    bool is_header = own && own->kind == KIND_FILE;
    bool may_be_another = *topic->name && (!is_header || (own->doc && own->doc->brief));
    Symbol *file = may_be_another ? lookup_file(reading->model, topic->name) : NULL;
    if (!file && (is_header || !*topic->name))
        file = own;
    if (file)
        reading_describe(reading, file, topic);
    return file;
}

/* Another project's header, copied into this one, brings its own @mainpage along. */
static bool is_in_inner_folder(const SourceFile *file) {
    static const char *const folders[] = {"detail", "details", "internal", "external", "third_party", "vendor", NULL};
    g_auto(GStrv) parts = g_strsplit(file->include_name ? file->include_name : "", "/", -1);
    for (char **part = parts; *part; part++)
        if (g_strv_contains(folders, *part))
            return true;
    return false;
}

static bool place(Reading *reading, const RawComment *raw, const Topic *topic) {
    switch (topic->kind) {
    case TOPIC_ATTACHED:
        return place_attached(reading, raw, topic);
    case TOPIC_DECLARATION:
        return place_declaration(reading, raw, topic);
    case TOPIC_FILE:
        return place_file(reading, raw, topic);
    case TOPIC_FOLDER:
        reading_describe(reading, folders_find_or_add(reading, topic), topic);
        return true;
    case TOPIC_MAIN_PAGE:
    case TOPIC_PAGE:
        if (topic->kind == TOPIC_MAIN_PAGE && is_in_inner_folder(raw->location.file))
            return place_file(reading, raw, topic);
        reading_describe(reading, pages_find_or_add(reading, topic), topic);
        return true;
    case TOPIC_EXAMPLE:
        reading_describe(reading, pages_add_example(reading, topic), topic);
        return true;
    case TOPIC_GROUP:
    case TOPIC_GROUP_ADDITION:
        return *topic->name; /* By groups_follow(). */
    case TOPIC_SECTION:
        return *topic->title; /* The same. */
    default:
        return false;
    }
}

static const char *why_unplaced(const Topic *topic) {
    switch (topic->kind) {
    case TOPIC_ATTACHED:
        return "it stands beside nothing that the reference lists";
    case TOPIC_FILE:
        return "the file that it describes is not among the inputs";
    default:
        return "its command names nothing";
    }
}

static void place_topic(Reading *reading, const RawComment *raw, const Topic *topic) {
    groups_follow(reading, raw, topic);
    if (reading->hiding || place(reading, raw, topic))
        return;
    bool is_private = topic->internal || (topic->has_access && topic->access == ACCESS_PRIVATE);
    if (!is_private && !raw->is_dead && !(raw->scope && raw->scope->hidden) && has_words(topic->doc))
        model_warn(reading->model, topic->location, "lost-comment", "this comment is on no page: %s",
                   why_unplaced(topic));
}

static bool place_comment(Reading *reading, const RawComment *raw, const ParsedComment *parsed, GError **error) {
    if (!reading_report_flaws(reading, parsed, error))
        return false;
    if (!reading->hiding)
        reading_include(reading, parsed);
    reading->topic_count = parsed->topics.count;
    for (size_t i = 0; i < parsed->topics.count; i++)
        place_topic(reading, raw, parsed->topics.items[i]);
    return true;
}

bool reading_place(Reading *reading, const RawComment *raw, CommentSyntax syntax, GError **error) {
    CommentDialect dialect = reading->dialect;
    dialect.load = reading_load_text;
    dialect.context = reading;
    ParsedComment parsed = comment_parse(reading->model->arena, reading->scratch, raw, syntax, &dialect);
    return place_comment(reading, raw, &parsed, error);
}

static bool read_headers(Reading *reading, GError **error) {
    for (size_t i = 0; i < reading->model->files.count; i++)
        nested_comments_unmask(reading->model->files.items[i]);
    const ParsedComment *parsed = reading_parse_headers(reading);
    for (size_t i = 0; i < reading->model->files.count; i++) {
        const SourceFile *file = reading->model->files.items[i];
        groups_begin_file(reading, file);
        for (size_t j = 0; j < file->comments.count; j++, parsed++) {
            const RawComment *raw = file->comments.items[j];
            bool is_placed = parsed->needs_loader ? reading_place(reading, raw, SYNTAX_COMMENT, error)
                                                  : place_comment(reading, raw, parsed, error);
            if (!is_placed)
                return false;
        }
        groups_end_file(reading);
    }
    return true;
}

bool pass_comments(Model *model, const Settings *settings, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) regions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) defined_groups = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) kernel_types = g_hash_table_new(NULL, NULL);
    Reading reading = {.model = model,
                       .settings = settings,
                       .scratch = scratch,
                       .dialect = {.aliases = arena_table(scratch),
                                   .enabled_sections = settings->input.enabled_sections,
                                   .shows_internal = settings->input.internal},
                       .reported_commands = arena_table(scratch),
                       .included = arena_table(scratch),
                       .page_files = arena_table(scratch),
                       .sections_by_key = arena_table(scratch),
                       .hints = arena_table(scratch),
                       .defined_groups = defined_groups,
                       .kernel_types = kernel_types,
                       .regions = regions};
    for (size_t i = 0; i < settings->aliases.count; i++)
        g_hash_table_insert(reading.dialect.aliases, (char *)settings->aliases.items[i].name,
                            (char *)settings->aliases.items[i].value);
    reading.dialect.declared = model->by_name;
    lookup_prepare(model);
    LIST_RESERVE(model->arena, model->descriptions, model->symbols.count);
    if (!pages_read(&reading, error) || !read_headers(&reading, error))
        return false;
    pages_arrange(&reading);
    reading_hide_internals(&reading);
    regions_apply(&reading);
    return true;
}
