/* Finds the name that someone probably meant. */
#pragma once

#include <stddef.h>

/* Start with {.wanted = name}, and offer each candidate. `best` stays NULL if none is near. */
typedef struct {
    const char *wanted;
    const char *best;
    size_t distance;
} NearMiss;

void near_miss_offer(NearMiss *miss, const char *candidate);

/* Returns "; did you mean 'best'?" or "", to end a message. The caller frees it. */
char *near_miss_hint(const NearMiss *miss);
