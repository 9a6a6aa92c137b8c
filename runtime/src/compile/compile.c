/* Takes a source through the disk cache to the back end's compiler. */
#include "base/alloc.h"
#include "base/file.h"
#include "cache.h"
#include "gantry_device_headers.h"
#include "gantry_launch_headers.h"
#include "source.h"

#include <string.h>

void gt_compiled_clear(GtCompiled *compiled) {
    for (size_t i = 0; compiled->kernels && i < compiled->kernel_count; i++) {
        gt_free(compiled->kernels[i].symbol);
        gt_free(compiled->kernels[i].signature);
    }
    gt_free(compiled->kernels);
    gt_free(compiled->image);
    gt_free(compiled->log);
    *compiled = (GtCompiled){0};
}

gantry_status gt_compiled_check(const GtBackend *backend, CUresult result, GtCompiled *compiled) {
    gantry_status status = gt_check(backend, result, "building a module");
    if (status && status != GANTRY_ERROR_MEMORY && compiled->log && *compiled->log) {
        size_t length = strlen(compiled->log);
        while (length && compiled->log[length - 1] == '\n')
            length--;
        gantry_fail(status, "%.*s", (int)length, compiled->log);
    }
    if (status)
        gt_compiled_clear(compiled);
    return status;
}

static GtHeader *list_headers(const GtSource *source, size_t *count) {
    size_t capacity = source->headers.count / 2;
    for (size_t i = 0; gantry_device_headers[i].path; i++)
        capacity++;
    for (size_t i = 0; gantry_launch_headers[i].path; i++)
        capacity++;
    GtHeader *headers = gt_alloc_array(capacity, sizeof *headers), *next = headers;
    if (!headers)
        return NULL;
    for (size_t i = 0; gantry_device_headers[i].path; i++)
        *next++ = (GtHeader){gantry_device_headers[i].path, gantry_device_headers[i].text};
    for (size_t i = 0; gantry_launch_headers[i].path; i++)
        *next++ = (GtHeader){gantry_launch_headers[i].path, gantry_launch_headers[i].text};
    for (size_t i = 0; i < source->headers.count; i += 2)
        *next++ = (GtHeader){source->headers.items[i], gt_without_bom(source->headers.items[i + 1])};
    *count = capacity;
    return headers;
}

/* Stores under `key` only if the headers on disk still say what they did, since the compiler read them in between. */
static gantry_status store(const GtCompileRequest *request, const char *compiler, const GtText *key,
                           const GtCompiled *compiled) {
    GtText again = {0};
    gantry_status status = gt_cache_key(request, compiler, &again);
    if (!status && again.length == key->length && memcmp(again.data, key->data, key->length) == 0)
        status = gt_cache_store(key, compiled);
    gt_free(again.data);
    return status;
}

static gantry_status fetch(const GtBackend *backend, const GtCompileRequest *request, const char *compiler,
                           GtBuild *build, GtCompiled *compiled) {
    GtText key = {0};
    gantry_status status = compiler ? gt_cache_key(request, compiler, &key) : GANTRY_OK;
    if (!status && key.length)
        status = gt_cache_load(&key, compiled, &build->from_cache);
    if (!status && !build->from_cache) {
        status = gt_compiled_check(backend, backend->compile(request, compiled), compiled);
        if (!status && key.length)
            status = store(request, compiler, &key, compiled);
    }
    gt_free(key.data);
    return status;
}

gantry_status gt_source_build(const GtSource *source, gantry_device *device, GtBuild *build, GtCompiled *compiled) {
    GtCompileRequest request = {
        .source = source->text,
        .name = source->name,
        .options = (const char *const *)source->options.items,
        .option_count = source->options.count,
        .kernels = build->kernels,
        .kernel_count = build->kernel_count,
        .architecture = device->info.compute_capability,
        .describe_only = build->describe_only,
    };
    GtHeader *headers = list_headers(source, &request.header_count);
    if (!headers)
        return GANTRY_ERROR_MEMORY;
    request.headers = headers;
    build->from_cache = false;
    const char *compiler = source->no_disk_cache ? NULL : device->backend->compiler_identity();
    gantry_status status = fetch(device->backend, &request, compiler, build, compiled);
    if (status)
        gt_compiled_clear(compiled);
    gt_free(headers);
    return status;
}
