/* The disk cache never serves stale code, and no state of its folder stops a program. */
#include "fixtures.h"

#include "base/backend.h"
#include "compile/cache_folder.h"

#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const char source[] = "__global__ void value(int *out) { *out = VALUE; }\n";

static const char *use_new_cache(void) {
    static char folder[4200];
    snprintf(folder, sizeof folder, "%s/nested/cache", test_folder());
    setenv("GANTRY_CACHE_DIR", folder, true);
    return folder;
}

/* Frees the module. */
static void check_module(gantry_module *module, gantry_origin origin, int value) {
    CHECK(module);
    CHECK_EQ(gantry_module_origin(module), origin);
    CHECK_EQ(result_of(module, "value"), value);
    gantry_module_free(module);
}

static gantry_module *compile_with(const char *define) {
    return gantry_module_compile(gpu, source, GANTRY_MODULE_OPTIONS(.defines = GANTRY_LIST(define)));
}

/* The path of the folder's only file. */
static const char *only_entry(const char *folder) {
    static char path[4300];
    glob_t found;
    snprintf(path, sizeof path, "%s/*", folder);
    CHECK(glob(path, 0, NULL, &found) == 0);
    CHECK_EQ(found.gl_pathc, 1);
    snprintf(path, sizeof path, "%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static const char *another_compiler(void) {
    return "another toolkit";
}

TEST_ALONE(a_flag_or_another_toolkit_compiles_again) {
    use_new_cache();
    check_module(compile_with("VALUE=1"), GANTRY_ORIGIN_COMPILER, 1);
    check_module(compile_with("VALUE=1"), GANTRY_ORIGIN_DISK_CACHE, 1);
    check_module(compile_with("VALUE=2"), GANTRY_ORIGIN_COMPILER, 2);

    static GtBackend upgraded;
    upgraded = *gt_backend_select();
    upgraded.compiler_identity = another_compiler;
    gt_backend_replace(&upgraded);
    gantry_device_close(gpu);
    gpu = gantry_device_open(0);
    check_module(compile_with("VALUE=1"), GANTRY_ORIGIN_COMPILER, 1);
}

TEST_ALONE(an_edited_header_compiles_again) {
    use_new_cache();
    char path[4200];
    snprintf(path, sizeof path, "%s",
             write_text("kernel.cu", "#include \"outer.h\"\n__global__ void value(int *out) { *out = VALUE; }"));
    write_text("outer.h", "#pragma once\n/* nested */ # include \"inner.h\"\n");
    write_text("inner.h", "#include \"outer.h\"\n#define VALUE 1\n");
    check_module(gantry_module_compile_file(gpu, path, NULL), GANTRY_ORIGIN_COMPILER, 1);
    check_module(gantry_module_compile_file(gpu, path, NULL), GANTRY_ORIGIN_DISK_CACHE, 1);
    write_text("inner.h", "#include \"outer.h\"\n#define VALUE 2\n");
    check_module(gantry_module_compile_file(gpu, path, NULL), GANTRY_ORIGIN_COMPILER, 2);

    write_text("outer.h", "#pragma once\n#define NAME \"inner.h\"\n#include NAME\n");
    check_module(gantry_module_compile_file(gpu, path, NULL), GANTRY_ORIGIN_COMPILER, 2);
    write_text("inner.h", "#define VALUE 3\n");
    check_module(gantry_module_compile_file(gpu, path, NULL), GANTRY_ORIGIN_COMPILER, 3);
}

TEST_ALONE(an_edited_header_in_memory_compiles_again) {
    use_new_cache();
    static const char text[] = "#include \"value.h\"\n__global__ void value(int *out) { *out = VALUE; }";
    check_module(
        gantry_module_compile(gpu, text, GANTRY_MODULE_OPTIONS(.headers = GANTRY_LIST("value.h", "#define VALUE 1"))),
        GANTRY_ORIGIN_COMPILER, 1);
    check_module(
        gantry_module_compile(gpu, text, GANTRY_MODULE_OPTIONS(.headers = GANTRY_LIST("value.h", "#define VALUE 2"))),
        GANTRY_ORIGIN_COMPILER, 2);
}

TEST_ALONE(a_damaged_entry_is_replaced) {
    const char *folder = use_new_cache();
    check_module(compile_with("VALUE=1"), GANTRY_ORIGIN_COMPILER, 1);
    struct stat status;
    CHECK(stat(only_entry(folder), &status) == 0);
    CHECK(truncate(only_entry(folder), status.st_size / 2) == 0);
    check_module(compile_with("VALUE=1"), GANTRY_ORIGIN_COMPILER, 1);

    FILE *entry = fopen(only_entry(folder), "r+b");
    CHECK(entry);
    fseek(entry, -1000, SEEK_END);
    fputs("damage", entry);
    fclose(entry);
    check_module(compile_with("VALUE=1"), GANTRY_ORIGIN_COMPILER, 1);
    check_module(compile_with("VALUE=1"), GANTRY_ORIGIN_DISK_CACHE, 1);
    CHECK_EQ(gantry_last_status(), GANTRY_OK);
}

TEST_ALONE(a_folder_that_cannot_be_written_is_only_read) {
    const char *folder = use_new_cache();
    check_module(compile_with("VALUE=1"), GANTRY_ORIGIN_COMPILER, 1);
    CHECK(chmod(folder, 0500) == 0);
    check_module(compile_with("VALUE=1"), GANTRY_ORIGIN_DISK_CACHE, 1);
    check_module(compile_with("VALUE=2"), GANTRY_ORIGIN_COMPILER, 2);
    CHECK(chmod(folder, 0700) == 0);

    /* Permissions don't stop root, but a file in the folder's place does. */
    setenv("GANTRY_CACHE_DIR", write_text("not a folder", ""), true);
    check_module(compile_with("VALUE=1"), GANTRY_ORIGIN_COMPILER, 1);
    CHECK_EQ(gantry_last_status(), GANTRY_OK);
}

/* On its own this is a plain compile. The next test starts it in many processes. */
TEST_ALONE(one_process_compiles) {
    gantry_module *module = compile_with("VALUE=8");
    CHECK_EQ(result_of(module, "value"), 8);
    gantry_module_free(module);
}

TEST_ALONE(eight_processes_fill_one_cache) {
    const char *folder = use_new_cache();
    char *arguments[] = {"cache", "--alone", "one_process_compiles", NULL};
    pid_t children[8];
    for (size_t i = 0; i < COUNT_OF(children); i++)
        CHECK(posix_spawn(&children[i], "/proc/self/exe", NULL, NULL, arguments, environ) == 0);
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        int status = -1;
        waitpid(children[i], &status, 0);
        CHECK_EQ(status, 0);
    }
    CHECK_CONTAINS(only_entry(folder), ".kernel");
    check_module(compile_with("VALUE=8"), GANTRY_ORIGIN_DISK_CACHE, 8);
}

TEST_ALONE(the_umask_decides_who_else_may_use_the_cache) {
    const char *folder = use_new_cache();
    umask(027);
    check_module(compile_with("VALUE=1"), GANTRY_ORIGIN_COMPILER, 1);
    struct stat status;
    CHECK(stat(only_entry(folder), &status) == 0);
    CHECK_EQ(status.st_mode & 0777, 0640);
    CHECK(stat(folder, &status) == 0);
    CHECK_EQ(status.st_mode & 0777, 0750);
}

static void make_old(const char *path, int days) {
    struct timespec then = {.tv_sec = time(NULL) - (time_t)days * 24 * 3600};
    CHECK(utimensat(AT_FDCWD, path, (struct timespec[]){then, then}, 0) == 0);
}

static bool is_in_folder(const char *name) {
    char path[4200];
    snprintf(path, sizeof path, "%s/%s", test_folder(), name);
    return access(path, F_OK) == 0;
}

TEST_ALONE(the_entries_that_were_used_longest_ago_make_room) {
    static const char bytes[400 << 10];
    setenv("GANTRY_CACHE_DIR", test_folder(), true);
    setenv("GANTRY_CACHE_LIMIT", "1M", true);
    make_old(write_bytes("0000000000000001.kernel", bytes, sizeof bytes), 9);
    make_old(write_bytes("0000000000000002.kernel", bytes, sizeof bytes), 5);
    make_old(write_text("0000000000000002.kernel.tmp1-2", "abandoned"), 1);
    write_text("0000000000000002.kernel.tmp3-4", "being written");
    make_old(write_bytes("notes.kernel", bytes, sizeof bytes), 99);

    char *used;
    size_t size;
    CHECK_OK(gt_cache_folder_read(1, &used, &size));
    CHECK_EQ(size, sizeof bytes);
    CHECK_OK(gt_cache_folder_write(3, bytes, sizeof bytes));
    CHECK(is_in_folder("0000000000000001.kernel") && is_in_folder("0000000000000003.kernel"));
    CHECK(!is_in_folder("0000000000000002.kernel") && !is_in_folder("0000000000000002.kernel.tmp1-2"));
    CHECK(is_in_folder("notes.kernel") && is_in_folder("0000000000000002.kernel.tmp3-4"));

    setenv("GANTRY_CACHE_LIMIT", "0", true);
    CHECK_OK(gt_cache_folder_write(4, bytes, sizeof bytes));
    CHECK(is_in_folder("0000000000000001.kernel"));
    setenv("GANTRY_CACHE_LIMIT", "1 ton", true);
    CHECK_FAILS(gt_cache_folder_write(5, bytes, 1), GANTRY_ERROR_ARGUMENT, "GANTRY_CACHE_LIMIT is \"1 ton\"");
}
