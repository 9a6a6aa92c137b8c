/* Looks for NVRTC: only where GANTRY_NVRTC says, else in the usual folders, else wherever the loader finds it. */
#include "toolkit.h"

#include "base/backend.h"
#include "base/hash.h"
#include "gantry_standard_headers.h"

#include <dlfcn.h>
#include <glob.h>
#include <inttypes.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const sonames[] = {"libnvrtc.so.13", "libnvrtc.so.12", NULL};

static GtToolkit toolkits[GT_MAX_TOOLKITS];
static size_t toolkit_count;
static char identity[32];

bool gt_find_symbol(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address;
}

static void find_headers(GtToolkit *toolkit) {
    char folder[PATH_MAX + 64];
    int length = (int)(strrchr(toolkit->nvrtc, '/') - toolkit->nvrtc);
    snprintf(folder, sizeof folder, "%.*s/../include/cuda_fp16.h", length, toolkit->nvrtc);
    bool present = access(folder, R_OK) == 0;
    *strrchr(folder, '/') = '\0';
    if (!present || !realpath(folder, toolkit->headers))
        toolkit->headers[0] = '\0';
}

static void add_if_present(const char *path) {
    char real[PATH_MAX];
    if (toolkit_count == GT_MAX_TOOLKITS || access(path, F_OK) != 0 || !realpath(path, real))
        return;
    for (size_t i = 0; i < toolkit_count; i++)
        if (strcmp(toolkits[i].nvrtc, real) == 0)
            return;
    memcpy(toolkits[toolkit_count].nvrtc, real, strlen(real) + 1);
    find_headers(&toolkits[toolkit_count++]);
}

/* `folders` is a list with colons, or NULL. */
static void look_in(const char *folders, const char *suffix) {
    while (folders && *folders) {
        int length = (int)strcspn(folders, ":");
        for (const char *const *name = sonames; length && *name; name++) {
            char path[PATH_MAX];
            if (snprintf(path, sizeof path, "%.*s%s/%s", length, folders, suffix, *name) < PATH_MAX)
                add_if_present(path);
        }
        folders += length + (folders[length] == ':');
    }
}

/* From the last in the alphabet, which is the newest. */
static void look_in_matches(const char *pattern) {
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return;
    for (size_t i = found.gl_pathc; i-- > 0;)
        look_in(found.gl_pathv[i], "");
    globfree(&found);
}

static void ask_the_loader(void) {
    for (const char *const *name = sonames; *name; name++) {
        void *library = dlopen(*name, RTLD_LAZY);
        struct link_map *map;
        if (library && dlinfo(library, RTLD_DI_LINKMAP, &map) == 0)
            add_if_present(map->l_name);
    }
}

static void find_all(void) {
    const char *chosen = secure_getenv("GANTRY_NVRTC"), *root = secure_getenv("CUDA_PATH");
    if (chosen && *chosen) {
        add_if_present(chosen);
        return;
    }
    root = root ? root : secure_getenv("CUDA_HOME");
    look_in(root, "/lib64");
    look_in(root, "/lib");
    look_in(secure_getenv("LD_LIBRARY_PATH"), "");
    look_in(GT_TOOLKIT_LIBRARIES ":/usr/local/cuda/lib64", "");
    look_in_matches("/usr/local/cuda-*/lib64");
    look_in_matches("/usr/lib/*-linux-gnu");
    if (toolkit_count == 0)
        ask_the_loader();
}

static void search(void) {
    find_all();
    uint64_t hash = 0;
    for (size_t i = 0; gantry_standard_headers[i].path; i++)
        hash ^= gt_hash(gantry_standard_headers[i].text, gantry_standard_headers[i].size);
    for (const GtToolkit *toolkit = toolkits; toolkit < toolkits + toolkit_count; toolkit++) {
        struct stat status = {0};
        stat(toolkit->nvrtc, &status);
        char text[2 * PATH_MAX + 128];
        snprintf(text, sizeof text, "%" PRIx64 " %.*s %jd %jd %.*s", hash, PATH_MAX, toolkit->nvrtc,
                 (intmax_t)status.st_size, (intmax_t)status.st_mtime, PATH_MAX, toolkit->headers);
        hash = gt_hash(text, strlen(text));
    }
    snprintf(identity, sizeof identity, "nvrtc %" PRIx64, hash);
}

const GtToolkit *gt_toolkits(size_t *count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, search);
    *count = toolkit_count;
    return toolkits;
}

const GtToolkit *gt_toolkit(void) {
    return gt_toolkits(&(size_t){0});
}

const char *gt_nvrtc_identity(void) {
    return gt_toolkit()->nvrtc[0] ? identity : NULL;
}
