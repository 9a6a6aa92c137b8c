/* The stand-in for cuda_runtime.h has what this would. */
