/* Near misses by edit distance, where case is free and swapping two neighbours is one edit. */
#include "model/spelling.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_NAME = 127, MOST_EDITS = 3 };

static bool same(char a, char b) {
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Returns more than `limit` as soon as the distance must be. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length, size_t limit) {
    unsigned char rows[3][LONGEST_NAME + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = (unsigned char)j;
    for (size_t i = 1; i <= a_length; i++) {
        unsigned char *row = rows[i % 3], *above = rows[(i - 1) % 3], *two_above = rows[(i + 1) % 3];
        unsigned char least = row[0] = (unsigned char)i;
        for (size_t j = 1; j <= b_length; j++) {
            int cost = MIN(MIN(row[j - 1], above[j]) + 1, above[j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                cost = MIN(cost, two_above[j - 2] + 1);
            row[j] = (unsigned char)cost;
            least = MIN(least, row[j]);
        }
        if (least > limit)
            return least;
    }
    return rows[a_length % 3][b_length];
}

void near_miss_offer(NearMiss *miss, const char *candidate) {
    size_t wanted = strlen(miss->wanted), offered = strlen(candidate);
    size_t limit = miss->best ? miss->distance : CLAMP((wanted + 1) / 3, 1, MOST_EDITS);
    if (MAX(wanted, offered) > LONGEST_NAME || MAX(wanted, offered) - MIN(wanted, offered) > limit)
        return;
    size_t distance = edit_distance(miss->wanted, wanted, candidate, offered, limit);
    /* Ties go by the alphabet, so that the order of the offers doesn't matter. */
    if (distance > limit || (miss->best && distance == miss->distance && strcmp(candidate, miss->best) >= 0))
        return;
    miss->best = candidate;
    miss->distance = distance;
}

char *near_miss_hint(const NearMiss *miss) {
    return miss->best ? g_strdup_printf("; did you mean '%s'?", miss->best) : g_strdup("");
}
