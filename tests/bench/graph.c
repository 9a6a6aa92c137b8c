/* Graphs beside plain ones built by hand with the driver API, with the best edges. The two sides of each comparison
 * take turns, and the median of their times, and of each round's ratio, is reported. */
#include "support/timing.h"

#include <cuda.h>
#include <gantry/gantry.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 41, MOST_ROUNDS = 801, BLOCK = 256, MOST_LANES = 8 };

static gantry_kernel *loop, *map, *written, *vectorised;

static const char written_source[] =
    "__global__ void step(int n, float a, float *x) {\n"
    "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "    if (i < n) x[i] = x[i] * a + 1;\n"
    "}\n"
    "__global__ void step4(int n, float a, float *x) {\n"
    "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "    if (i >= n / 4) return;\n"
    "    float4 v = ((float4 *)x)[i];\n"
    "    ((float4 *)x)[i] = make_float4(v.x * a + 1, v.y * a + 1, v.z * a + 1, v.w * a + 1);\n"
    "}\n";

typedef enum Style { LOOP, MAP, WRITTEN, COPY } Style;

/* Layers of one node for each lane, each lane over its own part of one buffer. */
typedef struct Program {
    const char *name;
    Style style;
    int layers, lanes;
    int elements; /* in a lane */
    bool joins;   /* a node over the whole buffer follows each layer */
} Program;

static const Program programs[] = {
    {"one tiny gantry_for", LOOP, 1, 1, 256, false},
    {"one tiny gantry_launch", WRITTEN, 1, 1, 256, false},
    {"chain of 100 tiny gantry_for", LOOP, 100, 1, 256, false},
    {"chain of 100 gantry_for, 2^17", LOOP, 100, 1, 1 << 17, false},
    {"chain of 100 gantry_for, 2^18", LOOP, 100, 1, 1 << 18, false},
    {"chain of 100 gantry_for, 2^20", LOOP, 100, 1, 1 << 20, false},
    {"chain of 10 gantry_for, 2^24", LOOP, 10, 1, 1 << 24, false},
    {"chain of 100 tiny gantry_launch", WRITTEN, 100, 1, 256, false},
    {"8 chains of 12 tiny gantry_for", LOOP, 12, 8, 256, false},
    {"8 chains of 12 gantry_for, 2^14", LOOP, 12, 8, 1 << 14, false},
    {"8 chains of 12 gantry_for, 2^17", LOOP, 12, 8, 1 << 17, false},
    {"2 chains of 50 gantry_for, 2^16", LOOP, 50, 2, 1 << 16, false},
    {"10 forks of 8 tiny, and joins", LOOP, 10, 8, 256, true},
    {"chain of 20 copies, 2^20", COPY, 20, 1, 1 << 20, false},
    {"8 maps in place, 2^26", MAP, 8, 1, 1 << 26, false},
};

typedef struct Pair {
    gantry_graph *ours;
    CUgraph theirs;
    gantry_buffer *memory;
} Pair;

static void record_step(const Pair *pair, Style style, int first, int count) {
    gantry_stream *recorder = gantry_graph_recorder(pair->ours);
    gantry_buffer *x = gantry_buffer_slice(pair->memory, (size_t)first, (size_t)count);
    gantry_buffer *next = gantry_buffer_slice(pair->memory, (size_t)first + (size_t)count, (size_t)count);
    if (style == WRITTEN)
        gantry_launch(recorder, written, GANTRY_SHAPE(.grid = {(size_t)count / BLOCK}, .block = {BLOCK}), count, 0.5f,
                      x);
    else if (style == COPY)
        gantry_copy(recorder, x, next);
    else
        gantry_for(recorder, style == MAP ? map : loop, count, 0.5f, x);
    gantry_buffer_free(next);
    gantry_buffer_free(x);
}

/* Records a step on our side, and adds the same by hand on theirs. */
static CUgraphNode add_step(const Pair *pair, Style style, int first, int count, const CUgraphNode *after,
                            size_t waits) {
    record_step(pair, style, first, count);
    float *x = (float *)gantry_buffer_address(pair->memory) + first;
    CUDA_KERNEL_NODE_PARAMS launch = {
        .func = gantry_kernel_native(style == MAP ? vectorised : written),
        .gridDimX = (unsigned)count / (style == MAP ? 4 : 1) / BLOCK,
        .gridDimY = 1,
        .gridDimZ = 1,
        .blockDimX = BLOCK,
        .blockDimY = 1,
        .blockDimZ = 1,
        .kernelParams = (void *[]){&count, &(float){0.5f}, &x},
    };
    CUDA_MEMCPY3D copy = {
        .srcMemoryType = CU_MEMORYTYPE_DEVICE,
        .srcDevice = (CUdeviceptr)(x + count),
        .dstMemoryType = CU_MEMORYTYPE_DEVICE,
        .dstDevice = (CUdeviceptr)x,
        .WidthInBytes = (size_t)count * sizeof *x,
        .Height = 1,
        .Depth = 1,
    };
    CUgraphNode node;
    check(!(style == COPY ? cuGraphAddMemcpyNode(&node, pair->theirs, after, waits, &copy, gantry_device_native(gpu))
                          : cuGraphAddKernelNode(&node, pair->theirs, after, waits, &launch)),
          "adding a node");
    return node;
}

static Pair build_pair(const Program *program) {
    int total = program->lanes * program->elements;
    Pair pair = {.ours = gantry_graph_new(gpu),
                 .memory = gantry_buffer_new(stream, GANTRY_TYPE(float), 2 * (size_t)total)};
    gantry_fill(stream, pair.memory, 1);
    check(!cuGraphCreate(&pair.theirs, 0), "cuGraphCreate");
    CUgraphNode last[MOST_LANES];
    for (int layer = 0; layer < program->layers; layer++) {
        for (int lane = 0; lane < program->lanes; lane++)
            last[lane] =
                add_step(&pair, program->style, lane * program->elements, program->elements, &last[lane], layer > 0);
        if (program->joins)
            last[0] = add_step(&pair, program->style, 0, total, last, (size_t)program->lanes);
        for (int lane = 1; program->joins && lane < program->lanes; lane++)
            last[lane] = last[0];
    }
    return pair;
}

static void free_pair(const Pair *pair) {
    cuGraphDestroy(pair->theirs);
    gantry_graph_free(pair->ours);
    gantry_buffer_free(pair->memory);
}

static void compare_replay(const Program *program) {
    Pair pair = build_pair(program);
    CUgraphExec theirs;
    check(!cuGraphInstantiateWithFlags(&theirs, pair.theirs, 0) && !gantry_graph_instantiate(pair.ours),
          "instantiating");
    CUstream native = gantry_stream_native(stream);
    int batch = program->elements >= 1 << 24 ? 4 : program->layers > 1 ? 20 : 100;
    int rounds = program->layers > 1 ? ROUNDS : MOST_ROUNDS;
    double times[2][MOST_ROUNDS], ratios[MOST_ROUNDS];
    for (int round = 0; round < rounds; round++) {
        for (int turn = 0; turn < 2; turn++) {
            int side = (round + turn) % 2;
            double start = finish();
            for (int i = 0; i < batch; i++)
                check(side ? !cuGraphLaunch(theirs, native) : !gantry_graph_launch(stream, pair.ours), "a launch");
            times[side][round] = (finish() - start) / batch;
        }
        ratios[round] = times[0][round] / times[1][round];
    }
    double ratio = median(ratios, rounds);
    printf("%-34s %9.2f us   by hand %9.2f us   time x%.3f   speed x%.2f\n", program->name,
           median(times[0], rounds) * 1e6, median(times[1], rounds) * 1e6, ratio, 1 / ratio);
    cuGraphExecDestroy(theirs);
    free_pair(&pair);
}

/* Chains of 1,000 nodes, in which one node's number or buffer can change. */
static struct {
    gantry_graph *ours;
    gantry_var *number, *buffer;
    gantry_buffer *buffers[3];
    CUgraphExec theirs;
    CUgraphNode node;
    CUDA_KERNEL_NODE_PARAMS launch;
} chain;

/* Each launches a chain, after a change to one of two values if `value` is 0 or 1. */
static bool launch_with_number(int value) {
    return (value < 0 || !gantry_var_set(chain.number, value / 2.0)) && !gantry_graph_launch(stream, chain.ours);
}

static bool launch_with_buffer(int value) {
    return (value < 0 || !gantry_var_set(chain.buffer, chain.buffers[value])) &&
           !gantry_graph_launch(stream, chain.ours);
}

static bool launch_by_hand(int value) {
    *(float *)chain.launch.kernelParams[1] = (float)value / 2;
    return (value < 0 || !cuGraphExecKernelNodeSetParams(chain.theirs, chain.node, &chain.launch)) &&
           !cuGraphLaunch(chain.theirs, gantry_stream_native(stream));
}

/* What a change adds to a launch: on the host, and until the work is done. */
static void compare_update(const char *name, bool (*launch)(int value)) {
    enum { SAMPLES = 401 };
    double host[2][SAMPLES], whole[2][SAMPLES];
    for (int turn = 0; turn < 2 * SAMPLES; turn++) {
        double start = finish();
        check(launch(turn % 2 ? turn / 2 % 2 : -1), name);
        host[turn % 2][turn / 2] = now() - start;
        whole[turn % 2][turn / 2] = finish() - start;
    }
    double plain = median(host[0], SAMPLES), plain_whole = median(whole[0], SAMPLES);
    printf("%-34s adds %5.2f us to a launch of %.2f us, and %5.2f us to its run of %.0f us\n", name,
           (median(host[1], SAMPLES) - plain) * 1e6, plain * 1e6, (median(whole[1], SAMPLES) - plain_whole) * 1e6,
           plain_whole * 1e6);
}

static void record_chain(void) {
    for (int i = 0; i < 3; i++)
        gantry_fill(stream, chain.buffers[i] = gantry_buffer_new(stream, GANTRY_TYPE(float), BLOCK), 1);
    chain.ours = gantry_graph_new(gpu);
    chain.number = gantry_var_new(chain.ours, 0.5f);
    chain.buffer = gantry_var_new(chain.ours, chain.buffers[0]);
    gantry_stream *recorder = gantry_graph_recorder(chain.ours);
    for (int i = 0; i < 999; i++)
        gantry_for(recorder, loop, BLOCK, i == 500 ? GANTRY_ARG(chain.number) : GANTRY_ARG(0.5f), chain.buffers[2]);
    gantry_for(recorder, loop, BLOCK, 0.5f, chain.buffer);
    gantry_node_wait(gantry_graph_node(chain.ours, 999), gantry_graph_node(chain.ours, 998));
}

static void bench_updates(void) {
    Pair pair = build_pair(&(Program){"", WRITTEN, 1000, 1, BLOCK, false});
    CUgraphNode nodes[1000];
    check(!cuGraphGetNodes(pair.theirs, nodes, &(size_t){1000}) &&
              !cuGraphKernelNodeGetParams(nodes[500], &chain.launch) &&
              !cuGraphInstantiateWithFlags(&chain.theirs, pair.theirs, 0),
          "instantiating");
    chain.node = nodes[500];
    chain.launch.kernelParams = (void *[]){&(int){BLOCK}, &(float){0}, &(void *){gantry_buffer_address(pair.memory)}};
    record_chain();

    compare_update("a number that 1 node of 1,000 uses", launch_with_number);
    compare_update("a buffer that 1 node of 1,000 uses", launch_with_buffer);
    compare_update("setting 1 node of 1,000 by hand", launch_by_hand);
    check(gantry_graph_get_info(chain.ours)->instantiations == 1, "updating in place");

    gantry_graph_free(chain.ours);
    for (int i = 0; i < 3; i++)
        gantry_buffer_free(chain.buffers[i]);
    cuGraphExecDestroy(chain.theirs);
    free_pair(&pair);
}

/* Nodes over seeded, overlapping slices; with the edges worked out, which is otherwise left to the first launch. */
static double time_recording(const gantry_buffer *memory, int nodes) {
    unsigned state = 1;
    double start = now();
    gantry_graph *graph = gantry_graph_new(gpu);
    for (int i = 0; i < nodes; i++) {
        state = state * 1664525 + 1013904223;
        gantry_buffer *x = gantry_buffer_slice(memory, (state >> 24) * (size_t)64, BLOCK);
        gantry_for(gantry_graph_recorder(graph), loop, BLOCK, 0.5f, x);
        gantry_buffer_free(x);
    }
    check(gantry_graph_get_info(graph), "recording");
    double seconds = now() - start;
    gantry_graph_free(graph);
    return seconds;
}

static void bench_recording(void) {
    gantry_buffer *memory = gantry_buffer_new(stream, GANTRY_TYPE(float), 1 << 15);
    double times[2][ROUNDS];
    for (int turn = 0; turn < 2 * ROUNDS; turn++)
        times[turn % 2][turn / 2] = time_recording(memory, turn % 2 ? 10000 : 1000);
    double small = median(times[0], ROUNDS), large = median(times[1], ROUNDS);
    printf("%-34s %9.2f ms   1,000 nodes %5.2f ms   time x%.1f\n", "recording 10,000 nodes, with edges", large * 1e3,
           small * 1e3, large / small);
    gantry_buffer_free(memory);
}

int main(void) {
    check((gpu = gantry_device_open(0)) && (stream = gantry_stream_new(gpu)), "opening the GPU");
    check(!gantry_device_get_info(gpu)->emulated && !cuCtxSetCurrent(gantry_device_native(gpu)), "using a real GPU");
    printf("%s\n", gantry_device_get_info(gpu)->name);
    gantry_module *module = gantry_module_compile(gpu, written_source, NULL);
    written = gantry_module_kernel(module, "step");
    vectorised = gantry_module_kernel(module, "step4");
    loop = gantry_kernel_for(gpu, "float a, float *x", "x[i] = x[i] * a + 1;");
    map = gantry_kernel_map(gpu, "float a, float *x", "x = x * a + 1;");
    check(written && vectorised && loop && map, "compiling");

    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++)
        compare_replay(&programs[i]);
    bench_updates();
    bench_recording();

    gantry_kernel_free(map);
    gantry_kernel_free(loop);
    gantry_kernel_free(vectorised);
    gantry_kernel_free(written);
    gantry_module_free(module);
    gantry_stream_free(stream);
    gantry_device_close(gpu);
    return 0;
}
