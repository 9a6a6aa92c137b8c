/* Keeps the list of paths. Saved, it is a run of entries, each a LogEntry and then its path with a NUL. */
#include "base/file_log.h"

#include "base/parallel.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define NANOSECONDS 1000000000LL

/* No tick of the clock that dates files is longer. */
#define LONGEST_TICK (NANOSECONDS / 50)

/* No file has this time, so an entry with it is never current. */
#define UNKNOWN_TIME (-1)

typedef enum { USE_KIND, USE_CONTENTS, USE_COUNT } FileUse;

typedef struct {
    guint32 use, kind; /* a FileUse and a FileKind, of fixed width so that no padding is saved */
    guint64 inode, size;
    gint64 changed;
} LogEntry;

static GMutex lock;
static GHashTable *entries[USE_COUNT]; /* an absolute path -> the LogEntry of the first look at it */

static FileKind kind_of(mode_t mode) {
    if (S_ISREG(mode))
        return FILE_REGULAR;
    return S_ISDIR(mode) ? FILE_FOLDER : FILE_SPECIAL;
}

static FileState look_at(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileState){.kind = FILE_MISSING, .cause = errno};
    return (FileState){.kind = kind_of(status.st_mode),
                       .device = status.st_dev,
                       .inode = status.st_ino,
                       .size = (guint64)status.st_size,
                       .changed = status.st_ctim.tv_sec * NANOSECONDS + status.st_ctim.tv_nsec};
}

static LogEntry entry_for(FileUse use, FileState state) {
    if (use == USE_KIND)
        return (LogEntry){.use = use, .kind = state.kind};
    return (LogEntry){use, state.kind, state.inode, state.size, state.changed};
}

/* Not canonical, since `link/..` is not the folder that holds the link. */
static char *absolute_path(const char *path) {
    g_autofree char *here = g_path_is_absolute(path) ? NULL : g_get_current_dir();
    return here ? g_build_filename(here, path, NULL) : g_strdup(path);
}

static void add_entry(const char *path, LogEntry entry) {
    g_autofree char *absolute = absolute_path(path);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!entries[entry.use])
        entries[entry.use] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!g_hash_table_contains(entries[entry.use], absolute))
        g_hash_table_insert(entries[entry.use], g_steal_pointer(&absolute), g_memdup2(&entry, sizeof entry));
}

FileState file_log_probe(const char *path) {
    FileState state = look_at(path);
    add_entry(path, entry_for(USE_KIND, state));
    return state;
}

/* Files are dated by this clock, which moves in ticks of a few milliseconds. */
gint64 file_log_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return now.tv_sec * NANOSECONDS + now.tv_nsec;
}

/* A second change within the same tick would leave the file's time as it is. A time far ahead is another machine's. */
static bool changed_this_tick(FileState state) {
    gint64 ahead = state.changed - file_log_now();
    return ahead >= 0 && ahead < LONGEST_TICK;
}

FileState file_log_before_read(const char *path) {
    enum { MOST_WAITS = 25, WAIT_MICROSECONDS = 1000 };
    FileState state = look_at(path);
    for (int waits = 0; changed_this_tick(state) && waits < MOST_WAITS; waits++) {
        g_usleep(WAIT_MICROSECONDS);
        state = look_at(path);
    }
    LogEntry entry = entry_for(USE_CONTENTS, state);
    if (changed_this_tick(state))
        entry.changed = UNKNOWN_TIME;
    add_entry(path, entry);
    return state;
}

void file_log_after_read(const char *path, gint64 since) {
    LogEntry entry = entry_for(USE_CONTENTS, look_at(path));
    /* It may have been read before the change and looked at after it. */
    if (entry.changed >= since && entry.changed < file_log_now() + LONGEST_TICK)
        entry.changed = UNKNOWN_TIME;
    add_entry(path, entry);
}

void file_log_written(const char *path) {
    add_entry(path, entry_for(USE_CONTENTS, look_at(path)));
}

void file_log_clear(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    for (FileUse use = 0; use < USE_COUNT; use++)
        g_clear_pointer(&entries[use], g_hash_table_unref);
}

/* ---- Saved lists ---- */

/* A file that was found and then read need only be checked once. */
static bool is_implied(const char *path, const LogEntry *entry) {
    if (entry->use != USE_KIND || !entries[USE_CONTENTS])
        return false;
    const LogEntry *read = g_hash_table_lookup(entries[USE_CONTENTS], path);
    return read && read->kind == entry->kind;
}

static void save_entry(void *path, void *entry, void *bytes) {
    if (is_implied(path, entry))
        return;
    g_byte_array_append(bytes, entry, sizeof(LogEntry));
    g_byte_array_append(bytes, path, (guint)strlen(path) + 1);
}

GBytes *file_log_save(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    GByteArray *bytes = g_byte_array_new();
    for (FileUse use = 0; use < USE_COUNT; use++)
        if (entries[use])
            g_hash_table_foreach(entries[use], save_entry, bytes);
    return g_byte_array_free_to_bytes(bytes);
}

/* Reads the entry at `*offset` and moves past it. Returns its path, or NULL if no whole entry is there. */
static const char *next_entry(GBytes *saved, size_t *offset, LogEntry *entry) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(saved, &size);
    if (size - *offset <= sizeof *entry)
        return NULL;
    memcpy(entry, bytes + *offset, sizeof *entry);
    const char *path = bytes + *offset + sizeof *entry;
    const char *end = memchr(path, '\0', (size_t)(bytes + size - path));
    if (!end || entry->use >= USE_COUNT)
        return NULL;
    *offset = (size_t)(end + 1 - bytes);
    return path;
}

typedef struct {
    const char *path;
    LogEntry entry;
} SavedEntry;

typedef struct {
    LIST(SavedEntry) entries;
    gint has_changed;
} Comparison;

static void compare_entry(size_t index, G_GNUC_UNUSED Arena *arena, void *context) {
    Comparison *comparison = context;
    if (g_atomic_int_get(&comparison->has_changed))
        return;
    const SavedEntry *then = &comparison->entries.items[index];
    LogEntry now = entry_for(then->entry.use, look_at(then->path));
    if (memcmp(&now, &then->entry, sizeof now) != 0)
        g_atomic_int_set(&comparison->has_changed, true);
}

bool file_log_is_current(GBytes *saved, int jobs) {
    g_autoptr(Arena) scratch = arena_new();
    Comparison comparison = {0};
    size_t offset = 0;
    for (SavedEntry next; (next.path = next_entry(saved, &offset, &next.entry));)
        LIST_PUSH(scratch, comparison.entries, next);
    parallel_for(comparison.entries.count, jobs, NULL, compare_entry, &comparison);
    return !comparison.has_changed && offset == g_bytes_get_size(saved);
}

void file_log_merge_path(GBytes *saved, const char *wanted) {
    size_t offset = 0;
    LogEntry entry;
    for (const char *path; (path = next_entry(saved, &offset, &entry));)
        if (!wanted || strcmp(path, wanted) == 0)
            add_entry(path, entry);
}

void file_log_merge(GBytes *saved) {
    file_log_merge_path(saved, NULL);
}
