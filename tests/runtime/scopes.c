/* Scopes. The harness fails a test that leaks, and ASan or the emulator's checker one that frees twice. */
#include "fixtures.h"

#include "base/alloc.h"
#include "compile/kernel.h"

#include <pthread.h>

static void make_one_of_each(void) {
    static int values[64];
    gantry_type type = GANTRY_TYPE(int);
    gantry_device *device = gantry_device_open(0);
    gantry_stream *own = gantry_stream_new(device);
    gantry_buffer *flat = gantry_buffer_from(own, values, 64), *grid = gantry_buffer_reshape(flat, 4, 4, 4);
    CHECK(gantry_buffer_window(gantry_buffer_plane(grid, 1), 1, 1, 2, 2));
    CHECK(gantry_buffer_as(gantry_buffer_slice(flat, 0, 8), GANTRY_TYPE(float)));
    CHECK(gantry_buffer_wrap(device, type, gantry_buffer_address(flat), 64));
    CHECK(gantry_buffer_new_pinned(own, type, 4) && gantry_buffer_new_managed(own, type, 4));
    CHECK(gantry_buffer_new_pitched(own, type, 3, 3, 1) && gantry_buffer_new_shareable(own, type, 4));
    CHECK(gantry_buffer_pin(own, type, values, 64));
    CHECK(gantry_buffer_from_dlpack(own, gantry_buffer_to_dlpack(own, flat, NULL), NULL));
    CHECK(gantry_event_new(device) && gantry_graph_new(device) && gantry_log_new(own, 256));
    CHECK(gantry_texture_new(own, GANTRY_TYPE(float), GANTRY_TEXTURE_OPTIONS(.width = 4, .height = 4)));
    CHECK(gantry_sparse_new(own, GANTRY_TYPE(float), 4, 4, 8, NULL));
    gantry_module *module = gantry_module_compile(device, "__device__ int n; __global__ void f() { n++; }", NULL);
    CHECK(gantry_module_global(module, "n", type));
    CHECK_OK(gantry_kernel_remember(gantry_module_kernel(module, "f"), "f"));
    CHECK(gantry_kernel_recall(device, "f"));
    CHECK_OK(gantry_stream_sync(own));
}

TEST(a_scope_frees_every_kind_of_handle) {
    size_t before = gantry_live_objects();
    gantry_scope *scope = gantry_scope_begin();
    make_one_of_each();
    CHECK_OK(gantry_scope_end(scope));
    CHECK_EQ(gantry_live_objects(), before);
}

TEST(what_is_freed_by_hand_is_forgotten) {
    size_t before = gantry_live_objects();
    gantry_scope *outer = gantry_scope_begin();
    gantry_event *events[100];
    for (size_t i = 0; i < COUNT_OF(events); i++)
        events[i] = gantry_event_new(gpu);
    CHECK(gantry_scope_begin());
    for (size_t i = 0; i < 70; i++)
        gantry_event_free(events[i * 37 % COUNT_OF(events)]);
    CHECK(gantry_event_new(gpu));
    CHECK_OK(gantry_scope_end(outer));
    CHECK_EQ(gantry_live_objects(), before);
}

TEST(a_kept_handle_goes_one_scope_out_and_a_detached_one_all_the_way) {
    gantry_kernel *saxpy = new_saxpy();
    gantry_scope *outer = gantry_scope_begin(), *inner = gantry_scope_begin();
    CHECK(new_saxpy() == saxpy && new_saxpy() == saxpy && new_saxpy() == saxpy);
    CHECK_OK(gantry_scope_keep(inner, saxpy));
    gantry_scope_detach(saxpy);
    CHECK_OK(gantry_scope_end(inner));
    CHECK_EQ(saxpy->owners, 3);
    gantry_buffer *ramp = new_ramp(4, 10);
    CHECK_OK(gantry_scope_keep(outer, ramp));
    CHECK_OK(gantry_scope_end(outer));
    CHECK_EQ(saxpy->owners, 2);
    CHECK_EQ(int_at(ramp, 3), 13);
    gantry_buffer_free(ramp);
    gantry_kernel_free(saxpy);
    gantry_kernel_free(saxpy);
}

TEST(what_a_kept_handle_uses_outlasts_the_scope) {
    gantry_buffer *x = new_ramp(4, 1);
    gantry_scope *scope = gantry_scope_begin();
    gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(float), 4, 4, 8, NULL);
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_stream *recorder = gantry_graph_recorder(graph);
    gantry_buffer *step = new_ramp(4, 100);
    gantry_kernel *add = gantry_kernel_map(gpu, "const int *step, int *x", "x += step");
    gantry_map(recorder, add, step, x);
    gantry_map(recorder, add, step, x);
    CHECK_OK(gantry_graph_launch(stream, graph));
    CHECK_FAILS(gantry_scope_keep(scope, gantry_sparse_values(matrix)), GANTRY_ERROR_ARGUMENT, "doesn't hold");
    CHECK_OK(gantry_scope_keep(scope, matrix));
    CHECK_OK(gantry_scope_keep(scope, graph));
    CHECK_OK(gantry_scope_end(scope));
    CHECK_OK(gantry_graph_launch(stream, graph));
    CHECK_EQ(int_at(x, 0), 401);
    CHECK_EQ(int_at(gantry_sparse_offsets(matrix), 4), 0);
    gantry_graph_free(graph);
    gantry_sparse_free(matrix);
    gantry_buffer_free(x);
}

typedef struct Lent {
    gantry_scope *scope;
    gantry_event *event;
    gantry_kernel *kernel;
    gantry_status ending;
} Lent;

static void *borrow(void *data) {
    Lent *lent = data;
    lent->ending = gantry_scope_end(lent->scope);
    gantry_event_free(lent->event);
    lent->event = gantry_event_new(gpu);
    gantry_kernel_free(new_saxpy());
    gantry_kernel_free(lent->kernel);
    return NULL;
}

TEST(another_thread_may_free_a_handle_but_makes_its_own_outside_the_scope) {
    Lent lent = {.scope = gantry_scope_begin()};
    lent.event = gantry_event_new(gpu);
    lent.kernel = new_saxpy();
    CHECK(new_saxpy() == lent.kernel);
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, borrow, &lent) && !pthread_join(thread, NULL));
    CHECK_EQ(lent.ending, GANTRY_ERROR_STATE);
    CHECK_FAILS(gantry_scope_keep(lent.scope, lent.event), GANTRY_ERROR_ARGUMENT, "doesn't hold");
    CHECK_OK(gantry_scope_end(lent.scope));
    CHECK_EQ(lent.kernel->owners, 0); /* the device still has it */
    gantry_event_free(lent.event);
}

TEST(a_scope_that_has_ended_is_refused) {
    gantry_scope *scope = gantry_scope_begin();
    CHECK_OK(gantry_scope_keep(scope, NULL));
    CHECK_OK(gantry_scope_end(scope));
    CHECK_FAILS(gantry_scope_end(scope), GANTRY_ERROR_STATE, "isn't open on this thread");
    CHECK_FAILS(gantry_scope_keep(scope, stream), GANTRY_ERROR_STATE, "isn't open on this thread");
    CHECK_OK(gantry_scope_end(NULL));
}

TEST(each_allocation_may_fail) {
    bool has_failed = true;
    for (size_t n = 1; has_failed; n++) {
        gantry_scope *scope = gantry_scope_begin();
        gantry_stream *own = gantry_stream_new(gpu);
        gt_alloc_fail_at(n);
        bool made = gantry_event_new(gpu) && gantry_graph_new(gpu) &&
                    gantry_texture_new(own, GANTRY_TYPE(float), GANTRY_TEXTURE_OPTIONS(.width = 4, .height = 4)) &&
                    gantry_sparse_new(own, GANTRY_TYPE(float), 4, 4, 8, NULL);
        has_failed = gt_alloc_fail_at(0) == 0;
        CHECK(made || (has_failed && gantry_last_status() == GANTRY_ERROR_MEMORY));
        CHECK_OK(gantry_scope_end(scope));
        gantry_clear_error();
    }
}
