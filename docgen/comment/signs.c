/* Decides what a backslash or an at sign starts: a command that is known, one that isn't, an escape, or mere text. */

#include "comment/reader.h"

enum { MAX_ENCLOSED_BYTES = 500 };

static void keep(Reader *reader, const char *start, const char *end) {
    reader_add_literal(reader, start, (size_t)(end - start));
    reader->at = end;
}

/* The @endname or @end_name that closes an unknown command on the same line, or NULL. */
static const char *find_closer(const char *name, const char *end) {
    for (const char *at = end; *at && *at != '\n' && at - end < MAX_ENCLOSED_BYTES; at++) {
        if (!is_command_sign(*at) || !starts_with(at + 1, "end"))
            continue;
        const char *rest = at + strlen("@end") + (at[strlen("@end")] == '_');
        if (skip_word(rest) - rest == end - name && strncmp(rest, name, (size_t)(end - name)) == 0)
            return at;
    }
    return NULL;
}

/* Marks the place of what was written from `start` to where the reader is. */
void add_gap(Reader *reader, const char *start) {
    DocNode *gap = doc_node_new(reader->arena, DOC_GAP, reader->command);
    gap->text = arena_strndup(reader->arena, start, (size_t)(reader->at - start));
    reader_add(reader, gap);
}

/* A command that the project defines in settings that we weren't given. What a pair of them encloses is in some other
 * language, and goes into the gap with them. One that has a line to itself is no part of the sentence after it. */
static void read_unknown(Reader *reader, const char *name, const char *end) {
    reader_flaw(reader, FLAW_UNKNOWN_COMMAND, reader->command, "%.*s", (int)(end - name), name);
    const char *sign = reader->at, *closer = find_closer(name, end);
    bool opens_paragraph = reader->after_blank && sign == skip_spaces(reader->line_start);
    reader->at = closer ? skip_word(closer + 1) : end;
    reader_take_options(reader);
    add_gap(reader, sign);
    if (opens_paragraph && is_blank_line(reader->at))
        reader->after_block = true;
}

/* Whether the sign belongs to something else: an e-mail address, a Windows path, or an escape such as "\r\n". */
static bool is_mere_text(const Reader *reader, const Command *command, const char *end) {
    const char *sign = reader->at;
    char before = sign > reader->line_start ? sign[-1] : ' ';
    bool one_letter = end == sign + 2;
    if (command && command->read == read_formula)
        return !*end || !strchr("$[({", *end);
    if (one_letter && (before == '"' || before == '\'' || *end == '"' || *end == '\''))
        return true;
    if (command)
        return (*sign == '@' && is_word_char(before) && *end != ' ') ||
               (one_letter && sign - reader->line_start >= 2 && starts_with(sign - 2, "\\r"));
    return one_letter || reader->syntax == SYNTAX_PAGE || is_word_char(before) || before == ':' || before == '/';
}

static void read_escape(Reader *reader) {
    const char *sign = reader->at, *next = sign + 1;
    if (starts_with(next, "::") || starts_with(next, "--"))
        keep(reader, next, next + 2);
    else if (*sign == '\\' ? g_ascii_ispunct(*next) : *next && strchr("@\\&$#<>%", *next))
        keep(reader, next, next + 1);
    else if (*sign == '\\' && *next == '\n' && reader->syntax == SYNTAX_PAGE)
        markdown_add_markup(&reader->markdown, reader->at++, 1);
    else
        keep(reader, sign, next);
}

void read_command(Reader *reader) {
    const char *name = reader->at + 1;
    bool is_brace = (*name == '{' || *name == '}') && (reader->syntax == SYNTAX_COMMENT || *reader->at == '@');
    if (!is_brace && !g_ascii_isalpha(*name)) {
        read_escape(reader);
        return;
    }
    const char *end = is_brace ? name + 1 : skip_word(name);
    const Command *command = find_command(name, end);
    reader->command = reader_location(reader);
    if (!is_brace && is_mere_text(reader, command, end)) {
        keep(reader, reader->at, end);
    } else if (command) {
        reader->at = end;
        command->read(reader, command);
    } else {
        read_unknown(reader, name, end);
    }
}
