/* The disk cache's entries. Each is a list of fields, the first of them its whole key, and then a checksum. */
#include "cache.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/includes.h"
#include "cache_folder.h"

#include <string.h>

/* After the key come the image, the log and the globals, and then for each kernel its symbol, signature and wait. */
enum { FORMAT = 2, MODULE_FIELDS = 3, KERNEL_FIELDS = 3 };

/* A length and then the bytes, so that no two lists of fields read the same. */
static void add_field(GtText *text, const void *bytes, size_t size) {
    gt_text_bytes(text, &size, sizeof size);
    gt_text_bytes(text, bytes, size);
}

static void add_string(GtText *text, const char *string) {
    add_field(text, string, string ? strlen(string) : 0);
}

static bool add_header(const GtIncluded *header, void *key) {
    add_string(key, header->path);
    add_string(key, header->text);
    return true;
}

gantry_status gt_cache_key(const GtCompileRequest *request, const char *compiler, GtText *key) {
    gt_text_format(key, "gantry " GT_VERSION " format %d sm_%d driver %d %d %zu %zu\n", FORMAT, request->architecture,
                   request->driver_version, request->describe_only, request->option_count, request->kernel_count);
    add_string(key, compiler);
    for (size_t i = 0; i < request->option_count; i++)
        add_string(key, request->options[i]);
    for (size_t i = 0; i < request->kernel_count; i++)
        add_string(key, request->kernels[i]);
    add_string(key, request->source);
    GtIncludeWalk walk = {.visit = add_header, .data = key};
    if (!gt_walk_includes(request, &walk) || key->failed)
        return GANTRY_ERROR_MEMORY;
    if (walk.incomplete)
        key->length = 0;
    return GANTRY_OK;
}

gantry_status gt_cache_store(const GtText *key, const GtCompiled *compiled) {
    GtText entry = {0};
    add_field(&entry, key->data, key->length);
    add_field(&entry, compiled->image, compiled->image ? compiled->image_size : 0);
    add_string(&entry, compiled->log);
    add_string(&entry, compiled->has_writable_globals ? "globals" : "");
    for (size_t i = 0; i < compiled->kernel_count; i++) {
        add_string(&entry, compiled->kernels[i].symbol);
        add_string(&entry, compiled->kernels[i].signature);
        add_string(&entry, compiled->kernels[i].waits_first ? "waits" : "");
    }
    uint64_t checksum = gt_hash(entry.data, entry.length);
    gt_text_bytes(&entry, &checksum, sizeof checksum);
    gantry_status status = GANTRY_ERROR_MEMORY;
    if (!entry.failed)
        status = gt_cache_folder_write(gt_hash(key->data, key->length), entry.data, entry.length);
    gt_free(entry.data);
    return status;
}

typedef struct Fields {
    const char *next, *end;
    const char *bytes; /* of the latest field */
    size_t size;
} Fields;

static bool next_field(Fields *fields) {
    size_t left = (size_t)(fields->end - fields->next);
    if (left < sizeof fields->size)
        return false;
    memcpy(&fields->size, fields->next, sizeof fields->size);
    if (fields->size > left - sizeof fields->size)
        return false;
    fields->bytes = fields->next + sizeof fields->size;
    fields->next = fields->bytes + fields->size;
    return true;
}

/* The number of kernels in the entry, or -1 if it is damaged or is another key's. Leaves `fields` after the key. */
static long inspect(Fields *fields, const char *entry, size_t size, const GtText *key) {
    uint64_t checksum;
    if (size < sizeof checksum)
        return -1;
    *fields = (Fields){.next = entry, .end = entry + size - sizeof checksum};
    memcpy(&checksum, fields->end, sizeof checksum);
    if (checksum != gt_hash(entry, size - sizeof checksum) || !next_field(fields) || fields->size != key->length ||
        memcmp(fields->bytes, key->data, key->length) != 0)
        return -1;
    long count = 0;
    for (Fields rest = *fields; next_field(&rest);)
        count++;
    count -= MODULE_FIELDS;
    return count >= 0 && count % KERNEL_FIELDS == 0 ? count / KERNEL_FIELDS : -1;
}

static char *copy_next(Fields *fields) {
    next_field(fields);
    return gt_duplicate(fields->bytes, fields->size);
}

static bool unpack(Fields *fields, size_t kernel_count, GtCompiled *compiled) {
    next_field(fields);
    compiled->image_size = fields->size;
    if ((fields->size && !(compiled->image = gt_duplicate(fields->bytes, fields->size))) ||
        !(compiled->log = copy_next(fields)) ||
        !(compiled->kernels = gt_alloc_array(kernel_count, sizeof *compiled->kernels)))
        return false;
    next_field(fields);
    compiled->has_writable_globals = fields->size != 0;
    compiled->kernel_count = kernel_count;
    for (GtCompiledKernel *kernel = compiled->kernels; kernel < compiled->kernels + kernel_count; kernel++) {
        if (!(kernel->symbol = copy_next(fields)) || !(kernel->signature = copy_next(fields)))
            return false;
        next_field(fields);
        kernel->waits_first = fields->size != 0;
    }
    return true;
}

gantry_status gt_cache_load(const GtText *key, GtCompiled *compiled, bool *found) {
    *found = false;
    size_t size;
    char *entry;
    gantry_status status = gt_cache_folder_read(gt_hash(key->data, key->length), &entry, &size);
    if (!entry)
        return status;
    Fields fields;
    long kernel_count = inspect(&fields, entry, size, key);
    *found = kernel_count >= 0 && unpack(&fields, (size_t)kernel_count, compiled);
    gt_free(entry);
    return kernel_count >= 0 && !*found ? GANTRY_ERROR_MEMORY : GANTRY_OK;
}
