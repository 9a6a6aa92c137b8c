/* The kernel that decides a conditional. */
#ifndef GANTRY_GRAPH_CONDITIONAL_H
#define GANTRY_GRAPH_CONDITIONAL_H

#include "node.h"

/* The launch that sets the first handle to the node's condition and, if it has an else, the second to the opposite. */
gantry_status gt_condition_resolve(const gantry_node *node, const CUgraphConditionalHandle handles[2], GtWork *work);

#endif
