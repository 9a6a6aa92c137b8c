#include "expect.cuh"

__device__ unsigned visits[4 * 3 * 2][5 * 4 * 3];

// A grid of 4 x 3 x 2 blocks, of 5 x 4 x 3 threads.
__global__ void indices(int *failed_line) {
    EXPECT(gridDim.x == 4 && gridDim.y == 3 && gridDim.z == 2 && blockDim.x == 5 && blockDim.y == 4 && blockDim.z == 3);
    unsigned rank = threadIdx.x + 5 * (threadIdx.y + 4 * threadIdx.z);
    EXPECT(atomicAdd(&visits[blockIdx.x + 4 * (blockIdx.y + 3 * blockIdx.z)][rank], 1) == 0);
    EXPECT(__shfl_sync(rank < 32 ? ~0u : 0xfffffff, rank, 3) == rank / warpSize * warpSize + 3);
}

extern __shared__ float at_file_scope[];

template <class T>
__device__ T *dynamic() {
    extern __shared__ __align__(16) unsigned char bytes[];
    return reinterpret_cast<T *>(bytes);
}

template <class T, int Size>
__device__ T block_sum(T value) {
    __shared__ T partial[Size];
    partial[threadIdx.x] = value;
    for (int half = Size / 2; half; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    __syncthreads();
    return partial[0];
}

struct with_constructor {
    __device__ with_constructor() {}
    __device__ ~with_constructor() {}
    int value;
};

__device__ with_constructor never_destroyed;

// The rest have 3 blocks of 64 threads, with 256 bytes of dynamic shared memory.
__global__ void __launch_bounds__(64) shared_memory(int *__restrict__ failed_line) {
    extern __shared__ int first[], second[];
    __shared__ alignas(float4) int tile[8][8];
    static __shared__ with_constructor object;
    int t = threadIdx.x;
    tile[t / 8][t % 8] = t;
    first[t] = t + blockIdx.x;
    if (t == 0)
        object.value = 7;
    __syncthreads();
    EXPECT(tile[t % 8][t / 8] == t % 8 * 8 + t / 8 && object.value == 7 && (size_t)tile % 16 == 0);
    EXPECT([=] { return second[63 - t]; }() == 63 - t + blockIdx.x);
    EXPECT(dynamic<int>() == first && (void *)at_file_scope == first);
    EXPECT(block_sum<int, 64>(t) == 2016 && block_sum<double, 64>(0.5) == 32);
}

__global__ void barrier_votes(int *failed_line) {
    EXPECT(__syncthreads_count(threadIdx.x % 4 == 0) == 16);
    EXPECT(__syncthreads_or(threadIdx.x == 63));
    EXPECT(!__syncthreads_or(0));
    EXPECT(__syncthreads_and(2));
    EXPECT(!__syncthreads_and(threadIdx.x));
}

__global__ void shuffles(int *failed_line) {
    int lane = threadIdx.x % 32;
    EXPECT(__shfl_sync(~0u, lane * 1.5, 35) == 4.5);
    EXPECT(__shfl_sync(~0u, lane, 1, 8) == lane / 8 * 8 + 1);
    EXPECT(__shfl_up_sync(~0u, lane, 3, 16) == (lane % 16 < 3 ? lane : lane - 3));
    EXPECT(__shfl_down_sync(~0u, 1ull << (lane + 20), 5) == 1ull << (lane > 26 ? lane + 20 : lane + 25));
    EXPECT(__shfl_xor_sync(~0u, -lane, 5) == -(lane ^ 5));
    EXPECT(__shfl_xor_sync(~0u, lane, 8, 8) == (lane & ~8));
    if (lane % 2)
        EXPECT(__shfl_sync(0xaaaaaaaa, lane, 31) == 31);
    else
        EXPECT(__shfl_sync(0x55555555, lane, 2) == 2);
}

__global__ void warp_votes(int *failed_line) {
    int lane = threadIdx.x % 32, all_match;
    EXPECT(__ballot_sync(~0u, lane & 2) == 0xcccccccc);
    EXPECT(__any_sync(~0u, lane == 9));
    EXPECT(!__all_sync(~0u, lane));
    EXPECT(__match_any_sync(~0u, lane / 4) == 0xfu << lane / 4 * 4);
    EXPECT(__match_all_sync(~0u, 2.5f, &all_match) == ~0u && all_match);
    EXPECT(__match_all_sync(~0u, lane, &all_match) == 0 && !all_match);
#if __CUDA_ARCH__ >= 800
    EXPECT(__reduce_add_sync(~0u, lane - 16) == -16);
    EXPECT(__reduce_min_sync(~0u, lane - 16) == -16);
    EXPECT(__reduce_max_sync(~0u, lane - 1u) == ~0u);
    EXPECT(__reduce_or_sync(~0u, 1u << lane) == ~0u);
#endif
    if (lane >= 20)
        return;
    EXPECT(__ballot_sync(~0u, 1) == 0xfffff);
    if (lane < 5)
        EXPECT(__activemask() == 0x1f);
}

__device__ void finish_in_warp(volatile int *partial, int t) {
    partial[t] += partial[t + 32];
    partial[t] += partial[t + 16];
    partial[t] += partial[t + 8];
    partial[t] += partial[t + 4];
    partial[t] += partial[t + 2];
    partial[t] += partial[t + 1];
}

__global__ void warp_in_step(int *failed_line) {
    __shared__ int partial[64];
    partial[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x < 32)
        finish_in_warp(partial, threadIdx.x);
    EXPECT(threadIdx.x || partial[0] == 2016);
}

__global__ void spin_on_a_later_thread(int *failed_line) {
    __shared__ int by_atomic;
    __shared__ volatile int by_volatile;
    if (threadIdx.x == 0)
        by_atomic = by_volatile = 0;
    __syncthreads();
    if (threadIdx.x == 0) {
        while (!atomicAdd(&by_atomic, 0)) {}
        by_volatile = 1;
        while (by_volatile == 1) {}
        EXPECT(by_volatile == 2);
    } else if (threadIdx.x == 63) {
        atomicExch(&by_atomic, 1);
        while (!by_volatile) {}
        by_volatile = 2;
    }
}

__global__ void atomics(int *failed_line) {
    __shared__ struct {
        int sum, least, most;
        unsigned bits, up, down;
        unsigned long long wide;
        float real;
        double swapped;
    } s;
    if (threadIdx.x == 0)
        s = {};
    __syncthreads();
    atomicSub(&s.sum, 2);
    atomicMin(&s.least, -(int)threadIdx.x);
    atomicMax_block(&s.most, threadIdx.x);
    atomicOr(&s.bits, 1u << threadIdx.x % 8);
    atomicInc(&s.up, 9);
    atomicDec(&s.down, 9);
    atomicAdd(&s.wide, 1ull << 40);
    atomicAdd(&s.real, 0.5f);
    auto *bits = (unsigned long long *)&s.swapped, seen = 0ull, assumed = 0ull;
    do {
        assumed = seen;
        seen = atomicCAS(bits, assumed, __double_as_longlong(__longlong_as_double(assumed) + 3));
    } while (seen != assumed);
    __syncthreads();
    EXPECT(s.sum == -128 && s.least == -63 && s.most == 63 && s.bits == 255 && s.up == 4 && s.down == 6);
    EXPECT(s.wide == 1ull << 46 && s.real == 32 && s.swapped == 192);
}

static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(float4) == 16 && alignof(double2) == 16, "");
static_assert(alignof(uchar4) == 4 && alignof(short2) == 4 && alignof(int2) == 8 && sizeof(dim3) == 12, "");

__global__ void bit_intrinsics(int *failed_line) {
    unsigned x = OPAQUE(0x12345678u);
    EXPECT(__popc(x) == 13 && __clz(x) == 3 && __clz(x - x) == 32 && __ffs(x) == 4 && __clzll(x) == 35);
    EXPECT(__brev(x) == 0x1e6a2c48 && __byte_perm(x, 0xaabbccdd, 0x7041) == 0xaa78dd56);
    EXPECT(__funnelshift_l(0xff000000, x, 40) == 0x345678ff && __funnelshift_rc(1, x, 40) == x);
    EXPECT(__umulhi(x, 16) == 1 && __mulhi(-1, x) == -1 && __mul24(0xffffff, 5) == -5 && __umul64hi(~0ull, x) == x - 1);
    EXPECT(__fns(x, 0, 2) == 4 && __sad(3, 10, 1) == 8 && __hadd(0x7fffffff, 0x7fffffff) == 0x7fffffff);
    EXPECT(__float_as_uint(OPAQUE(1.0f)) == 0x3f800000 && __dp4a(0x01ff0203, 0x01010101, 10) == 15);
    EXPECT(__vadd4(x, 0x01f00101) == 0x13245779 && __vaddus4(x, 0x01f00101) == 0x13ff5779 && __vsadu4(x, 0) == 0x114);
    EXPECT(__vsubss2(0x80000005, x) == 0x8000a98d && __vcmpgts4(x, 0xff340000) == 0xff00ffff);
    EXPECT(make_uint2(x, 2).y == 2 && dim3(3).z == 1);
}

__device__ bool near(double actual, double expected) { return fabs(actual - expected) < 1e-5; }

__global__ void math(int *failed_line) {
    float half = OPAQUE(0.5f);
    static_assert(sizeof(sqrt(half)) == 4 && sizeof(min(half, 1.0)) == 8 && sizeof(pow(half, half)) == 4, "");
    EXPECT(near(rsqrtf(half), 1.4142136) && near(__expf(half), 1.6487213) && near(atan2f(half, -1), 2.6779450));
    EXPECT(sinpif(2 * half) == 0 && cospif(half) == 0 && near(cospi(1.0 / 3), 0.5) && near(norm3df(1, 2, 2), 3));
    EXPECT(near(erfinvf(half), 0.4769363) && near(normcdfinvf(0.975f), 1.959964) && near(normcdff(half), 0.6914625));
    EXPECT(min(half, nanf("")) == half && max(-1, 1u) == ~0u && abs(-half) == half && __saturatef(3 * half) == 1);
    EXPECT(isnan(sqrtf(-half)) && isinf(1 / (half - half)) && isfinite(half) && signbit(-half));
    EXPECT(__float2int_rn(5 * half) == 2 && __float2int_ru(half) == 1 && __float2int_rd(-half) == -1);
    EXPECT(__float2int_rz(1e20f * half) == 0x7fffffff && __float2uint_rz(-3 * half) == 0);
    EXPECT(__float2int_rz(sqrtf(-half)) == 0 && __double2int_rz(sqrt(-1.0 * half)) == -0x7fffffff - 1);
    EXPECT(__fdiv_ru(half, 3) == nextafterf(__fdiv_rd(half, 3), 1) && __fadd_rz(half, -1e-20f) < half);
    EXPECT(__int2float_rd(OPAQUE(16777219)) == 16777218 && __double2float_ru(half + 1e-12) > half);
}

struct shape {
    __device__ virtual int sides() const { return 0; }
};

struct square : shape {
    __device__ int sides() const override { return 4; }
};

__constant__ int primes[] = {2, 3, 5, 7};

__device__ __noinline__ int factorial(int n) { return n ? n * factorial(n - 1) : 1; }

__global__ void library(int *failed_line) {
    if (!failed_line)
        asm volatile("trap;");
    asm volatile("" ::: "memory");
    shape *made = new square;
    EXPECT(made->sides() == 4 && factorial(OPAQUE(5)) == 120);
    delete made;
    int *memory = (int *)malloc(sizeof primes);
    memcpy(memory, primes, sizeof primes);
    EXPECT(memory[threadIdx.x % 4] == primes[threadIdx.x % 4]);
    free(memory);
    long long start = clock64();
    while (clock64() == start) {}
    EXPECT(R"(extern __shared__ int x[]; asm(")"[7] == '_' && '"' == 34 && 1'000 == 1000);
}
