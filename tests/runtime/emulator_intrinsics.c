/* Feeds each emulated intrinsic the same edge values and seeded random ones on a GPU and on the emulator.
 *
 * With GANTRY_TEST_GPU_RESULTS=FILE, a run on a GPU also saves its results there, and a run with no GPU compares the
 * emulator with those. */
#include "harness.h"

#include "base/backend.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SOURCE TEST_SOURCE_DIR "/tests/runtime/inputs/emulator/intrinsics.cu"

enum { EDGES = 24, CASES = 1024, MOST_ROWS = 256, SHOWN = 4 };

typedef enum Format { INTEGER, DOUBLE, FLOAT, HALF, BFLOAT, HALF_PAIR, BFLOAT_PAIR } Format;

typedef struct Row {
    char text[80];
    int format, ulps;
    float absolute;
} Row;

typedef struct Operands {
    double d[3];
    long long l[3];
    float f[3];
    int i[3];
    unsigned short h[4], b[4];
} Operands;

typedef struct Results {
    Row rows[MOST_ROWS];
    unsigned long long values[MOST_ROWS][CASES];
} Results;

// clang-format off
static const double doubles[EDGES] = {0, -0.0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 3, 0.1, 65519.99, 2147483647.5,
    -2147483649.0, 4294967296.0, 0x1p63, -0x1p63, 0x1p64, 1e-310, DBL_MIN, DBL_MAX, INFINITY, -INFINITY, NAN};
static const float floats[EDGES] = {0, -0.0f, 1, -1, 0.5f, -0.5f, 1.5f, 2.5f, -2.5f, 464, 3e-8f, 65520, 0x1p31f,
    -0x1p31f, 0x1p32f, 0x1p63f, 0x1p64f, 1e-40f, -1e-45f, FLT_MIN, FLT_MAX, INFINITY, -INFINITY, NAN};
static const long long integers[EDGES] = {0, 1, -1, 2, 31, 32, 33, 127, 128, 255, 0x7fff, 0x8000, 0xffff, 2049, 65520,
    0x1000001, 0x80808080, 0x7f7f8001, INT32_MAX, INT32_MIN, 0x20000000000001, 0x2020000000000001, INT64_MAX, INT64_MIN};
static const unsigned short halves[EDGES] = {0, 0x8000, 0x3c00, 0xbc00, 0x3800, 0xb800, 0x3e00, 0x4100, 0xc100, 0x3c01,
    0x3bff, 0x3555, 1, 0x8001, 0x3ff, 0x400, 0x5f40, 0x7800, 0x7bff, 0xfbff, 0x7c00, 0xfc00, 0x7e00, 0xfc01};
static const unsigned short bfloats[EDGES] = {0, 0x8000, 0x3f80, 0xbf80, 0x3f00, 0xbf00, 0x3fc0, 0x4020, 0xc020, 0x3f81,
    0x3f7f, 0x3eab, 1, 0x8001, 0x7f, 0x80, 0x4f00, 0x5f00, 0x7f7f, 0xff7f, 0x7f80, 0xff80, 0x7fc0, 0xff81};
// clang-format on

static Operands operands[CASES];
static uint64_t random_state;

static uint64_t next_random(void) {
    random_state = random_state * 6364136223846793005 + 1442695040888963407;
    return random_state ^ random_state >> 32;
}

/* The first cases have every pair of edges. Of the others, half have everyday numbers, and half any bits. */
static void choose_operands(void) {
    random_state = 1;
    for (int n = 0; n < CASES; n++) {
        const int edges[] = {n % EDGES, n / EDGES % EDGES, (int)(next_random() % EDGES), (int)(next_random() % EDGES)};
        for (int which = 0; which < 4; which++) {
            uint64_t bits = next_random();
            double everyday = (double)(int32_t)bits / 0x1p28;
            float narrow;
            double wide;
            memcpy(&narrow, &bits, sizeof narrow);
            memcpy(&wide, &bits, sizeof wide);
            bool is_edge = n < EDGES * EDGES;
            Operands *in = &operands[n];
            in->h[which] = is_edge ? halves[edges[which]] : (unsigned short)bits;
            in->b[which] = is_edge ? bfloats[edges[which]] : (unsigned short)(bits >> 16);
            if (which == 3)
                break;
            in->l[which] = is_edge ? integers[edges[which]] : (long long)bits;
            in->i[which] = (int)in->l[which];
            in->d[which] = is_edge ? doubles[edges[which]] : n % 2 ? everyday : wide;
            in->f[which] = is_edge ? floats[edges[which]] : n % 2 ? (float)everyday : narrow;
        }
    }
}

static void run_part(gantry_device *device, int part, Results *results) {
    char define[16];
    snprintf(define, sizeof define, "PART=%d", part);
    gantry_stream *queue = gantry_stream_new(device);
    gantry_module *module =
        gantry_module_compile_file(device, SOURCE, GANTRY_MODULE_OPTIONS(.defines = GANTRY_LIST(define)));
    gantry_kernel *kernel = gantry_module_kernel(module, "intrinsics");
    gantry_buffer *in = gantry_buffer_new(queue, GANTRY_TYPE(Operands), CASES);
    gantry_buffer *scratch = gantry_buffer_new(queue, GANTRY_TYPE(unsigned long long), CASES);
    gantry_buffer *rows = gantry_buffer_new(queue, GANTRY_TYPE(Row), MOST_ROWS);
    gantry_buffer *values = gantry_buffer_new(queue, GANTRY_TYPE(unsigned long long), MOST_ROWS * CASES);
    memset(results, 0, sizeof *results);
    gantry_upload_typed(queue, in, GANTRY_TYPE(Operands), operands, CASES);
    gantry_upload_typed(queue, rows, GANTRY_TYPE(Row), results->rows, MOST_ROWS);
    gantry_fill(queue, values, 0);
    gantry_launch(queue, kernel, GANTRY_SHAPE(.grid = {CASES / 64}, .block = {64}), in, scratch, rows, values);
    gantry_download_typed(queue, rows, GANTRY_TYPE(Row), results->rows, MOST_ROWS);
    gantry_download(queue, values, results->values[0], MOST_ROWS * CASES);
    CHECK_OK(gantry_stream_sync(queue));
    CHECK(results->rows[0].text[0] && !results->rows[MOST_ROWS - 1].text[0]);
    gantry_buffer_free(values);
    gantry_buffer_free(rows);
    gantry_buffer_free(scratch);
    gantry_buffer_free(in);
    gantry_kernel_free(kernel);
    gantry_module_free(module);
    gantry_stream_free(queue);
}

static double value_of(uint64_t bits, Format format) {
    uint32_t word = (uint32_t)bits;
    float narrow;
    double wide;
    memcpy(&narrow, &word, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return format == DOUBLE ? wide : narrow;
}

/* Any NaN will do for another. Zeros of different signs differ, unless there is an absolute tolerance. */
static bool agree(const Row *row, Format format, uint64_t a, uint64_t b) {
    static const uint64_t signs[] = {[DOUBLE] = 1ull << 63, [FLOAT] = 1u << 31, [HALF] = 0x8000, [BFLOAT] = 0x8000};
    static const uint64_t infinities[] = {
        [DOUBLE] = 0x7ffull << 52, [FLOAT] = 0xff << 23, [HALF] = 0x7c00, [BFLOAT] = 0x7f80};
    if (format == INTEGER)
        return a == b;
    if (format >= HALF_PAIR) {
        Format part = format == HALF_PAIR ? HALF : BFLOAT;
        return agree(row, part, a & 0xffff, b & 0xffff) && agree(row, part, a >> 16, b >> 16);
    }
    bool a_is_nan = (a & ~signs[format]) > infinities[format], b_is_nan = (b & ~signs[format]) > infinities[format];
    if (a_is_nan || b_is_nan)
        return a_is_nan && b_is_nan;
    if (row->absolute && fabs(value_of(a, format) - value_of(b, format)) <= row->absolute)
        return true;
    return (a > b ? a - b : b - a) <= (uint64_t)row->ulps;
}

/* The manual states these: a GPU's jn and yn go wrong at zero, and a NaN's bits aren't promised. */
static bool is_known_to_differ(const Row *row, const Operands *in) {
    if (strncmp(row->text, "jnf(", 4) == 0)
        return fabsf(in->f[0]) < 1e-3f;
    if (strncmp(row->text, "jn(", 3) == 0 || strncmp(row->text, "yn(", 3) == 0)
        return fabs(in->d[0]) < 1e-3;
    return strcmp(row->text, "__nv_fp8_e5m2(d).__x") == 0 && isnan(in->d[0]);
}

static int count_differing_rows(const Results *real, const Results *emulated) {
    int differing = 0, count = 0;
    for (const Row *row = emulated->rows; row->text[0]; row++, count++) {
        int wrong = 0;
        for (int n = 0; n < CASES; n++) {
            unsigned long long expected = real->values[count][n], got = emulated->values[count][n];
            const Operands *in = &operands[n];
            if (!agree(row, row->format, expected, got) && !is_known_to_differ(row, in) && wrong++ < SHOWN)
                printf("    %s: %#llx on the GPU, %#llx on the emulator; f %g %g, d %g %g, l %#llx %#llx, h %#x %#x, b "
                       "%#x %#x\n",
                       row->text, expected, got, in->f[0], in->f[1], in->d[0], in->d[1], in->l[0], in->l[1], in->h[0],
                       in->h[1], in->b[0], in->b[1]);
        }
        differing += wrong > 0;
    }
    printf("    %d expressions, each with %d sets of operands\n", count, CASES);
    return differing;
}

static void transfer_saved(const char *path, int part, Results *results, bool saves) {
    FILE *file = fopen(path, saves ? "ab" : "rb");
    CHECK(file);
    bool done = saves ? fwrite(results, sizeof *results, 1, file) == 1
                      : fseek(file, part * (long)sizeof *results, SEEK_SET) == 0 &&
                            fread(results, sizeof *results, 1, file) == 1;
    CHECK(fclose(file) == 0 && done);
}

static void compare_part(int part) {
    static Results real, emulated;
    const char *saved = getenv("GANTRY_TEST_GPU_RESULTS");
    if (!saved)
        test_needs_gpu("it compares the emulator with a GPU");
    if (gantry_device_get_info(gpu)->compute_capability < 80)
        test_skip("some of the intrinsics need compute capability 8.0");
    choose_operands();
    if (!test_on_emulator())
        run_part(gpu, part, &real);
    if (saved)
        transfer_saved(saved, part, &real, !test_on_emulator());
    gt_backend_replace(gt_emulator_backend());
    gantry_device *emulator = gantry_device_open(0);
    run_part(emulator, part, &emulated);
    gantry_device_close(emulator);
    CHECK_EQ(count_differing_rows(&real, &emulated), 0);
}

TEST(integers_warps_and_atomics_agree) {
    compare_part(0);
}

TEST(conversions_and_rounding_agree) {
    compare_part(1);
}

TEST(mathematics_agrees) {
    compare_part(2);
}

TEST(halves_and_eight_bit_floats_agree) {
    compare_part(3);
}

TEST(bfloats_agree) {
    compare_part(4);
}
