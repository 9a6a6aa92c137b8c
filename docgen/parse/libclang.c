/* Opens libclang. */

#include "parse/libclang.h"

#include <dlfcn.h>
#include <glib.h>
#include <string.h>

Libclang clang;

#define LIBCLANG_ENTRY(name) {"clang_" #name, &clang.name},
static const struct {
    const char *name;
    void *slot;
} entries[] = {LIBCLANG_FUNCTIONS(LIBCLANG_ENTRY)};

const char *libclang_load(const char *path) {
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return dlerror();
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        void *function = dlsym(library, entries[i].name);
        if (!function)
            return dlerror();
        memcpy(entries[i].slot, &function, sizeof function);
    }
    return NULL;
}

char *libclang_take_string(CXString string) {
    const char *text = clang.getCString(string);
    char *copy = g_strdup(text ? text : "");
    clang.disposeString(string);
    return copy;
}
