/* A cached file ends in a checksum. That catches a write which was cut short or raced with another, so none need be
 * atomic or wait for the disk. */
#include "base/cache_file.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

GBytes *cache_file_read(const char *path) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    guint32 sum = 0;
    if (!g_file_get_contents(path, &bytes, &size, NULL) || size <= sizeof sum)
        return NULL;
    size -= sizeof sum;
    memcpy(&sum, bytes + size, sizeof sum);
    return sum == crc32_z(0, (const Bytef *)bytes, size) ? g_bytes_new_take(g_steal_pointer(&bytes), size) : NULL;
}

void cache_file_write(const char *path, const void *bytes, size_t size) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    unlink(path);
    FILE *file = fopen(path, "wbxe");
    if (!file)
        return;
    guint32 sum = (guint32)crc32_z(0, bytes, size);
    fwrite(bytes, 1, size, file);
    fwrite(&sum, sizeof sum, 1, file);
    fclose(file);
}
