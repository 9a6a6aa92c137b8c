/* Finds the lines on which a loop's body was written, for compilers' errors, profilers and debuggers.
 *
 * The site tells only the line of the call: its first with gcc, and its last with clang. If the C file is at hand, the
 * first words of each line of the body are looked for near there. Otherwise the body is counted from the call's line.
 *
 *   11  gantry_kernel_for(gpu, "float *y",      the site is main.c:11
 *   12                    "y[i] = 0;");         ->  #line 12 "main.c"
 */
#include "base/alloc.h"
#include "base/file.h"
#include "base/text.h"
#include "generate.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_CLUE = 24, SPARE_LINES = 12 };

/* Where in the C file the search has got to. */
typedef struct Search {
    const char *text;
    int line;
    bool has_found;
} Search;

/* The start of a line of the body, as far as a string literal spells it unchanged. */
static GtSpan clue_at(const char *start) {
    size_t length = strcspn(start, "\"\\\t\r\n");
    return (GtSpan){start, length < LONGEST_CLUE ? length : LONGEST_CLUE};
}

/* Moves on to the clue, at the line nearest to `near` and at most `reach` from it. Of two as near, it takes the later. */
static bool find(Search *search, GtSpan clue, int near, int reach) {
    const char *text = search->text;
    bool found = false;
    for (int line = search->line; clue.length && *text && line - near <= reach; line++) {
        size_t length = strcspn(text, "\n");
        const char *match = abs(line - near) <= reach ? memmem(text, length, clue.start, clue.length) : NULL;
        if (match) {
            *search = (Search){match + clue.length, line, true};
            reach = abs(line - near);
            found = true;
        }
        text += length + (text[length] == '\n');
    }
    return found;
}

static int count_lines(const char *text) {
    int count = 1;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

/* The start of the token's line, if only space comes before it there and no backslash joins it to the last; or NULL. */
static const char *line_started_by(const char *body, GtSpan previous, GtSpan token) {
    const char *start = token.start;
    while (start > body && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    return (start == body || start[-1] == '\n') && !gt_span_is(previous, "\\") ? start : NULL;
}

static void write_marked(GtText *out, const char *body, const gantry_site *site, Search search) {
    const char *cursor = body, *copied = body;
    int depth = 0; /* a mark can't stand among a macro's arguments */
    for (GtSpan previous = {0}, token; (token = gt_next_token(&cursor)).length; previous = token) {
        const char *line = depth == 0 ? line_started_by(body, previous, token) : NULL;
        depth += gt_span_is(token, "(") - gt_span_is(token, ")");
        if (!line)
            continue;
        int near = search.has_found ? search.line : site->line;
        int reach = SPARE_LINES + (search.has_found ? 0 : count_lines(body));
        if (find(&search, clue_at(token.start), near, reach)) {
            gt_text_bytes(out, copied, (size_t)(line - copied));
            gt_text_line_mark(out, site->file, search.line);
            copied = line;
        } else if (!search.has_found) { /* it was written somewhere else */
            break;
        }
    }
    gt_text_add(out, copied);
}

char *gt_marked_body(const GtKernelSpec *spec) {
    const gantry_site *site = spec->site;
    bool has_site = site && site->file && site->line > 0;
    char *file = NULL;
    size_t size;
    if (has_site && gt_file_try(site->file, &file, &size))
        return NULL;
    GtText out = {0};
    gt_text_line_mark(&out, has_site ? site->file : "body", has_site ? site->line : 1);
    if (file)
        write_marked(&out, spec->body, site, (Search){.text = file, .line = 1});
    else
        gt_text_add(&out, spec->body);
    gt_free(file);
    return gt_text_finish(&out);
}
