/* The CUDA back end. The driver is opened at run time, so that a program starts on a machine that lacks it. */
#include "alloc.h"
#include "error.h"
#include "toolkit.h"

#include <dlfcn.h>
#include <elf.h>
#include <pthread.h>
#include <string.h>

enum { OLDEST_DRIVER = 12040 };

static GtBackend backend;
static GtError failure;

static struct {
    CUresult (*Init)(unsigned flags);
    CUresult (*LinkCreate)(unsigned option_count, CUjit_option *options, void **values, CUlinkState *state);
    CUresult (*LinkAddData)(CUlinkState state, CUjitInputType type, void *data, size_t size, const char *name,
                            unsigned option_count, CUjit_option *options, void **values);
    CUresult (*LinkComplete)(CUlinkState state, void **cubin, size_t *size);
    CUresult (*LinkDestroy)(CUlinkState state);
} own;

static CUjitInputType input_type(const GtImage *image) {
    if (strncmp(image->bytes, ELFMAG, SELFMAG) == 0) {
        Elf64_Ehdr header;
        memcpy(&header, image->bytes, sizeof header);
        return header.e_machine == EM_CUDA ? CU_JIT_INPUT_CUBIN : CU_JIT_INPUT_OBJECT;
    }
    return strncmp(image->bytes, "\x50\xED\x55\xBA", 4) == 0 ? CU_JIT_INPUT_FATBINARY
           : strncmp(image->bytes, "!<arch>", 7) == 0        ? CU_JIT_INPUT_LIBRARY
                                                             : CU_JIT_INPUT_PTX;
}

static CUresult link_images(const GtImage *images, size_t count, GtCompiled *result) {
    char log[GT_MESSAGE_SIZE] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)(sizeof log - 1)}, *cubin = NULL;
    CUlinkState state;
    CUresult outcome = own.LinkCreate(2, options, values, &state);
    if (outcome)
        return outcome;
    for (const GtImage *image = images; !outcome && image < images + count; image++) {
        CUjitInputType type = input_type(image);
        outcome = own.LinkAddData(state, type, (void *)image->bytes, image->size + (type == CU_JIT_INPUT_PTX),
                                  image->name, 0, NULL, NULL);
    }
    if (!outcome && !(outcome = own.LinkComplete(state, &cubin, &result->image_size)) &&
        !(result->image = gt_duplicate(cubin, result->image_size)))
        outcome = CUDA_ERROR_OUT_OF_MEMORY;
    own.LinkDestroy(state);
    if (!(result->log = gt_strdup(log)))
        return CUDA_ERROR_OUT_OF_MEMORY;
    return outcome && *log ? CUDA_ERROR_INVALID_SOURCE : outcome;
}

static void name_buffer(CUdeviceptr address, const char *name) {
    (void)address, (void)name;
}

static void name_kernel(CUfunction function, const char *name) {
    (void)function, (void)name;
}

static const char *failure_detail(void) {
    return NULL;
}

static gantry_status fetch_entries(void *library) {
    static const struct {
        const char *name;
        int version;
        void *slot;
    } entries[] = {
#define ENTRY(name, version, ...) {"cu" #name, version, &backend.name},
        GT_DRIVER_ENTRIES(ENTRY)
#undef ENTRY
            {"cuInit", 2000, &own.Init},
        {"cuLinkCreate", 6050, &own.LinkCreate},
        {"cuLinkAddData", 6050, &own.LinkAddData},
        {"cuLinkComplete", 5050, &own.LinkComplete},
        {"cuLinkDestroy", 5050, &own.LinkDestroy},
    };
    CUresult (*get_version)(int *version);
    CUresult (*get_address)(const char *name, void **address, int version, cuuint64_t flags, void *status);
    int version = 0;
    if (!gt_find_symbol(library, "cuDriverGetVersion", &get_version) || get_version(&version))
        return gantry_fail(GANTRY_ERROR_NO_DEVICE, "libcuda.so.1 is not a working NVIDIA driver");
    if (version < OLDEST_DRIVER || !gt_find_symbol(library, "cuGetProcAddress_v2", &get_address))
        return gantry_fail(GANTRY_ERROR_NO_DEVICE, "the driver is that of CUDA %d.%d, and 12.4 or later is needed",
                           version / 1000, version % 1000 / 10);
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        void *address = NULL;
        if (get_address(entries[i].name, &address, entries[i].version, CU_GET_PROC_ADDRESS_LEGACY_STREAM, NULL) ||
            !address)
            return gantry_fail(GANTRY_ERROR_NO_DEVICE, "the driver lacks %s", entries[i].name);
        memcpy(entries[i].slot, &address, sizeof address);
    }
    return GANTRY_OK;
}

static void load(void) {
    backend = (GtBackend){.compile = gt_nvrtc_compile,
                          .link = link_images,
                          .compiler_identity = gt_nvrtc_identity,
                          .name_buffer = name_buffer,
                          .name_kernel = name_kernel,
                          .failure_detail = failure_detail};
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library)
        gantry_fail(GANTRY_ERROR_NO_DEVICE, "the NVIDIA driver (libcuda.so.1) is not installed");
    else if (!fetch_entries(library) && !gt_check(&backend, own.Init(0), "starting the driver"))
        return;
    gantry_fail(GANTRY_ERROR_NO_DEVICE, "no GPU: %s. Set GANTRY_DEVICE=emulator to run kernels on the CPU.",
                gantry_last_error());
    gt_error_save(&failure);
}

const GtBackend *gt_cuda_backend(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return failure.status && gt_error_restore(&failure) ? NULL : &backend;
}
