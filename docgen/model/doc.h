/* The tree of one comment or manual page.
 *
 * Markdown, Doxygen's commands, harmless HTML and reStructuredText all become the node kinds below, so a renderer
 * knows one vocabulary and never meets raw markup: every string here is plain text, to be escaped. No tree is deeper
 * than DOC_MAX_DEPTH, so a renderer may recurse. */

#pragma once

#include "base/arena.h"
#include "model/source.h"

#include <stdbool.h>

enum { DOC_MAX_DEPTH = 64 };

typedef enum {
    /* Blocks. */
    DOC_BLOCKS,      /* A run of blocks: the root of every part of a Doc but its brief. */
    DOC_PARAGRAPH,   /* Inlines. */
    DOC_HEADING,     /* Inlines; `number` is the level, 1 to 6, and `target` the anchor, unique on its page. */
    DOC_CODE_BLOCK,  /* `text`, whose every line ends in a newline, and `code`. */
    DOC_MATH_BLOCK,  /* `text` is TeX. */
    DOC_DIAGRAM,     /* `diagram`, and its source `text`, which is "" if its file was not found. */
    DOC_QUOTE,       /* Blocks. */
    DOC_ASIDE,       /* Blocks under the title `text` ("Note", a @par's own); `number` is a DocAside; and `aside`. */
    DOC_LIST,        /* DOC_ITEMs with bullets. */
    DOC_NUMBERED,    /* DOC_ITEMs, counted from `number`. */
    DOC_ITEM,        /* Blocks. */
    DOC_TABLE,       /* DOC_ROWs. */
    DOC_ROW,         /* DOC_CELLs and DOC_HEADER_CELLs. */
    DOC_CELL,        /* Blocks, mostly one paragraph; `number` is a DocAlign; and `span`. */
    DOC_HEADER_CELL, /* The same. */
    DOC_RULE,
    /* Shows nothing: `text` is in the language `target`, "rst" or "xml", for an output that passes such text on. The
     * blocks after it that start up to the line `number` of its file are what was made of it. */
    DOC_RAW,
    DOC_EMBED, /* The reference for `symbol` goes here; when that is NULL, nothing does. `target` is the name. */

    /* Inlines. */
    DOC_TEXT,  /* `text`, in which a newline is only a space. */
    DOC_CODE,  /* `text`. If it was written in reStructuredText within a sentence, `target` is that. */
    DOC_MATH,  /* `text` is TeX. */
    DOC_BREAK, /* A new line. */
    DOC_EMPHASIS,
    DOC_STRONG,
    DOC_STRIKE,
    DOC_SUBSCRIPT,
    DOC_SUPERSCRIPT,
    DOC_LINK,  /* Inlines that lead to `symbol` (at the anchor `text`, if any), else to `url`, else nowhere. */
    DOC_IMAGE, /* `url` is relative to the site's root, or absolute; `text` describes it. `number` is a DocImageForm. */
    DOC_ANCHOR, /* A place to link to, named `target`. */
    DOC_CITE,   /* Cites the work whose key is `target`. Shows `text`, at first "[key]", and leads to any `url`. */
    DOC_GAP,    /* Stands where something could not be read, such as an unknown command; `text` is what was written. */
    DOC_XML,    /* @xmlonly within a line. `target` is markup, which only the XML has; `text` is "". */

    /* Stands for another symbol's comment. With the `target` "", that is the overridden function's. The passes
     * replace it, so no renderer meets one. */
    DOC_COPY,
} DocKind;

typedef enum {
    ASIDE_TOPIC,   /* A paragraph with a title: @par, @since, @pre, @author. */
    ASIDE_NOTE,    /* @note, @remark, @todo. */
    ASIDE_WARNING, /* @warning, @attention, @bug. */
    ASIDE_TIP,     /* GitHub's [!TIP]. */
    ASIDE_DANGER,  /* GitHub's [!CAUTION]. */
} DocAside;

/* Which command made a DOC_ASIDE. */
typedef struct {
    /* Its name without a plural: "note", "pre", "author", "see", "par". An alert has that of the command that Doxygen
     * makes of it. For @xrefitem, and so for @todo, @bug and @test, it is the list's key. */
    const char *key;
    /* NULL unless the aside is an item of a list. Its node's `target` is then an anchor, except in a copy. */
    const char *list_title;
} DocAsideOrigin;

/* How many more rows and columns than one a cell covers. The cells that it covers have no nodes. */
typedef struct {
    unsigned short extra_rows, extra_columns;
} DocSpan;

typedef enum { IMAGE_PLAIN, IMAGE_CAPTIONED /* The description is also shown, below the picture. */ } DocImageForm;

typedef struct {
    const char *language;        /* "dot", "mermaid", "plantuml" or "msc". */
    const char *path;            /* The file that holds the source, as the comment names it; or NULL. */
    const char *caption;         /* "" if it has none. */
    const struct Shape *picture; /* What Graphviz drew, or NULL. */
} DocDiagram;

typedef enum { ALIGN_DEFAULT, ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } DocAlign;

/* The `number` of a DOC_LINK: how `target` was written, which decides how it is looked up. */
typedef enum {
    LINK_URL,      /* `url` is set, with a harmless scheme. */
    LINK_EXPLICIT, /* @ref, @link: a target that doesn't exist is a fault. */
    LINK_SUBPAGE,  /* The same, and puts the page that it names below this one in the menu. */
    LINK_GUESSED,  /* name(), a::b, #name, `name`: only text unless the target exists. */
    LINK_FILE,     /* A relative path in a Markdown link, such as another manual page. */
} DocLinkForm;

/* The `number` of a DOC_COPY. */
typedef enum {
    COPY_BRIEF,
    COPY_DETAILS,
    COPY_ALL,
    COPY_MISSING, /* Only the parts that this comment lacks, as an override takes them. */
} DocCopy;

typedef struct DocCode {
    const char *language; /* In lower case, without a dot: "c", "cpp", "cuda", "text"; "" if none was given. */
    const char *marks;    /* What follows the language, with spaces for commas: `no_run setup=bare`; or "". */
    Location location;    /* Of the first line of code, in the header or the snippet's file; the others follow. */
    const struct DocCode *original; /* For a copy, by @copydoc or inheritance, the block whose `example` it shares. */
    bool is_verbatim;               /* From @verbatim or @verbinclude, or indented. */
    struct Example *example;        /* Set by the examples' stage; NULL for a mere listing. */
} DocCode;

typedef struct DocNode {
    DocKind kind;
    int number;
    const char *text;
    const char *target;
    struct Symbol *symbol;
    union { /* Only the one that goes with `kind` may be read. */
        const char *url;
        DocCode *code;
        DocDiagram *diagram;
        const DocAsideOrigin *aside;
        DocSpan span;
    };
    Location location; /* Where the user wrote it. */
    struct DocNode *first, *last, *next;
} DocNode;

/* A parameter, template parameter, result value or exception, with what the comment says of it. */
typedef struct {
    const char *name;
    const char *direction; /* "in", "out", "in,out" or NULL. */
    DocNode *text;         /* DOC_BLOCKS, never NULL. */
    struct Symbol *symbol; /* What the name of a result value or exception refers to, or NULL. */
    Location location;
} DocEntry;

typedef LIST(DocEntry) DocEntryList;

/* A comment, in the order of a page. A part that the comment lacks is NULL. */
typedef struct Doc {
    DocNode *brief; /* One DOC_PARAGRAPH: @brief, else the first sentence, which `body` then doesn't repeat. */
    DocNode *deprecated;
    DocNode *body;
    DocEntryList template_params, params;
    DocNode *returns;
    DocEntryList return_values, throws;
    DocNode *closing; /* The rest of the description: what the author put after the parameters, such as an example. */
    DocNode *see_also;
    Location location;
    bool brief_is_implied;      /* Whether the brief is only the first sentence. */
    bool has_copies;            /* Whether there is a DOC_COPY in it. */
    struct Symbol *copied_from; /* Whose comment this is, for an override that has none of its own. */
} Doc;

DocNode *doc_node_new(Arena *arena, DocKind kind, Location location);

/* Notes on a DOC_ASIDE which command made it. */
void doc_set_origin(Arena *arena, DocNode *aside, DocAsideOrigin origin);

/* Makes `child` the last child of `parent`, and returns it. */
DocNode *doc_append(DocNode *parent, DocNode *child);

/* Moves all children of `from`, which may be NULL, to the end of `to`. */
void doc_move_children(DocNode *to, DocNode *from);

bool doc_is_inline(DocKind kind);

/* The node's `url`, or NULL if it is of a kind that has none. */
const char *doc_url(const DocNode *node);

/* Whether the comment says nothing. NULL is empty. */
bool doc_is_empty(const Doc *doc);

/* The entry with this name, or NULL. */
DocEntry *doc_find_entry(const DocEntryList *entries, const char *name);

typedef void DocVisitor(DocNode *node, void *context);

/* Visits `node`, which may be NULL, and then all below it, in reading order. */
void doc_walk_node(DocNode *node, DocVisitor *visit, void *context);

/* Visits every node of every part of `doc`, which may be NULL. */
void doc_walk(const Doc *doc, DocVisitor *visit, void *context);

/* The same for the blocks alone, which are few of the nodes. */
void doc_walk_blocks(const Doc *doc, DocVisitor *visit, void *context);

/* The smallest level that a heading in `doc` has; 6 if there is none. */
int doc_highest_heading(const Doc *doc);

/* The text without markup, with a blank line between blocks; "" for NULL. Free it with g_free(). */
char *doc_plain_text(const DocNode *node);

/* The same for the whole description: the body and the closing. */
char *doc_plain_description(const Doc *doc);
