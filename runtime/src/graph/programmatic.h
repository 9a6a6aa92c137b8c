/* Chooses the edges at which a kernel starts while the one before it drains. */
#ifndef GANTRY_GRAPH_PROGRAMMATIC_H
#define GANTRY_GRAPH_PROGRAMMATIC_H

#include "executable.h"

/* Sets `starts_early` on the units whose one edge is to be programmatic, for the grids that they have now. */
gantry_status gt_choose_programmatic(const gantry_graph *graph, GtBuilt *built);

#endif
