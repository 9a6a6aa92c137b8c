// Threads and blocks that work together, rightly: the checker must find nothing in these. Each is a cooperative launch of
// 3 blocks of 64 threads, and has 1024 zeros in `memory`.
#include "expect.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
#include <mma.h>

namespace cg = cooperative_groups;
namespace wmma = nvcuda::wmma;

// Leaves each block's 256 elements holding their indices.
__device__ int *number_elements(int *memory) {
    int *own = memory + 256 * blockIdx.x;
    for (int i = threadIdx.x; i < 256; i += 64)
        own[i] = i;
    __syncthreads();
    return own;
}

__global__ void grid_sync_keeps_shared_memory(int *failed_line, int *memory) {
    __shared__ int tile[64];
    extern __shared__ int room[];
    cg::grid_group grid = cg::this_grid();
    const int rank = grid.thread_rank();
    tile[threadIdx.x] = room[63 - threadIdx.x] = rank;
    for (int round = 1; round <= 3; round++) {
        memory[rank] = round * rank;
        grid.sync();
        EXPECT(memory[191 - rank] == round * (191 - rank));
        cg::sync(grid);
    }
    EXPECT(grid.is_valid() && tile[63 - threadIdx.x] == (rank ^ 63) && room[threadIdx.x] == (rank ^ 63));
}

__global__ void grid_barrier_from_atomics(int *failed_line, int *memory) {
    const int rank = blockIdx.x * 64 + threadIdx.x;
    for (int round = 1; round <= 3; round++) {
        memory[round * 200 + rank] = round + rank;
        __syncthreads();
        if (threadIdx.x == 0) {
            __threadfence();
            atomicAdd(memory, 1);
            while (*(volatile int *)memory < 3 * round) {}
            __threadfence();
        }
        __syncthreads();
        EXPECT(memory[round * 200 + 191 - rank] == round + 191 - rank);
    }
}

__global__ void every_thread_takes_a_lock(int *failed_line, int *memory) {
    while (atomicCAS(memory, 0, 1)) {}
    __threadfence();
    const int place = memory[1]++;
    EXPECT(place == 0 || memory[1 + place] == place);
    memory[2 + place] = place + 1;
    __threadfence();
    atomicExch(memory, 0);
}

__global__ void lock_in_shared_memory(int *failed_line, int *memory) {
    __shared__ int lock, total;
    if (threadIdx.x == 0)
        lock = total = 0;
    __syncthreads();
    while (atomicCAS_block(&lock, 0, 1)) {}
    __threadfence_block();
    total += threadIdx.x;
    __threadfence_block();
    atomicExch_block(&lock, 0);
    __syncthreads();
    EXPECT(total == 2016);
}

// Each block posts its own total and then the total so far, and a warp looks back over the posts.
__global__ void look_back_with_fences(int *failed_line, int *memory) {
    volatile int *status = memory;
    int *own = memory + 8, *so_far = memory + 16;
    const int tile = blockIdx.x, lane = threadIdx.x;
    if (lane >= 32)
        return;
    if (lane == 0) {
        own[tile] = 10 + tile;
        __threadfence();
        status[tile] = 1;
    }
    int state = 0, value = 0;
    if (lane < tile) {
        while (!(state = status[tile - 1 - lane])) {}
        __threadfence();
        value = (state == 2 ? so_far : own)[tile - 1 - lane];
    }
    const unsigned complete = __ballot_sync(~0u, state == 2);
    value = complete && lane >= __ffs(complete) ? 0 : value;
    for (int step = 16; step; step /= 2)
        value += __shfl_xor_sync(~0u, value, step);
    EXPECT(value == 10 * tile + tile / 2);
    if (lane == 0) {
        so_far[tile] = value + 10 + tile;
        __threadfence();
        status[tile] = 2;
    }
}

// As CUDA's guide has it, the loop starts from a plain read, which the swap then confirms.
__global__ void maximum_by_compare_and_swap(int *failed_line, int *memory) {
    const int value = (threadIdx.x * 37 + blockIdx.x) % 101;
    for (int old = *memory, seen; old < value && (seen = atomicCAS(memory, old, value)) != old;)
        old = seen;
    cg::this_grid().sync();
    EXPECT(*memory == 100);
}

struct Padded {
    char tag;
    double value;
    short rest;
};

__global__ void structs_with_padding_are_copied(int *failed_line, int *memory) {
    __shared__ Padded first[64], second[64];
    first[threadIdx.x].tag = 1;
    first[threadIdx.x].value = threadIdx.x;
    first[threadIdx.x].rest = 2;
    __syncthreads();
    second[threadIdx.x] = first[63 - threadIdx.x];
    __syncthreads();
    Padded copy;
    memcpy(&copy, &second[63 - threadIdx.x], sizeof copy);
    EXPECT(copy.value == threadIdx.x && copy.tag + copy.rest == 3);
}

__global__ void neighbouring_bytes_do_not_race(int *failed_line, int *memory) {
    char *bytes = (char *)(memory + 64 * blockIdx.x);
    bytes[threadIdx.x] = 1;
    ((short *)bytes)[32 + threadIdx.x] = 0x101;
    __syncthreads();
    EXPECT(((int *)bytes)[threadIdx.x % 48] == 0x1010101);
}

__global__ void pipeline_primitives(int *failed_line, int *memory) {
    __shared__ alignas(16) int stages[2][64];
    const int *own = number_elements(memory);
    for (int stage = 0; stage <= 4; stage++) {
        if (stage < 4 && threadIdx.x < 16)
            __pipeline_memcpy_async(&stages[stage % 2][4 * threadIdx.x], own + 64 * stage + 4 * threadIdx.x, 16, 4);
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        if (stage > 0)
            EXPECT(stages[(stage - 1) % 2][threadIdx.x] == (threadIdx.x % 4 == 3 ? 0 : 64 * (stage - 1) + threadIdx.x));
        __syncthreads();
    }
}

__global__ void a_group_copies(int *failed_line, int *memory) {
    __shared__ int tile[200];
    cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, tile, number_elements(memory) + 1, sizeof tile);
    cg::wait(block);
    EXPECT(tile[199 - threadIdx.x] == 200 - threadIdx.x);
}

__global__ void a_barrier_covers_a_copy(int *failed_line, int *memory) {
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ int tile[64];
    if (threadIdx.x == 0)
        init(&barrier, 64);
    const int *own = number_elements(memory);
    for (int step = 0; step < 4; step++) {
        cuda::memcpy_async(cg::this_thread_block(), tile, own + 64 * step, sizeof tile, barrier);
        barrier.arrive_and_wait();
        EXPECT(tile[63 - threadIdx.x] == 64 * step + 63 - threadIdx.x);
        barrier.wait(barrier.arrive());
    }
}

__global__ void pipelines_of_a_block_and_of_a_thread(int *failed_line, int *memory) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ int stages[2][64], single[64];
    cg::thread_block block = cg::this_thread_block();
    const int *own = number_elements(memory);
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int used = 0, fetched = 0; used < 4; used++) {
        for (; fetched < 4 && fetched < used + 2; fetched++) {
            pipeline.producer_acquire();
            cuda::memcpy_async(block, stages[fetched % 2], own + 64 * fetched, sizeof *stages, pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        EXPECT(stages[used % 2][63 - threadIdx.x] == 64 * used + 63 - threadIdx.x);
        pipeline.consumer_release();
    }
    auto alone = cuda::make_pipeline();
    alone.producer_acquire();
    cuda::memcpy_async(&single[threadIdx.x], own + threadIdx.x, sizeof(int), alone);
    alone.producer_commit();
    cuda::pipeline_consumer_wait_prior<0>(alone);
    EXPECT(single[threadIdx.x] == threadIdx.x);
}

template <int M, int N, int K, class In, class Tag, class Sum>
__device__ void multiply(int *failed_line) {
    __shared__ alignas(32) In a[M * K], b[K * N];
    __shared__ alignas(32) Sum c[M * N];
    for (int i = threadIdx.x; i < M * K; i += 64)
        a[i] = (In)(float)(i % 7 - 3);
    for (int i = threadIdx.x; i < K * N; i += 64)
        b[i] = (In)(float)(i % 5);
    __syncthreads();
    if (threadIdx.x < 32) {
        wmma::fragment<wmma::matrix_a, M, N, K, Tag, wmma::row_major> left;
        wmma::fragment<wmma::matrix_b, M, N, K, Tag, wmma::col_major> right;
        wmma::fragment<wmma::accumulator, M, N, K, Sum> sum;
        wmma::fill_fragment(sum, (Sum)1.0f);
        wmma::load_matrix_sync(left, a, K);
        wmma::load_matrix_sync(right, b, K);
        wmma::mma_sync(sum, left, right, sum);
        for (int i = 0; i < sum.num_elements; i++)
            sum.x[i] = (Sum)(2 * (float)sum.x[i]);
        wmma::store_matrix_sync(c, sum, N, wmma::mem_row_major);
    }
    __syncthreads();
    for (int i = threadIdx.x; i < M * N; i += 64) {
        float expected = 1;
        for (int k = 0; k < K; k++)
            expected += (float)a[i / N * K + k] * (float)b[i % N * K + k];
        EXPECT((float)c[i] == 2 * expected);
    }
}

__global__ void matrix_products(int *failed_line, int *memory) {
    multiply<16, 16, 16, half, half, float>(failed_line);
    multiply<32, 8, 16, half, half, half>(failed_line);
    multiply<16, 16, 16, signed char, signed char, int>(failed_line);
#if __CUDA_ARCH__ >= 800
    multiply<8, 32, 16, nv_bfloat16, nv_bfloat16, float>(failed_line);
    multiply<16, 16, 8, float, wmma::precision::tf32, float>(failed_line);
    multiply<8, 8, 4, double, double, double>(failed_line);
#endif
}
