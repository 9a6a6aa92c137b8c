/* Tells tags from other text in angle brackets, and takes them apart. */

#include "comment/tags.h"

#include <cmark-gfm.h>

enum { MAX_NAME_BYTES = 16, MAX_BYTES_TO_CLOSING = 4000, MAX_ENTITY_BYTES = 32 };

/* The name in <name or </name, if it is short enough to be a tag's; else "". */
static void copy_name(char name[MAX_NAME_BYTES + 1], const char *start) {
    size_t length = 0;
    while (length <= MAX_NAME_BYTES && is_word_char(start[length]))
        length++;
    length = length > MAX_NAME_BYTES ? 0 : length;
    memcpy(name, start, length);
    name[length] = '\0';
}

/* Finds the parts of what has the shape of a tag with this rule's name. */
static bool scan_shape(const char *at, const TagRule *rule, Tag *tag) {
    *tag = (Tag){.rule = rule, .closes = at[1] == '/'};
    tag->attributes = at + 1 + tag->closes + strlen(rule->name);
    const char *end = tag->attributes + strcspn(tag->attributes, "<>");
    size_t size = (size_t)(end - tag->attributes);
    tag->end = end + 1;
    bool is_bare = strspn(tag->attributes, " /") >= size;
    bool has_attributes = g_ascii_isspace(*tag->attributes) &&
                          (memchr(tag->attributes, '=', size) || starts_with(tag->attributes, " open>"));
    return *end == '>' && (is_bare || has_attributes);
}

const char *find_closing_tag(const Tag *tag, size_t limit, Tag *closing) {
    const char *name = tag->rule->name;
    size_t length = strlen(name);
    const char *end = tag->end + strnlen(tag->end, limit);
    for (const char *slash = tag->end; (slash = memchr(slash, '/', (size_t)(end - slash))); slash++) {
        bool has_name = slash[-1] == '<' && g_ascii_strncasecmp(slash + 1, name, length) == 0;
        if (has_name && !is_word_char(slash[1 + length]) && scan_shape(slash - 1, tag->rule, closing))
            return slash - 1;
    }
    return NULL;
}

/* A block's closing tag may be far away, so one that another tag or the end of its line follows is believed. */
static bool is_only_text(const Tag *tag) {
    if (!tag->rule->must_close || tag->closes || *tag->attributes != '>')
        return false;
    const char *name = tag->rule->name;
    bool may_be_long = strcmp(name, "table") == 0 || strcmp(name, "details") == 0 || strcmp(name, "center") == 0 ||
                       strcmp(name, "div") == 0;
    Tag closing;
    return !(may_be_long && strchr("<\n", *skip_spaces(tag->end))) &&
           !find_closing_tag(tag, MAX_BYTES_TO_CLOSING, &closing);
}

bool scan_tag(const char *at, TagSet set, Tag *tag) {
    if (*at != '<')
        return false;
    char name[MAX_NAME_BYTES + 1];
    copy_name(name, at + 1 + (at[1] == '/'));
    const TagRule *rule = find_tag_rule(name, set);
    return rule && scan_shape(at, rule, tag) && !is_only_text(tag);
}

bool is_html_tag(const char *at) {
    Tag tag;
    return scan_tag(at, TAGS_HTML, &tag);
}

const char *tag_attribute(Arena *arena, const Tag *tag, const char *name) {
    size_t length = strlen(name);
    for (const char *at = tag->attributes; at + length + 1 < tag->end; at++) {
        if (!g_ascii_isspace(*at) || g_ascii_strncasecmp(at + 1, name, length) != 0)
            continue;
        const char *value = skip_spaces(at + 1 + length);
        if (*value != '=')
            continue;
        value = skip_spaces(value + 1);
        if (*value != '"' && *value != '\'')
            return strip_markup(arena, value, value + strcspn(value, " \n>"));
        const char stops[] = {*value, '>', '\0'};
        return strip_markup(arena, value + 1, value + 1 + strcspn(value + 1, stops));
    }
    return NULL;
}

/* Appends the character of the entity at `at`, and returns the entity's length; or 0. cmark-gfm knows them all. */
static size_t append_entity(GString *out, const char *at) {
    const char *end = *at == '&' ? skip_word(at + 1 + (at[1] == '#')) : at;
    size_t length = (size_t)(end + 1 - at);
    if (*at != '&' || *end != ';' || length > MAX_ENTITY_BYTES)
        return 0;
    cmark_node *document = cmark_parse_document(at, length, CMARK_OPT_DEFAULT);
    const char *text = cmark_node_get_literal(cmark_node_first_child(cmark_node_first_child(document)));
    bool is_space = !text || starts_with(at, "&nbsp;") || g_ascii_iscntrl(*text);
    g_string_append(out, is_space ? " " : text);
    cmark_node_free(document);
    return length;
}

/* The length of the markup at `at` that adds nothing to plain text. */
static size_t dropped_length(const char *at) {
    Tag tag;
    if (is_command_sign(at[0]) && at[1] && strchr("abcep", at[1]) && at[2] == ' ')
        return 3;
    if (is_command(at, "ref") || is_command(at, "em"))
        return (size_t)(skip_spaces(skip_word(at + 1)) - at);
    return scan_tag(at, TAGS_HTML, &tag) && tag.rule->role != TAG_UNSUPPORTED ? (size_t)(tag.end - at) : 0;
}

/* The text on one line, without tags, entities and escapes, for places that can't hold nodes. */
char *strip_markup(Arena *arena, const char *start, const char *end) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *at = start; at < end;) {
        size_t length = *at == '&' ? append_entity(out, at) : dropped_length(at);
        if (length) {
            at += length;
        } else if (*at == '\n') {
            g_string_append_c(out, ' ');
            at = skip_spaces(at + 1);
        } else {
            at += *at == '\\' && at + 1 < end && strchr("\\@&$#<>%\"", at[1]);
            g_string_append_c(out, *at++);
        }
    }
    return g_strstrip(arena_strdup(arena, out->str));
}

/* The same for a title, which also loses the marks of Markdown's code and bold text, and the % of %Grid. */
const char *plain_title(Arena *arena, const char *start, const char *end) {
    g_autoptr(GString) title = g_string_new(strip_markup(arena, start, end));
    static const char *const marks[] = {"``", "`", "**"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        const char *first = strstr(title->str, marks[i]);
        bool opens_word =
            first && (first == title->str || first[-1] != *marks[i]) && !strchr(" ", first[strlen(marks[i])]);
        if (opens_word && strstr(first + strlen(marks[i]) + 1, marks[i]))
            g_string_replace(title, marks[i], "", 0);
    }
    for (const char *sign = title->str; (sign = strchr(sign, '%')); sign++) {
        bool starts_word = sign == title->str || sign[-1] == ' ' || sign[-1] == '(';
        bool is_conversion = skip_word(sign + 1) - sign <= (g_ascii_isupper(sign[1]) ? 2 : 4);
        if (starts_word && g_ascii_isalpha(sign[1]) && !is_conversion)
            g_string_erase(title, sign - title->str, 1);
    }
    return arena_strdup(arena, title->str);
}
