/* A stand-in for kernels. NVRTC declares malloc(), free() and abs() itself. */
#pragma once

#include <stddef.h>

/* The C library brings these in, and much CUDA code counts on it. */
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
