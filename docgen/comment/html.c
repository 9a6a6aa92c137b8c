/* Turns the harmless tags into nodes. Any other, like the <int> of vector<int>, stays text. No attribute is ever passed
 * on: only addresses, names, descriptions and a few numbers are read. */

#include "comment/tags.h"

enum { MAX_CODE_BYTES = 4000, MAX_LISTING_BYTES = 64000 };

static const char *attribute(Reader *reader, const Tag *tag, const char *name) {
    return tag_attribute(reader->arena, tag, name);
}

static void add_anchor(Reader *reader, const char *name) {
    if (!name || !*name)
        return;
    DocNode *anchor = reader_node(reader, DOC_ANCHOR, NULL);
    anchor->target = name;
    reader_add(reader, anchor);
}

static void open_link(Reader *reader, const Tag *tag) {
    const char *address = attribute(reader, tag, "href"), *label = attribute(reader, tag, "linkend");
    if (!address)
        address = label ? arena_printf(reader->arena, "#%s", label) : attribute(reader, tag, "url");
    const char *name = attribute(reader, tag, "name");
    add_anchor(reader, name ? name : attribute(reader, tag, "id"));
    if (address)
        reader_step(reader, STEP_OPEN, link_to_destination(reader->arena, address, reader_location(reader)), tag->rule);
}

static void add_image(Reader *reader, const Tag *tag) {
    const char *source = attribute(reader, tag, "src"), *text = attribute(reader, tag, "alt");
    if (source)
        reader_add(reader, image_from_destination(reader->arena, source, text ? text : "", reader_location(reader)));
}

static void add_embedded(Reader *reader, const Tag *tag) {
    const char *source = attribute(reader, tag, "src"), *title = attribute(reader, tag, "title");
    if (!source)
        return;
    DocNode *link = link_to_destination(reader->arena, source, reader_location(reader));
    doc_append(link, reader_node(reader, DOC_TEXT, title && *title ? title : source));
    reader_add(reader, link);
}

/* The text of a listing, whose entities stand for their characters and whose <![CDATA[ ]]> says nothing. */
static const char *unescape_listing(Arena *arena, const char *text) {
    static const char *const entities[][2] = {{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}};
    g_autoptr(GString) out = g_string_new(text);
    if (g_string_replace(out, "<![CDATA[", "", 1)) {
        g_string_replace(out, "]]>", "", 1);
    } else {
        for (size_t i = 0; i < G_N_ELEMENTS(entities); i++)
            g_string_replace(out, entities[i][0], entities[i][1], 0);
    }
    return arena_strdup(arena, out->str);
}

static void add_tagged_listing(Reader *reader, const Tag *tag, const char *end) {
    const char *language = attribute(reader, tag, "language");
    Tag code, closing; /* <pre><code> ... </code></pre> */
    bool opens_code = scan_tag(tag->end, TAGS_HTML, &code) && code.rule->role == TAG_CODE;
    const char *code_end = opens_code ? find_closing_tag(&code, MAX_LISTING_BYTES, &closing) : NULL;
    bool has_code = code_end && closing.end == end;
    reader_move_to(reader, has_code ? code.end : tag->end);
    DocNode *block = take_listing(reader, language ? language : "text", has_code ? code_end : end);
    if (!block)
        return;
    block->text = unescape_listing(reader->arena, block->text);
    reader_add(reader, block);
}

/* Returns where reading goes on. */
static const char *add_code(Reader *reader, const Tag *tag) {
    Tag closing;
    bool is_listing = tag->rule->role == TAG_LISTING;
    const char *end = find_closing_tag(tag, is_listing ? MAX_LISTING_BYTES : MAX_CODE_BYTES, &closing);
    if (!end)
        return tag->end;
    if (is_listing)
        add_tagged_listing(reader, tag, end);
    else
        reader_add(reader, linked_if_name(reader, DOC_CODE, strip_markup(reader->arena, tag->end, end)));
    return closing.end;
}

static int number_in(Reader *reader, const Tag *tag, const char *name, int most) {
    const char *value = attribute(reader, tag, name);
    gint64 number = value ? g_ascii_strtoll(value, NULL, 10) : 1;
    return (int)CLAMP(number, 1, most);
}

static DocAlign alignment_of(Reader *reader, const Tag *tag) {
    const char *value = attribute(reader, tag, "align");
    if (value && g_ascii_strcasecmp(value, "center") == 0)
        return ALIGN_CENTER;
    return value && g_ascii_strcasecmp(value, "right") == 0 ? ALIGN_RIGHT : ALIGN_DEFAULT;
}

static void open_container(Reader *reader, const Tag *tag) {
    DocNode *node = reader_node(reader, tag->rule->kind, NULL);
    node->number = tag->rule->number;
    if (node->kind == DOC_CELL || node->kind == DOC_HEADER_CELL) {
        node->number = (int)alignment_of(reader, tag);
        node->span.extra_rows = (unsigned short)(number_in(reader, tag, "rowspan", MAX_SPAN) - 1);
        node->span.extra_columns = (unsigned short)(number_in(reader, tag, "colspan", MAX_SPAN) - 1);
    } else if (node->kind == DOC_NUMBERED) {
        node->number = number_in(reader, tag, "start", G_MAXSHORT);
    } else if (node->kind == DOC_LIST && g_strcmp0(attribute(reader, tag, "type"), "number") == 0) {
        node->kind = DOC_NUMBERED;
        node->number = 1;
    } else if (node->kind == DOC_HEADING) {
        node->target = attribute(reader, tag, "id");
    } else if (node->kind == DOC_ASIDE) {
        doc_set_origin(reader->arena, node, (DocAsideOrigin){.key = node->number == ASIDE_NOTE ? "note" : "warning"});
        node->text = arena_printf(reader->arena, "%c%s", g_ascii_toupper(*tag->rule->name), tag->rule->name + 1);
    }
    reader_step(reader, STEP_OPEN, node, tag->rule);
}

/* It becomes a row of its own, over all columns. */
static void open_caption(Reader *reader, const Tag *tag) {
    reader_step(reader, STEP_OPEN, reader_node(reader, DOC_ROW, NULL), tag->rule);
    DocNode *cell = reader_node(reader, DOC_HEADER_CELL, NULL);
    cell->span.extra_columns = CELL_SPANS_TABLE;
    reader_step(reader, STEP_OPEN, cell, NULL);
    add_anchor(reader, attribute(reader, tag, "id"));
}

/* Returns where reading goes on. */
static const char *open_tag(Reader *reader, const Tag *tag) {
    TagRole role = tag->rule->role;
    if (role == TAG_CODE || role == TAG_LISTING)
        return add_code(reader, tag);
    reader->open_blocks += role == TAG_HOLDING || role == TAG_ASIDE;
    if (role == TAG_CONTAINER || role == TAG_HOLDING || role == TAG_TERM || role == TAG_ASIDE)
        open_container(reader, tag);
    else if (role == TAG_CAPTION)
        open_caption(reader, tag);
    else if (role == TAG_LEAF)
        reader_step(reader, STEP_ADD, reader_node(reader, tag->rule->kind, NULL), NULL);
    else if (role == TAG_PARAGRAPH)
        reader_step(reader, STEP_END_PARAGRAPH, NULL, NULL);
    else if (role == TAG_LINK)
        open_link(reader, tag);
    else if (role == TAG_IMAGE)
        add_image(reader, tag);
    else if (role == TAG_EMBEDDED || strcmp(tag->rule->name, "source") == 0)
        add_embedded(reader, tag);
    if (role == TAG_PARAGRAPH || role == TAG_IGNORED)
        add_anchor(reader, attribute(reader, tag, "id"));
    return tag->end;
}

static void close_tag(Reader *reader, const Tag *tag) {
    TagRole role = tag->rule->role;
    reader->open_blocks -= (role == TAG_HOLDING || role == TAG_ASIDE) && reader->open_blocks > 0;
    reader_step(reader, role == TAG_PARAGRAPH || role == TAG_TERM ? STEP_END_PARAGRAPH : STEP_CLOSE, NULL, tag->rule);
    if (strcmp(tag->rule->name, "term") == 0)
        reader_add_literal(reader, " ", 1);
}

/* Markdown's <https://example.org> and <me@example.org>. */
static bool read_bracketed_address(Reader *reader) {
    const char *start = reader->at + 1, *end = start + strcspn(start, "<> \n");
    if (*end != '>')
        return false;
    const char *text = arena_strndup(reader->arena, start, (size_t)(end - start)), *sign = strchr(text, '@');
    bool is_url = starts_with(text, "http://") || starts_with(text, "https://") || starts_with(text, "mailto:");
    bool is_mail = sign && sign > text && strchr(sign, '.') && !strpbrk(text, ":/\\");
    if (!is_url && !is_mail)
        return false;
    const char *url = is_url ? text : arena_printf(reader->arena, "mailto:%s", text);
    reader_add(reader, image_from_destination(reader->arena, url, text, reader_location(reader)));
    reader->at = end + 1;
    return true;
}

/* A comment, which is left out, or <![CDATA[text]]>. One that is never closed is text. */
static bool read_enclosed(Reader *reader) {
    bool is_comment = starts_with(reader->at, "<!--");
    if ((!is_comment && !starts_with(reader->at, "<![CDATA[")) || reader->has_unclosed_markup)
        return false;
    const char *end = strstr(reader->at, is_comment ? "-->" : "]]>");
    reader->has_unclosed_markup = !end;
    if (!end)
        return false;
    if (!is_comment) {
        const char *start = reader->at + strlen("<![CDATA[");
        reader_add_literal(reader, start, (size_t)(end - start));
    }
    reader_move_to(reader, end + strlen("-->"));
    return true;
}

bool read_html(Reader *reader) {
    if (read_enclosed(reader))
        return true;
    Tag tag;
    bool is_docbook = reader->style == STYLE_GTK_DOC && scan_tag(reader->at, TAGS_DOCBOOK, &tag);
    if (!is_docbook && !scan_tag(reader->at, TAGS_HTML, &tag))
        return read_bracketed_address(reader);
    if (tag.rule->role == TAG_UNSUPPORTED) {
        reader_flaw(reader, FLAW_UNSUPPORTED, reader_location(reader), "<%s>", tag.rule->name);
        return false;
    }
    if (tag.closes)
        close_tag(reader, &tag);
    reader_move_to(reader, tag.closes ? tag.end : open_tag(reader, &tag));
    return true;
}
