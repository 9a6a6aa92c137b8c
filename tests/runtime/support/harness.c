/* Runs a program's tests, each with a device and a stream of its own. */
#include "harness.h"

#include "../emulator/machine/settings.h"
#include "base/alloc.h"
#include "compile/source.h"

#include <errno.h>
#include <ftw.h>
#include <setjmp.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum Outcome { PASSED = 0, FAILED = 1, SKIPPED = 77 } Outcome;

typedef struct Test {
    const char *name;
    void (*run)(void);
    bool alone;
} Test;

gantry_device *gpu;
gantry_stream *stream;

static Test tests[512];
static size_t test_count;
static jmp_buf ending;
static bool emulated;
static const GtBackend *usual_backend; /* what each test starts with; NULL for the library's own choice */
static char folder[4096];

void test_register(const char *name, void (*run)(void), bool alone) {
    if (test_count == COUNT_OF(tests))
        abort();
    tests[test_count++] = (Test){name, run, alone};
}

/* On an emulator that the environment has made a lesser GPU, a test may end at the refusal of what that lacks. */
static bool was_refused_a_feature(void) {
    bool poses = emulated && (getenv("GANTRY_EMULATOR_WITHOUT") || getenv("GANTRY_EMULATOR_ARCHITECTURE"));
    return poses && gantry_last_status() == GANTRY_ERROR_UNSUPPORTED && strstr(gantry_last_error(), ") has no ");
}

void test_fail(const char *file, int line, const char *format, ...) {
    if (was_refused_a_feature())
        test_skip(gantry_last_error());
    va_list arguments;
    va_start(arguments, format);
    printf("%s:%d: ", file, line);
    vprintf(format, arguments);
    va_end(arguments);
    printf("\n    last error: %s\n", gantry_last_error());
    longjmp(ending, FAILED);
}

void test_skip(const char *why) {
    printf("    %s\n", why);
    longjmp(ending, SKIPPED);
}

void test_equal(const char *file, int line, const char *what, long double actual, long double expected) {
    if (actual != expected)
        test_fail(file, line, "%s is %.20Lg, not %.20Lg", what, actual, expected);
}

void test_contains(const char *file, int line, const char *text, const char *part) {
    if (!text || !strstr(text, part))
        test_fail(file, line, "\"%s\" is not in \"%s\"", part, text ? text : "(null)");
}

bool test_on_emulator(void) {
    return emulated;
}

void test_needs_gpu(const char *why) {
    if (emulated)
        test_skip(why);
}

void test_needs_emulator(const char *why) {
    if (!emulated)
        test_skip(why);
}

static bool emulator_lacks(EmuFeature feature) {
    return emulated && (gt_emu_settings.missing & feature);
}

bool test_has_conditionals(void) {
    return !emulator_lacks(EMU_CONDITIONALS);
}

bool test_has_programmatic_edges(void) {
    return gpu->programmatic_edges && !emulator_lacks(EMU_PROGRAMMATIC_EDGES);
}

bool test_has_pools(void) {
    return gpu->has_pools;
}

void test_set_checks(unsigned parts) {
    gt_emu_settings.checks = parts;
    gt_check_handles(emulated && parts & EMU_CHECK_HANDLES);
}

void test_without_checks(void) {
    test_set_checks(0);
}

const char *test_folder(void) {
    if (!folder[0]) {
        snprintf(folder, sizeof folder, "%s/gantry test XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
        CHECK(mkdtemp(folder));
    }
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void run_checked(const Test *test) {
    size_t live = gantry_live_objects();
    gt_backend_replace(usual_backend);
    gantry_clear_error();
    CHECK(gpu = gantry_device_open(0));
    CHECK(stream = gantry_stream_new(gpu));
    test->run();
    if (test->alone)
        return;
    CHECK_OK(gantry_stream_sync(stream));
    gantry_stream_free(stream);
    gantry_device_close(gpu);
    stream = NULL, gpu = NULL;
    if (gantry_live_objects() != live)
        test_fail(__FILE__, __LINE__, "the test leaked %zu objects", gantry_live_objects() - live);
}

static Outcome run_here(const Test *test) {
    volatile Outcome outcome = PASSED;
    const EmuSettings usual_settings = gt_emu_settings;
    switch (setjmp(ending)) {
    case PASSED:
        run_checked(test);
        break;
    case SKIPPED:
        outcome = SKIPPED;
        break;
    default:
        outcome = FAILED;
    }
    gantry_stream_free(stream);
    gantry_device_close(gpu);
    stream = NULL, gpu = NULL;
    if (emulated) {
        gt_emu_settings = usual_settings;
        test_set_checks(usual_settings.checks);
    }
    if (folder[0])
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    folder[0] = '\0';
    return outcome;
}

/* A fork can't use its parent's CUDA context, so the program starts itself again. */
static Outcome run_in_child(const Test *test) {
    char *arguments[] = {program_invocation_name, "--alone", (char *)test->name, NULL};
    pid_t child;
    int status;
    if (posix_spawn(&child, "/proc/self/exe", NULL, NULL, arguments, environ) || waitpid(child, &status, 0) < 0)
        return FAILED;
    if (WIFEXITED(status) && WEXITSTATUS(status) == SKIPPED)
        return SKIPPED;
    return status ? FAILED : PASSED;
}

static CUresult compile_with_both(const GtCompileRequest *request, GtCompiled *result) {
    CUresult outcome = gt_emulator_backend()->compile(request, result);
    if (outcome != CUDA_SUCCESS)
        return outcome;
    size_t planned_failure = gt_alloc_fail_at(0);
    GtCompiled real = {0};
    if (gt_nvrtc_compile(request, &real) != CUDA_SUCCESS) {
        printf("NVRTC refuses a kernel that the emulator accepts:\n%s\n", real.log ? real.log : "");
        _exit(FAILED);
    }
    gt_compiled_clear(&real);
    gt_alloc_fail_at(planned_failure);
    return outcome;
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value && strcmp(value, "0") != 0;
}

/* The device that this returns stays open, so that the tests share one context rather than each starting its own. */
static gantry_device *choose_device(void) {
    setenv("GANTRY_CACHE_DIR", is_set("GANTRY_TEST_NVRTC") ? TEST_CACHE_DIR "-nvrtc" : TEST_CACHE_DIR, false);
    if (is_set("GANTRY_REQUIRE_GPU"))
        unsetenv("GANTRY_DEVICE");
    else if (gantry_device_count() == 0)
        setenv("GANTRY_DEVICE", "emulator", true);
    gantry_device *device = gantry_device_open(0);
    emulated = device && gantry_device_get_info(device)->emulated;
    if (emulated && is_set("GANTRY_TEST_NVRTC")) {
        static GtBackend checked;
        checked = *gt_emulator_backend();
        checked.compile = compile_with_both;
        usual_backend = &checked;
    }
    return device;
}

static bool is_chosen(const Test *test, int count, char **patterns) {
    for (int i = 0; i < count; i++)
        if (strstr(test->name, patterns[i]))
            return true;
    return count == 0;
}

static Outcome run_chosen(int pattern_count, char **patterns) {
    size_t passed = 0, failed = 0, skipped = 0;
    for (const Test *test = tests; test < tests + test_count; test++) {
        if (!is_chosen(test, pattern_count, patterns))
            continue;
        Outcome outcome = test->alone ? run_in_child(test) : run_here(test);
        printf("%s %s\n", outcome == PASSED ? "ok     " : outcome == SKIPPED ? "skipped" : "FAILED ", test->name);
        ++*(outcome == PASSED ? &passed : outcome == SKIPPED ? &skipped : &failed);
    }
    printf("%zu passed, %zu failed, %zu skipped\n", passed, failed, skipped);
    return failed || !(passed + skipped) ? FAILED : passed ? PASSED : SKIPPED;
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    gantry_device *device = choose_device();
    if (!device) {
        printf("%s\n", gantry_last_error());
        return FAILED;
    }
    if (argc == 3 && strcmp(argv[1], "--alone") == 0) {
        for (const Test *test = tests; test < tests + test_count; test++)
            if (strcmp(test->name, argv[2]) == 0)
                _exit(run_here(test));
        return FAILED;
    }
    printf("Running on %s\n", emulated ? "the emulator, not a GPU" : gantry_device_get_info(device)->name);
    Outcome outcome = run_chosen(argc - 1, argv + 1);
    gantry_device_close(device);
    return outcome;
}
