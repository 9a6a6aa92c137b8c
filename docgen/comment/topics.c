/* The commands that say what a comment is about, and where that belongs: @file, @defgroup, @fn, @{ and their like. */

#include "comment/reader.h"

void end_topic(Reader *reader) {
    end_parts(reader);
    TopicKind kind = reader->topic->kind;
    bool is_page = reader->syntax == SYNTAX_PAGE || kind == TOPIC_PAGE || kind == TOPIC_MAIN_PAGE;
    settle_doc(reader->arena, reader->topic->doc, !is_page);
}

Topic *add_topic(Reader *reader, TopicKind kind) {
    Topic *topic = ARENA_NEW(reader->arena, Topic);
    *topic = (Topic){.kind = kind, .name = "", .title = "", .location = reader->command};
    LIST_PUSH(reader->arena, reader->parsed->topics, topic);
    return topic;
}

void begin_topic(Reader *reader, TopicKind kind) {
    if (reader->topic)
        end_topic(reader);
    reader->topic = add_topic(reader, kind);
    reader->topic->doc = ARENA_NEW(reader->arena, Doc);
    reader->topic->doc->location = reader->command;
    reader->past_parameters = false;
    begin_description(reader);
}

/* What stands before the first such command in a comment is about the same thing. */
static Topic *name_topic(Reader *reader, TopicKind kind) {
    Topic *latest = reader->parsed->topics.items[reader->parsed->topics.count - 1];
    if (reader->topic != latest || latest->kind != TOPIC_ATTACHED) {
        begin_topic(reader, kind);
        return reader->topic;
    }
    end_parts(reader);
    latest->kind = kind;
    latest->location = reader->command;
    return latest;
}

static const char *take_title(Reader *reader) {
    const char *line = reader_take_line(reader);
    return strip_markup(reader->arena, line, line + strlen(line));
}

void read_topic(Reader *reader, const Command *command) {
    Topic *topic = name_topic(reader, (TopicKind)command->value);
    if (topic->kind != TOPIC_SECTION && topic->kind != TOPIC_MAIN_PAGE)
        topic->name = reader_take_word(reader);
    if (topic->kind == TOPIC_FILE || topic->kind == TOPIC_FOLDER)
        return;
    /* After a class's name may come its header, which we know; but also its @brief. */
    if (topic->kind == TOPIC_DECLARATION)
        reader->at += strcspn(reader->at, "\\@\n");
    else
        topic->title = take_title(reader);
    bool needs_name = topic->kind == TOPIC_GROUP || topic->kind == TOPIC_GROUP_ADDITION || topic->kind == TOPIC_PAGE;
    if (needs_name && !*topic->name)
        reader_flaw(reader, FLAW_SYNTAX, reader->command, "@%s needs a name", command->name);
}

/* @fn and the others that take a whole declaration. */
void read_declaration(Reader *reader, const Command *command) {
    (void)command;
    Topic *topic = name_topic(reader, TOPIC_DECLARATION);
    topic->name = reader_take(reader, reader->at + strcspn(reader->at, "\\@\n"));
}

/* The text after a group's opening brace is still about the group, unless the comment is a run of lines that goes on to
 * describe the first member. */
void read_brace(Reader *reader, const Command *command) {
    TopicKind kind = reader->topic->kind;
    bool in_group = kind == TOPIC_GROUP || kind == TOPIC_GROUP_ADDITION;
    add_topic(reader, (TopicKind)command->value);
    if (command->value == TOPIC_CLOSE) /* What follows on the line only names what has ended. */
        reader->at += strcspn(reader->at, "\\@\n");
    if (command->value == TOPIC_OPEN && in_group && reader->is_block_comment)
        end_parts(reader);
    else
        begin_topic(reader, TOPIC_ATTACHED);
}

void read_ingroup(Reader *reader, const Command *command) {
    (void)command;
    for (const char *name; *(name = reader_take_word(reader));)
        LIST_PUSH(reader->arena, reader->topic->groups, ((Mention){name, reader->command}));
}

void read_member_of(Reader *reader, const Command *command) {
    (void)command;
    const char *name = reader_take_word(reader);
    if (*name)
        reader->topic->member_of = (Mention){name, reader->command};
}

static bool has_said_anything(const Reader *reader) {
    const Doc *doc = reader->topic->doc;
    return doc->body->first || doc->brief || doc->returns || doc->params.count;
}

/* At the start or the end of a comment it hides what the comment is about; in between, the text that follows it. */
void read_internal(Reader *reader, const Command *command) {
    (void)command;
    end_parts(reader);
    const GString *chars = reader->text->chars;
    const char *end =
        reader->lacks_endinternal ? chars->str + chars->len : reader_find_command(reader->at, "endinternal");
    reader->lacks_endinternal = !*end;
    if (!*end && (!has_said_anything(reader) || !reader->at[strspn(reader->at, " \t\n")]))
        reader->topic->internal = true;
    else
        reader_move_to(reader, end);
}

void read_private(Reader *reader, const Command *command) {
    (void)command;
    reader->topic->internal = true;
}
