/* A cubin runs on its own architecture, under any driver of its toolkit's major version or a later one. PTX runs on later
 * architectures too, but only under a driver that is as new as its toolkit.
 *
 *   GPU      driver   NVRTC
 *   sm_90    12.4     12.8    a cubin for sm_90
 *   sm_100   12.8     12.4    PTX for compute_90
 *   sm_90    12.4     13.0    nothing: the driver is too old
 *   sm_70    13.0     13.0    nothing: it starts at sm_75
 */
#include "choice.h"

#include "base/text.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static int major_of(int version) {
    return version / 1000;
}

static int minor_of(int version) {
    return version % 1000 / 10;
}

/* NVRTC opens this by its name alone, which finds it only if its folder is on the loader's path. */
static void load_builtins(const char *nvrtc_path, int major, int minor) {
    char path[PATH_MAX + 64];
    int folder_length = (int)(strrchr(nvrtc_path, '/') - nvrtc_path);
    snprintf(path, sizeof path, "%.*s/libnvrtc-builtins.so.%d.%d", folder_length, nvrtc_path, major, minor);
    dlopen(path, RTLD_LAZY);
}

static void load(GtNvrtc *nvrtc, const GtToolkit *toolkit) {
    nvrtc->toolkit = toolkit;
    void *library = dlopen(toolkit->nvrtc, RTLD_NOW);
    bool complete = library;
#define FIND(name) complete = complete && gt_find_symbol(library, "nvrtc" #name, &nvrtc->name);
    GT_NVRTC_ENTRIES(FIND)
#undef FIND
    int major, minor, count;
    if (!complete || nvrtc->Version(&major, &minor) || nvrtc->GetNumSupportedArchs(&count) || count < 1 ||
        count > GT_MAX_ARCHITECTURES || nvrtc->GetSupportedArchs(nvrtc->architectures))
        return;
    load_builtins(toolkit->nvrtc, major, minor);
    nvrtc->architecture_count = count;
    nvrtc->version = 1000 * major + 10 * minor;
}

/* Loads one of those that were found, on first use. NULL past the last. */
static const GtNvrtc *nvrtc_at(size_t index) {
    static GtNvrtc loaded[GT_MAX_TOOLKITS];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    size_t count;
    const GtToolkit *toolkits = gt_toolkits(&count);
    if (index >= count)
        return NULL;
    pthread_mutex_lock(&lock);
    if (!loaded[index].toolkit)
        load(&loaded[index], &toolkits[index]);
    pthread_mutex_unlock(&lock);
    return &loaded[index];
}

static bool driver_takes_cubins(const GtNvrtc *nvrtc, int driver_version) {
    return !driver_version || major_of(driver_version) >= major_of(nvrtc->version);
}

GtTarget gt_target_of(const GtNvrtc *nvrtc, int architecture, int driver_version) {
    int nearest = 0;
    for (int i = 0; i < nvrtc->architecture_count && nvrtc->architectures[i] <= architecture; i++)
        nearest = nvrtc->architectures[i];
    if (nearest == architecture && driver_takes_cubins(nvrtc, driver_version))
        return (GtTarget){nvrtc, nearest, false};
    bool driver_takes_ptx = !driver_version || driver_version >= nvrtc->version;
    if (nearest && driver_takes_ptx)
        return (GtTarget){nvrtc, nearest, true};
    return (GtTarget){0};
}

GtTarget gt_choose_target(int architecture, int driver_version) {
    GtTarget fallback = {0};
    const GtNvrtc *nvrtc;
    for (size_t i = 0; (nvrtc = nvrtc_at(i)); i++) {
        GtTarget target = gt_target_of(nvrtc, architecture, driver_version);
        if (target.nvrtc && !target.is_ptx)
            return target;
        if (!fallback.nvrtc)
            fallback = target;
    }
    return fallback;
}

static void explain_unfit(GtText *out, const GtNvrtc *nvrtc, int driver_version) {
    gt_text_format(out, "\n    %s ", nvrtc->toolkit->nvrtc);
    if (!nvrtc->version) {
        gt_text_add(out, "doesn't load");
        return;
    }
    gt_text_format(out, "is NVRTC %d.%d, for sm_%d to sm_%d", major_of(nvrtc->version), minor_of(nvrtc->version),
                   nvrtc->architectures[0], nvrtc->architectures[nvrtc->architecture_count - 1]);
    if (!driver_takes_cubins(nvrtc, driver_version))
        gt_text_format(out, " and a driver of CUDA %d", major_of(nvrtc->version));
}

/* A driver knows its GPU, and so does the toolkit of its version, except that 13 dropped those before sm_75. */
static int version_to_install(int architecture, int driver_version) {
    enum { OLDEST_OF_13 = 75, LAST_OF_12 = 12090 };
    bool dropped = architecture < OLDEST_OF_13 && driver_version > LAST_OF_12;
    return dropped || !driver_version ? LAST_OF_12 : driver_version;
}

char *gt_explain_no_target(int architecture, int driver_version) {
    GtText out = {0};
    gt_text_format(&out, "compiling a kernel needs NVRTC, %s for sm_%d",
                   nvrtc_at(0) ? "and none that was found compiles" : "which was not found, to compile", architecture);
    if (driver_version)
        gt_text_format(&out, " under the driver of CUDA %d.%d", major_of(driver_version), minor_of(driver_version));
    gt_text_add(&out, nvrtc_at(0) ? ":" : ".");
    for (size_t i = 0; nvrtc_at(i); i++)
        explain_unfit(&out, nvrtc_at(i), driver_version);
    int wanted = version_to_install(architecture, driver_version);
    gt_text_format(&out,
                   "\nInstall the NVRTC of CUDA %d.%d, and set CUDA_PATH to its toolkit or GANTRY_NVRTC to "
                   "libnvrtc.so. Or load kernels that were built ahead of time.",
                   major_of(wanted), minor_of(wanted));
    return gt_text_finish(&out);
}

size_t gt_nvrtc_architectures(int architectures[GT_MAX_ARCHITECTURES]) {
    enum { HIGHEST = 999 };
    size_t count = 0;
    for (int architecture = 1; architecture <= HIGHEST && count < GT_MAX_ARCHITECTURES; architecture++) {
        GtTarget target = gt_choose_target(architecture, 0);
        if (target.nvrtc && !target.is_ptx)
            architectures[count++] = architecture;
    }
    return count;
}
