/* Reads @if and @cond, which keep or hide what follows them according to the labels that are enabled. */

#include "comment/reader.h"

enum { MAX_CONDITION_DEPTH = 16 };

static bool take_sign(Reader *reader, const char *sign) {
    bool found = starts_with(skip_spaces(reader->at), sign);
    reader->at = found ? skip_spaces(reader->at) + strlen(sign) : reader->at;
    return found;
}

static bool take_label(Reader *reader) {
    const char *start = skip_spaces(reader->at);
    for (reader->at = start; is_word_char(*reader->at) || *reader->at == '-';)
        reader->at++;
    const StringList *enabled = &reader->dialect->enabled_sections;
    for (size_t i = 0; i < enabled->count; i++)
        if (strlen(enabled->items[i]) == (size_t)(reader->at - start) && starts_with(start, enabled->items[i]))
            return true;
    return false;
}

/* A label, or an expression of them in brackets with !, && and ||. */
static bool take_condition(Reader *reader, int depth) {
    if (depth < MAX_CONDITION_DEPTH && take_sign(reader, "!"))
        return !take_condition(reader, depth + 1);
    if (depth == MAX_CONDITION_DEPTH || !take_sign(reader, "("))
        return take_label(reader);
    bool any = false;
    do {
        bool all = true;
        do
            all &= take_condition(reader, depth + 1);
        while (take_sign(reader, "&&"));
        any |= all;
    } while (take_sign(reader, "||"));
    take_sign(reader, ")");
    return any;
}

/* Moves past the next @elseif, @else or @endif of this level. Returns where that stands, or the end of the text. */
static const char *skip_branch(Reader *reader) {
    const char *at = reader->at;
    for (int depth = 0; *(at += strcspn(at, "\\@")); at++) {
        if (depth == 0 && (is_command(at, "elseif") || is_command(at, "else") || is_command(at, "endif")))
            break;
        depth += (is_command(at, "if") || is_command(at, "ifnot")) - is_command(at, "endif");
    }
    if (!*at)
        reader_flaw(reader, FLAW_SYNTAX, reader->command,
                    "this condition has no @endif, so the rest of the comment is hidden");
    reader_move_to(reader, *at ? skip_word(at + 1) : at);
    return at;
}

/* Whether a space stands before the command whose name has just been read. One after it would then be a second. */
static bool follows_space(const Reader *reader, const Command *command) {
    const char *sign = reader->at - strlen(command->name) - 1;
    return sign > reader->line_start && sign[-1] == ' ';
}

void read_if(Reader *reader, const Command *command) {
    bool spaced = follows_space(reader, command);
    bool holds = take_condition(reader, 0) != command->value;
    while (!holds && is_command(skip_branch(reader), "elseif"))
        holds = take_condition(reader, 0);
    reader->at = spaced ? skip_spaces(reader->at) : reader->at;
}

/* @elseif, @else and @endif are met only at the end of the branch that was kept. */
void read_branch_end(Reader *reader, const Command *command) {
    bool spaced = follows_space(reader, command);
    for (const char *end = reader->at - strlen(command->name) - 1; *end && !is_command(end, "endif");)
        end = skip_branch(reader);
    reader->at = spaced ? skip_spaces(reader->at) : reader->at;
}

/* Moves past the @endcond of a stretch that is hidden. Returns how many stretches are still open if the text ends. */
static int skip_hidden(Reader *reader) {
    const char *at = reader->at;
    int open = 1;
    for (; open > 0 && *(at += strcspn(at, "\\@")); at = skip_word(at + 1))
        open += is_command(at, "cond") - is_command(at, "endcond");
    reader_move_to(reader, at);
    return open;
}

void read_condition(Reader *reader, const Command *command) {
    TopicKind kind = (TopicKind)command->value;
    if (kind == TOPIC_HIDE && take_condition(reader, 0))
        kind = TOPIC_KEEP;
    int count = kind == TOPIC_HIDE ? skip_hidden(reader) : 1;
    for (int i = 0; i < count; i++)
        add_topic(reader, kind);
    if (count > 0)
        begin_topic(reader, TOPIC_ATTACHED);
    if (kind == TOPIC_SHOW)
        skip_closing_label(reader, command);
}
