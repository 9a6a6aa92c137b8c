/* Finds where a name or an address ends in running text, and guesses which words are meant as links. */

#include "comment/reader.h"

enum { MAX_BRACKET_BYTES = 200, MAX_OPERATOR_BYTES = 3 };

/* The end of the brackets that open at `at` and close soon, on the same line; or `at` itself. */
const char *scan_brackets(const char *at) {
    const char *opener = *at ? strchr("([<", *at) : NULL;
    if (!opener || is_html_tag(at))
        return at;
    char closer = ")]>"[*opener == '(' ? 0 : *opener == '[' ? 1 : 2];
    int depth = 0;
    for (const char *end = at; *end && !strchr("\n\\@`", *end) && end - at < MAX_BRACKET_BYTES; end++) {
        if (is_html_tag(end) || (closer == '>' && at[1] == ' '))
            break;
        depth += (*end == *at) - (*end == closer);
        if (depth == 0)
            return end + 1;
    }
    return at;
}

static const char *scan_identifier(const char *at) {
    if (!g_ascii_isalpha(*at) && *at != '_')
        return at;
    const char *end = skip_word(at);
    if (end - at != (ptrdiff_t)strlen("operator") || !starts_with(at, "operator") || is_html_tag(end))
        return end;
    if (starts_with(end, "()") || starts_with(end, "[]"))
        return end + 2;
    size_t signs = strspn(end, "+-*/%^&|~!=<>");
    return end + MIN(signs, MAX_OPERATOR_BYTES);
}

/* The end of a::b::~c or a#b, with any leading "::" or "#". */
static const char *scan_qualified(const char *at) {
    for (const char *start = at;;) {
        const char *part = starts_with(at, "::") ? at + 2 + (at[2] == '~') : *at == '#' ? at + 1 : at;
        const char *end = part > at || at == start ? scan_identifier(part) : part;
        if (end == part)
            return at;
        at = end;
    }
}

static const char *scan_parameters(const char *at) {
    const char *end = scan_brackets(at);
    return end > at && starts_with(end, " const") && skip_word(end + 1) == end + strlen(" const") ? skip_word(end + 1)
                                                                                                  : end;
}

/* The end of what @ref names: a symbol with any arguments, a file or a label. */
const char *scan_reference(const char *at) {
    for (;;) {
        const char *end = g_ascii_isdigit(*at) ? skip_word(at) : scan_qualified(at);
        if (end == at)
            return at;
        if (*end == '<' && starts_with(scan_brackets(end), "::"))
            at = scan_brackets(end);
        else if ((*end == '-' || *end == '.' || *end == '/') && is_word_char(end[1]))
            at = end + 1;
        else if (*end == '(')
            return scan_parameters(end);
        else
            return end;
    }
}

/* The end of the word that @c or @b takes: brackets may hold spaces, and the sentence's punctuation stays outside. */
const char *scan_styled_word(const char *at) {
    if (*at == '"' && at[1 + strcspn(at + 1, "\"\n")] == '"')
        return strchr(at + 1, '"') + 1;
    const char *end = at;
    while (*end && !strchr(" \t\n\\@,;)]`", *end) && !is_html_tag(end) && !(*end == '|' && end > at)) {
        const char *closed = *end == 'o' ? scan_identifier(end) : scan_brackets(end);
        end = MAX(closed, end + 1);
    }
    while (end > at + 1 && strchr(".:!?", end[-1]) && !starts_with(end - 1 - (end - at > 2) * 2, "..."))
        end--;
    if (end - at > 2 && starts_with(end - 2, "'s"))
        end -= 2;
    return end;
}

static DocNode *guessed_link(Reader *reader, const char *target, DocKind kind, const char *text) {
    DocNode *link = reader_node(reader, DOC_LINK, NULL);
    link->number = LINK_GUESSED;
    link->target = target;
    doc_append(link, reader_node(reader, kind, text));
    return link;
}

static const char *scan_file_ending(const char *at) {
    static const char *const endings[] = {".h", ".hh", ".hpp", ".hxx", ".cuh"};
    for (size_t i = 0; *at == '.' && i < G_N_ELEMENTS(endings); i++)
        if (starts_with(at, endings[i]) && !is_word_char(at[strlen(endings[i])]))
            return at + strlen(endings[i]);
    return at;
}

/* A node of text or code, inside a link if the whole of it could name something. */
DocNode *linked_if_name(Reader *reader, DocKind kind, const char *text) {
    const char *end = scan_qualified(text);
    if (end == text || (*scan_brackets(end) && *scan_file_ending(end)))
        return reader_node(reader, kind, text);
    return guessed_link(reader, text, kind, text);
}

/* Whether a lone word looks like code rather than like English: snake_case or CamelCase. */
static bool looks_like_code(const char *start, const char *end) {
    bool has_lower = false, has_inner_upper = false;
    for (const char *at = start; at < end; at++) {
        if (*at == '_' || *at == ':' || *at == '#')
            return true;
        has_lower |= g_ascii_islower(*at);
        has_inner_upper |= at > start && g_ascii_isupper(*at);
    }
    return has_lower && has_inner_upper;
}

static bool read_url(Reader *reader) {
    const char *start = reader->at, *end = start;
    if (!starts_with(start, "http://") && !starts_with(start, "https://"))
        return false;
    for (int depth = 0; *end && !strchr(" \t\n<>\"`]|\\", *end) && (*end != ')' || depth > 0); end++)
        depth += (*end == '(') - (*end == ')');
    while (strchr(".,:;!?*'", end[-1]))
        end--;
    DocNode *link = reader_node(reader, DOC_LINK, NULL);
    link->url = reader_take(reader, end);
    doc_append(link, reader_node(reader, DOC_TEXT, link->url));
    reader_add(reader, link);
    return true;
}

bool read_name(Reader *reader) {
    const char *start = reader->at, *name_end = scan_qualified(start);
    if (name_end == start || read_url(reader))
        return name_end != start;
    bool in_see_also = reader->part.kind == PART_SEE_ALSO;
    const char *end = scan_file_ending(name_end);
    if (starts_with(name_end, "()") || (in_see_also && *name_end == '('))
        end = scan_brackets(name_end);
    if (end == name_end && !in_see_also && !looks_like_code(start, end))
        return false;

    const char *target = arena_strndup(reader->arena, start, (size_t)(end - start));
    bool follows_template = start > reader->line_start && start[-1] == '>';
    reader_add(reader, follows_template && *target == ':'
                           ? reader_node(reader, DOC_TEXT, target)
                           : guessed_link(reader, target, DOC_TEXT, target + (*target == ':' ? 2 : 0)));
    reader->at = end;
    return true;
}
