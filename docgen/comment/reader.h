/* The state of reading one comment, shared by the files that each read one sort of thing in it. */

#pragma once

#include "comment/markdown.h"
#include "comment/text.h"

enum { MAX_LIST_LEVELS = 12 };

typedef enum {
    PART_BODY,
    PART_ASIDE, /* Within the body. */
    PART_BRIEF,
    PART_RETURNS,
    PART_SEE_ALSO,
    PART_DEPRECATED,
    PART_PARAM,
    PART_TEMPLATE_PARAM,
    PART_RETURN_VALUE,
    PART_THROWS,
} PartKind;

/* The text that a command such as @param or @note takes: up to a blank line, or to the next such command. */
typedef struct {
    PartKind kind;
    int indent;      /* Of the command's line. */
    bool hangs;      /* Its later lines are indented, so an indented paragraph continues it. */
    int open_blocks; /* The reader's, when it began. */
} Part;

typedef struct {
    int marker_indent; /* In the user's text. */
    int content;       /* The column of an item's text in the Markdown. */
} ListLevel;

typedef struct {
    Arena *arena;
    ParsedComment *parsed;
    CommentSyntax syntax;
    const CommentDialect *dialect;
    bool is_block_comment;

    const Text *text;
    const char *at, *line_start;
    size_t line;
    Location command; /* Of the command that is being read. */

    Topic *topic;
    bool past_parameters; /* So that the description now goes to the Doc's closing. */
    Part part;
    Tree description, other_part;
    Markdown markdown;

    int indent;      /* Of this line. */
    int text_indent; /* Of the text of the latest paragraph or item; code is indented by four more. */
    int hang;        /* The column that a paragraph lines up with if it goes on from the latest text. */
    bool after_blank;
    bool after_block; /* The line must be followed by a blank one in the Markdown. */
    int open_blocks;  /* HTML lists and tables, and @parblocks, in which a blank line ends no part. */
    ListLevel lists[MAX_LIST_LEVELS];
    int list_depth;
    int markup_count;       /* In this paragraph. */
    bool lacks_endinternal; /* The rest of the text has been searched for one. */
    const char *walk_end;   /* Of the latest @line, @skip, @skipline or @until. */
    DocNode *walk_block;    /* What it wrote to. */
    bool striking;          /* Between two pairs of tildes. */
} Reader;

typedef struct Command {
    const char *name;
    void (*read)(Reader *reader, const struct Command *command); /* Starts just after the name. */
    int value;
    const char *text;
} Command;

typedef void CommandReader(Reader *reader, const Command *command);

/* cursor.c: moving through the text, and writing. */
Location reader_location(const Reader *reader);
void reader_move_to(Reader *reader, const char *place);
const char *reader_take(Reader *reader, const char *end);
const char *reader_take_word(Reader *reader);
const char *reader_take_line(Reader *reader);
const char *reader_take_quoted(Reader *reader);
const char *reader_take_options(Reader *reader);
const char *reader_find_command(const char *at, const char *name);
const char *reader_find_end(Reader *reader, const Command *command);
void reader_pass_end(Reader *reader, const Command *command);
void reader_flaw(Reader *reader, FlawKind kind, Location location, const char *format, ...) G_GNUC_PRINTF(4, 5);
DocNode *reader_node(Reader *reader, DocKind kind, const char *text);
void reader_add(Reader *reader, DocNode *node);
void reader_add_literal(Reader *reader, const char *text, size_t length);
void reader_step(Reader *reader, StepKind kind, DocNode *node, const void *opener);
void reader_end_line(Reader *reader);

/* lines.c */
void read_lines(Reader *reader);
bool read_list_marker(Reader *reader);
CommandReader read_item;

/* prose.c */
void read_prose(Reader *reader);

/* names.c */
const char *scan_reference(const char *at);
const char *scan_styled_word(const char *at);
const char *scan_brackets(const char *at);
bool read_name(Reader *reader);
DocNode *linked_if_name(Reader *reader, DocKind kind, const char *text);

/* html.c */
bool read_html(Reader *reader);
bool is_html_tag(const char *at);
char *strip_markup(Arena *arena, const char *start, const char *end);

/* dialects.c */
bool read_javadoc(Reader *reader);
bool read_xml(Reader *reader);

/* commands.c: the command whose name runs from `start` to `end`, or NULL. */
const Command *find_command(const char *start, const char *end);

/* signs.c */
void read_command(Reader *reader);
void add_gap(Reader *reader, const char *start);

/* parts.c */
void begin_description(Reader *reader);
void end_part(Reader *reader);
void end_parts(Reader *reader);
void begin_entry(Reader *reader, PartKind kind, const char *name);
CommandReader read_part, read_entry, read_aside, read_paragraph_title, read_cross_reference, read_details,
    read_parblock, read_heading, read_example, read_overload;

/* topics.c */
Topic *add_topic(Reader *reader, TopicKind kind);
void begin_topic(Reader *reader, TopicKind kind);
void end_topic(Reader *reader);
CommandReader read_topic, read_declaration, read_brace, read_ingroup, read_member_of, read_internal, read_private;

/* conditions.c */
CommandReader read_if, read_branch_end, read_condition;

/* spans.c */
CommandReader read_styled_word, read_reference, read_link, read_anchor, read_break, read_formula, read_image, read_copy,
    read_embed, read_citation;

/* code.c */
bool read_fence(Reader *reader);
void read_indented_code(Reader *reader);
DocNode *take_listing(Reader *reader, const char *info, const char *end);
void add_listing(Reader *reader, const char *info, const char *end);
CommandReader read_code, read_include, read_snippet, read_excerpt, read_walk;

/* diagrams.c */
void convert_if_diagram(Arena *arena, DocNode *block);
const char *take_caption(Reader *reader);
CommandReader read_diagram, read_diagram_file;

/* brief.c: drops the empty parts of a Doc that has been read, and finds its brief. */
void settle_doc(Arena *arena, Doc *doc, bool wants_brief);
