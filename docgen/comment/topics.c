/* The commands that say what a comment is about, and where that belongs: @file, @defgroup, @fn, @{ and their like. */

#include "comment/reader.h"

/* A page has no brief, and no place for the other parts but its body. */
bool is_in_page(const Reader *reader) {
    TopicKind kind = reader->topic->kind;
    return reader->syntax == SYNTAX_PAGE || kind == TOPIC_PAGE || kind == TOPIC_MAIN_PAGE || kind == TOPIC_EXAMPLE;
}

/* Counts only the parts that have ended. */
bool has_said_anything(const Reader *reader) {
    const Doc *doc = reader->topic->doc;
    return doc->body->first || doc->brief || doc->returns || doc->params.count;
}

/* Moves a part's root from the reader to the arena. */
static void keep_root(Reader *reader, DocNode **part) {
    if (*part != &reader->body && *part != &reader->closing)
        return;
    DocNode *kept = doc_node_new(reader->arena, DOC_BLOCKS, (*part)->location);
    doc_move_children(kept, *part);
    *part = kept;
}

void end_topic(Reader *reader) {
    end_parts(reader);
    if (reader->annotations)
        add_annotations(reader);
    if (reader->topic->kind == TOPIC_EXAMPLE) {
        include_file(reader, reader->topic->name, reader->topic->location);
        end_parts(reader);
    }
    TopicKind kind = reader->topic->kind;
    bool is_group = kind == TOPIC_GROUP || kind == TOPIC_GROUP_ADDITION;
    bool adds_to_another = reader->is_supplement || (reader->raw->in_body && kind == TOPIC_ATTACHED);
    settle_doc(reader->arena, reader->topic->doc, is_group || !(is_in_page(reader) || adds_to_another));
    keep_root(reader, &reader->topic->doc->body);
    keep_root(reader, &reader->topic->doc->closing);
}

Topic *add_topic(Reader *reader, TopicKind kind) {
    Topic *topic = ARENA_NEW(reader->scratch, Topic);
    *topic = (Topic){.kind = kind, .name = "", .title = "", .location = reader->command, .style = reader->style};
    LIST_PUSH(reader->scratch, reader->parsed->topics, topic);
    return topic;
}

void begin_topic(Reader *reader, TopicKind kind) {
    if (reader->topic)
        end_topic(reader);
    reader->topic = add_topic(reader, kind);
    reader->topic->doc = ARENA_NEW(reader->arena, Doc);
    reader->topic->doc->location = reader->command;
    reader->past_parameters = reader->is_supplement = false;
    begin_description(reader);
}

/* What stands before the first such command in a comment is about the same thing. */
Topic *name_topic(Reader *reader, TopicKind kind) {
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
    return plain_title(reader->arena, line, line + strlen(line));
}

/* In "@file This holds the grid", the file has no name. */
static const char *take_file_name(Reader *reader) {
    const char *start = skip_spaces(reader->at), *end = start + strcspn(start, " \t\n\\@");
    bool is_path = start + strcspn(start, "./\" \t\n") < end && end[-1] != '.';
    bool stands_alone = is_blank_line(end) || is_command_sign(*skip_spaces(end));
    return is_path || stands_alone ? reader_take_word(reader) : "";
}

/* "@class: Grid", and "@struct struct grid" too. */
static const char *take_declared_name(Reader *reader) {
    static const char *const keywords[] = {"class ", "struct ", "union ", "enum "};
    reader->at = skip_spaces(reader->at + (reader->at[0] == ':' && reader->at[1] != ':'));
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (starts_with(reader->at, keywords[i]))
            reader->at = skip_spaces(reader->at + strlen(keywords[i]));
    const char *name = reader_take(reader, scan_reference(reader->at));
    const char *sign = skip_spaces(reader->at);
    if (*name && *sign && strchr("-:.;", *sign) && g_ascii_isspace(sign[1]))
        reader->at = sign + 1;
    return name;
}

void read_topic(Reader *reader, const Command *command) {
    Topic *topic = name_topic(reader, (TopicKind)command->value);
    if (topic->kind == TOPIC_DECLARATION) {
        topic->name = take_declared_name(reader);
        read_headers(reader, false);
    } else if (topic->kind == TOPIC_FILE) {
        topic->name = take_file_name(reader);
    } else if (topic->kind == TOPIC_FOLDER) {
        topic->name = reader_take_word(reader);
    } else if (topic->kind == TOPIC_SECTION || topic->kind == TOPIC_MAIN_PAGE) {
        topic->title = take_title(reader);
        if (topic->kind == TOPIC_MAIN_PAGE && strcmp(topic->title, "notitle") == 0)
            topic->title = "";
    } else {
        topic->name = reader_take_word(reader);
        topic->title = take_title(reader);
        if (!*topic->name)
            reader_flaw(reader, FLAW_SYNTAX, reader->command, "@%s needs a name", command->name);
    }
}

/* A declaration ends with its line, or with the line on which its parentheses close. */
static const char *declaration_end(const char *start) {
    const char *at = start;
    for (int depth = 0; *at && !is_command_sign(*at); at++) {
        if (*at == '\n' && (depth <= 0 || is_blank_line(at + 1)))
            break;
        depth += (*at == '(') - (*at == ')');
    }
    return at;
}

/* @fn and the others that take a whole declaration. In "@var int rows - The height", the text starts at the dash. */
void read_declaration(Reader *reader, const Command *command) {
    (void)command;
    Topic *topic = name_topic(reader, TOPIC_DECLARATION);
    reader->at += reader->at[0] == ':' && reader->at[1] != ':';
    const char *end = declaration_end(reader->at), *dash = g_strstr_len(reader->at, end - reader->at, " - ");
    bool has_text = dash && !memchr(dash, ')', (size_t)(end - dash));
    topic->name = g_strdelimit((char *)reader_take(reader, has_text ? dash : end), "\n", ' ');
    reader->at += has_text ? strlen(" - ") : 0;
}

/* @def MAX(a, b), which text may follow. */
void read_macro_name(Reader *reader, const Command *command) {
    (void)command;
    name_topic(reader, TOPIC_DECLARATION)->name = take_declared_name(reader);
}

/* Doxygen's @example opens a comment about a file, but it is as often written in a symbol's comment, above code. */
void read_example(Reader *reader, const Command *command) {
    reader_take_options(reader);
    const char *word = skip_spaces(reader->at), *end = word + strcspn(word, " \t\n");
    bool names_file = end > word && is_word_char(end[-1]) && memchr(word, '.', (size_t)(end - word));
    end_parts(reader);
    TopicKind kind = reader->topic->kind;
    bool is_about_symbol = kind == TOPIC_DECLARATION || (kind == TOPIC_ATTACHED && has_said_anything(reader));
    if (names_file && !is_about_symbol && reader->syntax == SYNTAX_COMMENT) {
        Topic *topic = name_topic(reader, TOPIC_EXAMPLE);
        topic->title = topic->name = reader_take_word(reader);
        return;
    }
    begin_titled(reader, command->text);
    if (names_file)
        include_file(reader, reader_take_word(reader), reader->command);
}

/* All requirements are sections of one page. */
void read_requirement(Reader *reader, const Command *command) {
    (void)command;
    Topic *topic = name_topic(reader, TOPIC_PAGE);
    topic->name = "requirements";
    topic->title = "Requirements";
    const char *id = reader_take_word(reader), *title = take_title(reader);
    add_plain_heading(reader, id, *title ? arena_printf(reader->arena, "%s: %s", id, title) : id);
}

/* After a @} or @endcond that opens its line, a few words such as "end of group grids" only name what has ended. A sentence stays. */
void skip_closing_label(Reader *reader, const Command *command) {
    enum { MOST_WORDS = 8 };
    const char *sign = reader->at - strlen(command->name) - 1;
    if (reader->line_start + strspn(reader->line_start, " \t\\@}") < sign)
        return;
    const char *start = skip_spaces(reader->at), *end = start + strcspn(start, "\\@\n");
    int words = 1;
    for (const char *at = start; at < end; at++)
        words += at[0] == ' ' && is_word_char(at[1]);
    bool is_sentence = end > start && end[-1] == '.' && g_ascii_strncasecmp(start, "end", strlen("end")) != 0;
    if (words <= MOST_WORDS && !is_sentence)
        reader->at = end;
}

/* The text after a group's opening brace is still about the group, unless the comment is a run of lines that goes on to
 * describe the first member. A @memberof or @ingroup that has no text before the brace is for all that it encloses. */
void read_brace(Reader *reader, const Command *command) {
    end_parts(reader);
    Topic *before = reader->topic, *brace = add_topic(reader, (TopicKind)command->value);
    bool is_for_block = before->kind == TOPIC_SECTION || (before->kind == TOPIC_ATTACHED && !has_said_anything(reader));
    if (brace->kind == TOPIC_OPEN && is_for_block) {
        brace->member_of = before->member_of;
        brace->groups = before->groups;
        before->member_of = (Mention){0};
        before->groups = (MentionList){0};
    }
    if (brace->kind == TOPIC_CLOSE)
        skip_closing_label(reader, command);
    bool is_in_group = before->kind == TOPIC_GROUP || before->kind == TOPIC_GROUP_ADDITION;
    if (!(brace->kind == TOPIC_OPEN && is_in_group && reader->is_block_comment))
        begin_topic(reader, TOPIC_ATTACHED);
}
