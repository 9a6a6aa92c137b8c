/* Working beside the bare driver and cuBLAS, which are opened at run time so that this builds without them. */
#include "fixtures.h"

#include <cuda.h>
#include <dlfcn.h>

static void *open_library(const char *const *names) {
    for (; *names; names++) {
        void *library = dlopen(*names, RTLD_NOW | RTLD_NODELETE);
        if (library)
            return library;
    }
    test_skip(dlerror());
}

static void *find(void *library, const char *name) {
    void *address = dlsym(library, name);
    CHECK(address);
    return address;
}

#define DRIVER(name, ...) ((CUresult (*)(__VA_ARGS__))find(open_library(GANTRY_LIST("libcuda.so.1")), name))

TEST(cublas_shares_buffers_and_a_stream) {
    test_needs_gpu("cuBLAS needs a GPU");
    void *cublas =
             open_library(GANTRY_LIST(TEST_TOOLKIT_LIBRARIES "/libcublas.so", "libcublas.so.13", "libcublas.so.12")),
         *handle;
    CHECK_EQ(((int (*)(void **))find(cublas, "cublasCreate_v2"))(&handle), 0);
    CHECK_EQ(((int (*)(void *, void *))find(cublas, "cublasSetStream_v2"))(handle, gantry_stream_native(stream)), 0);

    enum { COUNT = 1 << 22 };
    gantry_kernel *saxpy = new_saxpy();
    gantry_buffer *x = gantry_buffer_new(stream, GANTRY_TYPE(float), COUNT),
                  *last = gantry_buffer_slice(x, COUNT - 1, 1);
    float factor = 5, result = 0;
    gantry_fill(stream, x, 1);
    gantry_for(stream, saxpy, COUNT, 2, x, x);
    CHECK_EQ(((int (*)(void *, int, const float *, float *, int))find(cublas, "cublasSscal_v2"))(
                 handle, COUNT, &factor, gantry_buffer_address(x), 1),
             0);
    gantry_for(stream, saxpy, COUNT, 1, x, x);
    gantry_download(stream, last, &result, 1);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(result, 30);
    ((int (*)(void *))find(cublas, "cublasDestroy_v2"))(handle);
    gantry_buffer_free(x);
    gantry_buffer_free(last);
    gantry_kernel_free(saxpy);
}

TEST(a_foreign_stream_and_memory_stay_their_owners) {
    test_needs_gpu("this calls the driver");
    CUcontext context = gantry_device_native(gpu);
    CUstream native;
    CUdeviceptr address;
    int seen = 0;
    CHECK_EQ(DRIVER("cuCtxPushCurrent_v2", CUcontext)(context), 0);
    CHECK_EQ(DRIVER("cuStreamCreate", CUstream *, unsigned)(&native, CU_STREAM_NON_BLOCKING), 0);
    CHECK_EQ(DRIVER("cuMemAlloc_v2", CUdeviceptr *, size_t)(&address, sizeof seen), 0);

    gantry_stream *wrapped = gantry_stream_wrap(gpu, native), *legacy = gantry_stream_wrap(gpu, NULL);
    gantry_buffer *buffer = gantry_buffer_wrap(gpu, GANTRY_TYPE(int), (void *)address, 1);
    CHECK_OK(gantry_fill(legacy, buffer, 5));
    CHECK_EQ(DRIVER("cuCtxPopCurrent_v2", CUcontext *)(&context), 0);
    gantry_kernel *negate = gantry_kernel_map(gpu, "int *x", "x = -x");
    CHECK_OK(gantry_map(legacy, negate, buffer));
    CHECK_OK(gantry_stream_sync(legacy));
    CHECK_EQ(int_at(buffer, 0), -5);
    gantry_kernel_free(negate);
    CHECK_EQ(DRIVER("cuCtxPushCurrent_v2", CUcontext)(context), 0);
    CHECK_OK(gantry_fill(wrapped, buffer, 6));
    gantry_buffer_free(buffer);
    gantry_stream_free(wrapped);
    gantry_stream_free(legacy);

    CHECK_EQ(DRIVER("cuStreamSynchronize", CUstream)(native), 0);
    CHECK_EQ(DRIVER("cuMemcpyDtoH_v2", void *, CUdeviceptr, size_t)(&seen, address, sizeof seen), 0);
    CHECK_EQ(seen, 6);
    CHECK_EQ(DRIVER("cuMemFree_v2", CUdeviceptr)(address), 0);
    CHECK_EQ(DRIVER("cuStreamDestroy_v2", CUstream)(native), 0);
    CHECK_EQ(DRIVER("cuCtxPopCurrent_v2", CUcontext *)(&context), 0);
}

TEST(another_librarys_context_stays_current) {
    test_needs_gpu("this calls the driver");
    CUcontext theirs, current;
    CUstream their_stream;
    CHECK_EQ(DRIVER("cuCtxCreate_v2", CUcontext *, unsigned, CUdevice)(&theirs, 0, 0), 0);
    CHECK_EQ(DRIVER("cuStreamCreate", CUstream *, unsigned)(&their_stream, 0), 0);
    gantry_kernel *negate = gantry_kernel_map(gpu, "int *x", "x = -x");
    gantry_buffer *buffer = new_ramp(1, 4);
    gantry_map(stream, negate, buffer);
    CHECK_EQ(int_at(buffer, 0), -4);
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_map(gantry_graph_recorder(graph), negate, buffer);
    for (int launch = 0; launch < 3; launch++)
        gantry_graph_launch(stream, graph);
    gantry_graph_free(graph);
    CHECK_EQ(int_at(buffer, 0), 4);
    CHECK_NULL(gantry_stream_wrap(gpu, their_stream), GANTRY_ERROR_ARGUMENT, "primary context");
    gantry_buffer_free(buffer);
    gantry_kernel_free(negate);
    CHECK_EQ(DRIVER("cuCtxGetCurrent", CUcontext *)(&current), 0);
    CHECK(current == theirs);
    CHECK_EQ(DRIVER("cuCtxDestroy_v2", CUcontext)(theirs), 0);
}
