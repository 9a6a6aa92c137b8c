/* Foreign calls. Where the foreign library needn't be real, Gantry's own calls on the lent stream stand in for it. */
#include "graphs.h"

#include "base/backend.h"

#include <dlfcn.h>

typedef struct Job {
    gantry_kernel *add;
    gantry_var *step;
    gantry_buffer *target;
    int launches;
    int runs, destructions;
} Job;

static gantry_status add_step(gantry_stream *lent, void *data) {
    Job *job = data;
    int step = 0;
    job->runs++;
    if (gantry_var_get(job->step, &step) || !gantry_stream_native(lent))
        return gantry_last_status();
    for (int i = 0; i < job->launches; i++)
        gantry_for(lent, job->add, gantry_buffer_count(job->target), step, job->target);
    return GANTRY_OK;
}

static void count_destruction(void *data) {
    ((Job *)data)->destructions++;
}

static Job new_job(gantry_buffer *target) {
    return (Job){.add = add_kernel(), .step = gantry_var_new(graph, 1), .target = target, .launches = 1};
}

GRAPH_TEST(on_a_stream_the_function_just_runs) {
    Job job = new_job(ints(1, 0));
    CHECK_OK(gantry_foreign_call(stream, add_step, &job, count_destruction));
    CHECK_EQ(int_at(job.target, 0), 1);
    CHECK(job.runs == 1 && job.destructions == 1);
}

GRAPH_TEST(the_function_runs_again_only_when_a_variable_that_it_read_changes) {
    gantry_buffer *a = ints(1, 0), *b = ints(3, 0);
    gantry_var *target = gantry_var_new(graph, a), *unrelated = gantry_var_new(graph, 0);
    Job job = new_job(gantry_var_buffer(target));
    gantry_foreign_call(recorder, add_step, &job, count_destruction);
    gantry_fill(recorder, ints(1, 0), unrelated);
    launch();
    gantry_var_set(unrelated, 1);
    launch();
    CHECK_EQ(job.runs, 1);
    gantry_var_set(job.step, 10);
    launch();
    CHECK_OK(gantry_var_set(target, b));
    launch();
    CHECK(job.runs == 3 && info().instantiations == 1);

    job.launches = 2;
    gantry_var_set(job.step, 100);
    launch();
    start_again();
    CHECK_EQ(int_at(a, 0) * 1000 + int_at(b, 2), 12210);
    CHECK_EQ(job.destructions, 1);
}

GRAPH_TEST(a_foreign_call_is_ordered_against_everything_until_declared) {
    gantry_buffer *a = ints(1, 0), *b = ints(1, 0);
    gantry_var *target = gantry_var_new(graph, a);
    Job job = new_job(gantry_var_buffer(target));
    gantry_fill(recorder, a, 10);
    gantry_fill(recorder, b, 20);
    gantry_foreign_call(recorder, add_step, &job, NULL);
    CHECK_EDGES("0>2 1>2");
    gantry_node_declare(gantry_graph_last_node(graph), &(gantry_access){job.target, true}, 1);
    CHECK_EDGES("0>2");
    CHECK_EQ(job.runs, 1);
    gantry_var_set(target, b);
    CHECK_EDGES("1>2");
    launch();
    CHECK_EQ(int_at(b, 0), 21);
}

GRAPH_TEST(a_foreign_call_can_be_in_a_loop_in_a_child) {
    gantry_buffer *x = ints(1, 0), *left = ints(1, 3);
    Job job = new_job(gantry_var_buffer(gantry_var_new(graph, x)));
    gantry_while(recorder, left);
    gantry_foreign_call(recorder, add_step, &job, count_destruction);
    gantry_for(recorder, job.add, 1, -1, left);
    gantry_end(recorder);
    gantry_graph *parent = gantry_graph_new(gpu);
    gantry_graph_launch(gantry_graph_recorder(parent), graph);
    gantry_var_set(job.step, 10);
    start_again();
    CHECK_OK(gantry_graph_launch(stream, parent));
    gantry_graph_free(parent);
    CHECK_EQ(int_at(x, 0), 30);
    CHECK_EQ(job.destructions, 1);
}

static gantry_status take_address(gantry_stream *lent, void *buffer) {
    (void)lent;
    return gantry_buffer_address(buffer) ? GANTRY_OK : gantry_last_status();
}

GRAPH_TEST(a_buffer_whose_address_was_taken_outlives_its_handle) {
    gantry_buffer *x = gantry_buffer_from(stream, ((int[]){42}), 1);
    gantry_foreign_call(recorder, take_address, x, NULL);
    gantry_buffer *behind_its_back = keep(gantry_buffer_wrap(gpu, GANTRY_TYPE(int), gantry_buffer_address(x), 1));
    gantry_buffer_free(x);
    CHECK_OK(gantry_stream_sync(stream));
    ints(1, -1);
    CHECK_EQ(int_at(behind_its_back, 0), 42);
}

static gantry_status misbehave(gantry_stream *lent, void *how) {
    if (strcmp(how, "sync") == 0)
        gantry_stream_sync(lent);
    if (strcmp(how, "record") == 0)
        gantry_fill(recorder, kept.buffers[0], 1);
    if (strcmp(how, "launch") == 0)
        gantry_graph_launch(lent, graph);
    return strcmp(how, "fail") == 0 ? gantry_fail(GANTRY_ERROR_USER, "the library said no") : GANTRY_OK;
}

GRAPH_TEST(a_function_that_fails_or_misbehaves_spoils_the_graph) {
    ints(1, 0);
    CHECK_SPOILS(gantry_foreign_call(recorder, misbehave, "fail", NULL), GANTRY_ERROR_USER, "the library said no");
    CHECK_SPOILS(gantry_foreign_call(recorder, misbehave, "sync", NULL), GANTRY_ERROR_STATE,
                 "a sync can't be recorded");
    CHECK_SPOILS(gantry_foreign_call(recorder, misbehave, "record", NULL), GANTRY_ERROR_STATE,
                 "the stream that it is given");
    CHECK_SPOILS(gantry_foreign_call(recorder, misbehave, "launch", NULL), GANTRY_ERROR_STATE, "in a foreign call");
    Job job = {0};
    CHECK_SPOILS(gantry_foreign_call(recorder, NULL, &job, count_destruction), GANTRY_ERROR_ARGUMENT, "is NULL");
    CHECK_EQ(job.destructions, 1);
}

GRAPH_TEST(a_spoiled_variable_fails_the_launch_until_it_is_set_again) {
    Job job = new_job(ints(1, 0));
    gantry_foreign_call(recorder, add_step, &job, NULL);
    gantry_var_set(job.step, 0.5);
    CHECK_LAUNCH_FAILS(GANTRY_ERROR_TYPE, "not an integer");
    gantry_var_set(job.step, 5);
    launch();
    CHECK_EQ(int_at(job.target, 0), 5);
}

/* A simulation: each frame takes fresh input, steps from one buffer to the other, and has a library scale the result.
 * All of its values are small multiples of powers of two, so the host's arithmetic gives the same bits. */

enum { CELLS = 4096, FRAMES = 40 };

typedef struct Blas {
    void *handle;
    int (*set_stream)(void *handle, void *stream);
    int (*scale)(void *handle, int n, const float *factor, float *x, int step);
    int (*set_pointer_mode)(void *handle, int on_device);
    int (*dot)(void *handle, int n, const float *x, int x_step, const float *y, int y_step, float *result);
    int (*destroy)(void *handle);
} Blas;

typedef struct Simulation {
    Blas blas;
    gantry_kernel *stand_in;
    gantry_var *factor, *from, *to, *input, *output;
    gantry_buffer *total;
} Simulation;

static Blas open_blas(void) {
    void *library = dlopen(TEST_TOOLKIT_LIBRARIES "/libcublas.so", RTLD_NOW | RTLD_NODELETE);
    skip_unless(library, "the toolkit has no cuBLAS");
    Blas blas = {NULL,
                 dlsym(library, "cublasSetStream_v2"),
                 dlsym(library, "cublasSscal_v2"),
                 dlsym(library, "cublasSetPointerMode_v2"),
                 dlsym(library, "cublasSdot_v2"),
                 dlsym(library, "cublasDestroy_v2")};
    int (*create)(void **handle) = dlsym(library, "cublasCreate_v2");
    CHECK_EQ(create(&blas.handle), 0);
    return blas;
}

static gantry_status scale_by_cublas(gantry_stream *lent, void *data) {
    const Simulation *simulation = data;
    const Blas *blas = &simulation->blas;
    float factor = 0, *cells = gantry_buffer_address(gantry_var_buffer(simulation->to));
    gantry_var_get(simulation->factor, &factor);
    if (blas->set_stream(blas->handle, gantry_stream_native(lent)) ||
        blas->scale(blas->handle, CELLS, &factor, cells, 1))
        return gantry_fail(GANTRY_ERROR_USER, "cublasSscal failed");
    return GANTRY_OK;
}

static gantry_status scale_by_stand_in(gantry_stream *lent, void *data) {
    const Simulation *simulation = data;
    return gantry_for(lent, simulation->stand_in, CELLS, simulation->factor, simulation->to);
}

static gantry_buffer *floats(gantry_buffer *(*make)(gantry_stream *, gantry_type, size_t), size_t count) {
    gantry_buffer *buffer = keep(make(stream, GANTRY_TYPE(float), count));
    gantry_fill(stream, buffer, 0);
    return buffer;
}

static void record_frame(Simulation *simulation, gantry_foreign_function scale) {
    gantry_kernel *step = keep_kernel(gantry_kernel_for(gpu, "int n, const float *from, const float *input, float *to",
                                                        "to[i] = from[(i + 1) % n] + input[i];"));
    gantry_buffer *input = gantry_buffer_new(recorder, GANTRY_TYPE(float), CELLS);
    gantry_copy(recorder, input, gantry_var_buffer(simulation->input));
    gantry_for(recorder, step, CELLS, CELLS, simulation->from, input, simulation->to);
    gantry_foreign_call(recorder, scale, simulation, NULL);
    gantry_copy(recorder, gantry_var_buffer(simulation->output), gantry_var_buffer(simulation->to));
    gantry_buffer_free(input);
}

static float input_at(int frame, int cell) {
    return (float)((frame * 7 + cell) % 13);
}

static float factor_at(int frame) {
    return frame % 2 ? -2.0f : 0.5f;
}

static void check_frame(int frame, float expected[CELLS], const float *output) {
    float first = expected[0];
    for (int cell = 0; cell < CELLS; cell++) {
        expected[cell] = ((cell + 1 < CELLS ? expected[cell + 1] : first) + input_at(frame, cell)) * factor_at(frame);
        CHECK_EQ(output[cell], expected[cell]);
    }
}

static void simulate(Simulation *simulation, gantry_foreign_function scale) {
    gantry_buffer *cells[2], *inputs[2], *outputs[2];
    gantry_event *done[2];
    for (int slot = 0; slot < 2; slot++) {
        cells[slot] = floats(gantry_buffer_new, CELLS);
        inputs[slot] = floats(gantry_buffer_new_pinned, CELLS);
        outputs[slot] = floats(gantry_buffer_new_pinned, CELLS);
        done[slot] = gantry_event_new(gpu);
    }
    CHECK_OK(gantry_stream_sync(stream));
    simulation->factor = gantry_var_new(graph, 1.0f);
    simulation->from = gantry_var_new(graph, cells[0]);
    simulation->to = gantry_var_new(graph, cells[1]);
    simulation->input = gantry_var_new(graph, inputs[0]);
    simulation->output = gantry_var_new(graph, outputs[0]);
    record_frame(simulation, scale);

    float expected[CELLS] = {0};
    for (int frame = 0; frame < FRAMES + 2; frame++) {
        int slot = frame % 2;
        if (frame >= 2) { /* the frame before this one is still in flight */
            CHECK_OK(gantry_event_sync(done[slot]));
            check_frame(frame - 2, expected, gantry_buffer_host(outputs[slot]));
        }
        float *input = gantry_buffer_host(inputs[slot]);
        for (int cell = 0; cell < CELLS; cell++)
            input[cell] = input_at(frame, cell);
        gantry_var_set(simulation->factor, factor_at(frame));
        gantry_var_set(simulation->from, cells[slot]);
        gantry_var_set(simulation->to, cells[1 - slot]);
        gantry_var_set(simulation->input, inputs[slot]);
        gantry_var_set(simulation->output, outputs[slot]);
        launch();
        gantry_event_record(stream, done[slot]);
    }
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(info().instantiations, 1);
    gantry_event_free(done[0]);
    gantry_event_free(done[1]);
}

GRAPH_TEST(a_simulation_keeps_two_frames_in_flight) {
    Simulation simulation = {.stand_in = keep_kernel(gantry_kernel_for(gpu, "float a, float *x", "x[i] *= a;"))};
    simulate(&simulation, scale_by_stand_in);
}

GRAPH_TEST(a_simulation_with_cublas_keeps_two_frames_in_flight) {
    skip_unless(!test_on_emulator(), "cuBLAS needs a GPU");
    Simulation simulation = {.blas = open_blas()};
    simulate(&simulation, scale_by_cublas);
    simulation.blas.destroy(simulation.blas.handle);
}

static gantry_status dot_by_cublas(gantry_stream *lent, void *data) {
    const Simulation *simulation = data;
    const Blas *blas = &simulation->blas;
    const gantry_buffer *cells = gantry_var_buffer(simulation->from);
    const float *x = gantry_buffer_address(cells);
    if (blas->set_stream(blas->handle, gantry_stream_native(lent)) || blas->set_pointer_mode(blas->handle, 1) ||
        blas->dot(blas->handle, (int)gantry_buffer_count(cells), x, 1, x, 1, gantry_buffer_address(simulation->total)))
        return gantry_fail(GANTRY_ERROR_USER, "cublasSdot failed");
    return GANTRY_OK;
}

GRAPH_TEST(cublas_may_allocate_its_workspace_in_the_graph) {
    skip_unless(!test_on_emulator(), "cuBLAS needs a GPU");
    skip_unless(gantry_device_get_info(gpu)->driver_version >= 12090, "it needs a driver for CUDA 12.9");
    gantry_buffer *cells = floats(gantry_buffer_new, 1 << 20);
    Simulation simulation = {
        .blas = open_blas(), .from = gantry_var_new(graph, cells), .total = floats(gantry_buffer_new, 1)};
    gantry_fill(recorder, cells, 2);
    gantry_foreign_call(recorder, dot_by_cublas, &simulation, NULL);
    for (int shift = 20; shift > 17; shift--) {
        float total = 0;
        gantry_var_set(simulation.from, slice(cells, 0, (size_t)1 << shift));
        launch();
        gantry_graph_configure(graph, NULL); /* so that it is built again with no variable changed */
        launch();
        gantry_download(stream, simulation.total, &total, 1);
        CHECK_OK(gantry_stream_sync(stream));
        CHECK_EQ(total, 4 << shift);
    }
    simulation.blas.destroy(simulation.blas.handle);
}

typedef struct Inside {
    gantry_buffer *x;
    gantry_kernel *checked;
    gantry_var *extra;
} Inside;

/* Each step but the last needs memory that the library allocates during the capture. */
static gantry_status use_gantry(gantry_stream *lent, void *data) {
    const Inside *inside = data;
    int values[] = {3, 1, 2};
    gantry_var_get(inside->extra, &values[0]);
    gantry_fill(lent, inside->x, 0);
    gantry_upload(lent, inside->x, values, 3);
    gantry_for(lent, inside->checked, 3, inside->x);
    gantry_scan(lent, inside->x, inside->x, GANTRY_SUM, NULL);
    gantry_buffer *pinned = gantry_buffer_new_pinned(lent, GANTRY_TYPE(int), 1);
    gantry_fill(lent, pinned, 1);
    gantry_buffer_free(pinned);
    gantry_kernel *late = gantry_kernel_map(gpu, "int *x", "x = -x");
    gantry_map(lent, late, inside->x);
    gantry_kernel_free(late);
    return gantry_stream_status(lent);
}

GRAPH_TEST(a_foreign_call_can_upload_scan_check_views_and_compile) {
    enum { COUNT = 20000 };
    Inside inside = {
        .x = ints(COUNT, -1),
        .checked = keep_kernel(gantry_kernel_for_at(gpu, "gantry::view<int> v", "v[i] *= 10;",
                                                    GANTRY_MODULE_OPTIONS(.checked = true), NULL)),
        .extra = gantry_var_new(graph, 3),
    };
    CHECK_OK(gantry_foreign_call(recorder, use_gantry, &inside, NULL));
    for (int extra = 3; extra <= 4; extra++) {
        gantry_var_set(inside.extra, extra);
        launch();
        launch();
        CHECK_EQ(int_at(inside.x, COUNT - 1), -10 * (extra + 3));
    }
}

static gantry_status allocate_by_the_driver(gantry_stream *lent, void *data) {
    gantry_buffer_free(gantry_buffer_new(lent, GANTRY_TYPE(int), 1));
    CUdeviceptr address;
    *(CUresult *)data = gt_backend_select()->MemAlloc(&address, 4);
    return GANTRY_OK;
}

GRAPH_TEST(the_users_own_code_still_cannot_allocate_in_a_capture) {
    CUresult result = CUDA_SUCCESS;
    CHECK_SPOILS(gantry_foreign_call(recorder, allocate_by_the_driver, &result, NULL), GANTRY_ERROR_DRIVER,
                 "capturing a foreign call");
    CHECK_EQ(result, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
}
