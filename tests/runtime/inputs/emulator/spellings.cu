// Kernels that no scan of the text would list. Each must use the globals of the module that it is in.

__constant__ int step;
__device__ int total;

#define DEFINE(name) extern "C" __launch_bounds__(32) __global__ void name() { total += step; }
DEFINE(from_a_macro)

namespace outer {
struct item {
    int item;
};
namespace {
void __global__ overloaded(item item, int = 1) { total += item.item; }
__global__ void overloaded(float) {}
} // namespace

__global__ static void declared_first();
__global__ static void __attribute__((unused)) __launch_bounds__(64, 1) declared_first() { total += step; }
} // namespace outer

#if 1
template <class T, int Times>
__global__ void instance() {
    total += Times * step;
}
template __global__ void instance<char, 1>();

template <>
__global__ void instance<void, 0>() {
    total += step;
}
#endif
