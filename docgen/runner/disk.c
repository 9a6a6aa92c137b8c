/* Whole files and folders. */

#include "disk.h"

#include "pool.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *disk_read(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    struct stat status;
    char *text = NULL;
    if (fstat(fileno(file), &status) == 0) {
        text = pool_alloc((size_t)status.st_size + 1);
        text[fread(text, 1, (size_t)status.st_size, file)] = '\0';
    }
    fclose(file);
    return text;
}

bool disk_write(const char *path, const char *text) {
    const char *draft = pool_format("%s.%d", path, (int)getpid());
    FILE *file = fopen(draft, "we");
    if (!file)
        return false;
    bool written = fputs(text, file) >= 0;
    if (fclose(file) == 0 && written && rename(draft, path) == 0)
        return true;
    unlink(draft);
    return false;
}

bool disk_make_folder(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(pool_copy(path, (size_t)(slash - path)), 0777);
    mkdir(path, 0777);
    return access(pool_format("%s/", path), W_OK) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void disk_remove_folder(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool disk_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}
