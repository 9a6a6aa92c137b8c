/* Hashes that tell whether something has changed. */

#include "digest.h"

#include <fts.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

__extension__ typedef unsigned __int128 Hash;

static const Hash fnv_basis = (Hash)0x6c62272e07bb0142 << 64 | 0x62b821756295c58d;
static const Hash fnv_prime = (Hash)1 << 88 | 0x13b;

static Hash add_bytes(Hash hash, const char *bytes, size_t size, bool skip_returns) {
    for (size_t i = 0; i < size; i++)
        if (!skip_returns || bytes[i] != '\r')
            hash = (hash ^ (unsigned char)bytes[i]) * fnv_prime;
    return hash;
}

static const char *in_hex(Hash hash) {
    return pool_format("%016" PRIx64 "%016" PRIx64, (uint64_t)(hash >> 64), (uint64_t)hash);
}

const char *digest_list(const char *const *list) {
    Hash hash = fnv_basis;
    for (; list && *list; list++)
        hash = add_bytes(hash, *list, strlen(*list) + 1, false);
    return in_hex(hash);
}

const char *digest_words(Words words) {
    return digest_list(words.items);
}

static const char *digest_contents(const char *path, bool as_text) {
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    Hash hash = fnv_basis;
    char block[1 << 16];
    for (bool first = true; !feof(file) && !ferror(file); first = false) {
        size_t size = fread(block, 1, sizeof block, file);
        size_t mark = as_text && first && size >= 3 && memcmp(block, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        hash = add_bytes(hash, block + mark, size - mark, as_text);
    }
    bool failed = ferror(file);
    fclose(file);
    return failed ? NULL : in_hex(hash);
}

const char *digest_file(const char *path) {
    return digest_contents(path, false);
}

/* Adds a line for each file under `source`. */
static bool list_source(const char *source, Words *lines, Words *visited) {
    FTS *tree = fts_open((char *[]){(char *)source, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!tree) {
        words_add(visited, source);
        return false;
    }
    const char *digest = "";
    for (FTSENT *entry; digest && (entry = fts_read(tree));) {
        int kind = entry->fts_info;
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(tree, entry, FTS_SKIP);
            continue;
        }
        bool is_file = kind == FTS_F || kind == FTS_NS || kind == FTS_DNR || kind == FTS_ERR;
        if (is_file || kind == FTS_D)
            words_add(visited, pool_copy(entry->fts_path, entry->fts_pathlen));
        if (is_file && (digest = digest_contents(entry->fts_path, true)))
            words_add(lines, pool_format("%s %s", entry->fts_name, digest));
    }
    fts_close(tree);
    return digest;
}

const char *digest_sources(const char *const *sources, Words *visited) {
    Words lines = {0};
    for (; sources && *sources; sources++)
        if (!list_source(*sources, &lines, visited))
            return NULL;
    words_sort(lines);
    return digest_words(lines);
}
