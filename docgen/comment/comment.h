/* Turns the text of a comment or a manual page into trees.
 *
 * The work goes: text.c strips the comment's markers; gtkdoc.c, aliases.c and rst.c rewrite what is left; prose.c
 * replaces everything that isn't Markdown by ready-made nodes; markdown.c hands the rest to cmark-gfm; tree.c nests
 * the result. Nothing here reads a file, knows a symbol or keeps state, so comments can be parsed side by side. */

#pragma once

#include "model/doc.h"

#include <glib.h>

enum {
    COMMENT_MAX_BYTES = 1 << 20, /* Before and after its aliases are expanded. */
    COMMENT_MAX_ALIAS_DEPTH = 16,
    COMMENT_MAX_MARKUP = 2000,  /* Characters of inline Markdown in one paragraph. */
    COMMENT_MAX_CELLS = 100000, /* Of Markdown tables; with more, they are shown as text. */
};

typedef enum {
    TOPIC_ATTACHED,    /* Describes the declaration beside the comment. */
    TOPIC_DECLARATION, /* @fn, @class and the like: describes the one that `name` declares. */
    TOPIC_FILE,
    TOPIC_GROUP,
    TOPIC_GROUP_ADDITION,
    TOPIC_SECTION,
    TOPIC_PAGE,
    TOPIC_MAIN_PAGE,
    TOPIC_FOLDER,
    TOPIC_OPEN,  /* @{ */
    TOPIC_CLOSE, /* @} */
    TOPIC_HIDE,  /* @cond */
    TOPIC_KEEP,  /* @cond with a label that is enabled */
    TOPIC_SHOW,  /* @endcond */
} TopicKind;

typedef struct {
    const char *name;
    Location location;
} Mention;

typedef LIST(Mention) MentionList;

/* A stretch of a comment that is about one thing. Most comments are one TOPIC_ATTACHED. */
typedef struct {
    TopicKind kind;
    const char *name, *title; /* "" if not given. */
    Location location;
    Doc *doc;
    MentionList groups; /* From @ingroup. */
    Mention member_of;  /* From @memberof or @relates. */
    bool internal;
    bool is_gtkdoc; /* Or kernel-doc. The parameters of a type are then its members. */
} Topic;

typedef enum {
    FLAW_UNKNOWN_COMMAND, /* `text` is the command's name. */
    FLAW_SYNTAX,          /* `text` is a message. */
    FLAW_LIMIT,           /* The same, where the comment could not be read at all. */
} FlawKind;

typedef struct {
    FlawKind kind;
    const char *text;
    Location location;
} Flaw;

/* @dontinclude names a file, and the commands after it walk through that file. */
typedef enum { WALK_NONE, WALK_START, WALK_SKIP, WALK_SKIP_AND_SHOW, WALK_LINE, WALK_UNTIL } Walk;

/* A code block, still empty, whose text is in another file. */
typedef struct {
    DocNode *block;
    const char *path;
    const char *after, *before; /* The block is the lines between those that hold these texts; NULL for no bound. */
    Walk walk;
    const char *pattern; /* Of a step of a walk. Steps in a row share a block, and one that shows nothing has none. */
    Location location;
} Inclusion;

typedef struct {
    LIST(Topic *) topics;
    LIST(Flaw) flaws;
    LIST(Inclusion) inclusions;
} ParsedComment;

typedef enum {
    SYNTAX_COMMENT, /* With its markers, as it stands in the source. */
    SYNTAX_PAGE,    /* A Markdown file. */
} CommentSyntax;

typedef struct {
    GHashTable *aliases; /* From "name", or "name{2}" for one with two arguments, to what it stands for; may be NULL. */
    StringList enabled_sections;
} CommentDialect;

/* `text` is valid UTF-8. */
ParsedComment comment_parse(Arena *arena, const char *text, size_t length, Location start, CommentSyntax syntax,
                            const CommentDialect *dialect);

/* The name of the built-in command at `index`, or NULL past the last. */
const char *comment_command_name(size_t index);

/* Adds what `from` says to `into`, and leaves `from` unusable. */
void comment_merge(Arena *arena, Doc *into, Doc *from);

/* The brief and the body as one DOC_BLOCKS, as they were written. Leaves `doc` unusable. */
DocNode *comment_as_blocks(Arena *arena, Doc *doc);

/* A deep copy of `node`, cut off below `depth` levels. */
DocNode *comment_clone(Arena *arena, const DocNode *node, int depth);

Doc *comment_clone_doc(Arena *arena, const Doc *doc);

/* A copy of the first sentence of the first paragraph among `blocks`, as a paragraph; or NULL. */
DocNode *comment_first_sentence(Arena *arena, const DocNode *blocks);

/* The lines from `start` to `end` without their common indentation, each ending in a newline. */
char *comment_dedent(Arena *arena, const char *start, const char *end);
