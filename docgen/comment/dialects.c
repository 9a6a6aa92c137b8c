/* The commands that Doxygen accepts from other languages' tools: Javadoc's {@code x} and C#'s <param name="x">. */

#include "comment/reader.h"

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
    const char *end =
        *sign == '@' && (is_code || is_link || is_command(sign, "inheritDoc")) ? find_closing_brace(reader->at) : NULL;
    if (!end)
        return false;
    reader->at = skip_spaces(skip_word(sign + 1));
    const char *name_end = scan_reference(reader->at);
    if (is_code) {
        reader_add(reader, linked_if_name(reader, DOC_CODE, reader_take(reader, end)));
    } else if (is_link && name_end > reader->at && name_end <= end) {
        const char *target = reader_take(reader, name_end);
        reader_add(reader, explicit_link(reader, target, reader_take(reader, end)));
    }
    reader->at = end + 1;
    return true;
}

/* The name in ` name="x">` or ` cref="x"/>`, and the end of the tag; or NULL. */
static const char *scan_named(Reader *reader, const char *at, const char **end) {
    if (!starts_with(at, " name=\"") && !starts_with(at, " cref=\""))
        return NULL;
    const char *name = at + strlen(" name=\""), *quote = name + strcspn(name, "\"<\n");
    const char *rest = *quote == '"' ? quote + 1 + strspn(quote + 1, " /") : quote;
    *end = rest + 1;
    return *rest == '>' && quote > name ? arena_strndup(reader->arena, name, (size_t)(quote - name)) : NULL;
}

bool read_xml(Reader *reader) {
    static const struct {
        const char *name;
        PartKind part; /* PART_BODY for one that stands within a sentence. */
    } tags[] = {{"param", PART_PARAM},      {"typeparam", PART_TEMPLATE_PARAM},
                {"exception", PART_THROWS}, {"returns", PART_RETURNS},
                {"paramref", PART_BODY},    {"typeparamref", PART_BODY},
                {"see", PART_BODY},         {"seealso", PART_BODY}};
    bool closes = reader->at[1] == '/';
    const char *start = reader->at + 1 + closes, *after = skip_word(start), *end = after + 1;
    size_t i = 0;
    while (i < G_N_ELEMENTS(tags) && !(starts_with(start, tags[i].name) && start + strlen(tags[i].name) == after))
        i++;
    if (i == G_N_ELEMENTS(tags))
        return false;
    bool is_bare = closes || tags[i].part == PART_RETURNS;
    const char *name = is_bare ? NULL : scan_named(reader, after, &end);
    if (is_bare ? *after != '>' : !name)
        return false;

    reader->command = reader_location(reader);
    reader->at = end;
    if (tags[i].part == PART_BODY && name)
        reader_add(reader, linked_if_name(reader, DOC_CODE, name));
    else if (tags[i].part != PART_BODY && closes)
        end_part(reader);
    else if (name)
        begin_entry(reader, tags[i].part, name);
    else if (!closes)
        read_part(reader, &(Command){.value = PART_RETURNS});
    return true;
}
