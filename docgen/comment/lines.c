/* Reads the start of each line: blank lines, indentation and list markers.
 *
 * People indent comments freely, and Markdown would take much of that for code. So lists are nested here, by Doxygen's
 * rule that any deeper marker starts a deeper list, and written out with exactly the indentation that Markdown wants. */

#include "comment/reader.h"

enum { NESTING_INDENT = 2, MAX_NUMBER_DIGITS = 6, MAX_QUOTE_DEPTH = 8 };
enum { MAX_DEFINITION_BYTES = 16384, MAX_LABEL_BYTES = 200 };

static void write_indent(Reader *reader) {
    int width = reader->list_depth ? reader->lists[reader->list_depth - 1].content : 0;
    for (int i = 0; i < width; i++)
        g_string_append_c(reader->markdown.text, ' ');
}

static void leave_lists(Reader *reader, int indent) {
    while (reader->list_depth && indent < reader->lists[reader->list_depth - 1].marker_indent + NESTING_INDENT)
        reader->list_depth--;
}

static void begin_item(Reader *reader, int indent, const char *marker, size_t length) {
    leave_lists(reader, indent);
    reader->list_depth = MIN(reader->list_depth, MAX_LIST_LEVELS - 1);
    write_indent(reader);
    markdown_add_markup(&reader->markdown, marker, length);
    g_string_append_c(reader->markdown.text, ' ');

    int outer = reader->list_depth ? reader->lists[reader->list_depth - 1].content : 0;
    reader->lists[reader->list_depth++] = (ListLevel){indent, outer + (int)length + 1};
    reader->at = skip_spaces(reader->at);
    reader->text_indent = indent + (int)length + 1;
    reader->markup_count = 0;
}

static bool is_rule(const char *at) {
    size_t count = 0;
    for (char mark = *at; *at == mark; at = skip_spaces(at + 1))
        count++;
    return count >= 3 && *at == '\n';
}

/* The length of the list marker that the reader is at, or 0. */
static size_t marker_length(const Reader *reader) {
    const char *at = reader->at;
    size_t digits = strspn(at, "0123456789"), length = 0;
    /* Within a paragraph, a number or a plus sign is more likely a wrapped sentence or sum. */
    bool is_expected = reader->after_blank || reader->list_depth;
    bool may_count = is_expected || (digits == 1 && *at == '1');
    bool may_add = is_expected || (reader->line_start - reader->text->chars->str > 1 && reader->line_start[-2] == ':');
    if (starts_with(at, "-#"))
        length = 2;
    else if (*at == '-' || *at == '*' || (*at == '+' && may_add))
        length = !is_rule(at);
    else if (digits && digits <= MAX_NUMBER_DIGITS && may_count && (at[digits] == '.' || at[digits] == ')'))
        length = digits + 1;
    return at[length] == ' ' || at[length] == '\t' ? length : 0;
}

bool read_list_marker(Reader *reader) {
    size_t length = marker_length(reader);
    if (length == 0)
        return false;
    const char *marker = starts_with(reader->at, "-#") ? "1." : reader->at;
    int indent =
        reader->at == skip_spaces(reader->line_start) ? reader->indent : (int)(reader->at - reader->line_start);
    reader->at += length;
    begin_item(reader, indent, marker, length);
    read_task_box(reader);
    return true;
}

void read_item(Reader *reader, const Command *command) {
    reader_end_line(reader);
    begin_item(reader, reader->indent, command->text, strlen(command->text));
}

static bool is_indented_code(const Reader *reader) {
    return reader->after_blank && !reader->open_blocks && reader->indent >= reader->text_indent + CODE_INDENT &&
           reader->indent != reader->hang && !marker_length(reader) &&
           !(is_command_sign(*reader->at) && g_ascii_isalpha(reader->at[1])) && !is_html_tag(reader->at) &&
           !starts_with(reader->at, "|[") && !starts_with(reader->at, "```") && !starts_with(reader->at, "~~~");
}

static void follow_part(Reader *reader) {
    Part *part = &reader->part;
    bool indented = reader->indent >= part->indent + NESTING_INDENT;
    if (!reader->after_blank)
        part->hangs |= indented && part->kind != PART_BRIEF && !is_command_sign(*reader->at);
    else if (part->kind == PART_BODY || reader->open_blocks > part->open_blocks)
        return;
    else if (part->hangs && indented)
        reader->text_indent = MAX(reader->text_indent, reader->indent);
    else
        end_part(reader);
}

static bool is_link_definition(const char *at) {
    if (*at != '[' || at[1] == '^' || !starts_with(at + strcspn(at, "]\n"), "]: "))
        return false;
    const char *address = skip_spaces(strchr(at, ']') + 2);
    if (is_command(address, "ref"))
        address = skip_spaces(skip_word(address + 1));
    const char *rest = skip_spaces(address + strcspn(address, " \t\n"));
    return is_blank_line(rest) || strchr("\"'(", *rest);
}

/* In a comment, "[1]: Knuth" or "[out]: rows" is text if nothing refers to it. */
static bool defines_link(const Reader *reader, const char *at) {
    enum { MAX_SEARCHED_BYTES = 65536 };
    if (!is_link_definition(at))
        return false;
    const GString *text = reader->text->chars;
    if (reader->syntax == SYNTAX_PAGE || text->len > MAX_SEARCHED_BYTES)
        return true;
    g_autofree char *label = g_strndup(at, strcspn(at, "]") + 1);
    return strcasestr(text->str, label) != at || strcasestr(at + 1, label);
}

/* Appends the definition at `start`, without its title. */
static void append_definition(GString *out, const char *start) {
    const char *address = skip_spaces(strchr(start, ']') + 2);
    g_string_append_len(out, start, address - start);
    if (is_command(address, "ref")) {
        address = skip_spaces(skip_word(address + 1));
        markdown_add_reference(out, address, address + strcspn(address, " \t\n"));
    } else {
        g_string_append_len(out, address, (gssize)strcspn(address, " \t\n"));
    }
}

/* One that cmark-gfm is sure to take as a definition, and so never shows. */
static bool is_plain_definition(const char *start, const char *address, const char *end) {
    return is_word_char(start[1]) && (is_word_char(*address) || is_command(address, "ref")) &&
           start + 1 + strcspn(start + 1, "[\\()<\n") >= end && address - start < MAX_LABEL_BYTES;
}

/* Each part of a comment is Markdown of its own, and may use a link that another defines. */
static void collect_link_definitions(Reader *reader) {
    GString *definitions = reader->markdown.definitions;
    for (const char *line = strstr(reader->at, "]: ") ? reader->at : ""; *line; line = next_line(line)) {
        const char *start = skip_spaces(line), *address = start + strcspn(start, "]\n");
        if (!defines_link(reader, start) || definitions->len + (size_t)(line_end(line) - line) > MAX_DEFINITION_BYTES)
            continue;
        address = skip_spaces(address + 2);
        const char *end = address + strcspn(address, " \t\n");
        if (!is_plain_definition(start, address, end))
            continue;
        append_definition(definitions, start);
        g_string_append_c(definitions, '\n');
    }
}

/* Passes on what makes a line a quotation, a heading, a rule, an underline or the definition of a link. */
static void read_block_markup(Reader *reader) {
    for (int depth = 0; depth < MAX_QUOTE_DEPTH && reader->at[0] == '>' && reader->at[1] != '='; depth++) {
        markdown_add_markup(&reader->markdown, "> ", 2);
        reader->at = skip_spaces(reader->at + 1);
        read_alert(reader);
    }
    if (defines_link(reader, reader->at)) {
        if (!reader->after_blank && !reader->after_definition)
            reader_end_line(reader);
        append_definition(reader->markdown.text, reader->at);
        reader->markdown.has_markup = reader->after_definition = true;
        reader->at = line_end(reader->at);
        return;
    }
    reader->after_definition = false;
    const char *at = reader->at, *end = at;
    if (starts_with(at, "+++") && at[strspn(at, "+")] == '\n') { /* An underline, as reStructuredText has them. */
        markdown_add_markup(&reader->markdown, "---", 3);
        reader->at = line_end(at);
        return;
    }
    if (*at == '#' && at[strspn(at, "#")] == ' ')
        end = at + strspn(at, "#");
    else if (at[strspn(at, "-=*_+|: \t")] == '\n')
        end = line_end(at);
    else if (marker_length(reader))
        end = at + marker_length(reader);
    if (end > at && end - at < COMMENT_MAX_MARKUP) {
        markdown_add_markup(&reader->markdown, at, (size_t)(end - at));
        reader->at = end;
    } else if (*at == '>' || *at == '+' || end > at) {
        reader_step(reader, STEP_NONE, NULL, NULL);
    }
}

static void read_line(Reader *reader) {
    if (reader->style != STYLE_DOXYGEN && read_field(reader)) {
        read_prose(reader);
        return;
    }
    follow_part(reader);
    if (is_indented_code(reader)) {
        write_indent(reader);
        read_indented_code(reader);
        return;
    }
    if (!read_list_marker(reader)) {
        leave_lists(reader, reader->indent);
        write_indent(reader);
        if (reader->after_blank)
            reader->text_indent = reader->indent;
    }
    reader->hang = reader->indent;
    if (reader->at[0] == '|')
        reader->markup_count = 0;
    read_block_markup(reader);
    read_fence(reader);
    read_prose(reader);
}

void read_lines(Reader *reader) {
    collect_link_definitions(reader);
    reader->after_blank = true;
    while (*reader->at) {
        reader->indent = text_indent(reader->at, &reader->at);
        bool blank = *reader->at == '\n';
        if (blank)
            reader->markup_count = 0;
        else
            read_line(reader);
        reader_end_line(reader);
        if (reader->after_block)
            reader_end_line(reader);
        reader->after_blank = blank;
        reader->after_block = false;
        reader_move_to(reader, next_line(reader->at));
    }
}
