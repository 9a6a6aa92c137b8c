/* Random numbers, against Philox's published answers and a plain C reference. */

#include "graphs.h"

#include <math.h>
#include <stdint.h>

enum { COUNT = 5003 };
static const uint64_t seed = 0x0123456789abcdef, sequence = 0xfedcba9876543210, offset = 0x500000003;
#define OPTIONS GANTRY_RANDOM_OPTIONS(.seed = seed, .sequence = GANTRY_COUNT(sequence), .offset = offset)

static uint32_t word_of(uint64_t number, uint64_t index) {
    uint32_t c[] = {(uint32_t)(index / 4), (uint32_t)(index / 4 >> 32), (uint32_t)number, (uint32_t)(number >> 32)};
    uint32_t key[] = {(uint32_t)seed, (uint32_t)(seed >> 32)};
    for (int round = 0; round < 10; round++, key[0] += 0x9e3779b9, key[1] += 0xbb67ae85) {
        uint64_t p = 0xd2511f53ULL * c[0], q = 0xcd9e8d57ULL * c[2];
        uint32_t next[] = {(uint32_t)(q >> 32) ^ c[1] ^ key[0], (uint32_t)q, (uint32_t)(p >> 32) ^ c[3] ^ key[1],
                           (uint32_t)p};
        memcpy(c, next, sizeof c);
    }
    return c[index % 4];
}

static uint32_t word(uint64_t index) {
    return word_of(sequence, index);
}

static uint64_t two_words(uint64_t index) {
    return (uint64_t)word(2 * index) << 32 | word(2 * index + 1);
}

static gantry_buffer *new_buffer(gantry_type type) {
    return keep(gantry_buffer_new(stream, type, COUNT));
}

/* The elements last until the next call. */
static const void *elements_of(const gantry_buffer *buffer) {
    static uint64_t elements[COUNT];
    gantry_download_typed(stream, buffer, gantry_buffer_type(buffer), elements, gantry_buffer_count(buffer));
    CHECK_OK(gantry_stream_sync(stream));
    return elements;
}

static uint64_t hash_of(const gantry_buffer *buffer) {
    const unsigned char *bytes = elements_of(buffer);
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < gantry_buffer_count(buffer) * gantry_buffer_type(buffer).size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3;
    return hash;
}

/* Each row is a counter, a key and the answer, from the known-answer tests of its authors' library, Random123. */
GRAPH_TEST(philox_gives_the_published_answers) {
    static const uint32_t known[3][10] = {
        {0, 0, 0, 0, 0, 0, 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8},
        {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, 0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd},
        {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0, 0xd16cfe09, 0x94fdcceb, 0x5001e420,
         0x24126ea1},
    };
    gantry_buffer *rows = keep(gantry_buffer_from_typed(stream, GANTRY_TYPE(uint32_t), known, 30));
    gantry_buffer *answers = keep(gantry_buffer_new(stream, (gantry_type){"uint4", 16, 0}, 3));
    gantry_kernel *answer =
        keep_kernel(gantry_kernel_for(gpu, "const unsigned *rows, uint4 *answers",
                                      "const unsigned *r = rows + 10 * i;"
                                      "answers[i] = gantry::philox({r[0], r[1], r[2], r[3]}, {r[4], r[5]});"));
    gantry_for(stream, answer, 3, rows, answers);
    const uint32_t *got = elements_of(answers);
    for (size_t row = 0; row < 3; row++)
        CHECK(memcmp(got + 4 * row, known[row] + 6, 16) == 0);
}

GRAPH_TEST(uniform_integers_match_the_reference) {
    gantry_buffer *words = new_buffer(GANTRY_TYPE(uint32_t)), *wide = new_buffer(GANTRY_TYPE(int64_t));
    gantry_fill_uniform(stream, words, 0, 0x1p32, OPTIONS);
    const uint32_t *got = elements_of(words);
    for (size_t i = 0; i < COUNT; i++)
        CHECK_EQ(got[i], word(offset + i));
    gantry_fill_uniform(stream, wide, -0x1p63, 0x1p63, OPTIONS);
    const int64_t *numbers = elements_of(wide);
    for (size_t i = 0; i < COUNT; i++)
        CHECK_EQ((uint64_t)numbers[i], two_words(offset + i) ^ 1ULL << 63);
    gantry_fill_uniform(stream, wide, -3, 4, OPTIONS);
    numbers = elements_of(wide);
    for (size_t i = 0; i < COUNT; i++)
        CHECK_EQ(numbers[i], floorl(two_words(offset + i) * 0x1p-64L * 7) - 3);
}

GRAPH_TEST(uniform_reals_match_the_reference_and_stay_in_range) {
    gantry_buffer *floats = new_buffer(GANTRY_TYPE(float)), *doubles = new_buffer(GANTRY_TYPE(double));
    gantry_fill_uniform(stream, floats, -1, 2, OPTIONS);
    const float *narrow = elements_of(floats);
    for (size_t i = 0; i < COUNT; i++)
        CHECK_EQ(narrow[i], fmaf((float)(word(offset + i) >> 8) * 0x1p-24f, 3, -1));
    gantry_fill_uniform(stream, doubles, -1, 2, OPTIONS);
    const double *wide = elements_of(doubles);
    for (size_t i = 0; i < COUNT; i++)
        CHECK_EQ(wide[i], fma((double)(two_words(offset + i) >> 11) * 0x1p-53, 3, -1));

    /* The format has 16, 18, 20, 22 and 24 here, whose bits are 0x58 to 0x5c. */
    gantry_buffer *coarse = new_buffer(GANTRY_FP8_E4M3);
    gantry_fill_uniform(stream, coarse, 16.5, 24, OPTIONS);
    const uint8_t *bits = elements_of(coarse);
    size_t seen[256] = {0};
    for (size_t i = 0; i < COUNT; i++)
        seen[bits[i]]++;
    CHECK(seen[0x59] && seen[0x5a] && seen[0x5b] && seen[0x59] + seen[0x5a] + seen[0x5b] == COUNT);
}

static long double box_muller(long double first, long double second, long double unit) {
    return sqrtl(-2 * logl((first + 0.5L) * unit)) * sinl(acosl(-1) * (second + 0.5L) * unit);
}

/* The hashes pin every bit, on whichever device this runs. Rounding costs a small radius some of its digits. */
GRAPH_TEST(normals_match_the_reference_and_have_the_same_bits_everywhere) {
    gantry_buffer *floats = new_buffer(GANTRY_TYPE(float)), *doubles = new_buffer(GANTRY_TYPE(double));
    gantry_fill_normal(stream, floats, 1, 2, OPTIONS);
    const float *narrow = elements_of(floats);
    double sum = 0, squares = 0;
    for (uint64_t i = 0, at = 2 * offset; i < COUNT; i++, at += 2) {
        CHECK(fabsl(narrow[i] - 1 - 2 * box_muller(word(at), (int32_t)word(at + 1), 0x1p-32L)) < 1e-5);
        sum += narrow[i];
        squares += (narrow[i] - 1) * (narrow[i] - 1);
    }
    CHECK(fabs(sum / COUNT - 1) < 0.1 && fabs(squares / COUNT - 4) < 0.3);
    gantry_fill_normal(stream, doubles, 0, 1, OPTIONS);
    const double *wide = elements_of(doubles);
    for (uint64_t i = 0, at = 2 * offset; i < COUNT; i++, at += 2)
        CHECK(fabsl(wide[i] - box_muller(two_words(at), (int64_t)two_words(at + 1), 0x1p-64L)) < 1e-14);
    CHECK_EQ(hash_of(floats), 0xc8e30e8efa0030e0);
    CHECK_EQ(hash_of(doubles), 0x1373cedfa7e5339b);
}

GRAPH_TEST(parts_and_a_kernel_of_any_shape_give_the_whole_fill) {
    gantry_buffer *whole = new_buffer(GANTRY_TYPE(float)), *other = new_buffer(GANTRY_TYPE(float));
    gantry_fill_normal(stream, whole, 0, 1, GANTRY_RANDOM_OPTIONS(.seed = 7));
    const size_t cuts[] = {0, 0, 1, 1030, COUNT};
    for (size_t i = COUNT_OF(cuts) - 1; i-- > 0;)
        gantry_fill_normal(stream, keep(gantry_buffer_slice(other, cuts[i], cuts[i + 1] - cuts[i])), 0, 1,
                           GANTRY_RANDOM_OPTIONS(.seed = 7, .offset = cuts[i]));
    CHECK_EQ(hash_of(other), hash_of(whole));

    const char *source = "#include <gantry/random.cuh>\n"
                         "__global__ void draw(float *x, int count) {\n"
                         "    for (int i = threadIdx.x; i < count; i += blockDim.x)\n"
                         "        x[i] = gantry::random_generator(7, 0, 2 * i).normal();\n"
                         "}\n";
    gantry_module *module = gantry_module_compile(gpu, source, GANTRY_MODULE_OPTIONS(.fast_math = true));
    gantry_kernel *draw = keep_kernel(gantry_module_kernel(module, "draw"));
    gantry_module_free(module);
    gantry_fill(stream, other, 0);
    gantry_launch(stream, draw, GANTRY_SHAPE(.grid = {1}, .block = {37}), other, COUNT);
    CHECK_EQ(hash_of(other), hash_of(whole));
}

GRAPH_TEST(a_graph_takes_its_sequence_from_a_variable_or_a_buffer) {
    gantry_buffer *first = new_buffer(GANTRY_TYPE(uint32_t)), *second = new_buffer(GANTRY_TYPE(uint32_t));
    gantry_buffer *counter = ints(1, 0);
    gantry_var *variable = gantry_var_new(graph, 0);
    gantry_fill_uniform(recorder, first, 0, 0x1p32,
                        GANTRY_RANDOM_OPTIONS(.seed = seed, .sequence = GANTRY_COUNT(variable)));
    gantry_fill_uniform(recorder, second, 0, 0x1p32,
                        GANTRY_RANDOM_OPTIONS(.seed = seed, .sequence = GANTRY_COUNT(counter)));
    for (int turn = 1; turn < 3; turn++) {
        gantry_var_set(variable, turn);
        gantry_fill(stream, counter, 10 + turn);
        CHECK_OK(gantry_graph_launch(stream, graph));
        CHECK_EQ(((const uint32_t *)elements_of(first))[COUNT - 1], word_of(turn, COUNT - 1));
        CHECK_EQ(((const uint32_t *)elements_of(second))[COUNT - 1], word_of(10 + turn, COUNT - 1));
    }
}

GRAPH_TEST(bad_distributions_are_refused_with_their_cause) {
    gantry_buffer *bytes = new_buffer(GANTRY_TYPE(uint8_t)), *halves = new_buffer(GANTRY_HALF), *one = ints(1, 0);
    const gantry_status bad = GANTRY_ERROR_ARGUMENT;
    CHECK_STICKS(gantry_fill_uniform(stream, bytes, 1, 1, NULL), bad, "must be finite and rise");
    CHECK_STICKS(gantry_fill_uniform(stream, halves, 0, NAN, NULL), bad, "must be finite and rise");
    CHECK_STICKS(gantry_fill_uniform(stream, bytes, 0, 257, NULL), bad, "from 0 to 257 doesn't fit");
    CHECK_STICKS(gantry_fill_uniform(stream, bytes, 0.5, 2, NULL), bad, "no whole number");
    CHECK_STICKS(gantry_fill_uniform(stream, halves, 0, 1e5, NULL), bad, "doesn't fit");
    CHECK_STICKS(gantry_fill_uniform(stream, halves, 2049, 2050, NULL), bad, "holds no value");
    CHECK_STICKS(gantry_fill_uniform(stream, new_buffer(GANTRY_TYPE(float)), -3e38, 3e38, NULL), bad, "overflows");
    CHECK_STICKS(gantry_fill_uniform(stream, NULL, 0, 1, NULL), bad, "output is NULL");
    CHECK_STICKS(gantry_fill_normal(stream, bytes, 0, 1, NULL), GANTRY_ERROR_TYPE, "floating-point numbers");
    CHECK_STICKS(gantry_fill_normal(stream, halves, 0, -1, NULL), bad, "the deviation is -1");
    CHECK_STICKS(gantry_fill_normal(stream, halves, 1e5, 1, NULL), bad, "the mean is 100000");
    CHECK_STICKS(gantry_fill_normal(stream, halves, 0, 1, GANTRY_RANDOM_OPTIONS(.sequence = GANTRY_COUNT(-1))), bad,
                 "the sequence is -1");
    CHECK_STICKS(gantry_fill_normal(stream, halves, 0, 1, GANTRY_RANDOM_OPTIONS(.sequence = GANTRY_COUNT(0.5))),
                 GANTRY_ERROR_TYPE, "the sequence must be an integer");
    CHECK_STICKS(gantry_fill_uniform(stream, one, 0, 2, GANTRY_RANDOM_OPTIONS(.sequence = GANTRY_COUNT(one))), bad,
                 "output overlaps the sequence");
    CHECK_STICKS(gantry_fill_normal(stream, halves, 0, 1, GANTRY_RANDOM_OPTIONS(.offset = UINT64_MAX)),
                 GANTRY_ERROR_LIMIT, "below 2^61");
}
