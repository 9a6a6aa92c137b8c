/* What a node may touch besides the buffers that it names. Declaring its accesses lifts each of these. */
#ifndef GANTRY_GRAPH_INFERENCE_H
#define GANTRY_GRAPH_INFERENCE_H

#include "node.h"

bool gt_node_is_barrier(const gantry_node *node);              /* anything at all */
bool gt_node_hides_pointers(const gantry_node *node);          /* any buffer whose address has been handed out */
const gantry_module *gt_node_globals(const gantry_node *node); /* this module's globals; or NULL */

#endif
