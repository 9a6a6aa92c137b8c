/* A release's name is numbers with dots between them, and maybe a suffix. Any other name is a branch's. */
#include "settings/versions.h"

#include <glib.h>
#include <string.h>

/* Where the numbers start, after any word: `v1.2` and `boost-1.2` give `1.2`, and `main` gives "". */
static const char *numbers_of(const char *name) {
    return name + strcspn(name, G_CSET_DIGITS);
}

static const char *suffix_of(const char *numbers) {
    const char *end = numbers + strspn(numbers, G_CSET_DIGITS);
    while (end[0] && strchr("._-", end[0]) && g_ascii_isdigit(end[1]))
        end += 1 + strspn(end + 1, G_CSET_DIGITS);
    return end;
}

bool version_is_final(const char *name) {
    const char *numbers = numbers_of(name);
    return *numbers && !g_regex_match_simple("^[._-]?(alpha|beta|rc|pre|dev|snapshot|nightly|[ab]\\d)",
                                             suffix_of(numbers), G_REGEX_CASELESS, 0);
}

/* Reads the number at `*at` and the mark after it. Past the end they are all 0, so that 1.2 is level with 1.2.0. */
static guint64 next_number(const char **at, const char *end) {
    if (*at >= end)
        return 0;
    guint64 number = g_ascii_strtoull(*at, NULL, 10);
    *at += strspn(*at, G_CSET_DIGITS);
    *at += *at < end;
    return number;
}

int version_compare(const char *first, const char *second) {
    const char *one = numbers_of(first), *other = numbers_of(second);
    if (!*one || !*other)
        return !*one - !*other;
    const char *one_suffix = suffix_of(one), *other_suffix = suffix_of(other);
    while (one < one_suffix || other < other_suffix) {
        guint64 mine = next_number(&one, one_suffix), theirs = next_number(&other, other_suffix);
        if (mine != theirs)
            return mine < theirs ? -1 : 1;
    }
    int order = version_is_final(first) - version_is_final(second);
    return order ? order : strverscmp(one_suffix, other_suffix);
}
