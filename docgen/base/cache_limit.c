/* Keeps the cache within a size. */
#include "base/cache_limit.h"

#include "base/arena.h"

#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char *path;
    gint64 used; /* in nanoseconds */
    double size;
} CacheEntry;

typedef LIST(CacheEntry) CacheEntryList;

int cache_hold(const char *cache) {
    g_mkdir_with_parents(cache, 0777);
    int hold = open(cache, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (hold >= 0)
        flock(hold, LOCK_SH);
    return hold;
}

void cache_release(int hold) {
    if (hold >= 0)
        close(hold);
}

static FTS *walk(const char *path) {
    return fts_open((char *const[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
}

/* --cache may name a folder that has the user's own files too, and those are never touched. */
static const char *const cache_folders[] = {"builds", "diagrams", "examples", "parse", "precompiled"};

static bool is_digest(const char *name) {
    enum { SHORTEST_DIGEST = 32 };
    return strspn(name, "0123456789abcdef") >= SHORTEST_DIGEST;
}

static void list_entries(Arena *arena, const char *folder, CacheEntryList *entries) {
    FTS *tree = walk(folder);
    bool in_entry = false;
    for (const FTSENT *file; tree && (file = fts_read(tree));) {
        if (file->fts_level == 0 || (file->fts_info != FTS_D && file->fts_info != FTS_F))
            continue;
        if (file->fts_level == 1 && (in_entry = is_digest(file->fts_name))) {
            struct timespec time = file->fts_statp->st_mtim;
            CacheEntry entry = {arena_strdup(arena, file->fts_path), time.tv_sec * 1000000000 + time.tv_nsec, 0};
            LIST_PUSH(arena, *entries, entry);
        }
        if (in_entry)
            entries->items[entries->count - 1].size += (double)file->fts_statp->st_size;
    }
    if (tree)
        fts_close(tree);
}

static void remove_entry(const char *path) {
    FTS *tree = walk(path);
    for (const FTSENT *file; tree && (file = fts_read(tree));)
        if (file->fts_info != FTS_D)
            remove(file->fts_path);
    if (tree)
        fts_close(tree);
}

static int latest_first(const void *left, const void *right) {
    const CacheEntry *a = left, *b = right;
    return (a->used < b->used) - (a->used > b->used);
}

static void remove_oldest(const char *cache, double bytes) {
    g_autoptr(Arena) arena = arena_new();
    CacheEntryList entries = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cache_folders); i++)
        list_entries(arena, arena_printf(arena, "%s/%s", cache, cache_folders[i]), &entries);
    LIST_SORT(entries, latest_first);
    double total = 0;
    for (size_t i = 0; i < entries.count; i++) {
        total += entries.items[i].size;
        if (total > bytes)
            remove_entry(entries.items[i].path);
    }
}

void cache_trim(const char *cache, double mebibytes) {
    int hold = open(cache, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (hold >= 0 && flock(hold, LOCK_EX | LOCK_NB) == 0)
        remove_oldest(cache, mebibytes * (1 << 20));
    cache_release(hold);
}
