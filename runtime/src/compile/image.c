/* Modules from code that is already compiled: PTX, cubins and fatbins, alone or linked. */
#include "base/alloc.h"
#include "base/file.h"
#include "module.h"

#include <elf.h>
#include <string.h>

static bool table_fits(uint64_t offset, uint64_t bytes, size_t size) {
    return offset <= size && bytes <= size - offset;
}

/* The driver isn't told an image's size, so it would read past the end of one that is cut short. */
static bool is_whole(const char *image, size_t size) {
    Elf64_Ehdr elf;
    if (strncmp(image, ELFMAG, SELFMAG) == 0) {
        if (size < sizeof elf)
            return false;
        memcpy(&elf, image, sizeof elf);
        return table_fits(elf.e_shoff, (uint64_t)elf.e_shnum * elf.e_shentsize, size) &&
               table_fits(elf.e_phoff, (uint64_t)elf.e_phnum * elf.e_phentsize, size);
    }
    struct {
        uint32_t magic;
        uint16_t version, header_size;
        uint64_t size;
    } fatbin;
    if (strncmp(image, "\x50\xED\x55\xBA", 4) != 0)
        return true;
    if (size < sizeof fatbin)
        return false;
    memcpy(&fatbin, image, sizeof fatbin);
    return table_fits(fatbin.header_size, fatbin.size, size);
}

static void explain_failed_load(const gantry_module *module, CUresult result, const char *image, const char *log) {
    const gantry_device_info *info = &module->device->info;
    const char *version = strstr(image, ".version ");
    if (version && (result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION || result == CUDA_ERROR_INVALID_PTX)) {
        version += strlen(".version ");
        gt_error_append("\nIt is PTX %.*s, and the driver is that of CUDA %d.%d.", (int)strspn(version, "0123456789."),
                        version, info->driver_version / 1000, info->driver_version % 1000 / 10);
    }
    if (result == CUDA_ERROR_NO_BINARY_FOR_GPU)
        gt_error_append("\nThe device needs code for sm_%d.", info->compute_capability);
    if (*log)
        gt_error_append("\n%s", log);
}

gantry_status gt_compilation_load(GtCompilation *compilation, const gantry_module *module,
                                  const gantry_module_options *options) {
    char errors[GT_MESSAGE_SIZE / 2] = "", notes[GT_MESSAGE_SIZE / 2] = "";
    const struct {
        CUjit_option name;
        uintptr_t value;
    } settings[] = {
        {CU_JIT_ERROR_LOG_BUFFER, (uintptr_t)errors},
        {CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, sizeof errors - 1},
        {CU_JIT_INFO_LOG_BUFFER, (uintptr_t)notes},
        {CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, sizeof notes - 1},
        {CU_JIT_MAX_REGISTERS, options ? (uintptr_t)options->max_registers : 0},
        {CU_JIT_GENERATE_LINE_INFO, options && options->line_info},
        {CU_JIT_GENERATE_DEBUG_INFO, options && options->debug},
    };
    enum { MOST = sizeof settings / sizeof *settings };
    CUjit_option names[MOST];
    void *values[MOST];
    unsigned count = 0;
    for (size_t i = 0; i < MOST; i++) {
        names[count] = settings[i].name;
        values[count] = (void *)settings[i].value;
        count += settings[i].value != 0;
    }
    CUresult result = module->device->backend->ModuleLoadDataEx(&compilation->handle, compilation->compiled.image,
                                                                count, names, values);
    if (!result) {
        bool keeps_notes = *notes && !compilation->compiled.log;
        return keeps_notes && !(compilation->compiled.log = gt_strdup(notes)) ? GANTRY_ERROR_MEMORY : GANTRY_OK;
    }
    compilation->handle = NULL;
    gt_device_check(module->device, result, module->name);
    explain_failed_load(module, result, compilation->compiled.image, errors);
    return gt_error_prefix("loading ");
}

static gantry_status fill_from_image(gantry_module *module, const gantry_module_options *options, const void *data) {
    const GtImage *image = data;
    if (!image->bytes || image->size == 0)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the image of %s is empty", module->name);
    size_t skipped = image->size > 3 ? (size_t)(gt_without_bom(image->bytes) - (const char *)image->bytes) : 0;
    GtCompiled *compiled = &module->first.compiled;
    compiled->image_size = image->size - skipped;
    compiled->has_writable_globals = true;
    module->origin = GANTRY_ORIGIN_IMAGE;
    if (!(compiled->image = gt_duplicate((const char *)image->bytes + skipped, compiled->image_size)))
        return GANTRY_ERROR_MEMORY;
    if (!is_whole(compiled->image, compiled->image_size))
        return gantry_fail(GANTRY_ERROR_COMPILE, "the image of %s is cut short, after %zu bytes", module->name,
                           image->size);
    return module->relocatable ? GANTRY_OK : gt_compilation_load(&module->first, module, options);
}

static gantry_status fill_from_image_file(gantry_module *module, const gantry_module_options *options,
                                          const void *path) {
    size_t size;
    char *bytes = gt_module_read(module, options, path, &size);
    if (!bytes)
        return gantry_last_status();
    gantry_status status = fill_from_image(module, options, &(GtImage){bytes, size, path});
    gt_free(bytes);
    return status;
}

gantry_module *gantry_module_load(gantry_device *device, const void *image, size_t size,
                                  const gantry_module_options *options) {
    return gt_made(GT_MODULE,
                   gt_module_scoped(gt_module_make(device, options, fill_from_image, &(GtImage){image, size, NULL})));
}

gantry_module *gantry_module_load_file(gantry_device *device, const char *path, const gantry_module_options *options) {
    return gt_made(GT_MODULE, gt_module_scoped(gt_module_make(device, options, fill_from_image_file, path)));
}

typedef struct Parts {
    gantry_module *const *items;
    size_t count;
} Parts;

static gantry_status adopt_parts(gantry_module *module, const Parts *parts) {
    if (!(module->parts = gt_alloc_array(parts->count, sizeof *module->parts)))
        return GANTRY_ERROR_MEMORY;
    for (size_t i = 0; i < parts->count; i++) {
        gantry_module *part = parts->items[i];
        if (GT_IS_GONE(part))
            return gt_fail_null(GT_MODULE, "a module to link");
        if (!part->relocatable || part->device != module->device)
            return gantry_fail(GANTRY_ERROR_ARGUMENT, "part %zu (%s) can't be linked: it %s", i + 1, part->name,
                               part->relocatable ? "is of another device" : "wasn't made with .relocatable = true");
        module->parts[module->part_count++] = gt_module_retain(part);
    }
    return GANTRY_OK;
}

static gantry_status fill_from_parts(gantry_module *module, const gantry_module_options *options, const void *parts) {
    GtImage *images = adopt_parts(module, parts) ? NULL : gt_alloc_array(module->part_count, sizeof *images);
    if (!images)
        return gantry_last_status();
    bool has_globals = false;
    for (size_t i = 0; i < module->part_count; i++) {
        const GtCompiled *part = &module->parts[i]->first.compiled;
        images[i] = (GtImage){part->image, part->image_size, module->parts[i]->name};
        has_globals |= part->has_writable_globals;
    }
    const GtBackend *backend = module->device->backend;
    GtCompiled *linked = &module->first.compiled;
    gantry_status status = gt_compiled_check(backend, backend->link(images, module->part_count, linked), linked);
    gt_free(images);
    linked->has_writable_globals = has_globals;
    module->relocatable = false;
    return status ? gt_error_prefix("%s doesn't link:\n", module->name)
                  : gt_compilation_load(&module->first, module, options);
}

gantry_module *gantry_module_link(gantry_module *const *parts, size_t count, const gantry_module_options *options) {
    if (!parts || count == 0)
        gantry_fail(GANTRY_ERROR_ARGUMENT, "there are no modules to link");
    else if (GT_IS_GONE(parts[0]))
        gt_fail_null(GT_MODULE, "a module to link");
    else
        return gt_made(GT_MODULE, gt_module_scoped(gt_module_make(parts[0]->device, options, fill_from_parts,
                                                                  &(Parts){parts, count})));
    return gt_not_made(GT_MODULE);
}
