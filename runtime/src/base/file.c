/* Reads a file into memory. */
#include "file.h"

#include "alloc.h"
#include "error.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LARGEST_FILE ((off_t)1 << 31)

static char *fail(gantry_status status, const char *path, const char *reason) {
    gantry_fail(status, "can't read %s: %s", path, reason);
    return NULL;
}

static char *read_all(int file, const char *path, size_t *size) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return fail(GANTRY_ERROR_ARGUMENT, path, "it is not a regular file");
    if (status.st_size > LARGEST_FILE)
        return fail(GANTRY_ERROR_LIMIT, path, "it is larger than 2 GiB");
    char *bytes = gt_alloc((size_t)status.st_size + 1);
    ssize_t got = 0;
    for (*size = 0; bytes && (got = read(file, bytes + *size, (size_t)status.st_size - *size)) > 0;)
        *size += (size_t)got;
    if (got == 0)
        return bytes;
    fail(GANTRY_ERROR_NOT_FOUND, path, strerror(errno));
    gt_free(bytes);
    return NULL;
}

char *gt_file_read(const char *path, size_t *size) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* or opening a pipe would hang */
    if (file < 0)
        return fail(GANTRY_ERROR_NOT_FOUND, path, strerror(errno));
    char *bytes = read_all(file, path, size);
    close(file);
    return bytes;
}

gantry_status gt_file_try(const char *path, char **bytes, size_t *size) {
    GtError before;
    gt_error_save(&before);
    if (!(*bytes = gt_file_read(path, size)) && gantry_last_status() == GANTRY_ERROR_MEMORY)
        return GANTRY_ERROR_MEMORY;
    gt_error_restore(&before);
    return GANTRY_OK;
}

const char *gt_without_bom(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}
