/* On a traced device, each unit outside a conditional's body stands between two nodes that record events. The driver
 * allows none inside a body, so a conditional is timed as a whole. */
#ifndef GANTRY_GRAPH_TIMING_H
#define GANTRY_GRAPH_TIMING_H

#include "node.h"

/* Describes a node that records the event. */
void gt_describe_timer(CUevent event, CUgraphNodeParams *parameters);

/* Launches the instance with new events in those nodes, so that it need not wait for the last launch's to be read. */
gantry_status gt_graph_submit_traced(const gantry_graph *graph, gantry_stream *stream);

/* What the unit took in the latest launch that has been written to the trace; negative if there is none. */
double gt_unit_microseconds(const gantry_node *node);

#endif
