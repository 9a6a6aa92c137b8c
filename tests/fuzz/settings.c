/* Reads any bytes as a Doxyfile and as gantrydoc.ini: each must succeed or say why not. */
#include "settings/readers.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int file = memfd_create("settings", 0);
    g_assert_true(write(file, data, size) == (ssize_t)size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    bool (*const readers[])(Settings *, const char *, GError **) = {doxyfile_read, ini_read};
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        g_autoptr(Settings) settings = settings_new();
        g_autoptr(GError) error = NULL;
        g_assert_true(readers[i](settings, path, &error) == (error == NULL));
    }
    close(file);
    return 0;
}
