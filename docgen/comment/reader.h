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
    Arena *arena, *scratch;
    ParsedComment *parsed;
    const RawComment *raw;
    CommentSyntax syntax;
    CommentStyle style;
    const CommentDialect *dialect;
    bool is_block_comment;

    const Text *text;
    const char *at, *line_start;
    size_t line;
    Location command; /* Of the command that is being read. */

    Topic *topic;
    const Topic *topic_with_sections; /* The latest in which a @section has been read. */
    bool past_parameters;             /* So that the description now goes to the Doc's closing. */
    Part part;
    Tree description, other_part;
    DocNode body, closing; /* The roots of those parts of the topic, until it ends. Many are empty then, and dropped. */
    Markdown markdown;

    int indent;      /* Of this line. */
    int text_indent; /* Of the text of the latest paragraph or item; code is indented by four more. */
    int hang;        /* The column that a paragraph lines up with if it goes on from the latest text. */
    bool after_blank;
    bool after_block; /* The line must be followed by a blank one in the Markdown. */
    int open_blocks;  /* HTML lists and tables, and @parblocks, in which a blank line ends no part. */
    ListLevel lists[MAX_LIST_LEVELS];
    int list_depth;
    int markup_count;         /* In this paragraph. */
    bool lacks_endinternal;   /* The rest of the text has been searched for one. */
    const char *walk_end;     /* Of the latest @line, @skip, @skipline or @until. */
    DocNode *walk_block;      /* What it wrote to. */
    bool striking;            /* Between two pairs of tildes. */
    bool after_definition;    /* The line before defined a link. */
    bool has_languages;       /* A \~english or its like has been met. */
    bool has_unclosed_markup; /* A <!-- or |[ has no end, so no later one has. */
    GHashTable *footnotes;    /* The labels that the text defines; NULL until one is asked for. */

    /* In kernel-doc and GTK-Doc. */
    bool has_opened;         /* The first line has been read. */
    bool describes_members;  /* It was `@name:`, so that each such line starts a topic. */
    bool is_supplement;      /* The topic is a signal or property, and so only a section of its type's description. */
    const char *annotations; /* Those of the first line, until they are added. */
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
char previous_char(const Reader *reader);
void copy_plain(Reader *reader, size_t length);
void copy_literal(Reader *reader, size_t length);
void copy_markup(Reader *reader, size_t length);

/* brackets.c */
void read_open_bracket(Reader *reader);
void read_close_bracket(Reader *reader);

/* names.c */
const char *scan_reference(const char *at);
const char *scan_members(const char *at, bool is_sure);
const char *scan_styled_word(const char *at);
const char *scan_brackets(const char *at);
bool read_name(Reader *reader);
DocNode *guessed_link(Reader *reader, const char *target, DocKind kind, const char *text);
DocNode *linked_if_name(Reader *reader, DocKind kind, const char *text);

/* github.c */
void read_alert(Reader *reader);
void read_task_box(Reader *reader);
bool read_footnote(Reader *reader);
bool read_dollar_formula(Reader *reader);
bool read_emoji_name(Reader *reader);
CommandReader read_emoji;

/* tables.c */
void check_table_rows(Reader *reader);

/* tags.c, html.c and dialects.c */
bool is_html_tag(const char *at);
char *strip_markup(Arena *arena, const char *start, const char *end);
const char *plain_title(Arena *arena, const char *start, const char *end);
bool read_html(Reader *reader);
bool read_javadoc(Reader *reader);
bool read_xml(Reader *reader);

/* openings.c, fields.c and sigils.c: kernel-doc and GTK-Doc. */
CommentStyle recognise_style(const Reader *reader, const char *text);
void skip_own_name(Reader *reader); /* Of a Doxygen comment that opens as kernel-doc does: "resize() :". */
bool read_field(Reader *reader);
void add_annotations(Reader *reader);
bool read_sigil(Reader *reader);

/* commands.c: the command whose name runs from `start` to `end`, or NULL. */
const Command *find_command(const char *start, const char *end);

/* signs.c */
void read_command(Reader *reader);
void add_gap(Reader *reader, const char *start);
bool names_parameter(const Reader *reader, const char *start, const char *end);

/* parts.c */
void begin_description(Reader *reader);
void end_part(Reader *reader);
void end_parts(Reader *reader);
void begin_titled(Reader *reader, const char *title);
void begin_entry(Reader *reader, PartKind kind, const char *name, const char *direction);
const char *take_direction(Reader *reader);
void add_plain_heading(Reader *reader, const char *label, const char *title);
CommandReader read_part, read_entry, read_aside, read_paragraph_title, read_cross_reference, read_details,
    read_parblock, read_heading, read_overload, read_qualifier, read_requirement_link;

/* topics.c */
Topic *add_topic(Reader *reader, TopicKind kind);
Topic *name_topic(Reader *reader, TopicKind kind);
void begin_topic(Reader *reader, TopicKind kind);
void end_topic(Reader *reader);
bool is_in_page(const Reader *reader);
bool has_said_anything(const Reader *reader);
void skip_closing_label(Reader *reader, const Command *command);
CommandReader read_topic, read_declaration, read_macro_name, read_example, read_requirement, read_brace;

/* traits.c */
enum { TRAIT_STATIC, TRAIT_PURE, TRAIT_NO_INITIALIZER };
void read_headers(Reader *reader, bool are_required);
CommandReader read_ingroup, read_member_of, read_base, read_header_file, read_trait, read_shown_graph,
    read_hidden_graph, read_access, read_access_section, read_internal;

/* conditions.c */
CommandReader read_if, read_branch_end, read_condition;

/* omissions.c. What an unsupported command takes leaves a gap, unless Doxygen wouldn't show it there either. */
enum { TAKES_NOTHING, TAKES_WORD, TAKES_LINE, TAKES_UNSEEN_LINE };
bool read_language(Reader *reader);
CommandReader skip_line, skip_word_argument, skip_block, read_unsupported, read_gap, read_raised_warning;

/* spans.c */
CommandReader read_styled_word, read_reference, read_reference_item, read_link, read_anchor, read_break, read_formula,
    read_image, read_copy, read_inherited, read_embed, read_citation, read_file_info, read_line_info;

/* code.c */
bool read_fence(Reader *reader);
void read_indented_code(Reader *reader);
DocNode *take_listing(Reader *reader, const char *info, const char *end);
void include_file(Reader *reader, const char *path, Location location);
CommandReader read_code, read_include, read_snippet, read_excerpt, read_walk, read_rst_source;

/* diagrams.c */
void convert_if_diagram(Arena *arena, DocNode *block);
const char *take_caption(Reader *reader);
CommandReader read_diagram, read_diagram_file;

/* brief.c: drops the empty parts of a Doc that has been read, and finds its brief. */
void settle_doc(Arena *arena, Doc *doc, bool wants_brief);
