/* Turns the text of a comment or a manual page into trees.
 *
 * The work goes: text.c strips the comment's markers; aliases.c, shared_text.c and rst.c rewrite what is left; prose.c
 * replaces everything that isn't Markdown by ready-made nodes; markdown.c hands the rest to cmark-gfm; tree.c nests
 * the result. Nothing here reads a file, changes a symbol or keeps state, so comments can be parsed side by side.
 *
 * Text is left out only where the author says so, as with @internal or @latexonly, or with a Flaw that reports it. */

#pragma once

#include "model/doc.h"
#include "model/symbol.h"

#include <glib.h>

enum {
    COMMENT_MAX_BYTES = 1 << 20, /* Before and after its aliases are expanded. */
    COMMENT_MAX_ALIAS_DEPTH = 16,
    COMMENT_MAX_INCLUDE_DEPTH = 8, /* Of @includedoc. */
    COMMENT_MAX_MARKUP = 2000,     /* Characters of inline Markdown in one paragraph. */
    COMMENT_MAX_CELLS = 100000,    /* Of Markdown tables; with more, they are shown as text. */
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
    TOPIC_EXAMPLE, /* @example at the start: a page for the program in the file `name`. */
    TOPIC_FOLDER,
    TOPIC_OPEN,   /* @{ */
    TOPIC_CLOSE,  /* @} */
    TOPIC_HIDE,   /* @cond */
    TOPIC_KEEP,   /* @cond with a label that is enabled */
    TOPIC_SHOW,   /* @endcond */
    TOPIC_ACCESS, /* @privatesection and its like: sets the `access` of the members that follow. */
} TopicKind;

typedef enum { STYLE_DOXYGEN, STYLE_KERNEL_DOC, STYLE_GTK_DOC } CommentStyle;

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
    CommentStyle style;                   /* In kernel-doc and GTK-Doc, the parameters of a type are its members. */
    MentionList groups;                   /* From @ingroup. */
    Mention member_of;                    /* From @memberof or @relates. */
    MentionList bases;                    /* From @extends and @implements. */
    const char *header;                   /* From @headerfile, without its brackets or quotes; or NULL. */
    const char *direction;                /* The [in] or [out] that opens a parameter's own comment; or NULL. */
    unsigned shown_graphs, hidden_graphs; /* GraphKind flags. */
    Access access;
    bool has_access, is_static, is_pure, hides_initializer;
    bool internal;
} Topic;

typedef enum {
    FLAW_UNKNOWN_COMMAND, /* `text` is the command's name. */
    FLAW_UNSUPPORTED,     /* `text` names what Doxygen has and gantrydoc lacks, as it is written: "@callgraph". */
    FLAW_RAISED,          /* `text` is that of a @raisewarning. */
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
    bool needs_loader; /* It takes text from a file, so it must be parsed again with a dialect that can `load`. */
} ParsedComment;

typedef enum {
    SYNTAX_COMMENT, /* With its markers, as it stands in the source. */
    SYNTAX_PAGE,    /* A Markdown file. */
} CommentSyntax;

typedef struct {
    GHashTable *aliases; /* From "name", or "name{2}" for one with two arguments, to what it stands for; may be NULL. */
    StringList enabled_sections;
    GHashTable *declared; /* Has the name of each symbol as a key; may be NULL. */
    bool shows_internal;  /* Whether @internal is passed over. */
    /* Gives the text that @includedoc or @snippetdoc names, and sets `*start` to where that is; or reports why not,
     * and gives NULL. May itself be NULL. */
    const char *(*load)(const Inclusion *inclusion, Location *start, void *context);
    void *context;
} CommentDialect;

/* The text is valid UTF-8. The Topic structs go to `scratch`, and all that they point at to `arena`. */
ParsedComment comment_parse(Arena *arena, Arena *scratch, const RawComment *raw, CommentSyntax syntax,
                            const CommentDialect *dialect);

/* The name of the built-in command at `index`, or NULL past the last. */
const char *comment_command_name(size_t index);

/* Adds all that `from` says and `into` doesn't, and leaves `from` unusable. */
void comment_merge(Arena *arena, Doc *into, Doc *from);

/* Adds only the parts and entries that `into` lacks, and leaves `from` unusable. */
void comment_fill(Arena *arena, Doc *into, Doc *from);

/* Moves all that follows the body to its end, for a place that shows only a brief and a body. */
void comment_flatten(Arena *arena, Doc *doc);

/* A comment whose description is `blocks`, which it takes over. */
Doc *comment_from_blocks(Arena *arena, DocNode *blocks);

/* Takes the brief and the body out of `doc`, as one DOC_BLOCKS in which they stand as they were written. */
DocNode *comment_as_blocks(Arena *arena, Doc *doc);

/* A deep copy of `node`, cut off below `depth` levels. */
DocNode *comment_clone(Arena *arena, const DocNode *node, int depth);

Doc *comment_clone_doc(Arena *arena, const Doc *doc);

/* A copy of the first sentence of the first paragraph among `blocks`, as a paragraph; or NULL. */
DocNode *comment_first_sentence(Arena *arena, const DocNode *blocks);

/* The lines from `start` to `end` without their common indentation, each ending in a newline. */
char *comment_dedent(Arena *arena, const char *start, const char *end);
