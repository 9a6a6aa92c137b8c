/* Launches that share a graph's scratch memory must not overlap. The driver sees to that only for one executable,
 * whereas a graph may be instantiated again, or copied into parents. */
#ifndef GANTRY_GRAPH_LAUNCH_ORDER_H
#define GANTRY_GRAPH_LAUNCH_ORDER_H

#include "device/stream.h"

/* Where a graph was last launched, and likewise each graph that it has a copy of. All zeros is empty. */
typedef struct GtLaunchOrder {
    struct GtLastLaunch **items;
    size_t count, capacity;
} GtLaunchOrder;

bool gt_launch_order_init(GtLaunchOrder *order);
bool gt_launch_order_add_child(GtLaunchOrder *order, const GtLaunchOrder *child);
void gt_launch_order_clear(GtLaunchOrder *order);

/* Has the stream wait for earlier launches on other streams. */
gantry_status gt_launch_order_move_to(const GtLaunchOrder *order, gantry_stream *stream);

/* Whether the latest launches were all on this stream. */
bool gt_launch_order_is_on(const GtLaunchOrder *order, const gantry_stream *stream);

#endif
