/* The emulator's driver, called directly: it refuses what a real one refuses. */
#include "harness.h"

#include "../emulator/machine/settings.h"
#include "base/backend.h"

#include <pthread.h>
#include <stdlib.h>

static const GtBackend *driver;

static void enter(void) {
    test_needs_emulator("this is about the emulator's own driver");
    driver = gt_emulator_backend();
    CHECK_EQ(driver->CtxPushCurrent(gantry_device_native(gpu)), CUDA_SUCCESS);
}

static void leave(void) {
    CHECK_EQ(driver->CtxPopCurrent(NULL), CUDA_SUCCESS);
}

static CUresult allocate_and_free(void) {
    void *pinned;
    CUresult result = driver->MemHostAlloc(&pinned, 16, 0);
    return result ? result : driver->MemFreeHost(pinned);
}

static CUresult allocate_relaxed(void) {
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    driver->ThreadExchangeStreamCaptureMode(&mode);
    CUresult result = allocate_and_free();
    driver->ThreadExchangeStreamCaptureMode(&mode);
    return result;
}

static CUresult wait_for_another_stream(void) {
    return driver->StreamSynchronize(gantry_stream_native(stream));
}

static void *allocate_here(void *result) {
    driver->CtxPushCurrent(gantry_device_native(gpu));
    *(CUresult *)result = allocate_and_free();
    return NULL;
}

static CUresult allocate_on_another_thread(void) {
    CUresult result = CUDA_ERROR_UNKNOWN;
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, allocate_here, &result) == 0 && pthread_join(thread, NULL) == 0);
    return result;
}

/* A call that is refused also spoils the capture. */
static bool is_allowed_in_capture(CUstreamCaptureMode mode, CUresult (*call)(void)) {
    CUstream capturing;
    CUgraph graph;
    CHECK_EQ(driver->StreamCreateWithPriority(&capturing, CU_STREAM_NON_BLOCKING, 0), CUDA_SUCCESS);
    CHECK_EQ(driver->StreamBeginCapture(capturing, mode), CUDA_SUCCESS);
    CUresult result = call(), ended = driver->StreamEndCapture(capturing, &graph);
    CHECK(result == CUDA_SUCCESS || result == CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
    CHECK_EQ(ended, result ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : CUDA_SUCCESS);
    if (graph)
        driver->GraphDestroy(graph);
    driver->StreamDestroy(capturing);
    return result == CUDA_SUCCESS;
}

TEST(a_capture_forbids_allocating_and_waiting_on_its_thread) {
    enter();
    CHECK(!is_allowed_in_capture(CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, allocate_and_free));
    CHECK(!is_allowed_in_capture(CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, wait_for_another_stream));
    CHECK(is_allowed_in_capture(CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, allocate_relaxed));
    CHECK(is_allowed_in_capture(CU_STREAM_CAPTURE_MODE_RELAXED, allocate_and_free));
    leave();
}

TEST(only_a_global_capture_binds_other_threads) {
    enter();
    CHECK(is_allowed_in_capture(CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, allocate_on_another_thread));
    CHECK(!is_allowed_in_capture(CU_STREAM_CAPTURE_MODE_GLOBAL, allocate_on_another_thread));
    leave();
}

static void pose_as(const char *architecture, const char *without) {
    setenv("GANTRY_EMULATOR_ARCHITECTURE", architecture, true);
    setenv("GANTRY_EMULATOR_WITHOUT", without, true);
    CHECK(!gt_emu_read_settings());
}

static int attribute(CUdevice_attribute which) {
    int value = -1;
    CHECK_EQ(driver->DeviceGetAttribute(&value, which, 0), CUDA_SUCCESS);
    return value;
}

TEST_ALONE(an_older_architecture_has_its_limits_and_its_macro) {
    enter();
    pose_as("75", "");
    CHECK_EQ(attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR), 1024);
    CHECK_EQ(attribute(CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH), 0);
    gantry_device *old = gantry_device_open(1);
    CHECK_EQ(gantry_device_get_info(old)->compute_capability, 75);
    CHECK_EQ(gantry_device_get_info(old)->max_shared_bytes, 65536);
    CHECK(gantry_module_compile(old, "static_assert(__CUDA_ARCH__ == 750);", NULL));
}

TEST_ALONE(a_lesser_gpu_refuses_what_it_lacks) {
    enter();
    pose_as("90", "pools, Conditionals");
    CHECK_EQ(attribute(CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED), 0);
    CHECK_EQ(attribute(CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH), 1);
    CUmemoryPool pool;
    CUmemPoolProps properties = {.location.type = CU_MEM_LOCATION_TYPE_DEVICE};
    CHECK_EQ(driver->MemPoolCreate(&pool, &properties), CUDA_ERROR_NOT_SUPPORTED);
    CUgraph graph;
    CUgraphConditionalHandle handle;
    CHECK_EQ(driver->GraphCreate(&graph, 0), CUDA_SUCCESS);
    CHECK_EQ(driver->GraphConditionalHandleCreate(&handle, graph, gantry_device_native(gpu), 0, 0),
             CUDA_ERROR_NOT_SUPPORTED);
}

TEST_ALONE(a_misspelt_setting_lists_what_it_may_be) {
    setenv("GANTRY_EMULATOR_WITHOUT", "pools,clustres", true);
    CHECK_CONTAINS(gt_emu_read_settings(), "has \"clustres\", which is not one of: pools clusters");
    unsetenv("GANTRY_EMULATOR_WITHOUT");
    setenv("GANTRY_EMULATOR_ARCHITECTURE", "7.5", true);
    CHECK_CONTAINS(gt_emu_read_settings(), "is \"7.5\", which is not one of: 70 75");
}

TEST(freed_buffers_do_not_pile_up) {
    test_needs_emulator("a GPU's pool reuses them");
    for (int i = 0; i < 40000; i++) {
        gantry_buffer *buffer = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
        CHECK(buffer);
        gantry_buffer_free(buffer);
    }
}

/* Each event passes on the errors of all the streams before it. */
TEST(a_long_chain_of_streams_runs_in_order) {
    enum { LENGTH = 1000 };
    static gantry_stream *chain[LENGTH];
    gantry_buffer *cell = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
    gantry_event *event = gantry_event_new(gpu);
    gantry_event_record(stream, event);
    for (int i = 0; i < LENGTH; i++) {
        chain[i] = gantry_stream_new(gpu);
        gantry_stream_wait(chain[i], event);
        gantry_fill(chain[i], cell, i);
        gantry_event_record(chain[i], event);
    }
    int last = 0;
    gantry_download(chain[LENGTH - 1], cell, &last, 1);
    CHECK_OK(gantry_stream_sync(chain[LENGTH - 1]));
    CHECK_EQ(last, LENGTH - 1);
    for (int i = 0; i < LENGTH; i++)
        gantry_stream_free(chain[i]);
    gantry_event_free(event);
    gantry_buffer_free(cell);
}
