/* The files and the processes of one compilation. No shell is involved, so a name or an option stays text. */
#include "workshop.h"

#include "base/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

void gt_emu_workshop_fail(EmuWorkshop *shop, CUresult error, const char *format, ...) {
    if (shop->result)
        return;
    shop->result = error;
    char message[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    gt_text_add(&shop->log, message);
}

static void fail_on_file(EmuWorkshop *shop, const char *verb, const char *path) {
    gt_emu_workshop_fail(shop, CUDA_ERROR_NOT_SUPPORTED, "the emulator can't %s %s: %s", verb, path, strerror(errno));
}

static void fail_for_memory(EmuWorkshop *shop) {
    gt_emu_workshop_fail(shop, CUDA_ERROR_OUT_OF_MEMORY, "out of host memory");
}

void gt_emu_workshop_open(EmuWorkshop *shop) {
    *shop = (EmuWorkshop){0};
    const char *parent = getenv("TMPDIR");
    snprintf(shop->folder, sizeof shop->folder, "%s/gantry-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(shop->folder)) {
        fail_on_file(shop, "make the folder", shop->folder);
        shop->folder[0] = '\0';
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void clear_arguments(EmuWorkshop *shop) {
    while (shop->argument_count)
        gt_free(shop->arguments[--shop->argument_count]);
}

CUresult gt_emu_workshop_close(EmuWorkshop *shop, char **log) {
    if (shop->folder[0] && (!gt_emu_settings.debug || shop->result))
        nftw(shop->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    clear_arguments(shop);
    gt_free(shop->arguments);
    *log = gt_text_finish(&shop->log);
    if (!*log)
        return gt_emu_out_of_memory();
    return shop->result ? EMU_FAIL(shop->result, "%s", *log) : CUDA_SUCCESS;
}

static bool path_of(EmuWorkshop *shop, const char *subfolder, const char *name, char path[PATH_MAX]) {
    if (snprintf(path, PATH_MAX, "%s/%s/%s", shop->folder, subfolder, name) >= PATH_MAX || strstr(name, "../"))
        gt_emu_workshop_fail(shop, CUDA_ERROR_NOT_SUPPORTED, "the emulator can't make a file named %s", name);
    return !shop->result;
}

FILE *gt_emu_workshop_create(EmuWorkshop *shop, const char *subfolder, const char *name) {
    char path[PATH_MAX];
    if (!path_of(shop, subfolder, name, path))
        return NULL;
    for (char *slash = path + strlen(shop->folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    FILE *file = fopen(path, "we");
    if (!file)
        fail_on_file(shop, "write", path);
    return file;
}

void gt_emu_workshop_finish(EmuWorkshop *shop, FILE *file) {
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        fail_on_file(shop, "write in", shop->folder);
}

char *gt_emu_workshop_read(EmuWorkshop *shop, const char *name, size_t *size) {
    char path[PATH_MAX];
    if (!path_of(shop, ".", name, path))
        return NULL;
    struct stat status;
    char *bytes = NULL;
    FILE *file = fopen(path, "re");
    if (!file || fstat(fileno(file), &status) != 0)
        fail_on_file(shop, "read", path);
    else if (!(bytes = gt_alloc((size_t)status.st_size + 1)))
        fail_for_memory(shop);
    else
        *size = fread(bytes, 1, (size_t)status.st_size, file);
    if (file)
        fclose(file);
    return bytes;
}

void gt_emu_add_argument(EmuWorkshop *shop, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    char *argument = vasprintf(&text, format, arguments) < 0 ? NULL : gt_strdup(text);
    va_end(arguments);
    free(text);
    /* The first place is the compiler's, and the last the NULL's. */
    if (!argument ||
        !gt_reserve(&shop->arguments, &shop->argument_capacity, shop->argument_count + 3, sizeof argument)) {
        gt_free(argument);
        fail_for_memory(shop);
        return;
    }
    if (!shop->argument_count)
        shop->arguments[shop->argument_count++] = NULL;
    shop->arguments[shop->argument_count++] = argument;
}

void gt_emu_add_arguments(EmuWorkshop *shop, const char *words) {
    while (*(words += strspn(words, " \t\n"))) {
        size_t length = strcspn(words, " \t\n");
        gt_emu_add_argument(shop, "%.*s", (int)length, words);
        words += length;
    }
}

bool gt_emu_find_compiler(char path[PATH_MAX]) {
    const char *name = gt_emu_settings.compiler, *folders = getenv("PATH");
    if (strchr(name, '/'))
        return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX && access(path, X_OK) == 0;
    for (folders = folders ? folders : "/usr/bin:/bin"; *(folders += strspn(folders, ":"));) {
        size_t length = strcspn(folders, ":");
        if (snprintf(path, PATH_MAX, "%.*s/%s", (int)length, folders, name) < PATH_MAX && access(path, X_OK) == 0)
            return true;
        folders += length;
    }
    return false;
}

/* Returns an errno value, or 0 and the compiler's status. */
static int spawn_and_wait(char **arguments, const char *log, int *status) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    int error = posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!error && waitpid(child, status, 0) < 0)
        if (errno != EINTR)
            error = errno;
    /* A program that ignores SIGCHLD gets no status. A failure then shows as a missing file. */
    return error == ECHILD ? 0 : error;
}

void gt_emu_run_compiler(EmuWorkshop *shop) {
    char compiler[PATH_MAX], log_path[PATH_MAX];
    if (!gt_emu_find_compiler(compiler))
        gt_emu_workshop_fail(
            shop, CUDA_ERROR_JIT_COMPILER_NOT_FOUND,
            "the emulator needs a C++ compiler, and can't find %s: install g++ or clang++, or name one "
            "in GANTRY_EMULATOR_CXX",
            gt_emu_settings.compiler);
    if (!path_of(shop, ".", "log", log_path))
        return;
    shop->arguments[0] = compiler;
    shop->arguments[shop->argument_count] = NULL;
    int status = 0, error = spawn_and_wait(shop->arguments, log_path, &status);
    shop->arguments[0] = NULL;
    clear_arguments(shop);
    if (error)
        gt_emu_workshop_fail(shop, CUDA_ERROR_JIT_COMPILER_NOT_FOUND, "can't run %s: %s", compiler, strerror(error));
    size_t size;
    char *log = gt_emu_workshop_read(shop, "log", &size);
    if (log)
        gt_text_add(&shop->log, log);
    if (log && status)
        gt_emu_workshop_fail(shop, CUDA_ERROR_INVALID_SOURCE, "%s",
                             *log ? "" : "the compiler failed, and did not say why");
    gt_free(log);
}
