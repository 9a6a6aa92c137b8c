/* Reads any bytes as a tag file or inventory, and as the compressed lines of one. */
#include "settings/inventory.h"

#include <stdint.h>
#include <zlib.h>

static void check_entry(const char *name, const char *address, void *context) {
    (void)context;
    g_assert_true(g_utf8_validate(name, -1, NULL) && g_utf8_validate(address, -1, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    g_assert_true(inventory_parse((const char *)data, size, check_entry, NULL, &error) == (error == NULL));

    g_autoptr(GString) packed = g_string_new("# Sphinx inventory version 2\n#\n#\n#\n");
    size_t header = packed->len;
    uLongf length = compressBound(size);
    g_string_set_size(packed, header + length);
    compress2((Bytef *)packed->str + header, &length, data, size, Z_NO_COMPRESSION);
    g_assert_true(inventory_parse(packed->str, header + length, check_entry, NULL, NULL));
    return 0;
}
