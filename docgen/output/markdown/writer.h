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
} Sheet;

/* writer.c */
void md_escape(GString *out, const char *text, size_t length);
void md_markup(Sheet *sheet, const char *markup);
void md_text(Sheet *sheet, const char *text);
void md_code(Sheet *sheet, const char *text);
void md_anchor(Sheet *sheet, const char *anchor);
void md_destination(Sheet *sheet, const char *url);
/* Returns whether it did, which md_close_link() must be told: `url` may be NULL, and links don't nest. */
bool md_open_link(Sheet *sheet, const char *url);
void md_close_link(Sheet *sheet, bool opened, const char *url);
void md_link(Sheet *sheet, const char *url, const char *text);
void md_line(Sheet *sheet);
void md_block(Sheet *sheet);
void md_heading(Sheet *sheet, int level, const char *anchor);
void md_title(Sheet *sheet, const char *title);
void md_listing(Sheet *sheet, const char *language, const char *text);
/* Starts a block with `marker`, and its later lines with `margin`, until md_leave() gets what this returns. */
size_t md_enter(Sheet *sheet, const char *marker, const char *margin);
void md_leave(Sheet *sheet, size_t outer);
void md_table_head(Sheet *sheet, const char *const *columns);

/* prose.c */
void md_prose(Sheet *sheet, const DocNode *node);
void md_phrase(Sheet *sheet, const DocNode *node);

/* comment.c */
void md_comment(Sheet *sheet, const Symbol *symbol, int level);

/* blocks.c */
void md_cell(Sheet *sheet, Cell cell);
void md_labels(Sheet *sheet, const Symbol *symbol);
void md_pieces(Sheet *sheet, const PieceList *pieces);
void md_links(Sheet *sheet, const LinkList *links, const char *separator);
void md_blocks(Sheet *sheet, const BlockList *blocks);

/* The folder of the site that the Markdown goes to: "" or "markdown/". */
const char *md_folder(const Settings *settings);
