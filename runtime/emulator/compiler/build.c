/* The files and the processes of one compilation. No shell is involved, so a name or an option stays text. */
#include "build.h"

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

void gt_emu_build_fail(EmuBuild *build, CUresult error, const char *format, ...) {
    if (build->result)
        return;
    build->result = error;
    char message[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    gt_text_add(&build->log, message);
}

static void fail_on_file(EmuBuild *build, const char *verb, const char *path) {
    gt_emu_build_fail(build, CUDA_ERROR_NOT_SUPPORTED, "the emulator can't %s %s: %s", verb, path, strerror(errno));
}

static void fail_for_memory(EmuBuild *build) {
    gt_emu_build_fail(build, CUDA_ERROR_OUT_OF_MEMORY, "out of host memory");
}

void gt_emu_build_open(EmuBuild *build) {
    *build = (EmuBuild){0};
    const char *parent = getenv("TMPDIR");
    snprintf(build->folder, sizeof build->folder, "%s/gantry-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(build->folder)) {
        fail_on_file(build, "make the folder", build->folder);
        build->folder[0] = '\0';
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void clear_arguments(EmuBuild *build) {
    while (build->argument_count)
        gt_free(build->arguments[--build->argument_count]);
}

CUresult gt_emu_build_close(EmuBuild *build, char **log) {
    if (build->folder[0] && (!build->keeps_folder || build->result))
        nftw(build->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    clear_arguments(build);
    gt_free(build->arguments);
    *log = gt_text_finish(&build->log);
    if (!*log)
        return gt_emu_out_of_memory();
    return build->result ? EMU_FAIL(build->result, "%s", *log) : CUDA_SUCCESS;
}

static bool path_of(EmuBuild *build, const char *subfolder, const char *name, char path[PATH_MAX]) {
    if (snprintf(path, PATH_MAX, "%s/%s/%s", build->folder, subfolder, name) >= PATH_MAX || strstr(name, "../"))
        gt_emu_build_fail(build, CUDA_ERROR_NOT_SUPPORTED, "the emulator can't make a file named %s", name);
    return !build->result;
}

FILE *gt_emu_build_create_file(EmuBuild *build, const char *subfolder, const char *name) {
    char path[PATH_MAX];
    if (!path_of(build, subfolder, name, path))
        return NULL;
    for (char *slash = path + strlen(build->folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    FILE *file = fopen(path, "we");
    if (!file)
        fail_on_file(build, "write", path);
    return file;
}

void gt_emu_build_close_file(EmuBuild *build, FILE *file) {
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        fail_on_file(build, "write in", build->folder);
}

char *gt_emu_build_read_file(EmuBuild *build, const char *name, size_t *size) {
    char path[PATH_MAX];
    if (!path_of(build, ".", name, path))
        return NULL;
    struct stat status;
    char *bytes = NULL;
    FILE *file = fopen(path, "re");
    if (!file || fstat(fileno(file), &status) != 0)
        fail_on_file(build, "read", path);
    else if (!(bytes = gt_alloc((size_t)status.st_size + 1)))
        fail_for_memory(build);
    else
        *size = fread(bytes, 1, (size_t)status.st_size, file);
    if (file)
        fclose(file);
    return bytes;
}

void gt_emu_add_argument(EmuBuild *build, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    char *argument = vasprintf(&text, format, arguments) < 0 ? NULL : gt_strdup(text);
    va_end(arguments);
    free(text);
    /* The first place is the compiler's, and the last the NULL's. */
    if (!argument ||
        !gt_reserve(&build->arguments, &build->argument_capacity, build->argument_count + 3, sizeof argument)) {
        gt_free(argument);
        fail_for_memory(build);
        return;
    }
    if (!build->argument_count)
        build->arguments[build->argument_count++] = NULL;
    build->arguments[build->argument_count++] = argument;
}

void gt_emu_add_arguments(EmuBuild *build, const char *words) {
    while (*(words += strspn(words, " \t\n"))) {
        size_t length = strcspn(words, " \t\n");
        gt_emu_add_argument(build, "%.*s", (int)length, words);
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

/* The program's environment, with another name for the working folder. It is for free(). */
static char **tool_environment(void) {
    size_t count = 0, kept = 0;
    while (environ && environ[count])
        count++;
    char **variables = calloc(count + 2, sizeof *variables);
    if (!variables)
        return NULL;
    variables[kept++] = (char *)"PWD=" EMU_ANY_FOLDER;
    for (size_t i = 0; i < count; i++)
        if (strncmp(environ[i], "PWD=", strlen("PWD=")) != 0)
            variables[kept++] = environ[i];
    return variables;
}

/* Returns an errno value, or 0 and the compiler's status. */
static int spawn_and_wait(char **arguments, const char *log, int *status) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    char **variables = tool_environment();
    int error = variables ? posix_spawnp(&child, arguments[0], &actions, NULL, arguments, variables) : ENOMEM;
    free(variables);
    posix_spawn_file_actions_destroy(&actions);
    while (!error && waitpid(child, status, 0) < 0)
        if (errno != EINTR)
            error = errno;
    /* A program that ignores SIGCHLD gets no status. A failure then shows as a missing file. */
    return error == ECHILD ? 0 : error;
}

void gt_emu_run_tool(EmuBuild *build, const char *name) {
    char log_path[PATH_MAX];
    if (!path_of(build, ".", "log", log_path))
        return;
    build->arguments[0] = (char *)name;
    build->arguments[build->argument_count] = NULL;
    int status = 0, error = spawn_and_wait(build->arguments, log_path, &status);
    build->arguments[0] = NULL;
    clear_arguments(build);
    if (error)
        gt_emu_build_fail(build, CUDA_ERROR_JIT_COMPILER_NOT_FOUND, "can't run %s: %s", name, strerror(error));
    size_t size;
    char *log = gt_emu_build_read_file(build, "log", &size);
    if (log)
        gt_text_add(&build->log, log);
    if (log && status)
        gt_emu_build_fail(build, CUDA_ERROR_INVALID_SOURCE, "%s",
                          *log ? "" : "the compiler failed, and did not say why");
    gt_free(log);
}

void gt_emu_run_compiler(EmuBuild *build) {
    char compiler[PATH_MAX];
    if (!gt_emu_find_compiler(compiler))
        gt_emu_build_fail(build, CUDA_ERROR_JIT_COMPILER_NOT_FOUND,
                          "the emulator needs a C++ compiler, and can't find %s: install g++ or clang++, or name one "
                          "in GANTRY_EMULATOR_CXX",
                          gt_emu_settings.compiler);
    gt_emu_run_tool(build, compiler);
}
