/* Writes the man macros in the form that mandoc's lint accepts. Text is always escaped, and can't become a request. */

#pragma once

#include "model/doc.h"
#include "model/symbol.h"

typedef enum { FONT_ROMAN = 'R', FONT_BOLD = 'B', FONT_ITALIC = 'I' } Font;

typedef struct {
    GString *out;
    size_t line_start;
    const char *pending; /* The macro that starts a paragraph, once there is text for it. */
    bool has_text;       /* Since the latest heading or tag. */
    bool wants_space;
    Font font;
} Roff;

/* roff.c */
void roff_macro(Roff *roff, const char *macro);
/* A macro after which text needs no .PP, with quoted arguments up to a NULL. */
void roff_opening(Roff *roff, const char *macro, ...) G_GNUC_NULL_TERMINATED;
void roff_paragraph(Roff *roff);
void roff_break(Roff *roff);
void roff_text(Roff *roff, const char *text);
void roff_styled(Roff *roff, Font font, const char *text);
/* Starts an indented paragraph under a bold tag. */
void roff_term(Roff *roff, const char *term);
void roff_listing(Roff *roff, const char *text);

/* prose.c */
void roff_prose(Roff *roff, const DocNode *node);
/* Blocks under a tag or bullet that has just been written. */
void roff_indented(Roff *roff, const DocNode *blocks, const char *indent);
