/* The reader's small moves: taking a command's arguments, and putting nodes into the Markdown. */

#include "comment/reader.h"

enum { MAX_OPTIONS_BYTES = 1000 };

Location reader_location(const Reader *reader) {
    Location location = text_origin(reader->text, reader->line);
    location.column += (int)(reader->at - reader->line_start);
    return location;
}

void reader_move_to(Reader *reader, const char *place) {
    for (const char *newline; (newline = memchr(reader->at, '\n', (size_t)(place - reader->at)));) {
        reader->at = reader->line_start = newline + 1;
        reader->line++;
    }
    reader->at = place;
}

/* The text up to `end`, without white space around it. */
const char *reader_take(Reader *reader, const char *end) {
    char *text = arena_strndup(reader->arena, reader->at, (size_t)(end - reader->at));
    reader_move_to(reader, end);
    return g_strstrip(text);
}

/* The next word on this line, or "". */
const char *reader_take_word(Reader *reader) {
    const char *quoted = reader_take_quoted(reader);
    if (quoted)
        return quoted;
    reader->at = skip_spaces(reader->at);
    return reader_take(reader, reader->at + strcspn(reader->at, " \t\n\\@"));
}

/* The rest of the line, up to any @{ or @}. */
const char *reader_take_line(Reader *reader) {
    const char *end = reader->at;
    while (*end && *end != '\n' && !(is_command_sign(*end) && (end[1] == '{' || end[1] == '}')))
        end++;
    return reader_take(reader, end);
}

static const char *take_enclosed(Reader *reader, const char *start, char closer) {
    const char *end = memchr(start + 1, closer, strnlen(start + 1, MAX_OPTIONS_BYTES));
    if (!end)
        return NULL;
    reader->at = start + 1;
    const char *text = reader_take(reader, end);
    reader->at++;
    return text;
}

/* The "text" that comes next, or NULL. */
const char *reader_take_quoted(Reader *reader) {
    const char *start = skip_spaces(reader->at);
    return *start == '"' ? take_enclosed(reader, start, '"') : NULL;
}

/* The {text} that is joined to a command's name, or "". */
const char *reader_take_options(Reader *reader) {
    const char *options = *reader->at == '{' ? take_enclosed(reader, reader->at, '}') : NULL;
    return options ? options : "";
}

/* The next use of a command, or the end of the text. */
const char *reader_find_command(const char *at, const char *name) {
    size_t length = strlen(name);
    for (; *(at += strcspn(at, "\\@")); at++)
        if (starts_with(at + 1, name) && !(is_word_char(at[length]) && is_word_char(at[length + 1])))
            break;
    return at;
}

/* The command that ends the block which `command` opens, and whose name is its `text`; or the end of the text. */
const char *reader_find_end(Reader *reader, const Command *command) {
    const char *end = reader_find_command(reader->at, command->text);
    if (!*end)
        reader_flaw(reader, FLAW_SYNTAX, reader->command, "@%s has no @%s", command->name, command->text);
    return end;
}

/* Moves from there to after that command. */
void reader_pass_end(Reader *reader, const Command *command) {
    if (*reader->at)
        reader->at += 1 + strlen(command->text);
}

void reader_flaw(Reader *reader, FlawKind kind, Location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    LIST_PUSH(reader->arena, reader->parsed->flaws, ((Flaw){kind, arena_strdup(reader->arena, text), location}));
}

DocNode *reader_node(Reader *reader, DocKind kind, const char *text) {
    DocNode *node = doc_node_new(reader->arena, kind, reader_location(reader));
    node->text = text;
    return node;
}

void reader_step(Reader *reader, StepKind kind, DocNode *node, const void *opener) {
    markdown_add_step(&reader->markdown, (Step){kind, node, opener});
}

void reader_add(Reader *reader, DocNode *node) {
    reader_step(reader, STEP_ADD, node, NULL);
    reader->after_block |= !doc_is_inline(node->kind) && is_blank_line(reader->at);
}

/* Adds text that Markdown must not interpret. */
void reader_add_literal(Reader *reader, const char *text, size_t length) {
    if (length)
        reader_add(reader, reader_node(reader, DOC_TEXT, arena_strndup(reader->arena, text, length)));
}

void reader_end_line(Reader *reader) {
    markdown_end_line(&reader->markdown, text_origin(reader->text, reader->line));
}
