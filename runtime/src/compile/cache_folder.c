/* An entry is written under another name and renamed. Its modification time says when it was last used, and those that
 * were used longest ago go first when the folder has passed its limit. */
#include "cache_folder.h"

#include "base/alloc.h"
#include "base/file.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define DEFAULT_LIMIT (UINT64_C(1) << 30)
#define SUFFIX ".kernel"

enum {
    NAME_DIGITS = 16,
    NAME_LENGTH = NAME_DIGITS + sizeof SUFFIX - 1,
    SECONDS_TO_ABANDON = 3600,   /* a temporary file this old has no writer */
    SECONDS_BETWEEN_MARKS = 600, /* an entry's use is noted no more often, so that most hits write nothing */
    CHECKS_PER_LIMIT = 16,       /* listing the folder is slow, so it is done after each such part of the limit */
};

static bool entry_path(uint64_t name, char path[PATH_MAX]) {
    static const struct {
        const char *variable, *subfolder;
    } places[] = {{"GANTRY_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/gantry"}, {"HOME", "/.cache/gantry"}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const char *base = secure_getenv(places[i].variable);
        if (base && *base)
            return strcmp(base, "off") != 0 &&
                   snprintf(path, PATH_MAX, "%s%s/%016" PRIx64 SUFFIX, base, places[i].subfolder, name) < PATH_MAX;
    }
    return false;
}

/* "500M" -> 500 * 2^20 */
static gantry_status read_limit(uint64_t *limit) {
    static const char units[] = "KMG";
    const char *text = secure_getenv("GANTRY_CACHE_LIMIT");
    *limit = DEFAULT_LIMIT;
    if (!text || !*text)
        return GANTRY_OK;
    char *end;
    errno = 0;
    *limit = strtoull(text, &end, 10);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (errno || !isdigit((unsigned char)*text) || end[unit != NULL] || *limit > UINT64_MAX >> shift)
        return gantry_fail(GANTRY_ERROR_ARGUMENT,
                           "GANTRY_CACHE_LIMIT is \"%s\", but must be a size such as 500M or 2G, or 0 for no limit",
                           text);
    *limit <<= shift;
    return GANTRY_OK;
}

typedef struct CacheFile {
    char name[NAME_LENGTH + 1];
    uint64_t bytes;
    struct timespec used;
} CacheFile;

typedef struct Listing {
    CacheFile *files;
    size_t count, capacity;
    uint64_t bytes;
} Listing;

static int newest_first(const void *a, const void *b) {
    struct timespec first = ((const CacheFile *)a)->used, second = ((const CacheFile *)b)->used;
    if (first.tv_sec != second.tv_sec)
        return first.tv_sec < second.tv_sec ? 1 : -1;
    return (first.tv_nsec < second.tv_nsec) - (first.tv_nsec > second.tv_nsec);
}

/* The folder may be one of the user's, so only files with the cache's own names are touched. */
static bool is_ours(const char *name) {
    return strspn(name, "0123456789abcdef") == NAME_DIGITS && strncmp(name + NAME_DIGITS, SUFFIX, strlen(SUFFIX)) == 0;
}

/* Lists the entries, and removes abandoned temporary files. False for a lack of memory. */
static bool list_entries(DIR *folder, Listing *listing) {
    for (const struct dirent *item; (item = readdir(folder));) {
        const char *name = item->d_name;
        struct stat status;
        if (!is_ours(name) || fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (name[NAME_LENGTH]) {
            bool is_temporary = strncmp(name + NAME_LENGTH, ".tmp", strlen(".tmp")) == 0;
            if (is_temporary && time(NULL) - status.st_mtime > SECONDS_TO_ABANDON)
                unlinkat(dirfd(folder), name, 0);
            continue;
        }
        if (!gt_reserve(&listing->files, &listing->capacity, listing->count + 1, sizeof *listing->files))
            return false;
        CacheFile *file = &listing->files[listing->count++];
        *file = (CacheFile){.bytes = (uint64_t)status.st_size, .used = status.st_mtim};
        memcpy(file->name, name, NAME_LENGTH);
        listing->bytes += file->bytes;
    }
    return true;
}

static gantry_status prune(const char *path, uint64_t limit) {
    DIR *folder = opendir(path);
    if (!folder)
        return GANTRY_OK;
    Listing listing = {0};
    bool listed = list_entries(folder, &listing);
    if (listed && listing.count && listing.bytes > limit)
        qsort(listing.files, listing.count, sizeof *listing.files, newest_first);
    while (listed && listing.count && listing.bytes > limit) {
        const CacheFile *oldest = &listing.files[--listing.count];
        unlinkat(dirfd(folder), oldest->name, 0);
        listing.bytes -= oldest->bytes;
    }
    gt_free(listing.files);
    closedir(folder);
    return listed ? GANTRY_OK : GANTRY_ERROR_MEMORY;
}

/* At a process's first write, and then whenever it has written a part of the limit. */
static bool pruning_is_due(uint64_t written, uint64_t limit) {
    static atomic_uint_least64_t total;
    uint64_t before = atomic_fetch_add(&total, written), step = limit / CHECKS_PER_LIMIT + 1;
    return before == 0 || before / step != (before + written) / step;
}

/* The umask decides who else may use what is made here. */
static int create(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

static bool publish(const char *path, const char *bytes, size_t size) {
    struct timespec now; /* processes on two machines may have one number */
    clock_gettime(CLOCK_REALTIME, &now);
    char temporary[PATH_MAX + 64];
    snprintf(temporary, sizeof temporary, "%s.tmp%d-%ld", path, (int)gettid(), now.tv_nsec);
    int file = create(temporary);
    if (file < 0)
        return false;
    bool written = write(file, bytes, size) == (ssize_t)size;
    if (close(file) == 0 && written && rename(temporary, path) == 0)
        return true;
    unlink(temporary);
    return false;
}

gantry_status gt_cache_folder_write(uint64_t name, const char *bytes, size_t size) {
    char path[PATH_MAX];
    uint64_t limit;
    if (!entry_path(name, path))
        return GANTRY_OK;
    if (read_limit(&limit))
        return GANTRY_ERROR_ARGUMENT;
    if (!publish(path, bytes, size) || limit == 0 || !pruning_is_due(size, limit))
        return GANTRY_OK;
    *strrchr(path, '/') = '\0';
    return prune(path, limit);
}

gantry_status gt_cache_folder_read(uint64_t name, char **bytes, size_t *size) {
    char path[PATH_MAX];
    struct stat status;
    *bytes = NULL;
    if (!entry_path(name, path) || stat(path, &status) != 0)
        return GANTRY_OK;
    if (time(NULL) - status.st_mtime > SECONDS_BETWEEN_MARKS)
        utimensat(AT_FDCWD, path, NULL, 0);
    return gt_file_try(path, bytes, size);
}
