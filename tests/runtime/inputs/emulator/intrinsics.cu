// Every intrinsic that the emulator has, each as a row: an expression, and how far two devices may differ in it.
//
// PART picks some of the rows. Each thread works all of them out for its own operands.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

// As tests/runtime/emulator_intrinsics.c has them.
enum Format { INTEGER, DOUBLE, FLOAT, HALF, BFLOAT, HALF_PAIR, BFLOAT_PAIR };
struct Row {
    char text[80];
    int format, ulps;
    float absolute;
};
struct Operands {
    double d[3];
    long long l[3];
    float f[3];
    int i[3];
    unsigned short h[4], b[4];
};

struct Result {
    unsigned long long bits;
    Format format;
};

// clang-format off
template <class T> __device__ Result result(T value) { return {(unsigned long long)value, INTEGER}; }
__device__ Result result(double value) { return {(unsigned long long)__double_as_longlong(value), DOUBLE}; }
__device__ Result result(float value) { return {__float_as_uint(value), FLOAT}; }
__device__ Result result(half value) { return {__half_as_ushort(value), HALF}; }
__device__ Result result(nv_bfloat16 value) { return {__bfloat16_as_ushort(value), BFLOAT}; }
__device__ Result result(half2 v) { return {result(v.x).bits | result(v.y).bits << 16, HALF_PAIR}; }
__device__ Result result(nv_bfloat162 v) { return {result(v.x).bits | result(v.y).bits << 16, BFLOAT_PAIR}; }

struct Writer {
    Row *rows;
    unsigned long long *results;

    __device__ __noinline__ void add(const char *text, Result value, int ulps, float absolute) {
        const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
        results[thread] = value.bits;
        results += gridDim.x * blockDim.x;
        for (int c = 0; thread == 0 && c < 79 && text[c]; c++)
            rows->text[c] = text[c];
        if (thread == 0)
            rows->format = value.format, rows->ulps = ulps, rows->absolute = absolute;
        rows++;
    }
};

#define NEAR(ulps, absolute, ...) out.add(#__VA_ARGS__, result(__VA_ARGS__), ulps, absolute);
#define SAME(...) NEAR(0, 0, __VA_ARGS__)
#define MODES(name, ...) SAME(name##_rn(__VA_ARGS__)) SAME(name##_rz(__VA_ARGS__)) SAME(name##_ru(__VA_ARGS__)) SAME(name##_rd(__VA_ARGS__))
#define REAL1(ulps, name) NEAR(ulps, 0, name##f(f)) NEAR(ulps, 0, name(d))
#define REAL2(ulps, name) NEAR(ulps, 0, name##f(f, g)) NEAR(ulps, 0, name(d, e))
#define PACKED(name) SAME(__v##name##2(u, v)) SAME(__v##name##4(u, v))
#define SIGNS(name) PACKED(name##s) PACKED(name##u)
#define ORDER(name) SIGNS(set##name) SIGNS(cmp##name)
#define ATOMIC(name, Type, first, ...) SAME(atomically<Type>(scratch, first, [=](Type *place) { name(place, __VA_ARGS__); }))
#define CONVERT(name, x) MODES(__float2##name, f) MODES(__double2##name, d) MODES(__##name##2float, x)

#define NARROW_TEST(name) SAME(__h##name(x, y)) SAME(__h##name##2(p, q)) SAME(__hb##name##2(p, q)) SAME(__h##name##2_mask(p, q))
#define NARROW_TESTS(name, op) NARROW_TEST(name) NARROW_TEST(name##u) SAME(x op y) SAME(p op q)
#define NARROW_SUM(name) SAME(__h##name(x, y)) SAME(__h##name##_sat(x, y)) SAME(__h##name##2(p, q)) SAME(__h##name##2_sat(p, q))
#define NARROW1(ulps, name) NEAR(ulps, 0, h##name(x)) NEAR(ulps, 0, h2##name(p))
#define NARROW_INTEGER(T, name, value) MODES(__##name##2##T, value) MODES(__##T##2##name, x)
#define NARROW(T)                                                                                                      \
    NARROW_SUM(add) NARROW_SUM(sub) NARROW_SUM(mul) NEAR(1, 0, __hdiv(x, y)) NEAR(1, 0, __h2div(p, q))                 \
    SAME(__hfma(x, y, z)) SAME(__hfma_sat(x, y, z)) SAME(__hfma_relu(x, y, z)) SAME(__hfma2(p, q, p))                  \
    SAME(__hfma2_sat(p, q, p)) SAME(__hfma2_relu(p, q, p)) SAME(__hcmadd(p, q, p))                                     \
    NARROW_TESTS(eq, ==) NARROW_TESTS(ne, !=) NARROW_TESTS(lt, <) NARROW_TESTS(le, <=) NARROW_TESTS(gt, >)             \
    NARROW_TESTS(ge, >=) SAME(__hmin(x, y)) SAME(__hmax(x, y)) SAME(__hmin_nan(x, y)) SAME(__hmax_nan(x, y))           \
    SAME(__hmin2(p, q)) SAME(__hmax2(p, q)) SAME(__hmin2_nan(p, q)) SAME(__hmax2_nan(p, q)) SAME(__hneg(x))            \
    SAME(__habs(x)) SAME(__hneg2(p)) SAME(__habs2(p)) SAME(__hisnan(x)) SAME(__hisnan2(p)) SAME(__hisinf(x))           \
    NARROW1(0, ceil) NARROW1(0, floor) NARROW1(0, trunc) NARROW1(0, rint) NARROW1(1, sqrt) NARROW1(1, rsqrt)           \
    NARROW1(1, rcp) NARROW1(1, sin) NARROW1(1, cos) NARROW1(1, tanh) NARROW1(1, exp) NARROW1(1, exp2)                  \
    NARROW1(1, exp10) NARROW1(1, log) NARROW1(1, log2) NARROW1(1, log10)                                               \
    MODES(__float2##T, f) SAME(__double2##T(d)) SAME(__##T##2float(x)) SAME(__floats2##T##2_rn(f, g))                  \
    NARROW_INTEGER(T, short, i) NARROW_INTEGER(T, ushort, u) NARROW_INTEGER(T, int, i) NARROW_INTEGER(T, uint, u)      \
    NARROW_INTEGER(T, ll, l) NARROW_INTEGER(T, ull, l) SAME(__lowhigh2highlow(p)) SAME(__lows2##T##2(p, q))            \
    SAME(__highs2##T##2(p, q)) SAME(__low2##T##2(p)) SAME(__high2##T##2(p)) SAME(__high2float(p))                      \
    ATOMIC(atomicAdd, decltype(+x), x, y) ATOMIC(atomicAdd, decltype(+p), p, q)

#define FP8(name, FORMAT)                                                                                              \
    SAME(__nv_fp8_##name(f).__x) SAME(__nv_fp8_##name(d).__x) SAME(__nv_fp8_##name(i).__x) SAME(__nv_fp8_##name(x).__x) \
    SAME(__nv_cvt_float_to_fp8(f, __NV_NOSAT, FORMAT)) SAME(__nv_cvt_halfraw_to_fp8(x, __NV_NOSAT, FORMAT))            \
    SAME((float)from_bits<__nv_fp8_##name>(k)) SAME((half)from_bits<__nv_fp8_##name>(k))                               \
    SAME((int)from_bits<__nv_fp8_##name>(k)) SAME((unsigned char)from_bits<__nv_fp8_##name>(k))                        \
    SAME((long long)from_bits<__nv_fp8_##name>(k)) SAME((bool)from_bits<__nv_fp8_##name>(k))                           \
    SAME(__nv_fp8x2_##name(make_float2(f, g)).__x) SAME((half2)from_bits<__nv_fp8x2_##name>(k))                        \
    SAME(__nv_fp8x4_##name(make_float4(f, g, h, 1)).__x) SAME(((float4)from_bits<__nv_fp8x4_##name>(k)).w)

template <class T> __device__ T from_bits(unsigned bits) { T value; value.__x = bits; return value; }

template <class T, class Change> __device__ T atomically(unsigned long long *scratch, T first, Change change) {
    *(T *)scratch = first;
    change((T *)scratch);
    return *(T *)scratch;
}

__global__ void intrinsics(const Operands *operands, unsigned long long *scratch, Row *rows, unsigned long long *results) {
    __shared__ unsigned long long shared[64];
    const Operands &in = operands[blockIdx.x * blockDim.x + threadIdx.x];
    const double d = in.d[0], e = in.d[1], c = in.d[2];
    const float f = in.f[0], g = in.f[1], h = in.f[2];
    const int i = in.i[0], j = in.i[1], k = in.i[2];
    const unsigned u = i, v = j;
    const long long l = in.l[0], m = in.l[1];
    scratch += blockIdx.x * blockDim.x + threadIdx.x;
    Writer out = {rows, results};
    float fp, fq; double dp, dq; int n;

#if PART == 0 // integers, warps and atomics
    SAME(__popc(u)) SAME(__popcll(l)) SAME(__clz(i)) SAME(__clzll(l)) SAME(__ffs(i)) SAME(__ffsll(l)) SAME(__brev(u))
    SAME(__brevll(l)) SAME(__mul24(i, j)) SAME(__umul24(u, v)) SAME(__mulhi(i, j)) SAME(__umulhi(u, v))
    SAME(__mul64hi(l, m)) SAME(__umul64hi(l, m)) SAME(__hadd(i, j)) SAME(__rhadd(i, j)) SAME(__uhadd(u, v))
    SAME(__urhadd(u, v)) SAME(__sad(i, j, k)) SAME(__usad(u, v, k)) SAME(__byte_perm(u, v, k))
    SAME(__funnelshift_l(u, v, k)) SAME(__funnelshift_r(u, v, k)) SAME(__funnelshift_lc(u, v, k))
    SAME(__funnelshift_rc(u, v, k)) SAME(__fns(u, v % 32, k % 20)) SAME(__dp4a(i, j, k)) SAME(__dp4a(u, v, (unsigned)k))
    SAME(abs(i)) SAME(llabs(l)) SAME(min(i, v)) SAME(max(i, v)) SAME(llmin(l, m)) SAME(ullmax(l, m))
    SAME(__hiloint2double(i, j)) SAME(__double2hiint(d)) SAME(__double2loint(d))
    PACKED(add) PACKED(sub) PACKED(addss) PACKED(subss) PACKED(addus) PACKED(subus) PACKED(haddu) PACKED(seteq)
    PACKED(cmpeq) PACKED(setne) PACKED(cmpne) ORDER(lt) ORDER(le) ORDER(gt) ORDER(ge) SIGNS(min) SIGNS(max)
    SIGNS(absdiff) SIGNS(sad) SIGNS(avg) SAME(__vabs2(u)) SAME(__vabs4(u)) SAME(__vabsss2(u)) SAME(__vabsss4(u))
    SAME(__vneg2(u)) SAME(__vneg4(u)) SAME(__vnegss2(u)) SAME(__vnegss4(u))
    SAME(__shfl_sync(~0u, i, j)) SAME(__shfl_sync(~0u, l, j, 8)) SAME(__shfl_up_sync(~0u, i, v % 40))
    SAME(__shfl_up_sync(~0u, d, v % 40, 4)) SAME(__shfl_down_sync(~0u, i, v % 40)) SAME(__shfl_down_sync(~0u, f, v % 40, 16))
    SAME(__shfl_xor_sync(~0u, i, j)) SAME(__shfl_xor_sync(~0u, i, j, 8)) SAME(__ballot_sync(~0u, i & 1))
    SAME(__any_sync(~0u, i == 1)) SAME(__all_sync(~0u, i != 1)) SAME(__uni_sync(~0u, i == 1)) SAME(__match_any_sync(~0u, f))
    SAME(__match_all_sync(~0u, i == 1, &n)) SAME(__reduce_add_sync(~0u, i)) SAME(__reduce_min_sync(~0u, i))
    SAME(__reduce_max_sync(~0u, u)) SAME(__reduce_and_sync(~0u, u | v)) SAME(__reduce_or_sync(~0u, u & v))
    SAME(__reduce_xor_sync(~0u, u)) SAME(__syncthreads_count(i & 1)) SAME(__syncthreads_and(i != 1)) SAME(__syncthreads_or(i == 1))
    ATOMIC(atomicAdd, int, i, j) ATOMIC(atomicSub, int, i, j) ATOMIC(atomicMin, int, i, j) ATOMIC(atomicMax, unsigned, u, v)
    ATOMIC(atomicMin, long long, l, m) ATOMIC(atomicInc, unsigned, u, v) ATOMIC(atomicDec, unsigned, u, v)
    ATOMIC(atomicAnd, int, i, j) ATOMIC(atomicOr, int, i, j) ATOMIC(atomicXor, int, i, j) ATOMIC(atomicCAS, int, i, j, k)
    ATOMIC(atomicExch, float, f, g) ATOMIC(atomicAdd, float, f, g) ATOMIC(atomicAdd, double, d, e)
    SAME(atomically<float>(shared + threadIdx.x, f, [=](float *place) { atomicAdd(place, g); }))
#elif PART == 1 // conversions and rounding
    CONVERT(int, i) CONVERT(uint, u) CONVERT(ll, l) CONVERT(ull, l) MODES(__ll2double, l) MODES(__ull2double, l)
    SAME(__int2double_rn(i)) SAME(__uint2double_rn(u)) MODES(__double2float, d)
    MODES(__fadd, f, g) MODES(__fsub, f, g) MODES(__fmul, f, g) MODES(__fdiv, f, g) MODES(__frcp, f) MODES(__fsqrt, f)
    MODES(__dadd, d, e) MODES(__dsub, d, e) MODES(__dmul, d, e) MODES(__ddiv, d, e) MODES(__drcp, d) MODES(__dsqrt, d)
    MODES(__fmaf, f, g, h) MODES(__fma, d, e, c) SAME(__frsqrt_rn(f)) SAME(__saturatef(f))
#elif PART == 2 // mathematics
    REAL1(0, ceil) REAL1(0, floor) REAL1(0, trunc) REAL1(0, round) REAL1(0, rint) REAL1(0, nearbyint) REAL1(0, fabs)
    REAL1(0, sqrt) REAL1(0, logb) REAL1(0, ilogb) REAL1(0, lrint) REAL1(0, llrint) REAL1(0, lround) REAL1(0, llround)
    REAL2(0, copysign) REAL2(0, fdim) REAL2(0, fmin) REAL2(0, fmax) REAL2(0, fmod) REAL2(0, remainder) REAL2(0, nextafter)
    SAME(min(f, g)) SAME(max(f, g)) SAME(min(d, e)) SAME(max(d, g)) SAME(fmaf(f, g, h)) SAME(fma(d, e, c))
    SAME(ldexpf(f, k % 300)) SAME(ldexp(d, k % 3000)) SAME(scalbnf(f, k % 300)) SAME(scalbln(d, k % 3000))
    SAME(frexpf(f, &n)) SAME((frexp(d, &n), n)) SAME(modff(f, &fp)) SAME((modf(d, &dp), dp)) SAME(remquof(f, g, &n))
    SAME(isnan(f)) SAME(isinf(d)) SAME(isfinite(f)) SAME(signbit(d)) SAME(fdividef(f, g))
    REAL1(4, acos) REAL1(4, asin) REAL1(4, atan) REAL1(6, acosh) REAL1(6, asinh) REAL1(6, atanh) REAL1(4, cbrt)
    REAL1(4, cos) REAL1(4, sin) REAL1(6, tan) REAL1(4, cosh) REAL1(4, sinh) REAL1(4, tanh) REAL1(4, exp) REAL1(4, exp2)
    REAL1(4, exp10) REAL1(4, expm1) REAL1(4, log) REAL1(4, log2) REAL1(4, log10) REAL1(4, log1p) REAL1(4, erf)
    REAL1(8, erfc) REAL1(12, tgamma) REAL1(4, rsqrt) REAL1(4, rcbrt) REAL1(4, sinpi) REAL1(4, cospi) REAL1(8, normcdf)
    REAL1(8, erfinv) REAL1(8, erfcinv) REAL1(12, normcdfinv) REAL2(4, atan2) REAL2(4, hypot) REAL2(4, rhypot) REAL2(6, pow)
    NEAR(8, 1e-5f, lgammaf(f)) NEAR(8, 1e-11f, lgamma(d)) NEAR(12, 1e-5f, j0f(f)) NEAR(12, 1e-11f, j0(d))
    NEAR(12, 1e-5f, j1f(f)) NEAR(12, 1e-11f, j1(d)) NEAR(12, 1e-5f, y0f(f)) NEAR(12, 1e-11f, y0(d))
    NEAR(12, 1e-5f, y1f(f)) NEAR(12, 1e-11f, y1(d)) NEAR(12, 1e-5f, jnf(3, f)) NEAR(12, 1e-11f, jn(3, d))
    NEAR(12, 1e-5f, ynf(3, f)) NEAR(12, 1e-11f, yn(3, d))
    NEAR(4, 0, norm3df(f, g, h)) NEAR(4, 0, norm3d(d, e, c)) NEAR(4, 0, rnorm3df(f, g, h)) NEAR(4, 0, norm4d(d, e, c, 1))
    NEAR(4, 0, normf(3, in.f)) NEAR(4, 0, (sincosf(f, &fp, &fq), fq)) NEAR(4, 0, (sincospi(d, &dp, &dq), dp))
    // The fast ones are accurate only near zero.
    const float angle = fmodf(f, 3.14f);
    NEAR(4, 1e-6f, __sinf(angle)) NEAR(4, 1e-6f, __cosf(angle)) NEAR(16, 4e-6f, __tanf(angle / 3))
    NEAR(4, 1e-6f, (__sincosf(angle, &fp, &fq), fp)) NEAR(128, 1e-44f, __expf(f)) NEAR(128, 1e-44f, __exp10f(f))
    NEAR(4, 1e-6f, __logf(f)) NEAR(4, 1e-6f, __log2f(f)) NEAR(4, 1e-6f, __log10f(f)) NEAR(256, 1e-44f, __powf(f, fmodf(g, 4)))
    NEAR(2, 0, __fdividef(f, g))
#elif PART == 3 // half and the 8-bit types
    const half x = __ushort_as_half(in.h[0]), y = __ushort_as_half(in.h[1]), z = __ushort_as_half(in.h[2]);
    const half2 p(x, z), q(y, __ushort_as_half(in.h[3]));
    NARROW(half) FP8(e4m3, __NV_E4M3) FP8(e5m2, __NV_E5M2)
#else // bfloat16
    const nv_bfloat16 x = __ushort_as_bfloat16(in.b[0]), y = __ushort_as_bfloat16(in.b[1]), z = __ushort_as_bfloat16(in.b[2]);
    const nv_bfloat162 p(x, z), q(y, __ushort_as_bfloat16(in.b[3]));
    NARROW(bfloat16)
#endif
}
// clang-format on
