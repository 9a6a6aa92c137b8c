/* Writes Markdown that means the same to MkDocs, with no extensions, as to GitHub. Strings are always escaped. */

#pragma once

#include "output/layout/layout.h"

typedef struct {
    GString *out;
    GString *margin; /* What starts each line inside quotations and list items. */
    bool at_block;   /* Nothing has been written since a block began. */
    bool in_cell;    /* Where there can be no new line. */
    bool in_link;

    const Site *site;
    const char *page; /* From the site's root, with no extension. */
    Arena *arena;
    int level, level_gain; /* Of the latest heading; and what is added to those of the comment being written. */
    bool embedding;
} MarkdownPage;

/* writer.c */
void md_escape(GString *out, const char *text, size_t length);
void md_markup(MarkdownPage *sheet, const char *markup);
void md_text(MarkdownPage *sheet, const char *text);
void md_code(MarkdownPage *sheet, const char *text);
void md_anchor(MarkdownPage *sheet, const char *anchor);
void md_destination(MarkdownPage *sheet, const char *url);
/* Returns whether it did, which md_close_link() must be told: `url` may be NULL, and links don't nest. */
bool md_open_link(MarkdownPage *sheet, const char *url);
void md_close_link(MarkdownPage *sheet, bool opened, const char *url);
void md_link(MarkdownPage *sheet, const char *url, const char *text);
void md_line(MarkdownPage *sheet);
void md_block(MarkdownPage *sheet);
void md_heading(MarkdownPage *sheet, int level, const char *anchor);
void md_title(MarkdownPage *sheet, const char *title);
void md_listing(MarkdownPage *sheet, const char *language, const char *text);
/* Starts a block with `marker`, and its later lines with `margin`, until md_leave() gets what this returns. */
size_t md_enter(MarkdownPage *sheet, const char *marker, const char *margin);
void md_leave(MarkdownPage *sheet, size_t outer);
void md_table_head(MarkdownPage *sheet, const char *const *columns);

/* prose.c */
void md_prose(MarkdownPage *sheet, const DocNode *node);
void md_phrase(MarkdownPage *sheet, const DocNode *node);

/* comment.c */
void md_comment(MarkdownPage *sheet, const Block *block); /* Of a BLOCK_COMMENT, or of a detail. */
void md_values(MarkdownPage *sheet, const Block *block);

/* blocks.c */
void md_cell(MarkdownPage *sheet, Cell cell);
void md_labels(MarkdownPage *sheet, const Symbol *symbol);
void md_pieces(MarkdownPage *sheet, const PieceList *pieces);
void md_links(MarkdownPage *sheet, const LinkList *links, const char *separator);
void md_blocks(MarkdownPage *sheet, const BlockList *blocks);

/* The folder of the site that the Markdown goes to: "" or "markdown/". */
const char *md_folder(const Settings *settings);
