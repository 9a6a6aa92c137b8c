/* Chooses the edges at which a kernel starts while the one before it drains. */
#ifndef GANTRY_GRAPH_PROGRAMMATIC_H
#define GANTRY_GRAPH_PROGRAMMATIC_H

#include "executable.h"

/* Sets each unit's `starts_early` and `release_limit`. */
gantry_status gt_choose_programmatic(const gantry_graph *graph, GtBuilt *built);

/* Has a unit's kernel release the next, if its grid is small enough just now. */
void gt_set_release(const GtBuilt *built, GtLaunchWork *work);

#endif
