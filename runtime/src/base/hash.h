/* FNV-1a, for tables, file names and checksums. Nothing relies on it to tell two keys apart. */
#ifndef GANTRY_HASH_H
#define GANTRY_HASH_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t gt_hash(const void *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    return hash;
}

#endif
