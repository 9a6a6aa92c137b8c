/* The variables that something was worked out from, each with the version that it had then. All zeros is empty. */
#ifndef GANTRY_GRAPH_VERSIONS_H
#define GANTRY_GRAPH_VERSIONS_H

#include "memory/variable.h"

typedef struct GtVersions {
    struct GtVersion {
        gantry_var *var; /* retained */
        uint64_t version;
    } *items;
    size_t count, capacity;
} GtVersions;

bool gt_versions_add(GtVersions *versions, gantry_var *var); /* once, however often it is asked */
bool gt_versions_are_current(const GtVersions *versions);
void gt_versions_clear(GtVersions *versions); /* keeps the array */
void gt_versions_free(GtVersions *versions);

#endif
