#include "parts/step.cuh"

extern "C" __global__ void fill(int *values) {
    values[threadIdx.x] = FIRST + step(threadIdx.x);
}
