/* Loads other projects' names, so that signatures and comments can link to their sites. */
#include "base/error.h"
#include "base/files.h"
#include "passes/passes.h"
#include "settings/inventory.h"

#include <string.h>

typedef struct {
    Model *model;
    const char *site;
} Loading;

/* A relative address is from this site's root, as in a Doxyfile. */
static bool has_safe_scheme(const char *site) {
    const char *scheme = g_uri_peek_scheme(site);
    return !scheme || g_strv_contains((const char *const[]){"http", "https", "file", NULL}, scheme);
}

static void add_name(const char *name, const char *address, void *context) {
    const Loading *loading = context;
    Arena *arena = loading->model->arena;
    if (!g_hash_table_contains(loading->model->outside, name))
        g_hash_table_insert(
            loading->model->outside, arena_strdup(arena, name),
            arena_printf(arena, "%s%s%s", loading->site, g_str_has_suffix(loading->site, "/") ? "" : "/", address));
}

static bool load_inventory(Model *model, Pair inventory, GError **error) {
    if (!has_safe_scheme(inventory.value))
        return fail(error, "its site, '%s', is neither a path nor an http, https or file address", inventory.value);
    size_t size = 0;
    g_autofree char *bytes = file_read(inventory.name, INVENTORY_SIZE_LIMIT, &size, error);
    Loading loading = {model, *inventory.value ? inventory.value : "."};
    return bytes && inventory_parse(bytes, size, add_name, &loading, error);
}

bool pass_inventories(Model *model, const Settings *settings, GError **error) {
    for (size_t i = 0; i < settings->output.inventories.count; i++) {
        Pair inventory = settings->output.inventories.items[i];
        if (!load_inventory(model, inventory, error)) {
            g_prefix_error(error, "can't read the inventory %s: ", inventory.name);
            return false;
        }
    }
    return true;
}
