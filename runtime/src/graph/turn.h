/* Launches that share a graph's scratch take turns. The driver sees to that only for one executable, whereas a graph
 * may be instantiated again, or copied into parents. */
#ifndef GANTRY_GRAPH_TURN_H
#define GANTRY_GRAPH_TURN_H

#include "device/stream.h"

/* A graph's own turn, and those of all that it has copies of. All zeros is empty. */
typedef struct GtTurns {
    struct GtTurn **items;
    size_t count, capacity;
} GtTurns;

bool gt_turns_start(GtTurns *turns);
bool gt_turns_join(GtTurns *turns, const GtTurns *child);
void gt_turns_clear(GtTurns *turns);

/* Has the stream wait for earlier launches on other streams. */
gantry_status gt_turns_take(const GtTurns *turns, gantry_stream *stream);

bool gt_turns_are_held(const GtTurns *turns, const gantry_stream *stream);

#endif
