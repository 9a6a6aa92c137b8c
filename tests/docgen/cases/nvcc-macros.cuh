#ifndef __NVCC__
#error "needs nvcc"
#endif
#if __CUDACC_VER_MAJOR__ < 11 || !defined(__CUDACC_VER_MINOR__)
#error "needs a newer nvcc"
#endif
#if !defined(__CUDACC_EXTENDED_LAMBDA__) || !defined(__CUDACC_RELAXED_CONSTEXPR__)
#error "needs --extended-lambda and --expt-relaxed-constexpr"
#endif

/// Clears the cells.
__global__ void clear(int *cells);
