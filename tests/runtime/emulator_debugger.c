/* Runs a loop under gdb, which must stop in its body by this file's name and line. */
#include "fixtures.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BODY_LINE = __LINE__ + 6 };

TEST(a_loop_runs) {
    gantry_buffer *x = new_ramp(300, 0);
    // clang-format off
    gantry_kernel *square = gantry_kernel_for(gpu, "int *x", "int twice = 2 * x[i];\n"
                                                             "x[i] = twice * twice;");
    // clang-format on
    gantry_for(stream, square, 300, x);
    CHECK_EQ(int_at(x, 261), 522 * 522);
    gantry_kernel_free(square);
    gantry_buffer_free(x);
}

TEST_ALONE(gdb_stops_in_a_loops_body) {
    test_needs_emulator("gdb doesn't see into a GPU");
    char program[4096] = "", breakpoint[128], log[4200], output[16384] = "";
    CHECK(readlink("/proc/self/exe", program, sizeof program - 1) > 0);
    snprintf(breakpoint, sizeof breakpoint, "break emulator_debugger.c:%d -force-condition if twice == 522", BODY_LINE);
    snprintf(log, sizeof log, "%s/log", test_folder());
    setenv("GANTRY_EMULATOR_DEBUG", "1", true);
    setenv("TMPDIR", test_folder(), true);
    setenv("GANTRY_CACHE_DIR", test_folder(), true);
    char *arguments[] = {"gdb",
                         "-nx",
                         "-batch",
                         "-ex",
                         "set breakpoint pending on",
                         "-ex",
                         breakpoint,
                         "-ex",
                         "run",
                         "-ex",
                         "printf \"thread %d has %d\\n\", blockIdx.x * blockDim.x + threadIdx.x, twice",
                         "--args",
                         program,
                         "a_loop_runs",
                         NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    if (posix_spawnp(&child, "gdb", &actions, NULL, arguments, environ) != 0)
        test_skip("there is no gdb");
    CHECK(waitpid(child, NULL, 0) == child);
    FILE *file = fopen(log, "r");
    CHECK(file && fread(output, 1, sizeof output - 1, file) > 0);
    if (strstr(output, "ptrace"))
        test_skip("gdb may not trace a process here");
    CHECK_CONTAINS(output, "thread 261 has 522");
}
