/* A hash table from strings to pointers. It copies its keys, which then stay where they are. All zeros is empty. */
#ifndef GANTRY_TABLE_H
#define GANTRY_TABLE_H

#include <stddef.h>

typedef struct GtEntry {
    char *key;
    void *value;
} GtEntry;

typedef struct GtTable {
    GtEntry *entries;
    size_t count, capacity;
} GtTable;

void *gt_table_get(const GtTable *table, const char *key);
GtEntry *gt_table_entry(GtTable *table, const char *key); /* adds one with a NULL value if need be; NULL if it can't */
void gt_table_clear(GtTable *table, void (*release)(void *value));

#endif
