/* NVRTC has no #pragma push_macro, so the macros are found by reading #define lines, whatever #if they stand in. */
#include "macros.h"

#include "base/includes.h"

#include <string.h>

typedef struct Undefiner {
    GtText *out;
    const char *own;
} Undefiner;

static bool has_word(const char *text, GtSpan word) {
    for (GtSpan token; (token = gt_next_token(&text)).length;) {
        if (*token.start == '#') /* its words count too */
            text = token.start + 1;
        else if (gt_span_equals(token, word))
            return true;
    }
    return false;
}

/* "#  define T 100" -> T. Of length 0 for any other line, and for names that are Gantry's or the compiler's. */
static GtSpan users_macro(GtSpan directive) {
    const char *cursor = directive.start + 1;
    if (!gt_span_is(gt_next_token(&cursor), "define"))
        return (GtSpan){0};
    GtSpan name = gt_next_token(&cursor);
    bool is_reserved = strncmp(name.start, "__", 2) == 0 || strncmp(name.start, "GANTRY_", strlen("GANTRY_")) == 0;
    return is_reserved ? (GtSpan){0} : name;
}

static void undefine_those_of(const Undefiner *undefiner, const char *text) {
    for (GtSpan token; (token = gt_next_token(&text)).length;) {
        GtSpan name = *token.start == '#' ? users_macro(token) : (GtSpan){0};
        if (name.length && memmem(undefiner->own, strlen(undefiner->own), name.start, name.length) &&
            has_word(undefiner->own, name))
            gt_text_format(undefiner->out, "#undef %.*s\n", (int)name.length, name.start);
    }
}

static bool visit_header(const GtIncluded *header, void *undefiner) {
    undefine_those_of(undefiner, header->text);
    return true;
}

void gt_undefine_macros(GtText *out, const char *users, const char *own) {
    Undefiner undefiner = {out, own};
    undefine_those_of(&undefiner, users);
    GtCompileRequest request = {.source = users, .name = ""};
    if (!gt_walk_includes(&request, &(GtIncludeWalk){.visit = visit_header, .data = &undefiner}))
        out->failed = true;
}
