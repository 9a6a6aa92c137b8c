/* The commands that say something of a symbol itself, and add no text: @ingroup, @extends, @private and their like. */

#include "comment/reader.h"

void read_ingroup(Reader *reader, const Command *command) {
    (void)command;
    for (const char *name; *(name = reader_take_word(reader));) {
        size_t length = strlen(name);
        if (strchr(",.", name[length - 1]))
            name = arena_strndup(reader->arena, name, length - 1);
        if (*name)
            LIST_PUSH(reader->arena, reader->topic->groups, ((Mention){name, reader->command}));
    }
}

static Mention take_type(Reader *reader, const Command *command) {
    reader->at = skip_spaces(reader->at);
    const char *name = reader_take(reader, scan_reference(reader->at));
    if (!*name)
        reader_flaw(reader, FLAW_SYNTAX, reader->command, "@%s needs a name", command->name);
    return (Mention){*name ? name : NULL, reader->command};
}

void read_member_of(Reader *reader, const Command *command) {
    reader->topic->member_of = take_type(reader, command);
}

void read_base(Reader *reader, const Command *command) {
    Mention base = take_type(reader, command);
    if (base.name)
        LIST_PUSH(reader->arena, reader->topic->bases, base);
}

/* The next word if it could name a header, as grid.h, <geo/Grid> and "grid.h" can, without its brackets; or NULL. */
static const char *take_header(Reader *reader, bool any_word) {
    const char *start = skip_spaces(reader->at), *end = start + strcspn(start, " \t\n\\@");
    if (end - start >= 2 && ((*start == '<' && end[-1] == '>') || (*start == '"' && end[-1] == '"'))) {
        reader->at = end;
        return arena_strndup(reader->arena, start + 1, (size_t)(end - start - 2));
    }
    bool is_path = end > start && is_word_char(end[-1]) && start + strcspn(start, "./ \t\n") < end;
    return is_path || (any_word && end > start) ? reader_take(reader, end) : NULL;
}

/* The file that declares a class, and then the name by which users include it, if that is another. */
void read_headers(Reader *reader, bool are_required) {
    const char *file = take_header(reader, are_required);
    const char *name = file ? take_header(reader, are_required) : NULL;
    if (name && *name)
        reader->topic->header = name;
    else if (file && *file)
        reader->topic->header = file;
}

void read_header_file(Reader *reader, const Command *command) {
    (void)command;
    read_headers(reader, true);
}

void read_trait(Reader *reader, const Command *command) {
    reader->topic->is_static |= command->value == TRAIT_STATIC;
    reader->topic->is_pure |= command->value == TRAIT_PURE;
    reader->topic->hides_initializer |= command->value == TRAIT_NO_INITIALIZER;
}

void read_hidden_graph(Reader *reader, const Command *command) {
    reader->topic->hidden_graphs |= (unsigned)command->value;
}

/* @inheritancegraph{no} is the other way to hide one. */
void read_shown_graph(Reader *reader, const Command *command) {
    if (g_ascii_strcasecmp(reader_take_options(reader), "no") == 0)
        read_hidden_graph(reader, command);
    else
        reader->topic->shown_graphs |= (unsigned)command->value;
}

void read_access(Reader *reader, const Command *command) {
    reader->topic->has_access = true;
    reader->topic->access = (Access)command->value;
}

void read_access_section(Reader *reader, const Command *command) {
    add_topic(reader, TOPIC_ACCESS)->access = (Access)command->value;
}

/* At the start or the end of a comment it hides what the comment is about; in between, the text that follows it. */
void read_internal(Reader *reader, const Command *command) {
    (void)command;
    end_parts(reader);
    if (reader->dialect->shows_internal)
        return;
    const GString *chars = reader->text->chars;
    const char *end =
        reader->lacks_endinternal ? chars->str + chars->len : reader_find_command(reader->at, "endinternal");
    reader->lacks_endinternal = !*end;
    if (!*end && (!has_said_anything(reader) || !reader->at[strspn(reader->at, " \t\n")]))
        reader->topic->internal = true;
    else
        reader_move_to(reader, end);
}
