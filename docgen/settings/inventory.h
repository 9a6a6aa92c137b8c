/* Reads the names that another project's site offers, from a Sphinx inventory or a Doxygen tag file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { INVENTORY_SIZE_LIMIT = 256 << 20 };

/* `address` is relative to that site's root. */
typedef void InventoryEntry(const char *qualified_name, const char *address, void *context);

/* Tells the format by the bytes, and calls `found` for each name. */
bool inventory_parse(const char *bytes, size_t size, InventoryEntry *found, void *context, GError **error);
