/* The disk cache. An entry is a list of fields, the first of them its whole key, and then a checksum. It is written
 * under another name and renamed, so processes can share the folder without locks. */
#include "cache.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/includes.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool entry_path(const GtText *key, char path[PATH_MAX]) {
    static const char *const places[][2] = {
        {"GANTRY_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/gantry"}, {"HOME", "/.cache/gantry"}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const char *base = secure_getenv(places[i][0]);
        if (base && *base)
            return strcmp(base, "off") != 0 && snprintf(path, PATH_MAX, "%s%s/%016" PRIx64 ".kernel", base,
                                                        places[i][1], gt_hash(key->data, key->length)) < PATH_MAX;
    }
    return false;
}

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
    gt_text_format(key, "gantry " GT_VERSION " sm_%d %d %zu %zu\n", request->architecture, request->describe_only,
                   request->option_count, request->kernel_count);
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

static void make_parent_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static void publish(char *path, const GtText *entry) {
    char temporary[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
    make_parent_folders(path);
    int file = mkostemp(temporary, O_CLOEXEC);
    if (file < 0)
        return;
    bool written = write(file, entry->data, entry->length) == (ssize_t)entry->length;
    if (close(file) != 0 || !written || rename(temporary, path) != 0)
        unlink(temporary);
}

gantry_status gt_cache_store(const GtText *key, const GtCompiled *compiled) {
    char path[PATH_MAX];
    if (!entry_path(key, path))
        return GANTRY_OK;
    GtText entry = {0};
    add_field(&entry, key->data, key->length);
    add_field(&entry, compiled->image, compiled->image ? compiled->image_size : 0);
    add_string(&entry, compiled->log);
    add_string(&entry, compiled->has_writable_globals ? "globals" : "");
    for (size_t i = 0; i < compiled->kernel_count; i++) {
        add_string(&entry, compiled->kernels[i].symbol);
        add_string(&entry, compiled->kernels[i].signature);
    }
    uint64_t checksum = gt_hash(entry.data, entry.length);
    gt_text_bytes(&entry, &checksum, sizeof checksum);
    if (!entry.failed)
        publish(path, &entry);
    gt_free(entry.data);
    return entry.failed ? GANTRY_ERROR_MEMORY : GANTRY_OK;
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
    return count >= 3 && count % 2 ? (count - 3) / 2 : -1;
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
    for (size_t i = 0; i < kernel_count; i++)
        if (!(compiled->kernels[i].symbol = copy_next(fields)) || !(compiled->kernels[i].signature = copy_next(fields)))
            return false;
    return true;
}

gantry_status gt_cache_load(const GtText *key, GtCompiled *compiled, bool *found) {
    char path[PATH_MAX];
    *found = false;
    if (!entry_path(key, path))
        return GANTRY_OK;
    size_t size;
    char *entry;
    gantry_status status = gt_file_try(path, &entry, &size);
    if (!entry)
        return status;
    Fields fields;
    long kernel_count = inspect(&fields, entry, size, key);
    *found = kernel_count >= 0 && unpack(&fields, (size_t)kernel_count, compiled);
    gt_free(entry);
    return kernel_count >= 0 && !*found ? GANTRY_ERROR_MEMORY : GANTRY_OK;
}
