/* Reads running text, and decides for each special character whether it is markup or, as so often in C, just text. */

#include "comment/reader.h"

enum { MAX_CODE_SPAN_BYTES = 2000, MAX_ENTITY_BYTES = 32 };

char previous_char(const Reader *reader) {
    return reader->at > reader->line_start ? reader->at[-1] : ' ';
}

void copy_plain(Reader *reader, size_t length) {
    g_string_append_len(reader->markdown.text, reader->at, (gssize)length);
    reader->at += length;
}

void copy_literal(Reader *reader, size_t length) {
    reader_add_literal(reader, reader->at, length);
    reader->at += length;
}

/* cmark-gfm takes quadratic time over some runs of markup, so a paragraph has a ration of it. */
void copy_markup(Reader *reader, size_t length) {
    bool was_within = reader->markup_count <= COMMENT_MAX_MARKUP;
    reader->markup_count += (int)length;
    if (reader->markup_count <= COMMENT_MAX_MARKUP) {
        markdown_add_markup(&reader->markdown, reader->at, length);
        reader->at += length;
        return;
    }
    if (was_within)
        reader_flaw(reader, FLAW_SYNTAX, reader_location(reader),
                    "a paragraph has over %d characters of Markdown; the rest are shown as text", COMMENT_MAX_MARKUP);
    copy_literal(reader, length);
}

/* The run of exactly `length` backticks that closes a span, within the paragraph; or NULL. */
static const char *find_closing_ticks(const char *start, size_t length) {
    for (const char *at = start; *at && at - start < MAX_CODE_SPAN_BYTES;) {
        size_t run = strspn(at, "`");
        if (run == length)
            return at;
        if (*at == '\n' && (is_blank_line(at + 1) || is_command_sign(*skip_spaces(at + 1))))
            break;
        at += MAX(run, 1);
    }
    return NULL;
}

static void read_code_span(Reader *reader) {
    size_t ticks = strspn(reader->at, "`");
    const char *start = reader->at + ticks, *end = find_closing_ticks(start, ticks);
    if (!end) {
        copy_literal(reader, ticks);
        return;
    }
    bool in_table = *skip_spaces(reader->line_start) == '|';
    char *text = arena_alloc(reader->arena, (size_t)(end - start) + 1), *out = text;
    for (const char *at = start; at < end; at++) {
        if (*at == '\n') {
            *out++ = ' ';
            at = skip_spaces(at + 1) - 1;
        } else if (!(in_table && starts_with(at, "\\|"))) {
            *out++ = *at;
        }
    }
    if (text[strspn(text, " ")])
        g_strstrip(text);
    reader_add(reader, linked_if_name(reader, DOC_CODE, text));
    reader_move_to(reader, end + ticks);
}

/* Whether the stars at the reader end a type, as in "char* text" and "size_t**". */
static bool follows_type(const Reader *reader) {
    static const char *const types[] = {"char", "void", "int", "float", "double", "long", "short", "FILE", NULL};
    const char *start = reader->at;
    while (start > reader->line_start && is_word_char(start[-1]))
        start--;
    bool is_emphasised = start > reader->line_start && start[-1] == '*';
    g_autofree char *word = g_strndup(start, (size_t)(reader->at - start));
    return !is_emphasised && reader->at[1] != '*' && (g_strv_contains(types, word) || g_str_has_suffix(word, "_t"));
}

static void read_stars(Reader *reader) {
    size_t length = strspn(reader->at, "*");
    char before = previous_char(reader), after = reader->at[length];
    bool multiplies = (is_word_char(before) || before == ')' || before == ']') && (is_word_char(after) || after == '(');
    bool is_pointer_type = length == 1 && (after == ',' || after == ')' || after == '>') && before == ' ';
    bool is_enclosed = strchr("([/", before) && after && strchr(")]/,.", after); /* (*), or a glob after a slash. */
    bool stands_alone = g_ascii_isspace(before) && g_ascii_isspace(after);
    if (stands_alone && reader->at > skip_spaces(reader->line_start))
        copy_plain(reader, length);
    else if ((multiplies && length == 1) || is_pointer_type || is_enclosed ||
             (reader->syntax == SYNTAX_COMMENT && follows_type(reader)))
        copy_literal(reader, length);
    else
        copy_markup(reader, length);
}

static void read_tildes(Reader *reader) {
    static const char opener;
    size_t length = strspn(reader->at, "~");
    const char *rest = reader->at + length;
    if (length == 2 && reader->striking) {
        reader_step(reader, STEP_CLOSE, NULL, &opener);
    } else if (length == 2 && !g_ascii_isspace(*rest) && starts_with(rest + strcspn(rest, "~\n"), "~~")) {
        reader_step(reader, STEP_OPEN, reader_node(reader, DOC_STRIKE, NULL), &opener);
    } else {
        copy_literal(reader, length);
        return;
    }
    reader->striking = !reader->striking;
    reader->at = rest;
}

static void read_bar(Reader *reader) {
    copy_markup(reader, 1);
    if (*reader->at == '|')
        reader_step(reader, STEP_JOIN_CELL, NULL, NULL);
}

static void read_ampersand(Reader *reader) {
    const char *end = skip_word(reader->at + 1 + (reader->at[1] == '#'));
    if (starts_with(reader->at, "&tm;")) { /* Doxygen's own. */
        markdown_add_markup(&reader->markdown, "&trade;", strlen("&trade;"));
        reader->at = end + 1;
    } else if (*end == ';' && end - reader->at < MAX_ENTITY_BYTES) {
        copy_markup(reader, (size_t)(end + 1 - reader->at));
    } else {
        copy_plain(reader, 1);
    }
}

/* Doxygen's sign for a word that must not become a link; printf's conversions are shorter, or in lower case. */
static void read_percent(Reader *reader) {
    const char *word = reader->at + 1;
    size_t length = (size_t)(skip_word(word) - word);
    size_t longest_conversion = !g_ascii_isupper(*word) ? 3 : *word == 'L' ? 2 : 1;
    bool escapes = g_ascii_isalpha(*word) && length > longest_conversion && word[length] != '%';
    if (escapes && reader->syntax == SYNTAX_COMMENT && !is_word_char(previous_char(reader))) {
        reader->at++;
        copy_literal(reader, length);
    } else {
        copy_plain(reader, 1);
    }
}

/* Those of "## Title ## {#name}", which Markdown knows only at the end of the line. */
static void drop_closing_hashes(GString *text) {
    size_t end = text->len;
    while (end > 0 && text->str[end - 1] == ' ')
        end--;
    size_t start = end;
    while (start > 0 && text->str[start - 1] == '#')
        start--;
    if (start < end && start > 0 && text->str[start - 1] == ' ')
        g_string_truncate(text, start);
}

/* The {#name} that ends a heading. */
static void read_open_brace(Reader *reader) {
    const char *name = reader->at + 2, *end = reader->at[1] == '#' ? name + strcspn(name, "{} \n") : NULL;
    if (!end || end == name || *end != '}' || !is_blank_line(end + 1)) {
        copy_plain(reader, 1);
        return;
    }
    drop_closing_hashes(reader->markdown.text);
    DocNode *anchor = reader_node(reader, DOC_ANCHOR, NULL);
    anchor->target = arena_strndup(reader->arena, name, (size_t)(end - name));
    reader_add(reader, anchor);
    reader->at = end + 1;
}

/* The length of a blank such as ___FILE___, which a template or a filter was meant to fill in; or 0. */
static size_t placeholder_length(const char *at) {
    if (*at == '(') {
        size_t inner = at[1] == '_' ? placeholder_length(at + 1) : 0;
        return inner > 0 && at[1 + inner] == ')' ? inner + 2 : 0;
    }
    size_t length = starts_with(at, "___") && g_ascii_isupper(at[3]) ? strspn(at, G_CSET_A_2_Z "_") : 0;
    return length > 0 && starts_with(at + length - 3, "___") ? length : 0;
}

static void read_word(Reader *reader) {
    const char *start = reader->at;
    if (reader->syntax == SYNTAX_COMMENT && placeholder_length(start) > 0) {
        reader->at = skip_spaces(start + placeholder_length(start));
        return;
    }
    size_t length = (size_t)(skip_word(start) - start);
    bool is_reserved_name = length > 4 && starts_with(start, "__") &&
                            (starts_with(start + length - 2, "__") || memchr(start + 2, '_', length - 2));
    if (is_reserved_name && start[strspn(start, "_")] != '\n')
        copy_literal(reader, length); /* __global__ isn't bold. */
    else if (length && (*start == '_' || start[length - 1] == '_'))
        copy_markup(reader, length);
    else if (!read_name(reader))
        copy_plain(reader, MAX(length, 1));
}

/* The length of the text that needs no thought: spaces, commas and words in lower case. */
static size_t plain_length(const Reader *reader) {
    const char *at = reader->at;
    while (reader->part.kind != PART_SEE_ALSO) {
        const char *end = at + g_ascii_isupper(*at);
        while (g_ascii_islower(*end))
            end++;
        if (*end != ' ' && *end != ',')
            break;
        at = end + 1;
    }
    return (size_t)(at - reader->at);
}

static void read_special(Reader *reader) {
    switch (*reader->at) {
    case '\\':
    case '@':
        read_command(reader);
        break;
    case '`':
        read_code_span(reader);
        break;
    case '*':
        read_stars(reader);
        break;
    case '~':
        read_tildes(reader);
        break;
    case '[':
        read_open_bracket(reader);
        break;
    case ']':
        read_close_bracket(reader);
        break;
    case '|':
        read_bar(reader);
        break;
    case '$':
        if (!read_dollar_formula(reader))
            copy_plain(reader, 1);
        break;
    case ':':
        if (!read_emoji_name(reader))
            read_word(reader);
        break;
    case '&':
        read_ampersand(reader);
        break;
    case '%':
        read_percent(reader);
        break;
    case '{':
        if (!read_javadoc(reader))
            read_open_brace(reader);
        break;
    case '<':
        if (!read_html(reader) && !read_xml(reader))
            copy_literal(reader, 1);
        break;
    default:
        read_word(reader);
    }
}

static bool read_literal(Reader *reader) {
    char before = previous_char(reader);
    if (is_name_char(before) || (*reader->at == '.' && !strchr(" ([", before)))
        return false;
    const char *end = skip_literal(reader->at);
    bool is_in_table = *skip_spaces(reader->line_start) == '|';
    if (end == reader->at || (is_in_table && memchr(reader->at, '|', (size_t)(end - reader->at))))
        return false;
    copy_literal(reader, (size_t)(end - reader->at));
    return true;
}

void read_prose(Reader *reader) {
    while (*reader->at && *reader->at != '\n') {
        size_t length = plain_length(reader);
        if (length)
            copy_plain(reader, length);
        else if (!read_literal(reader) && !(reader->style != STYLE_DOXYGEN && read_sigil(reader)))
            read_special(reader);
    }
    if (reader->at - reader->line_start > 2 && starts_with(reader->at - 2, "  "))
        reader->markdown.has_markup = true; /* A line break. */
}
