/* gantry::logger and gantry_log_print(). */

#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char printed[1 << 16];

static gantry_status print(gantry_buffer *log, size_t *dropped) {
    printed[0] = '\0';
    FILE *file = fmemopen(printed, sizeof printed, "w");
    CHECK(file);
    gantry_status status = gantry_log_print(stream, log, file, dropped);
    fclose(file);
    return status;
}

static gantry_buffer *run_logged(size_t bytes, size_t threads, const char *body) {
    gantry_buffer *log = gantry_log_new(stream, bytes);
    gantry_kernel *kernel = gantry_kernel_for(gpu, "gantry::logger log", body);
    CHECK_OK(gantry_for(stream, kernel, threads, log));
    gantry_kernel_free(kernel);
    return log;
}

/* The barrier makes every thread of a block write its first message before any writes its second. */
TEST(messages_come_in_thread_order) {
    gantry_module *module = gantry_module_compile(gpu,
                                                  "#include <gantry/logger.cuh>\n"
                                                  "__global__ void talk(gantry::logger log) {\n"
                                                  "    log.print(\"{} {} a\", blockIdx.x, threadIdx.x);\n"
                                                  "    __syncthreads();\n"
                                                  "    log.print(\"{} {} b\", blockIdx.x, threadIdx.x);\n"
                                                  "}\n",
                                                  NULL);
    gantry_kernel *talk = gantry_module_kernel(module, "talk");
    gantry_buffer *log = gantry_log_new(stream, 1 << 20);
    gantry_launch(stream, talk, GANTRY_SHAPE(.grid = {20}, .block = {100}), log);
    size_t dropped = 1;
    CHECK_OK(print(log, &dropped));
    CHECK_EQ(dropped, 0);
    const char *line = printed;
    for (int i = 0; i < 4000; i++) {
        char expected[32];
        int length = snprintf(expected, sizeof expected, "%d %d %c\n", i / 200, i / 2 % 100, 'a' + i % 2);
        CHECK(strncmp(line, expected, length) == 0);
        line += length;
    }
    CHECK_EQ(*line, '\0');
    gantry_buffer_free(log);
    gantry_kernel_free(talk);
    gantry_module_free(module);
}

TEST(values_print_exactly_and_text_stays_text) {
    gantry_buffer *log = run_logged(4096, 1,
                                    "log.print(\"{} {} {} {} {} {}\", -5, ~0ull, 0.1f, 0.1 + 0.2, 16777216.0f, true);\n"
                                    "log.print(\"%s%n {} and {}\", \"{} %d\");\n"
                                    "log.print(\"extra:\", 1, \"\", 2); log.print(\"\");");
    CHECK_OK(print(log, NULL));
    CHECK(strcmp(printed, "-5 18446744073709551615 0.1 0.30000000000000004 16777216 1\n"
                          "%s%n {} %d and {}\nextra: 1  2\n\n") == 0);
    gantry_buffer_free(log);
}

TEST(overflow_says_how_much_was_dropped_and_printing_empties_the_log) {
    size_t dropped = 0;
    gantry_buffer *log = run_logged(100, 1000, "log.print(\"hello\");");
    CHECK_OK(print(log, &dropped));
    CHECK_EQ(dropped, 997);
    CHECK_CONTAINS(printed, "hello\nhello\nhello\n[dropped 997 messages: the log holds 104 bytes, and needed 32000]\n");
    CHECK_OK(print(log, &dropped));
    CHECK_EQ(dropped, 0);
    CHECK_EQ(printed[0], '\0');
    gantry_buffer_free(log);
}

TEST(log_is_printed_after_a_failure) {
    gantry_buffer *log = run_logged(100, 1, "log.print(\"hello\");");
    gantry_stream_fail(stream, GANTRY_ERROR_USER, "a later step failed");
    CHECK_FAILS(print(log, NULL), GANTRY_ERROR_USER, "a later step failed");
    CHECK_CONTAINS(printed, "hello\n");
    gantry_buffer_free(log);
}

TEST(buffer_that_is_no_log_is_refused_or_read_safely) {
    gantry_buffer *floats = gantry_buffer_new(stream, GANTRY_TYPE(float), 100);
    CHECK_FAILS(print(floats, NULL), GANTRY_ERROR_TYPE, "isn't a log");
    CHECK_EQ(gantry_stream_sync(stream), GANTRY_ERROR_TYPE);
    const unsigned long long noise[] = {~0ull, 0, 4, 0, 4 | 1ull << 40, 0, 1ull << 50, 0};
    gantry_buffer *words = gantry_buffer_from(stream, noise, COUNT_OF(noise));
    CHECK_OK(print(words, NULL));
    CHECK_EQ(printed[0], '\0');
    gantry_buffer_free(words);
    gantry_buffer_free(floats);
}
