/* The harness of the runtime's and the algorithms' tests. A file holds only TEST()s; main() is here.
 *
 * Each test gets a fresh `gpu` and `stream`: a real GPU where there is one, else the emulator. It fails if it leaves
 * an error on the stream, or leaks. A program runs the tests whose names contain one of its arguments, or all.
 *
 *   GANTRY_REQUIRE_GPU=1   having no GPU is a failure
 *   GANTRY_TEST_NVRTC=1    on the emulator, every kernel must also compile with the real NVRTC */
#ifndef GANTRY_TEST_HARNESS_H
#define GANTRY_TEST_HARNESS_H

#include <gantry/gantry.h>

GANTRY_BEGIN_C

extern gantry_device *gpu;
extern gantry_stream *stream;

#define TEST(name) HARNESS_TEST(name, false)

/* For a test that kills its context or changes the environment: it runs in a process of its own, and what it leaves
 * behind isn't checked. */
#define TEST_ALONE(name) HARNESS_TEST(name, true)

/* A failed check ends the test, from any depth of calls on its own thread. */
#define CHECK(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, "%s is false", #condition))
#define CHECK_EQ(actual, expected)                                                                                     \
    test_equal(__FILE__, __LINE__, #actual, (long double)(actual), (long double)(expected))
#define CHECK_OK(call) test_equal(__FILE__, __LINE__, #call, call, GANTRY_OK)
#define CHECK_CONTAINS(text, part) test_contains(__FILE__, __LINE__, text, part)

/* The call must return this status, and leave a message that contains `part`. */
#define CHECK_FAILS(call, status, part)                                                                                \
    (test_equal(__FILE__, __LINE__, "the status", call, status), CHECK_CONTAINS(gantry_last_error(), part))

/* The call must fail so, and the stream must report that once. */
#define CHECK_STICKS(call, status, part)                                                                               \
    (CHECK_FAILS(call, status, part), CHECK_FAILS(gantry_stream_sync(stream), status, part), gantry_clear_error())

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

bool test_on_emulator(void);
void test_needs_gpu(const char *why);      /* skips the test on the emulator */
void test_needs_emulator(const char *why); /* skips it on a GPU */
bool test_has_conditionals(void);
bool test_has_programmatic_edges(void);
bool test_has_pools(void);
__attribute__((noreturn)) void test_skip(const char *why);
__attribute__((noreturn, format(printf, 3, 4))) void test_fail(const char *file, int line, const char *format, ...);

/* Each sets the parts of the emulator's checker until the test ends. The second is for a test with a bug on purpose. */
void test_set_checks(unsigned parts);
void test_without_checks(void);

/* A folder that is empty when the test starts, and removed after it. */
const char *test_folder(void);

void test_equal(const char *file, int line, const char *what, long double actual, long double expected);
void test_contains(const char *file, int line, const char *text, const char *part);
void test_register(const char *name, void (*run)(void), bool alone);

#define HARNESS_TEST(name, alone)                                                                                      \
    static void test_##name(void);                                                                                     \
    __attribute__((constructor)) static void register_##name(void) {                                                   \
        test_register(#name, test_##name, alone);                                                                      \
    }                                                                                                                  \
    static void test_##name(void)

GANTRY_END_C

#endif
