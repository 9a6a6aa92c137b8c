/* Keeps records, and turns them into bytes and back: each table's length and contents, then a checksum. */

#include "model/records.h"

#include <string.h>
#include <zlib.h>

enum { TABLE_COUNT = 7 };

static GArray *table_at(const Records *records, size_t index) {
    GArray *tables[TABLE_COUNT] = {records->declarations, records->types, records->references, records->skipped,
                                   records->problems,     records->files, records->strings};
    return tables[index];
}

Records *records_new(void) {
    Records *records = g_new(Records, 1);
    *records = (Records){.declarations = g_array_new(FALSE, FALSE, sizeof(Record)),
                         .types = g_array_new(FALSE, FALSE, sizeof(RecordType)),
                         .references = g_array_new(FALSE, FALSE, sizeof(RecordReference)),
                         .skipped = g_array_new(FALSE, FALSE, sizeof(SkippedBranch)),
                         .problems = g_array_new(FALSE, FALSE, sizeof(Problem)),
                         .files = g_array_new(FALSE, FALSE, 1),
                         .strings = g_array_new(FALSE, FALSE, 1)};
    g_array_append_vals(records->strings, "", 1);
    return records;
}

void records_free(Records *records) {
    for (size_t i = 0; i < TABLE_COUNT; i++)
        g_array_unref(table_at(records, i));
    g_free(records);
}

uint32_t records_add(Records *records, Record record) {
    uint32_t index = records->declarations->len;
    if (record.entity == NO_RECORD)
        record.entity = index;
    g_array_append_val(records->declarations, record);
    return index;
}

StringRef records_add_string(Records *records, const char *text) {
    if (!text)
        return 0;
    StringRef string = records->strings->len;
    g_array_append_vals(records->strings, text, (guint)strlen(text) + 1);
    return string;
}

const char *records_string(const Records *records, StringRef string) {
    return string ? records->strings->data + string : NULL;
}

GBytes *records_files(const Records *records) {
    return g_bytes_new_static(records->files->data, records->files->len);
}

static uint32_t checksum(const void *bytes, size_t size) {
    return (uint32_t)crc32_z(0, bytes, size);
}

GByteArray *records_encode(const Records *records) {
    GByteArray *bytes = g_byte_array_new();
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        GArray *table = table_at(records, i);
        g_byte_array_append(bytes, (guint8 *)&table->len, sizeof table->len);
        g_byte_array_append(bytes, (guint8 *)table->data, table->len * g_array_get_element_size(table));
    }
    uint32_t sum = checksum(bytes->data, bytes->len);
    g_byte_array_append(bytes, (guint8 *)&sum, sizeof sum);
    return bytes;
}

/* Returns the byte after the table, or NULL if it would pass the end. */
static const char *decode_table(GArray *table, const char *at, const char *end) {
    guint length;
    if ((size_t)(end - at) < sizeof length)
        return NULL;
    memcpy(&length, at, sizeof length);
    at += sizeof length;
    size_t size = (size_t)length * g_array_get_element_size(table);
    if ((size_t)(end - at) < size)
        return NULL;
    g_array_append_vals(g_array_set_size(table, 0), at, length);
    return at + size;
}

Records *records_decode(const void *bytes, size_t size) {
    uint32_t sum;
    if (size < sizeof sum)
        return NULL;
    const char *at = bytes;
    const char *end = at + size - sizeof sum;
    memcpy(&sum, end, sizeof sum);
    if (sum != checksum(bytes, end - at))
        return NULL;
    Records *records = records_new();
    for (size_t i = 0; at && i < TABLE_COUNT; i++)
        at = decode_table(table_at(records, i), at, end);
    if (at != end)
        g_clear_pointer(&records, records_free);
    return records;
}
