/* Orders the launches of a graph across streams. An event costs time at every launch, so none is recorded until a
 * launch comes on another stream. */
#include "turn.h"

#include "base/alloc.h"

typedef struct GtTurn {
    size_t references;
    gantry_stream *holder; /* the stream of the latest launch */
} GtTurn;

static bool reserve(GtTurns *turns, size_t more) {
    return gt_reserve(&turns->items, &turns->capacity, turns->count + more, sizeof *turns->items);
}

bool gt_turns_start(GtTurns *turns) {
    GtTurn *turn = reserve(turns, 1) ? gt_alloc(sizeof *turn) : NULL;
    if (!turn)
        return false;
    turn->references = 1;
    turns->items[turns->count++] = turn;
    return true;
}

static bool contains(const GtTurns *turns, const GtTurn *turn) {
    for (size_t i = 0; i < turns->count; i++)
        if (turns->items[i] == turn)
            return true;
    return false;
}

bool gt_turns_join(GtTurns *turns, const GtTurns *child) {
    if (!reserve(turns, child->count))
        return false;
    for (size_t i = 0; i < child->count; i++) {
        GtTurn *turn = child->items[i];
        if (turn->references == 1 || !contains(turns, turn)) {
            turn->references++;
            turns->items[turns->count++] = turn;
        }
    }
    return true;
}

void gt_turns_clear(GtTurns *turns) {
    for (size_t i = 0; i < turns->count; i++) {
        GtTurn *turn = turns->items[i];
        if (--turn->references)
            continue;
        gt_stream_release(turn->holder);
        gt_free(turn);
    }
    gt_free(turns->items);
    *turns = (GtTurns){0};
}

bool gt_turns_are_held(const GtTurns *turns, const gantry_stream *stream) {
    for (size_t i = 0; i < turns->count; i++)
        if (turns->items[i]->holder != stream)
            return false;
    return true;
}

gantry_status gt_turns_take(const GtTurns *turns, gantry_stream *stream) {
    for (size_t i = 0; i < turns->count; i++) {
        GtTurn *turn = turns->items[i];
        if (turn->holder == stream)
            continue;
        if (turn->holder && gt_stream_follow(stream, turn->holder))
            return gantry_last_status();
        gt_stream_release(turn->holder);
        turn->holder = gt_stream_retain(stream);
    }
    return GANTRY_OK;
}
