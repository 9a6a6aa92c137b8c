/* Turns the harmless HTML tags into nodes. Any other tag, like the <int> of vector<int>, stays text, and no attribute
 * but a link's address and an image's source and description is ever kept. */

#include "comment/reader.h"

enum { MAX_TAG_BYTES = 1000, MAX_NAME_BYTES = 10, MAX_CODE_BYTES = 4000 };

typedef enum {
    TAG_CONTAINER,
    TAG_HOLDING, /* A container in which blank lines end no part and indentation makes no code. */
    TAG_TERM,
    TAG_LEAF,
    TAG_PARAGRAPH,
    TAG_IGNORED,
    TAG_LINK,
    TAG_IMAGE,
    TAG_CODE,
    TAG_LISTING,
} TagRole;

typedef struct {
    const char *name;
    TagRole role;
    DocKind kind;
    int number;
} TagRule;

static const TagRule rules[] = {
    {"a", TAG_LINK, DOC_LINK, 0},
    {"b", TAG_CONTAINER, DOC_STRONG, 0},
    {"blockquote", TAG_CONTAINER, DOC_QUOTE, 0},
    {"br", TAG_LEAF, DOC_BREAK, 0},
    {"c", TAG_CODE, DOC_CODE, 0},
    {"caption", TAG_PARAGRAPH, 0, 0},
    {"center", TAG_PARAGRAPH, 0, 0},
    {"code", TAG_CODE, DOC_CODE, 0},
    {"dd", TAG_PARAGRAPH, 0, 0},
    {"del", TAG_CONTAINER, DOC_STRIKE, 0},
    {"details", TAG_PARAGRAPH, 0, 0},
    {"div", TAG_PARAGRAPH, 0, 0},
    {"dl", TAG_HOLDING, DOC_LIST, 0},
    {"dt", TAG_TERM, DOC_ITEM, 0},
    {"em", TAG_CONTAINER, DOC_EMPHASIS, 0},
    {"h1", TAG_CONTAINER, DOC_HEADING, 1},
    {"h2", TAG_CONTAINER, DOC_HEADING, 2},
    {"h3", TAG_CONTAINER, DOC_HEADING, 3},
    {"h4", TAG_CONTAINER, DOC_HEADING, 4},
    {"h5", TAG_CONTAINER, DOC_HEADING, 5},
    {"h6", TAG_CONTAINER, DOC_HEADING, 6},
    {"hr", TAG_LEAF, DOC_RULE, 0},
    {"i", TAG_CONTAINER, DOC_EMPHASIS, 0},
    {"img", TAG_IMAGE, DOC_IMAGE, 0},
    {"kbd", TAG_CODE, DOC_CODE, 0},
    {"li", TAG_CONTAINER, DOC_ITEM, 0},
    {"ol", TAG_HOLDING, DOC_NUMBERED, 1},
    {"p", TAG_PARAGRAPH, 0, 0},
    {"para", TAG_PARAGRAPH, 0, 0},
    {"pre", TAG_LISTING, DOC_CODE_BLOCK, 0},
    {"remarks", TAG_PARAGRAPH, 0, 0},
    {"s", TAG_CONTAINER, DOC_STRIKE, 0},
    {"small", TAG_IGNORED, 0, 0},
    {"span", TAG_IGNORED, 0, 0},
    {"strike", TAG_CONTAINER, DOC_STRIKE, 0},
    {"strong", TAG_CONTAINER, DOC_STRONG, 0},
    {"sub", TAG_CONTAINER, DOC_SUBSCRIPT, 0},
    {"summary", TAG_PARAGRAPH, 0, 0},
    {"sup", TAG_CONTAINER, DOC_SUPERSCRIPT, 0},
    {"table", TAG_HOLDING, DOC_TABLE, 0},
    {"tbody", TAG_IGNORED, 0, 0},
    {"td", TAG_CONTAINER, DOC_CELL, 0},
    {"th", TAG_CONTAINER, DOC_HEADER_CELL, 0},
    {"thead", TAG_IGNORED, 0, 0},
    {"tr", TAG_CONTAINER, DOC_ROW, 0},
    {"tt", TAG_CODE, DOC_CODE, 0},
    {"u", TAG_CONTAINER, DOC_EMPHASIS, 0},
    {"ul", TAG_HOLDING, DOC_LIST, 0},
    {"var", TAG_CONTAINER, DOC_EMPHASIS, 0},
};

typedef struct {
    const TagRule *rule;
    bool closes;
    const char *attributes, *end;
} Tag;

static int compare_rule(const void *name, const void *rule) {
    return g_ascii_strcasecmp(name, ((const TagRule *)rule)->name);
}

static bool scan_tag(const char *at, Tag *tag) {
    if (*at != '<')
        return false;
    tag->closes = at[1] == '/';
    const char *start = at + 1 + tag->closes;
    char name[MAX_NAME_BYTES + 2] = {0};
    size_t length = 0;
    for (; length <= MAX_NAME_BYTES && is_word_char(start[length]); length++)
        name[length] = start[length];
    tag->rule = bsearch(name, rules, G_N_ELEMENTS(rules), sizeof *rules, compare_rule);
    if (!tag->rule)
        return false;

    tag->attributes = start + length;
    const char *end = tag->attributes;
    while (*end && *end != '>' && *end != '<' && end - at < MAX_TAG_BYTES)
        end++;
    tag->end = end + 1;
    size_t size = (size_t)(end - tag->attributes);
    bool bare = strspn(tag->attributes, " /") >= size;
    return *end == '>' && (bare || (g_ascii_isspace(*tag->attributes) && memchr(tag->attributes, '=', size)));
}

/* The closing tag for `tag`, within `limit` bytes; or NULL. */
static const char *find_closing(const Tag *tag, ptrdiff_t limit, Tag *closing) {
    const char *name = tag->rule->name;
    size_t length = strlen(name);
    const char *end = tag->end + strnlen(tag->end, (size_t)limit);
    for (const char *slash = tag->end; (slash = memchr(slash, '/', (size_t)(end - slash))); slash++)
        if (slash[-1] == '<' && g_ascii_tolower(slash[1]) == *name &&
            (size_t)(skip_word(slash + 1) - slash) == length + 1 && scan_tag(slash - 1, closing) &&
            closing->rule == tag->rule)
            return slash - 1;
    return NULL;
}

/* In span<S> or get<i> a one-letter tag is a template argument, unless it is closed later on. */
static bool is_template_argument(const Tag *tag) {
    Tag closing;
    return !tag->closes && !tag->rule->name[1] && *tag->attributes == '>' && tag->attributes[-1] != 'p' &&
           !find_closing(tag, MAX_CODE_BYTES, &closing);
}

bool is_html_tag(const char *at) {
    Tag tag;
    return scan_tag(at, &tag) && !is_template_argument(&tag);
}

static const char *attribute(Arena *arena, const Tag *tag, const char *name) {
    size_t length = strlen(name);
    for (const char *at = tag->attributes; at + length + 1 < tag->end; at++) {
        if (!g_ascii_isspace(*at) || g_ascii_strncasecmp(at + 1, name, length) != 0)
            continue;
        const char *value = skip_spaces(at + 1 + length);
        if (*value != '=')
            continue;
        value = skip_spaces(value + 1);
        const char *stops = *value == '"' ? "\">" : *value == '\'' ? "'>" : " \n>";
        value += *stops != ' ';
        return strip_markup(arena, value, value + strcspn(value, stops));
    }
    return NULL;
}

static size_t read_entity(const char *at, char **out) {
    static const char *const entities[][2] = {{"&lt;", "<"},    {"&gt;", ">"},   {"&amp;", "&"},
                                              {"&quot;", "\""}, {"&nbsp;", " "}, {"&apos;", "'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++)
        if (starts_with(at, entities[i][0])) {
            *(*out)++ = entities[i][1][0];
            return strlen(entities[i][0]);
        }
    return 0;
}

/* The length of the markup at `at` that adds nothing to plain text. */
static size_t dropped_length(const char *at) {
    Tag tag;
    if (is_command_sign(at[0]) && at[1] && strchr("abcep", at[1]) && at[2] == ' ')
        return 3;
    if (is_command(at, "ref") || is_command(at, "em"))
        return (size_t)(skip_spaces(skip_word(at + 1)) - at);
    return scan_tag(at, &tag) && !is_template_argument(&tag) ? (size_t)(tag.end - at) : 0;
}

/* The text on one line, without tags, entities and escapes, for places that can't hold nodes. */
char *strip_markup(Arena *arena, const char *start, const char *end) {
    char *text = arena_alloc(arena, (size_t)(end - start) + 1), *out = text;
    for (const char *at = start; at < end;) {
        size_t length = *at == '&' ? read_entity(at, &out) : dropped_length(at);
        if (length) {
            at += length;
        } else if (*at == '\n') {
            *out++ = ' ';
            at = skip_spaces(at + 1);
        } else {
            at += *at == '\\' && at + 1 < end && strchr("\\@&$#<>%\"", at[1]);
            *out++ = *at++;
        }
    }
    return g_strstrip(text);
}

static void open_link(Reader *reader, const Tag *tag) {
    const char *address = attribute(reader->arena, tag, "href"), *name = attribute(reader->arena, tag, "name");
    if (address) {
        reader_step(reader, STEP_OPEN, link_to_destination(reader->arena, address, reader_location(reader)), tag->rule);
    } else if (name || (name = attribute(reader->arena, tag, "id"))) {
        DocNode *anchor = reader_node(reader, DOC_ANCHOR, NULL);
        anchor->target = name;
        reader_add(reader, anchor);
    }
}

static void add_image(Reader *reader, const Tag *tag) {
    const char *source = attribute(reader->arena, tag, "src"), *text = attribute(reader->arena, tag, "alt");
    if (source)
        reader_add(reader, image_from_destination(reader->arena, source, text ? text : "", reader_location(reader)));
}

/* Returns where reading goes on. */
static const char *add_code(Reader *reader, const Tag *tag) {
    Tag closing;
    const char *end = find_closing(tag, MAX_CODE_BYTES * (tag->rule->role == TAG_LISTING ? 4 : 1), &closing);
    if (!end)
        return tag->end;
    if (tag->rule->role == TAG_LISTING) {
        reader_move_to(reader, tag->end);
        add_listing(reader, "text", end);
    } else {
        reader_add(reader, linked_if_name(reader, DOC_CODE, strip_markup(reader->arena, tag->end, end)));
    }
    return closing.end;
}

static void open_container(Reader *reader, const TagRule *rule, DocKind kind) {
    DocNode *node = reader_node(reader, kind, NULL);
    node->number = rule->number;
    reader_step(reader, STEP_OPEN, node, rule);
}

static const char *open_tag(Reader *reader, const Tag *tag) {
    TagRole role = tag->rule->role;
    if (role == TAG_CODE || role == TAG_LISTING)
        return add_code(reader, tag);
    reader->open_blocks += role == TAG_HOLDING;
    if (role == TAG_CONTAINER || role == TAG_HOLDING || role == TAG_TERM)
        open_container(reader, tag->rule, tag->rule->kind);
    else if (role == TAG_LEAF)
        reader_step(reader, STEP_ADD, reader_node(reader, tag->rule->kind, NULL), NULL);
    else if (role == TAG_PARAGRAPH)
        reader_step(reader, STEP_END_PARAGRAPH, NULL, NULL);
    else if (role == TAG_LINK)
        open_link(reader, tag);
    else if (role == TAG_IMAGE)
        add_image(reader, tag);
    return tag->end;
}

static const char *close_tag(Reader *reader, const Tag *tag) {
    TagRole role = tag->rule->role;
    reader->open_blocks -= role == TAG_HOLDING && reader->open_blocks > 0;
    reader_step(reader, role == TAG_PARAGRAPH || role == TAG_TERM ? STEP_END_PARAGRAPH : STEP_CLOSE, NULL, tag->rule);
    return tag->end;
}

/* Markdown's <https://example.org>. */
static bool read_bracketed_url(Reader *reader) {
    const char *start = reader->at + 1, *end = start + strcspn(start, "<> \n");
    if (*end != '>' || !(starts_with(start, "http://") || starts_with(start, "https://")))
        return false;
    const char *url = arena_strndup(reader->arena, start, (size_t)(end - start));
    reader_add(reader, image_from_destination(reader->arena, url, "", reader_location(reader)));
    reader->at = end + 1;
    return true;
}

bool read_html(Reader *reader) {
    if (starts_with(reader->at, "<!--")) {
        const char *end = strstr(reader->at, "-->");
        reader_move_to(reader, end ? end + strlen("-->") : reader->at + strlen(reader->at));
        return true;
    }
    Tag tag;
    if (!scan_tag(reader->at, &tag) || is_template_argument(&tag))
        return read_bracketed_url(reader);
    reader_move_to(reader, tag.closes ? close_tag(reader, &tag) : open_tag(reader, &tag));
    return true;
}
