/* Stands in for the CUDA toolkit where there is none: as much of it as declarations commonly need. */
#pragma once
#include <stddef.h>
#define __CUDACC__ 1
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __grid_constant__
#define __forceinline__ __inline__
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define CUDARTAPI
#define GANTRYDOC_VECTORS(name, type)                                                                                  \
    struct name##1 {                                                                                                   \
        type x;                                                                                                        \
    };                                                                                                                 \
    struct name##2 {                                                                                                   \
        type x, y;                                                                                                     \
    };                                                                                                                 \
    struct name##3 {                                                                                                   \
        type x, y, z;                                                                                                  \
    };                                                                                                                 \
    struct name##4 {                                                                                                   \
        type x, y, z, w;                                                                                               \
    }
GANTRYDOC_VECTORS(char, signed char);
GANTRYDOC_VECTORS(uchar, unsigned char);
GANTRYDOC_VECTORS(short, short);
GANTRYDOC_VECTORS(ushort, unsigned short);
GANTRYDOC_VECTORS(int, int);
GANTRYDOC_VECTORS(uint, unsigned);
GANTRYDOC_VECTORS(long, long);
GANTRYDOC_VECTORS(ulong, unsigned long);
GANTRYDOC_VECTORS(longlong, long long);
GANTRYDOC_VECTORS(ulonglong, unsigned long long);
GANTRYDOC_VECTORS(float, float);
GANTRYDOC_VECTORS(double, double);
struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
constexpr int warpSize = 32;
typedef enum cudaError { cudaSuccess } cudaError_t;
enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault
};
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
struct cudaDeviceProp;
