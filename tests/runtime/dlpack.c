/* Buffers as DLPack tensors, and back. */
#include "fixtures.h"

#include "interop/dlpack.h"

#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct DLManagedTensorVersioned Tensor;

static int deletions;

static void count_deletion(Tensor *tensor) {
    (void)tensor;
    deletions++;
}

/* Another library's tensor of ints, over the memory of `owner`. */
static Tensor foreign_tensor(const gantry_buffer *owner, int rank, int64_t *shape, int64_t *strides) {
    deletions = 0;
    GtDlTensor tensor = {gantry_buffer_address(owner), GT_DL_CUDA, 0, rank, {GT_DL_INT, 32, 1}, shape, strides, 0};
    return (Tensor){.major = 1, .deleter = count_deletion, .tensor = tensor};
}

TEST(a_tensor_describes_its_buffer_and_outlives_it) {
    gantry_buffer *volume = gantry_buffer_new_pitched(stream, GANTRY_TYPE(int), 5, 4, 3);
    gantry_fill(stream, volume, 6);
    Tensor *lent = gantry_buffer_to_dlpack(stream, volume, NULL);
    CHECK(lent && lent->major == 1 && lent->flags == 0);
    const GtDlTensor *tensor = &lent->tensor;
    CHECK(tensor->data == gantry_buffer_address(volume) && tensor->byte_offset == 0 && tensor->device_type == 2);
    CHECK(tensor->rank == 3 && tensor->type.code == 0 && tensor->type.bits == 32 && tensor->type.lanes == 1);
    CHECK(memcmp(tensor->shape, (int64_t[]){3, 4, 5}, 3 * sizeof(int64_t)) == 0);
    CHECK(memcmp(tensor->strides, (int64_t[]){128, 32, 1}, 3 * sizeof(int64_t)) == 0);
    gantry_buffer_free(volume);

    int values[60] = {0};
    gantry_buffer *back = gantry_buffer_from_dlpack(stream, lent, NULL);
    gantry_download(stream, back, values, 60);
    gantry_buffer_free(back);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK(values[0] == 6 && values[59] == 6);
}

TEST(each_number_and_kind_of_memory_goes_out_and_back) {
    const struct {
        gantry_type type;
        int code;
    } cases[] = {{GANTRY_TYPE(int8_t), 0}, {GANTRY_TYPE(uint64_t), 1}, {GANTRY_TYPE(float), 2},
                 {GANTRY_TYPE(double), 2}, {GANTRY_TYPE(bool), 6},     {GANTRY_HALF, 2},
                 {GANTRY_BFLOAT16, 4},     {GANTRY_FP8_E4M3, 10},      {GANTRY_FP8_E5M2, 12}};
    gantry_buffer *(*const makers[])(gantry_stream *, gantry_type,
                                     size_t) = {gantry_buffer_new, gantry_buffer_new_pinned, gantry_buffer_new_managed};
    const int device_types[] = {2, 3, 13};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t count = i % 4;
        gantry_buffer *ours = makers[i % 3](stream, cases[i].type, count);
        struct DLManagedTensor *lent = gantry_buffer_to_dlpack_legacy(stream, ours, GANTRY_DLPACK_NO_STREAM);
        CHECK(lent && lent->tensor.rank == 1 && lent->tensor.device_type == device_types[i % 3]);
        CHECK(lent->tensor.type.code == cases[i].code && lent->tensor.type.bits == 8 * cases[i].type.size);
        gantry_buffer *back = gantry_buffer_from_dlpack_legacy(stream, lent, GANTRY_DLPACK_NO_STREAM);
        CHECK(gantry_type_equal(gantry_buffer_type(back), cases[i].type) && gantry_buffer_count(back) == count);
        CHECK(!count || gantry_buffer_memory(back) == gantry_buffer_memory(ours));
        gantry_buffer_free(back);
        gantry_buffer_free(ours);
    }
}

/* The emulator runs a stream's work only when something waits for it, so a missing wait shows as a wrong value. */
TEST(each_side_sees_the_others_earlier_work) {
    gantry_stream *theirs = gantry_stream_new(gpu), *third = gantry_stream_new(gpu);
    gantry_buffer *ours = new_ramp(4, 0);
    CHECK_OK(gantry_stream_sync(stream));
    gantry_fill(stream, ours, 5);
    Tensor *lent = gantry_buffer_to_dlpack(stream, ours, gantry_stream_native(theirs));
    gantry_buffer *their_view = gantry_buffer_wrap(gpu, GANTRY_TYPE(int), lent->tensor.data, 4);
    int seen = 0;
    gantry_download(theirs, their_view, &seen, 1);
    CHECK_OK(gantry_stream_sync(theirs));
    CHECK_EQ(seen, 5);

    gantry_fill(theirs, their_view, 8);
    gantry_buffer *back = gantry_buffer_from_dlpack(stream, lent, gantry_stream_native(theirs));
    gantry_download(third, back, &seen, 1);
    CHECK_OK(gantry_stream_sync(third));
    CHECK_EQ(seen, 8);
    gantry_buffer_free(back);
    gantry_buffer_free(their_view);
    gantry_buffer_free(ours);
    gantry_stream_free(third);
    gantry_stream_free(theirs);
}

TEST(a_tensor_is_deleted_once_after_the_graph_and_work_that_use_it) {
    gantry_buffer *owner = new_ramp(24, 0);
    Tensor tensor = foreign_tensor(owner, 2, (int64_t[]){2, 3}, (int64_t[]){10, 1});
    tensor.tensor.byte_offset = sizeof(int);
    gantry_buffer *window = gantry_buffer_from_dlpack(stream, &tensor, GANTRY_DLPACK_NO_STREAM);
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_fill(gantry_graph_recorder(graph), window, -1);
    gantry_buffer_free(window);
    CHECK_OK(gantry_device_trim(gpu));
    CHECK_EQ(deletions, 0);
    gantry_graph_launch(stream, graph);
    gantry_graph_free(graph);
    CHECK(int_at(owner, 0) == 0 && int_at(owner, 1) == -1 && int_at(owner, 4) == 4 && int_at(owner, 13) == -1);
    CHECK_OK(gantry_device_trim(gpu));
    CHECK_OK(gantry_device_trim(gpu));
    CHECK_EQ(deletions, 1);
    gantry_buffer_free(owner);
}

TEST(shapes_of_any_rank_become_layouts) {
    struct {
        int rank;
        int64_t shape[4], strides[4];
        gantry_layout layout;
    } cases[] = {
        {0, {0}, {0}, {1, 1, 1, 1}},
        {4, {2, 3, 4, 5}, {60, 20, 5, 1}, {5, 4, 6, 5}},
        {3, {2, 1, 4}, {9, 77, 1}, {4, 1, 2, 9}},
        {2, {6, 1}, {3, 0}, {1, 6, 1, 3}},
        {2, {0, 4}, {0, 0}, {4, 0, 1, 4}},
    };
    gantry_buffer *owner = new_ramp(120, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Tensor tensor = foreign_tensor(owner, cases[i].rank, cases[i].shape, cases[i].strides);
        gantry_buffer *buffer = gantry_buffer_from_dlpack(stream, &tensor, NULL);
        gantry_layout layout = gantry_buffer_layout(buffer);
        CHECK(memcmp(&layout, &cases[i].layout, sizeof layout) == 0);
        gantry_buffer_free(buffer);
        CHECK_OK(gantry_device_trim(gpu));
        CHECK_EQ(deletions, 1);
    }
    gantry_buffer_free(owner);
}

static void check_refused(Tensor tensor, gantry_status status, const char *cause) {
    deletions = 0;
    CHECK(!gantry_buffer_from_dlpack(stream, &tensor, NULL));
    CHECK_STICKS(gantry_last_status(), status, cause);
    CHECK_EQ(deletions, 1);
}

TEST(a_box_goes_out_and_comes_back_with_its_planes) {
    gantry_buffer *ramp = new_ramp(60, 0), *volume = gantry_buffer_reshape(ramp, 5, 4, 3);
    gantry_buffer *box = gantry_buffer_box(volume, 1, 1, 1, 2, 2, 2);
    Tensor *lent = gantry_buffer_to_dlpack(stream, box, NULL);
    CHECK(lent && memcmp(lent->tensor.strides, (int64_t[]){20, 5, 1}, 3 * sizeof(int64_t)) == 0);
    gantry_buffer *back = gantry_buffer_from_dlpack(stream, lent, NULL);
    int seen[8];
    gantry_download(stream, back, seen, 8);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK(memcmp(seen, (int[]){26, 27, 31, 32, 46, 47, 51, 52}, sizeof seen) == 0);
    check_refused(foreign_tensor(ramp, 3, (int64_t[]){2, 2, 2}, (int64_t[]){6, 5, 1}), GANTRY_ERROR_ARGUMENT, "axis 0");
    check_refused(foreign_tensor(ramp, 4, (int64_t[]){2, 2, 2, 2}, (int64_t[]){25, 10, 3, 1}), GANTRY_ERROR_ARGUMENT,
                  "axis 0");
    gantry_buffer_free(back);
    gantry_buffer_free(box);
    gantry_buffer_free(volume);
    gantry_buffer_free(ramp);
}

TEST(a_tensor_that_no_buffer_can_be_is_refused_and_deleted) {
    gantry_buffer *owner = new_ramp(12, 0);
    int64_t shape[] = {3, 4};
    check_refused(foreign_tensor(owner, 2, shape, (int64_t[]){1, 3}), GANTRY_ERROR_ARGUMENT, "axis 1");
    check_refused(foreign_tensor(owner, 2, shape, (int64_t[]){0, 1}), GANTRY_ERROR_ARGUMENT, "a stride of 0");
    check_refused(foreign_tensor(owner, 2, shape, (int64_t[]){-4, 1}), GANTRY_ERROR_ARGUMENT, "a stride of -4");
    check_refused(foreign_tensor(owner, 1, (int64_t[]){-1}, NULL), GANTRY_ERROR_ARGUMENT, "impossible length");
    check_refused(foreign_tensor(owner, 1, (int64_t[]){1LL << 40}, NULL), GANTRY_ERROR_ARGUMENT, "allocation ends");
    check_refused(foreign_tensor(owner, 1, NULL, NULL), GANTRY_ERROR_ARGUMENT, "shape is NULL");

    const Tensor sound = foreign_tensor(owner, 2, shape, NULL);
    Tensor newer = sound, read_only = sound, complex = sound, elsewhere = sound, on_host = sound;
    newer.major = 2;
    check_refused(newer, GANTRY_ERROR_UNSUPPORTED, "DLPack 2.0");
    read_only.flags = GT_DL_READ_ONLY;
    check_refused(read_only, GANTRY_ERROR_ARGUMENT, "read-only");
    complex.tensor.type = (GtDlType){5, 64, 1};
    check_refused(complex, GANTRY_ERROR_TYPE, "code 5, bits 64");
    elsewhere.tensor.device_index = 3;
    check_refused(elsewhere, GANTRY_ERROR_ARGUMENT, "on device 3");
    on_host.tensor.device_type = GT_DL_CPU;
    on_host.tensor.data = shape;
    check_refused(on_host, GANTRY_ERROR_ARGUMENT, "not memory that CUDA allocated");
    CHECK(!gantry_buffer_from_dlpack(stream, NULL, NULL));
    CHECK_STICKS(gantry_last_status(), GANTRY_ERROR_ARGUMENT, "the tensor is NULL");
    gantry_buffer_free(owner);
}

TEST(structs_and_recorders_are_refused) {
    gantry_buffer *pairs = gantry_buffer_new(stream, (gantry_type){"float2", 8, GANTRY_KIND_STRUCT}, 4);
    CHECK(!gantry_buffer_to_dlpack(stream, pairs, NULL));
    CHECK_STICKS(gantry_last_status(), GANTRY_ERROR_TYPE, "holds float2 (8 bytes), which DLPack can't describe");
    gantry_graph *graph = gantry_graph_new(gpu);
    CHECK_NULL(gantry_buffer_to_dlpack(gantry_graph_recorder(graph), pairs, NULL), GANTRY_ERROR_STATE, "be recorded");
    gantry_graph_free(graph);
    gantry_buffer_free(pairs);
}

TEST(a_buffer_goes_to_pytorch_and_cupy_and_back) {
    test_needs_gpu("PyTorch and CuPy need a GPU's memory");
    char *arguments[] = {"python3", TEST_SOURCE_DIR "/tests/runtime/inputs/dlpack_peers.py", TEST_SHARED_LIBRARY, NULL};
    pid_t child;
    int status, error = posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ);
    if (error == ENOENT)
        test_skip("python3 is not installed");
    CHECK(!error && waitpid(child, &status, 0) == child && WIFEXITED(status));
    if (WEXITSTATUS(status) == 77)
        test_skip("Python has neither PyTorch nor CuPy");
    CHECK_EQ(WEXITSTATUS(status), 0);
}
