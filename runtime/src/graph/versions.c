/* Remembers which versions of which variables were read. */
#include "versions.h"

#include "base/alloc.h"

bool gt_versions_add(GtVersions *versions, gantry_var *var) {
    for (size_t i = 0; i < versions->count; i++)
        if (versions->items[i].var == var)
            return true;
    if (!gt_reserve(&versions->items, &versions->capacity, versions->count + 1, sizeof *versions->items))
        return false;
    gt_var_retain(var);
    versions->items[versions->count++] = (struct GtVersion){var, gt_var_version(var)};
    return true;
}

bool gt_versions_are_current(const GtVersions *versions) {
    for (size_t i = 0; i < versions->count; i++)
        if (versions->items[i].version != gt_var_version(versions->items[i].var))
            return false;
    return true;
}

void gt_versions_clear(GtVersions *versions) {
    while (versions->count)
        gt_var_release(versions->items[--versions->count].var);
}

void gt_versions_free(GtVersions *versions) {
    gt_versions_clear(versions);
    gt_free(versions->items);
    *versions = (GtVersions){0};
}
