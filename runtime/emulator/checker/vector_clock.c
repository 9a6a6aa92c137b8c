/* Vector clocks as radix trees that are copied on write. */
#include "vector_clock.h"

#include "finding.h"

#include <stdlib.h>

enum { DIGIT_BITS = 4, WIDTH = 1 << DIGIT_BITS };

struct EmuVectorClock {
    size_t references;
    unsigned shift; /* where its digit is in a key; 0 in a leaf */
    union {
        EmuVectorClock *children[WIDTH];
        EmuTick ticks[WIDTH];
    };
};

static EmuVectorClock *retain(EmuVectorClock *node) {
    if (node)
        node->references++;
    return node;
}

void gt_emu_vector_clear(EmuVectorClock **clock) {
    EmuVectorClock *node = *clock;
    *clock = NULL;
    if (!node || --node->references)
        return;
    for (unsigned i = 0; node->shift && i < WIDTH; i++)
        if (node->children[i])
            gt_emu_vector_clear(&node->children[i]);
    free(node);
}

/* Makes `*place` a node that nothing else refers to, so that it can be changed. */
static EmuVectorClock *unshare(EmuVectorClock **place, unsigned shift) {
    EmuVectorClock *old = *place;
    if (old && old->references == 1)
        return old;
    EmuVectorClock *copy = gt_emu_check_allocate(sizeof *copy);
    if (!copy)
        return NULL;
    if (old)
        *copy = *old;
    copy->references = 1;
    copy->shift = shift;
    for (unsigned i = 0; shift && i < WIDTH; i++)
        retain(copy->children[i]);
    gt_emu_vector_clear(place);
    return *place = copy;
}

static bool covers(const EmuVectorClock *a, const EmuVectorClock *b) {
    if (a == b || !b)
        return true;
    for (unsigned i = 0; a && i < WIDTH; i++)
        if (a->shift ? !covers(a->children[i], b->children[i]) : a->ticks[i] < b->ticks[i])
            return false;
    return a != NULL;
}

/* Taking the other's node wherever it will do keeps clocks sharing them, which is what makes the next join quick. */
void gt_emu_vector_join(EmuVectorClock **clock, EmuVectorClock *other) {
    if (*clock == other || !other)
        return;
    if (covers(other, *clock)) {
        retain(other);
        gt_emu_vector_clear(clock);
        *clock = other;
        return;
    }
    EmuVectorClock *node = covers(*clock, other) ? NULL : unshare(clock, other->shift);
    for (unsigned i = 0; node && i < WIDTH; i++) {
        if (node->shift)
            gt_emu_vector_join(&node->children[i], other->children[i]);
        else if (node->ticks[i] < other->ticks[i])
            node->ticks[i] = other->ticks[i];
    }
}

void gt_emu_vector_raise(EmuVectorClock **clock, uint64_t key, uint64_t key_limit, EmuTick tick) {
    if (gt_emu_vector_get(*clock, key) >= tick)
        return;
    unsigned shift = 0;
    while ((key_limit - 1) >> shift >= WIDTH)
        shift += DIGIT_BITS;
    EmuVectorClock *node = unshare(clock, shift);
    while (node && node->shift)
        node = unshare(&node->children[(key >> node->shift) % WIDTH], node->shift - DIGIT_BITS);
    if (node)
        node->ticks[key % WIDTH] = tick;
}

EmuTick gt_emu_vector_get(const EmuVectorClock *clock, uint64_t key) {
    while (clock && clock->shift)
        clock = clock->children[(key >> clock->shift) % WIDTH];
    return clock ? clock->ticks[key % WIDTH] : 0;
}
