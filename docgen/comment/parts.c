/* The commands that send the text after them to one part of a Doc: @brief, @param, @return, @note and their like. */

#include "comment/reader.h"

static const char aside_opener;

static Tree *current_tree(Reader *reader) {
    return reader->part.kind <= PART_ASIDE ? &reader->description : &reader->other_part;
}

static DocNode *blocks_in(Reader *reader, DocNode **slot) {
    if (!*slot)
        *slot = doc_node_new(reader->arena, DOC_BLOCKS, reader->command);
    return *slot;
}

void begin_description(Reader *reader) {
    Doc *doc = reader->topic->doc;
    DocNode **part = reader->past_parameters ? &doc->closing : &doc->body;
    if (!*part) {
        *part = reader->past_parameters ? &reader->closing : &reader->body;
        **part = (DocNode){DOC_BLOCKS, .location = reader->command};
    }
    tree_start(&reader->description, *part);
}

void end_part(Reader *reader) {
    Tree *tree = current_tree(reader);
    check_table_rows(reader);
    markdown_flush(&reader->markdown, tree, text_origin(reader->text, reader->line));
    if (reader->part.kind == PART_ASIDE)
        tree_close(tree, &aside_opener);
    else if (reader->part.kind != PART_BODY)
        tree_close_all(tree);
    if (reader->part.kind != PART_BODY)
        reader->text_indent = reader->part.indent;
    reader->part.kind = PART_BODY;
    reader->list_depth = 0;
    reader->markup_count = 0;
}

/* Also closes whatever HTML was left open. */
void end_parts(Reader *reader) {
    end_part(reader);
    tree_close_all(&reader->description);
    reader->open_blocks = 0;
}

static void begin_part(Reader *reader, PartKind kind) {
    reader->part = (Part){kind, reader->indent, kind >= PART_PARAM, reader->open_blocks};
    reader->text_indent = reader->indent;
    reader->at = skip_spaces(reader->at + (*reader->at == ':' && reader->at[1] != ':'));
    /* In "@return > 0 on success" the text doesn't start a line, though in the Markdown it would. */
    bool looks_like_block = *reader->at && strchr("#>+-=0123456789", *reader->at);
    if ((looks_like_block || starts_with(reader->at, "* ")) && !(*reader->at == '-' && read_list_marker(reader)))
        reader_step(reader, STEP_NONE, NULL, NULL);
    reader->hang = (int)(reader->at - reader->line_start);
}

static void begin_other_part(Reader *reader, PartKind kind, DocNode *root) {
    if (kind != PART_BRIEF && kind != PART_DEPRECATED && kind != PART_SEE_ALSO && !reader->past_parameters) {
        reader->past_parameters = reader->topic->kind <= TOPIC_DECLARATION && reader->syntax == SYNTAX_COMMENT &&
                                  reader->style == STYLE_DOXYGEN;
        begin_description(reader);
    }
    tree_start(&reader->other_part, root);
    begin_part(reader, kind);
}

static void begin_aside(Reader *reader, DocAside style, const char *title, DocAsideOrigin origin) {
    end_part(reader);
    DocNode *aside = doc_node_new(reader->arena, DOC_ASIDE, reader->command);
    aside->number = (int)style;
    aside->text = title;
    doc_set_origin(reader->arena, aside, origin);
    tree_open(&reader->description, aside, &aside_opener);
    begin_part(reader, PART_ASIDE);
}

/* As @par does. */
void begin_titled(Reader *reader, const char *title) {
    begin_aside(reader, ASIDE_TOPIC, title, (DocAsideOrigin){.key = "par"});
}

void read_part(Reader *reader, const Command *command) {
    if (command->value == PART_SEE_ALSO && is_in_page(reader)) {
        begin_aside(reader, ASIDE_TOPIC, "See also", (DocAsideOrigin){.key = "see"});
        return;
    }
    end_parts(reader);
    Doc *doc = reader->topic->doc;
    /* A page's sections may each open with a @brief, which is about the section and so stays there. */
    if (command->value == PART_BRIEF && is_in_page(reader) && reader->topic_with_sections == reader->topic) {
        reader->at = skip_spaces(reader->at);
        return;
    }
    DocNode **slots[] = {[PART_BRIEF] = &doc->brief,
                         [PART_RETURNS] = &doc->returns,
                         [PART_SEE_ALSO] = &doc->see_also,
                         [PART_DEPRECATED] = &doc->deprecated};
    begin_other_part(reader, (PartKind)command->value, blocks_in(reader, slots[command->value]));
}

/* [in], [out] or [in,out]; or NULL. */
const char *take_direction(Reader *reader) {
    const char *start = skip_spaces(reader->at);
    size_t length = *start == '[' ? strspn(start + 1, "inoutINOUT,-/ ") : 0;
    if (length == 0 || start[1 + length] != ']')
        return NULL;
    g_autofree char *words = g_ascii_strdown(start + 1, (gssize)length);
    bool in = strstr(words, "in"), out = strstr(words, "out");
    if (!in && !out)
        return NULL;
    reader->at = start + length + 2;
    if (in && out)
        return "in,out";
    return in ? "in" : "out";
}

static const char *take_entry_name(Reader *reader, PartKind kind) {
    const char *start = skip_spaces(reader->at);
    if (*start == '\n' && !is_blank_line(start + 1) && !is_command_sign(*skip_spaces(start + 1)))
        start = skip_spaces(start + 1);
    if (is_command(start, "c") || is_command(start, "p") || is_command(start, "ref"))
        start = skip_spaces(skip_word(start + 1));
    reader_move_to(reader, start);
    const char *quoted = reader_take_quoted(reader);
    if (quoted)
        return quoted;

    bool is_parameter = kind == PART_PARAM || kind == PART_TEMPLATE_PARAM;
    const char *end = start + strcspn(start, is_parameter ? " \t\n,:" : " \t\n");
    reader->at = end;
    start += strspn(start, is_parameter ? "`*&" : "`#:");
    while (end > start && strchr("`:", end[-1]))
        end--;
    if (is_parameter && skip_word(start) > start && skip_word(start) < end && strchr(".[", *skip_word(start)))
        end = skip_word(start); /* args... or values[] */
    return arena_strndup(reader->arena, start, start < end ? (size_t)(end - start) : 0);
}

static DocEntryList *entries_for(const Reader *reader, PartKind kind) {
    Doc *doc = reader->topic->doc;
    DocEntryList *lists[] = {[PART_PARAM] = &doc->params,
                             [PART_TEMPLATE_PARAM] = &doc->template_params,
                             [PART_RETURN_VALUE] = &doc->return_values,
                             [PART_THROWS] = &doc->throws};
    return lists[kind];
}

void begin_entry(Reader *reader, PartKind kind, const char *name, const char *direction) {
    end_parts(reader);
    DocEntryList *list = entries_for(reader, kind);
    DocEntry entry = {.name = name, .direction = direction, .location = reader->command};
    blocks_in(reader, &entry.text);
    LIST_PUSH(reader->arena, *list, entry);
    begin_other_part(reader, kind, entry.text);
}

void read_entry(Reader *reader, const Command *command) {
    end_parts(reader);
    DocEntryList *list = entries_for(reader, (PartKind)command->value);
    DocEntry entry = {.direction = take_direction(reader), .location = reader->command};
    blocks_in(reader, &entry.text);
    size_t earlier = list->count;
    for (bool more = true; more;) { /* "@param x,y" gives both the one text. */
        entry.name = take_entry_name(reader, (PartKind)command->value);
        if (*entry.name)
            LIST_PUSH(reader->arena, *list, entry);
        else
            reader_flaw(reader, FLAW_SYNTAX, reader->command, "@%s needs a name", command->name);
        more = *reader->at == ',' && is_word_char(reader->at[1]);
        reader->at += *reader->at == ',';
    }

    if (list->count == earlier)
        return;
    const char *direction = entry.direction || !*entry.name ? NULL : take_direction(reader);
    if (direction)
        list->items[list->count - 1].direction = direction;
    const char *dash = skip_spaces(reader->at);
    if (starts_with(dash, "- ") || starts_with(dash, ": "))
        reader->at = dash + 1;
    begin_other_part(reader, (PartKind)command->value, entry.text);
}

static DocAsideOrigin origin_of(const char *command) {
    static const struct {
        const char *command;
        DocAsideOrigin origin;
    } origins[] = {{"authors", {"author", NULL}},
                   {"remarks", {"remark", NULL}},
                   {"bug", {"bug", "Bugs"}},
                   {"test", {"test", "Tests"}},
                   {"todo", {"todo", "To do"}}};
    for (size_t i = 0; i < G_N_ELEMENTS(origins); i++)
        if (strcmp(command, origins[i].command) == 0)
            return origins[i].origin;
    return (DocAsideOrigin){.key = command};
}

void read_aside(Reader *reader, const Command *command) {
    begin_aside(reader, (DocAside)command->value, command->text, origin_of(command->name));
}

void read_details(Reader *reader, const Command *command) {
    (void)command;
    end_part(reader);
    reader->at = skip_spaces(reader->at);
}

void read_paragraph_title(Reader *reader, const Command *command) {
    const char *end = line_end(reader->at), *code = reader->at + strcspn(reader->at, "\\@\n");
    if (is_command(code, "code"))
        end = code;
    const char *title = plain_title(reader->arena, reader->at, end);
    reader->at = end;
    if (*title)
        begin_titled(reader, title);
    else
        read_details(reader, command);
}

/* @xrefitem key "Heading" "Title of the list" */
void read_cross_reference(Reader *reader, const Command *command) {
    const char *key = reader_take_word(reader);
    const char *heading = reader_take_quoted(reader);
    const char *list_title = reader_take_quoted(reader);
    if (!*key || !heading || !list_title)
        reader_flaw(reader, FLAW_SYNTAX, reader->command, "@%s needs a key, a \"heading\" and a \"title\" for its list",
                    command->name);
    if (strcmp(key, "deprecated") == 0) {
        read_part(reader, &(Command){.value = PART_DEPRECATED});
        return;
    }
    DocAsideOrigin origin = origin_of(*key ? key : "note");
    if (list_title && *list_title)
        origin.list_title = list_title;
    else if (*key && !origin.list_title)
        origin.list_title = key;
    begin_aside(reader, ASIDE_NOTE, heading && *heading ? heading : origin.key, origin);
}

void read_parblock(Reader *reader, const Command *command) {
    reader->open_blocks = MAX(0, reader->open_blocks + command->value);
    if (command->value < 0)
        end_part(reader);
}

/* @section label Title */
void read_heading(Reader *reader, const Command *command) {
    end_parts(reader);
    reader->topic_with_sections = reader->topic;
    DocNode *anchor = reader_node(reader, DOC_ANCHOR, NULL);
    anchor->target = reader_take_word(reader);
    markdown_add_markup(&reader->markdown, "######", (size_t)command->value);
    g_string_append_c(reader->markdown.text, ' ');
    reader->at = skip_spaces(reader->at);
    if (is_blank_line(reader->at))
        reader_add_literal(reader, anchor->target, strlen(anchor->target));
    if (*anchor->target)
        reader_add(reader, anchor);
}

/* A heading of the second level, whose title is plain text. */
void add_plain_heading(Reader *reader, const char *label, const char *title) {
    end_parts(reader);
    DocNode *heading = doc_node_new(reader->arena, DOC_HEADING, reader->command);
    heading->number = 2;
    heading->target = label;
    doc_append(heading, doc_node_new(reader->arena, DOC_TEXT, reader->command))->text = title;
    tree_add(&reader->description, heading);
}

void read_qualifier(Reader *reader, const Command *command) {
    (void)command;
    const char *label = reader_take_word(reader);
    begin_titled(reader, "Qualifier");
    reader_add_literal(reader, label, strlen(label));
    end_part(reader);
}

/* @satisfies id Text */
void read_requirement_link(Reader *reader, const Command *command) {
    begin_titled(reader, command->text);
    read_reference(reader, &(Command){.name = command->name, .value = LINK_EXPLICIT});
}

void read_overload(Reader *reader, const Command *command) {
    static const char sentence[] = "An overload that differs only in the arguments that it takes.";
    if (memchr(reader->at, '(', (size_t)(line_end(reader->at) - reader->at)))
        read_declaration(reader, command);
    end_part(reader);
    reader_add_literal(reader, sentence, strlen(sentence));
    reader->after_block = true;
}
