/* Splits CUDA C++ into tokens. It knows comments, literals and preprocessor lines, and expands no macros. */
#ifndef GANTRY_LEXER_H
#define GANTRY_LEXER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct GtSpan {
    const char *start;
    size_t length;
} GtSpan;

bool gt_span_is(GtSpan span, const char *text);
bool gt_span_equals(GtSpan a, GtSpan b);
bool gt_span_is_one_of(GtSpan span, const char *const *texts); /* the list ends in NULL */
bool gt_is_word_character(char c);

/* The next word, number, literal, whole preprocessor line or single character; of length 0 at the end.
 *
 *   x += 1'000; // more  ->  x  +  =  1'000  ;
 */
GtSpan gt_next_token(const char **cursor);

/* Where the next token starts. */
const char *gt_skip_space(const char *text);

#endif
