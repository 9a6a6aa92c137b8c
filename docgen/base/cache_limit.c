/* Keeps the cache within a size. */
#include "base/cache_limit.h"

#include "base/arena.h"
#include "base/file_changes.h"

#include <fcntl.h>
#include <fts.h>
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

/* --cache may name a folder that has the user's own files too, and those are never touched. */
static const char *const cache_folders[] = {"builds", "diagrams", "examples", "parse", "precompiled"};

static bool is_digest(const char *name) {
    enum { SHORTEST_DIGEST = 32 };
    return strspn(name, "0123456789abcdef") >= SHORTEST_DIGEST;
}

static CacheEntry *add_entry(Arena *arena, CacheEntryList *entries, const FTSENT *file) {
    struct timespec time = file->fts_statp->st_mtim;
    CacheEntry entry = {.path = arena_strdup(arena, file->fts_path), .used = time.tv_sec * 1000000000 + time.tv_nsec};
    LIST_PUSH(arena, *entries, entry);
    return &entries->items[entries->count - 1];
}

static void list_entries(Arena *arena, const char *folder, CacheEntryList *entries) {
    FTS *tree = fts_open((char *const[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return;
    CacheEntry *entry = NULL; /* the one that the walk is in */
    for (const FTSENT *file; (file = fts_read(tree));) {
        if (file->fts_info != FTS_D && file->fts_info != FTS_F)
            continue;
        if (file->fts_level == 1)
            entry = is_digest(file->fts_name) ? add_entry(arena, entries, file) : NULL;
        if (entry)
            entry->size += (double)file->fts_statp->st_size;
    }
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
            file_remove_tree(entries.items[i].path);
    }
}

void cache_trim(const char *cache, double mebibytes) {
    int hold = open(cache, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (hold >= 0 && flock(hold, LOCK_EX | LOCK_NB) == 0)
        remove_oldest(cache, mebibytes * (1 << 20));
    cache_release(hold);
}
