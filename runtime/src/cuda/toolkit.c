/* Looks for NVRTC: where GANTRY_NVRTC says, else in the usual folders, else wherever the loader finds it. */
#include "toolkit.h"

#include "base/hash.h"
#include "gantry_standard_headers.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const sonames[] = {"libnvrtc.so.13", "libnvrtc.so.12", NULL};

static GtToolkit toolkit;
static char identity[2 * PATH_MAX + 128];

bool gt_find_symbol(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address;
}

/* `folders` is a list with colons, or NULL. */
static bool look_in(const char *folders, const char *suffix) {
    while (folders && *folders) {
        int length = (int)strcspn(folders, ":");
        for (const char *const *name = sonames; length && *name; name++) {
            char path[PATH_MAX];
            if (snprintf(path, sizeof path, "%.*s%s/%s", length, folders, suffix, *name) < PATH_MAX &&
                realpath(path, toolkit.nvrtc))
                return true;
        }
        folders += length + (folders[length] == ':');
    }
    return false;
}

static bool ask_the_loader(void) {
    for (const char *const *name = sonames; *name; name++) {
        void *library = dlopen(*name, RTLD_LAZY);
        struct link_map *map;
        if (library && dlinfo(library, RTLD_DI_LINKMAP, &map) == 0 && realpath(map->l_name, toolkit.nvrtc))
            return true;
    }
    return false;
}

static bool find_nvrtc(void) {
    const char *chosen = secure_getenv("GANTRY_NVRTC"), *root = secure_getenv("CUDA_PATH");
    if (chosen && *chosen)
        return realpath(chosen, toolkit.nvrtc);
    root = root ? root : secure_getenv("CUDA_HOME");
    return look_in(root, "/lib64") || look_in(root, "/lib") || look_in(secure_getenv("LD_LIBRARY_PATH"), "") ||
           look_in(GT_TOOLKIT_LIBRARIES ":/usr/local/cuda/lib64", "") || ask_the_loader();
}

static void find_headers(void) {
    char folder[PATH_MAX + 64];
    int length = (int)(strrchr(toolkit.nvrtc, '/') - toolkit.nvrtc);
    snprintf(folder, sizeof folder, "%.*s/../include/cuda_fp16.h", length, toolkit.nvrtc);
    bool present = access(folder, R_OK) == 0;
    *strrchr(folder, '/') = '\0';
    if (!present || !realpath(folder, toolkit.headers))
        toolkit.headers[0] = '\0';
}

static void search(void) {
    struct stat status;
    if (!find_nvrtc() || stat(toolkit.nvrtc, &status) != 0) {
        toolkit.nvrtc[0] = '\0';
        return;
    }
    find_headers();
    uint64_t stand_ins = 0;
    for (size_t i = 0; gantry_standard_headers[i].path; i++)
        stand_ins ^= gt_hash(gantry_standard_headers[i].text, gantry_standard_headers[i].size);
    snprintf(identity, sizeof identity, "%s %jd %jd %s %" PRIx64, toolkit.nvrtc, (intmax_t)status.st_size,
             (intmax_t)status.st_mtime, toolkit.headers, stand_ins);
}

const GtToolkit *gt_toolkit(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, search);
    return &toolkit;
}

const char *gt_nvrtc_identity(void) {
    return gt_toolkit()->nvrtc[0] ? identity : NULL;
}
