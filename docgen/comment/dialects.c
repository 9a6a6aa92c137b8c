/* The commands that Doxygen accepts from other languages' tools: Javadoc's {@code x} and C#'s <param name="x">. */

#include "comment/tags.h"

/* The brace that matches the one at `at`, on the same line; or NULL. */
static const char *find_closing_brace(const char *at) {
    enum { MAX_BYTES = 500 };
    int depth = 0;
    for (const char *end = at; *end && *end != '\n' && end - at < MAX_BYTES; end++) {
        depth += (*end == '{') - (*end == '}');
        if (depth == 0)
            return end;
    }
    return NULL;
}

static DocNode *explicit_link(Reader *reader, const char *target, const char *text) {
    DocNode *link = reader_node(reader, DOC_LINK, NULL);
    link->number = LINK_EXPLICIT;
    link->target = target;
    doc_append(link, reader_node(reader, DOC_TEXT, *text ? text : target));
    return link;
}

bool read_javadoc(Reader *reader) {
    const char *sign = reader->at + 1;
    bool is_code = is_command(sign, "code") || is_command(sign, "literal");
    bool is_link = is_command(sign, "link") || is_command(sign, "linkplain");
    bool is_known = *sign == '@' && (is_code || is_link || is_command(sign, "inheritDoc"));
    const char *end = is_known ? find_closing_brace(reader->at) : NULL;
    if (!end)
        return false;
    reader->at = skip_spaces(skip_word(sign + 1));
    const char *name_end = scan_reference(reader->at);
    if (is_code) {
        reader_add(reader, linked_if_name(reader, DOC_CODE, reader_take(reader, end)));
    } else if (is_link && name_end > reader->at && name_end <= end) {
        const char *target = reader_take(reader, name_end);
        reader_add(reader, explicit_link(reader, target, reader_take(reader, end)));
    } else if (is_link) {
        reader_add(reader, reader_node(reader, DOC_TEXT, reader_take(reader, end)));
    } else {
        reader->command = reader_location(reader);
        read_inherited(reader, NULL);
    }
    reader->at = end + 1;
    return true;
}

typedef enum { XML_ENTRY, XML_RETURNS, XML_NAME, XML_SEE, XML_SEE_ALSO, XML_INHERITED } XmlRole;

/* Those that name something. The others are among HTML's, in tag_rules.c. */
static const struct {
    const char *name;
    XmlRole role;
    PartKind part;
} xml_tags[] = {
    {"param", XML_ENTRY, PART_PARAM},
    {"typeparam", XML_ENTRY, PART_TEMPLATE_PARAM},
    {"exception", XML_ENTRY, PART_THROWS},
    {"returns", XML_RETURNS, PART_RETURNS},
    {"paramref", XML_NAME, PART_BODY},
    {"typeparamref", XML_NAME, PART_BODY},
    {"see", XML_SEE, PART_BODY},
    {"seealso", XML_SEE_ALSO, PART_SEE_ALSO},
    {"inheritdoc", XML_INHERITED, PART_BODY},
};

static const char link_opener;

/* The name in `cref="T:Grid"` or `name="rows"`; or NULL. */
static const char *name_in(Reader *reader, const Tag *tag) {
    static const char *const attributes[] = {"name", "cref", "href", "langword"};
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        const char *name = tag_attribute(reader->arena, tag, attributes[i]);
        if (name && *name)
            return g_ascii_isupper(name[0]) && name[1] == ':' && name[2] != ':' ? name + 2 : name;
    }
    return NULL;
}

/* <see cref="Grid"/>, or <see cref="Grid">the grid</see>. */
static void open_see(Reader *reader, const Tag *tag, const char *name) {
    DocNode *link = tag_attribute(reader->arena, tag, "href")
                        ? link_to_destination(reader->arena, name, reader->command)
                        : guessed_link(reader, name, DOC_CODE, name);
    if (tag->end[-2] != '/' && !starts_with(tag->end, "</")) {
        link->first = link->last = NULL;
        reader_step(reader, STEP_OPEN, link, &link_opener);
        return;
    }
    if (!link->first)
        doc_append(link, reader_node(reader, DOC_TEXT, name));
    reader_add(reader, link);
}

static void open_xml(Reader *reader, const Tag *tag, XmlRole role, PartKind part) {
    const char *name = name_in(reader, tag);
    if (role == XML_RETURNS || role == XML_SEE_ALSO)
        read_part(reader, &(Command){.value = (int)part});
    if (role == XML_ENTRY)
        begin_entry(reader, part, name, NULL);
    else if (role == XML_NAME)
        reader_add(reader, reader_node(reader, DOC_CODE, name));
    else if (role == XML_SEE || role == XML_SEE_ALSO)
        open_see(reader, tag, name);
    else if (role == XML_INHERITED)
        read_inherited(reader, NULL);
    if (role == XML_SEE_ALSO && tag->end[-2] == '/')
        end_part(reader);
}

bool read_xml(Reader *reader) {
    Tag tag = {.closes = reader->at[1] == '/'};
    const char *start = reader->at + 1 + tag.closes;
    tag.attributes = skip_word(start);
    size_t i = 0, length = (size_t)(tag.attributes - start);
    while (i < G_N_ELEMENTS(xml_tags) && !(strlen(xml_tags[i].name) == length && starts_with(start, xml_tags[i].name)))
        i++;
    if (i == G_N_ELEMENTS(xml_tags))
        return false;
    tag.end = tag.attributes + strcspn(tag.attributes, "<>\n") + 1;
    XmlRole role = xml_tags[i].role;
    bool needs_name = !tag.closes && role != XML_RETURNS && role != XML_INHERITED;
    if (tag.end[-1] != '>' || (needs_name ? !name_in(reader, &tag) : !strchr("/> ", *tag.attributes)))
        return false;

    reader->command = reader_location(reader);
    reader->at = tag.end;
    if (!tag.closes)
        open_xml(reader, &tag, role, xml_tags[i].part);
    else if (xml_tags[i].part == PART_BODY)
        reader_step(reader, STEP_CLOSE, NULL, &link_opener);
    else
        end_part(reader);
    return true;
}
