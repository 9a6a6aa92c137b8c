/* Compares two types' names level by level. A star starts the next level. */
#include "qualifiers.h"

#include "base/lexer.h"

#include <stdint.h>

enum { MOST_LEVELS = 32 };

/* Reads a name, and notes its qualifiers: a bit for each level, with the innermost as bit 0. */
typedef struct TypeReader {
    const char *cursor;
    int level, brackets;
    uint32_t consts, volatiles;
} TypeReader;

/* The next token that is no qualifier. Those of a template's or a function's arguments are part of the type. */
static GtSpan next_word(TypeReader *reader) {
    static const char *const ignored[] = {"restrict", "__restrict", "__restrict__", "struct", "union", "class", NULL};
    for (;;) {
        GtSpan token = gt_next_token(&reader->cursor);
        bool outside = reader->brackets == 0;
        if (outside && gt_span_is(token, "const")) {
            reader->consts |= UINT32_C(1) << reader->level;
        } else if (outside && gt_span_is(token, "volatile")) {
            reader->volatiles |= UINT32_C(1) << reader->level;
        } else if (!gt_span_is_one_of(token, ignored)) {
            reader->brackets += gt_span_is(token, "<") || gt_span_is(token, "(");
            reader->brackets -= gt_span_is(token, ">") || gt_span_is(token, ")");
            reader->level += outside && gt_span_is(token, "*") && reader->level < MOST_LEVELS - 1;
            return token;
        }
    }
}

bool gt_qualifiers_convert(const char *given, const char *wanted, bool written) {
    TypeReader from = {.cursor = given}, to = {.cursor = wanted};
    GtSpan word;
    do {
        word = next_word(&from);
        if (!gt_span_equals(word, next_word(&to)))
            return false;
    } while (word.length);

    /* A buffer's own elements may be written whatever its type's name says. */
    uint32_t element = UINT32_C(1) << to.level;
    from.consts &= ~element;
    from.volatiles &= ~element;
    if (!written)
        to.consts |= element;
    if ((from.consts & ~to.consts) || (from.volatiles & ~to.volatiles))
        return false;

    uint32_t added = (from.consts ^ to.consts) | (from.volatiles ^ to.volatiles);
    bool added_below = false;
    for (int level = 0; level <= to.level; level++) {
        if (added_below && !(to.consts >> level & 1))
            return false;
        added_below |= added >> level & 1;
    }
    return true;
}
