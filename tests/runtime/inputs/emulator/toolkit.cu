#include "expect.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

namespace cg = cooperative_groups;

// Each has 3 blocks of 64 threads.
__global__ void halves(int *failed_line) {
    float one = OPAQUE(1.0f);
    EXPECT(__half_as_ushort(__float2half(one / 3)) == 0x3555 && __half_as_ushort(__float2half_ru(one / 3)) == 0x3556);
    EXPECT(__half2float(__float2half(65519 * one)) == 65504 && __hisinf(__float2half(-65520 * one)) == -1);
    EXPECT(__half_as_ushort(__float2half_rz(1e9f * one)) == 0x7bff && __half_as_ushort(__float2half(6e-8f * one)) == 1);
    EXPECT(__half_as_ushort(__float2half(-0.0f * one)) == 0x8000 && __hisnan(hsqrt(__float2half(-one))));
    EXPECT(__half2int_rn(half(2048 * one) + half(one)) == 2048);
    half2 pair = __floats2half2_rn(2 * one, 3 * one);
    float2 result = __half22float2(__hfma2(pair, pair, __hneg2(pair)));
    EXPECT(result.x == 2 && result.y == 6);
    EXPECT(__bfloat162float(__float2bfloat16(3.14159f * one)) == 3.140625f);

    __shared__ half total;
    if (threadIdx.x == 0)
        total = 0;
    __syncthreads();
    atomicAdd(&total, __shfl_xor_sync(~0u, half(one / 2), 1));
    __syncthreads();
    EXPECT(total == half(32));
}

__device__ float sum_of_subnormals;

__global__ void nans_zeros_and_subnormals(int *failed_line) {
    // A compiler that knew these would be free to order the zeros either way.
    const float zero = __uint_as_float(gridDim.x - 3), minus_zero = __uint_as_float((gridDim.x - 2) << 31);
    const float tiny = OPAQUE(1e-40f);
    const half not_a_number = zero / zero, one = zero + 1, plus = zero, minus = minus_zero;
    EXPECT(!__hne(not_a_number, one) && __hneu(not_a_number, one) && not_a_number != one);
    EXPECT(!__hbne2(half2(not_a_number, not_a_number), half2(one, one)) && __hmax(not_a_number, one) == one);
    EXPECT(__half_as_ushort(__hmin(plus, minus)) == 0x8000 && __half_as_ushort(__hmax(minus, plus)) == 0);
    EXPECT(signbit(min(zero, minus_zero)) && signbit(fminf(minus_zero, zero)) && !signbit(fmaxf(minus_zero, zero)));
    EXPECT(signbit(sinpif(minus_zero)) && llrintf(zero + 1e30f) == 0x7fffffffffffffff);
    EXPECT(atomicAdd(&sum_of_subnormals, tiny) == 0);
}

__global__ void eight_bit_floats(int *failed_line) {
    const float one = OPAQUE(1.0f), infinity = one / (one - 1);
    EXPECT(__nv_fp8_e4m3(one).__x == 0x38 && __nv_fp8_e5m2(one).__x == 0x3c && (float)__nv_fp8_e4m3(1.07f * one) == 1.125f);
    EXPECT((float)__nv_fp8_e4m3(-infinity) == -448 && (float)__nv_fp8_e5m2(1e9f * one) == 57344);
    EXPECT(__nv_cvt_float_to_fp8(500 * one, __NV_NOSAT, __NV_E4M3) == 0x7f);
    EXPECT(__nv_cvt_float_to_fp8(infinity, __NV_NOSAT, __NV_E5M2) == 0x7c);
    EXPECT((float)__nv_fp8_e4m3(one / 512) == 1 / 512.0f && __nv_fp8_e4m3(one / 1024).__x == 0);
    const float4 four = (float4)__nv_fp8x4_e5m2(make_float4(one, -2, 3, 9));
    EXPECT(four.x == 1 && four.y == -2 && four.z == 3 && four.w == 8 && (int)__nv_fp8_e4m3(-3.75f * one) == -3);
}

struct triple {
    double x, y, z;
};

__global__ void groups(int *failed_line) {
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto eight = cg::tiled_partition<8>(warp);
    unsigned t = block.thread_rank();
    EXPECT(t == threadIdx.x && block.size() == 64 && cg::this_grid().thread_rank() == blockIdx.x * 64 + t);
    EXPECT(warp.meta_group_rank() == t / 32 && warp.meta_group_size() == 2 && eight.thread_rank() == t % 8);
    EXPECT(cg::reduce(warp, t, cg::greater<unsigned>()) == (t | 31));
    EXPECT(cg::inclusive_scan(eight, 1) == t % 8 + 1);
    EXPECT(cg::exclusive_scan(eight, 2) == t % 8 * 2);
    EXPECT(eight.ballot(t % 8 < 2) == 3);
    EXPECT(eight.shfl_down(triple{1, 2, 1.0 * t}, 1).z == (t % 8 == 7 ? t : t + 1));
    cg::sync(block);
    cg::coalesced_group same = cg::binary_partition(warp, t % 4 == 1);
    EXPECT(same.size() == (t % 4 == 1 ? 8 : 24));
    EXPECT(same.shfl(t % 32, 0) == (t % 4 == 1));
}
