// Each kernel has one bug. All take a buffer of 100 ints.
#include <cooperative_groups.h>
__global__ void write_at(int *data, long long index) { data[index] = 1; }
__global__ void read_at(int *data, long long index) { data[0] = data[index]; }
__global__ void double_at(int *data, long long index) { ((float *)data)[index] *= 2; }
__global__ void write_through(int *, long long address) { *(int *)address = 1; }
__global__ void follow_unset_pointer(int *data, long long) { **(int **)data = 1; }
__global__ void misaligned(int *data, long long byte) { *(int *)((char *)data + byte) = 1; }
__global__ void divide(int *data, long long divisor) { data[0] = data[1] / divisor; }
__global__ void trap(int *, long long) { __trap(); }
__global__ void assertion(int *, long long thread) { assert(threadIdx.x != thread); }
__global__ void ptx(int *data, long long) { asm("mov.u32 %0, %%laneid;" : "=r"(data[0])); }

__global__ void barrier_for_some(int *, long long threads) {
    if (threadIdx.x < threads)
        __syncthreads();
}

__global__ void two_barriers(int *data, long long threads) {
    if (threadIdx.x < threads) {
        __syncthreads();
    } else {
        data[threadIdx.x] = 0;
        __syncthreads();
    }
}

__global__ void shuffle_for_some(int *data, long long threads) {
    if (threadIdx.x < threads)
        data[threadIdx.x] = __shfl_sync(~0u, 1, 0);
    __syncthreads();
}

__global__ void wrong_mask(int *, long long mask) { __syncwarp(mask); }

__global__ void static_shared_at(int *data, long long index) {
    __shared__ int tile[64];
    tile[threadIdx.x + index] = 1;
    __syncthreads();
    data[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void dynamic_shared_at(int *, long long index) {
    extern __shared__ int tile[];
    tile[index] = 1;
}

__device__ __noinline__ int descend(long long depth, const int *above) {
    int frame[64] = {above[depth % 64]};
    return depth ? descend(depth - 1, frame) + frame[0] : 0;
}

__global__ void recurse(int *data, long long depth) { data[0] = descend(depth, data); }

__global__ void sync_the_grid(int *, long long) { cooperative_groups::this_grid().sync(); }

// These give wrong values, and no error.

__global__ void no_barrier(int *data, long long) {
    __shared__ int tile[64];
    tile[threadIdx.x] = 1;
    data[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void __launch_bounds__(128) bounded(int *, long long) {}

__global__ void one_strays(int *data, long long) { data[(threadIdx.y * 8 + threadIdx.x) / 21 * 100000] = 1; }
