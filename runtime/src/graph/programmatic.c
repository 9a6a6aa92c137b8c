/* A programmatic edge saves a little as soon as the first kernel's blocks have finished, and much more if that kernel
 * releases the second as it begins. But a kernel that starts early holds its place on the device while it waits, which
 * keeps useful work out. So it is released only if both fit on the device at once, together with all that is as deep in
 * the graph and so likely to run beside them. */
#include "programmatic.h"

#include "base/alloc.h"
#include "graph.h"

/* Each block's release costs the scheduler time, which more blocks than this don't win back. */
enum { MOST_RELEASING_BLOCKS = 512 };

typedef struct UnitLoad {
    uint32_t depth; /* the most edges on a path to it */
    uint32_t predecessor_count;
    double blocks;
    bool suitable; /* for either end of a programmatic edge */
    bool waits_first;
} UnitLoad;

/* Only a generated kernel can be told to release the next. */
static bool is_suitable(const GtLaunch *launch, const GtLaunchWork *work) {
    return launch->kernel->style != GT_STYLE_WRITTEN && !work->cooperative && !work->cluster[0];
}

static double volume(const unsigned size[3]) {
    return (double)size[0] * size[1] * size[2];
}

static double share_of_device(const gantry_kernel *kernel, const GtLaunchWork *work) {
    return volume(work->grid) * volume(work->block) / (double)(kernel->resident_blocks * kernel->default_block);
}

/* `loads` is by depth. The top of a conditional's body is as deep as the conditional. */
static gantry_status measure_units(const gantry_graph *graph, UnitLoad *units, double *loads) {
    const GtPlan *plan = &graph->plan;
    size_t e = 0;
    for (uint32_t i = 0; i < plan->node_count; i++) {
        const gantry_node *node = graph->nodes.items[i];
        UnitLoad *unit = &units[i];
        unit->depth = node->parent ? units[node->parent->index].depth : 0;
        for (; e < plan->edges.count && plan->edges.items[e].to == i; e++, unit->predecessor_count++)
            if (units[plan->edges.items[e].from].depth >= unit->depth)
                unit->depth = units[plan->edges.items[e].from].depth + 1;
        if (node->kind != GANTRY_NODE_LAUNCH || plan->units[i] != i)
            continue;
        GtWork work;
        if (gt_unit_resolve(node, &work))
            return gantry_last_status();
        const GtLaunch *launch = &node->operation->launch;
        unit->blocks = volume(work.launch.grid);
        unit->suitable = is_suitable(launch, &work.launch);
        unit->waits_first = gt_unit_kernel(node)->waits_first;
        loads[unit->depth] += share_of_device(gt_unit_kernel(node), &work.launch);
    }
    return GANTRY_OK;
}

/* A kernel that joins several would wait on the device for the slowest of them. */
static void choose(const GtEdges *edges, const UnitLoad *units, const double *loads, GtBuilt *built) {
    for (size_t e = 0; e < edges->count; e++) {
        const UnitLoad *from = &units[edges->items[e].from], *to = &units[edges->items[e].to];
        if (!from->suitable || !to->suitable || !to->waits_first || to->predecessor_count != 1)
            continue;
        built[edges->items[e].to].starts_early = true;
        double room = from->blocks / (loads[from->depth] + loads[to->depth]);
        built[edges->items[e].from].release_limit =
            room < (double)MOST_RELEASING_BLOCKS ? (unsigned)room : MOST_RELEASING_BLOCKS;
    }
}

void gt_set_release(const GtBuilt *built, GtLaunchWork *work) {
    if (volume(work->grid) <= built->release_limit)
        work->head.releases = true;
}

gantry_status gt_choose_programmatic(const gantry_graph *graph, GtBuilt *built) {
    /* In a traced graph, timers stand between the kernels. */
    if (!graph->device->programmatic_edges || graph->options.no_programmatic_edges || graph->device->traced)
        return GANTRY_OK;
    UnitLoad *units = gt_alloc_array(graph->nodes.count, sizeof *units);
    double *loads = gt_alloc_array(graph->nodes.count, sizeof *loads);
    gantry_status status = units && loads ? measure_units(graph, units, loads) : GANTRY_ERROR_MEMORY;
    if (!status)
        choose(&graph->plan.edges, units, loads, built);
    gt_free(loads);
    gt_free(units);
    return status;
}
