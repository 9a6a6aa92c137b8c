/* Devices: choosing them, using several, and leaving the caller's context alone. */
#include "fixtures.h"

#include "base/backend.h"

#include <stdlib.h>

static gantry_device *open_second(void) {
    if (gantry_device_count() < 2)
        test_skip("there is only one device");
    return gantry_device_open(1);
}

TEST(properties_agree_with_the_driver) {
    const gantry_device_info *info = gantry_device_get_info(gpu);
    int value;
    size_t available;
    CHECK_OK(gantry_device_attribute(gpu, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, &value));
    CHECK_EQ(info->max_grid[1], value);
    CHECK_EQ(info->warp_size, 32);
    CHECK_OK(gantry_device_available_memory(gpu, &available));
    CHECK(available > 0 && available <= info->memory_bytes);
}

TEST(buffers_are_copied_between_devices_but_not_mixed_up) {
    gantry_device *second = open_second();
    gantry_stream *far_stream = gantry_stream_new(second);
    gantry_kernel *saxpy = new_saxpy();
    float value = 3;
    gantry_buffer *near = gantry_buffer_from(stream, &(float){1}, 1), *far = gantry_buffer_from(far_stream, &value, 1);
    CHECK_STICKS(gantry_for(stream, saxpy, 1, 1, far, near), GANTRY_ERROR_ARGUMENT,
                 "argument 2 (const float *x) is on device 1, but the stream is on device 0");
    CHECK_FAILS(gantry_for(far_stream, saxpy, 1, 1, far, far), GANTRY_ERROR_ARGUMENT,
                "the kernel is on device 0, but the stream is on device 1");
    gantry_stream_sync(far_stream);

    gantry_copy(stream, near, far);
    if (gantry_device_enable_peer(gpu, second) == GANTRY_OK)
        gantry_for(stream, saxpy, 1, 10, far, near);
    else
        gantry_for(stream, saxpy, 1, 10, near, near);
    gantry_buffer_free(far);
    gantry_stream_free(far_stream);
    gantry_device_close(second);
    gantry_download(stream, near, &value, 1);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(value, 33);
    gantry_buffer_free(near);
    gantry_kernel_free(saxpy);
}

TEST(two_handles_of_one_gpu_share_buffers) {
    gantry_device *again = gantry_device_open(0);
    gantry_stream *other = gantry_stream_new(again);
    gantry_buffer *buffer = new_ramp(1, 0);
    gantry_fill(other, buffer, 4);
    CHECK_OK(gantry_stream_sync(other));
    gantry_stream_free(other);
    gantry_device_close(again);
    CHECK_EQ(int_at(buffer, 0), 4);
    gantry_buffer_free(buffer);
}

static void check_context_survives(CUcontext expected) {
    CUcontext current;
    gantry_kernel *saxpy = new_saxpy();
    gantry_buffer *x = gantry_buffer_from(stream, &(float){1}, 1);
    gantry_for(stream, saxpy, 1, 1, x, x);
    gantry_buffer_free(x);
    CHECK_STICKS(gantry_for(stream, saxpy, 1), GANTRY_ERROR_ARGUMENT, "takes 3");
    gantry_kernel_free(saxpy);
    CHECK_EQ(gt_backend_select()->CtxGetCurrent(&current), CUDA_SUCCESS);
    CHECK(current == expected);
}

TEST(a_thread_with_no_context_is_left_with_none) {
    check_context_survives(NULL);
}

TEST(the_devices_own_context_stays_current) {
    CUcontext context = gantry_device_native(gpu);
    CHECK_EQ(gt_backend_select()->CtxPushCurrent(context), CUDA_SUCCESS);
    check_context_survives(context);
    gt_backend_select()->CtxPopCurrent(&context);
}

TEST(another_devices_context_stays_current) {
    gantry_device *second = open_second();
    CUcontext context = gantry_device_native(second);
    CHECK_EQ(gt_backend_select()->CtxPushCurrent(context), CUDA_SUCCESS);
    check_context_survives(context);
    gt_backend_select()->CtxPopCurrent(&context);
    gantry_device_close(second);
}

TEST_ALONE(the_emulator_is_never_a_silent_fallback) {
    gt_backend_replace(NULL);
    setenv("GANTRY_DEVICE", "emulatr", true);
    CHECK_NULL(gantry_device_open(0), GANTRY_ERROR_NO_DEVICE, "GANTRY_DEVICE is \"emulatr\"");
    unsetenv("GANTRY_DEVICE");
    if (gantry_device_count() > 0)
        test_skip("this machine has a GPU");
    CHECK_NULL(gantry_device_open(0), GANTRY_ERROR_NO_DEVICE, "Set GANTRY_DEVICE=emulator");
}
