/* The state of rewriting reStructuredText, which rst.c and rst_directives.c share. */

#pragma once

#include "comment/text.h"

enum { MAX_LEVELS = 4 }; /* Of headings. */

typedef struct {
    Arena *arena;
    ParsedComment *parsed;
    const Text *in;
    Text out;
    const char *at; /* The start of a line. */
    size_t line;
    char underlines[MAX_LEVELS + 1]; /* In the order met, which gives the levels of headings. */
    int nesting;
} Rewriter;

void rst_pass_line(Rewriter *rewriter);
void rst_pass_to(Rewriter *rewriter, const char *place);
void rst_copy_to(Rewriter *rewriter, const char *place);
void rst_write_line(Rewriter *rewriter, int indent, const char *format, ...) G_GNUC_PRINTF(3, 4);
void rst_write_listing(Rewriter *rewriter, int indent, const char *language, const char *end);
const char *rst_indented_end(const char *at, int indent, const char *limit);
void rst_rewrite_blocks(Rewriter *rewriter, const char *end);
void rst_rewrite_directive(Rewriter *rewriter, const char *limit);
