/* The CUDA toolkit with which headers are parsed and examples are compiled. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *root;           /* holds include/cuda_runtime.h; NULL if there is no toolkit */
    const char *nvcc;           /* NULL if it has none, as a set of runtime packages doesn't */
    StringList include_folders; /* those that nvcc searches by itself */
    GHashTable *needs_nvcc;     /* a header's name -> the answer, for those whose text has been read */
} Toolkit;

/*
 * The first of these that is given decides, even if it names a folder with no toolkit: --cuda-path among `flags`, the
 * nvcc that `cuda_compiler` or CUDACXX names by its path, CUDA_PATH, and CUDA_HOME. With none of them, it is that of the
 * nvcc on the PATH, or else /usr/local/cuda or /opt/cuda.
 */
Toolkit toolkit_find(Arena *arena, const StringList *flags, const StringList *cuda_compiler);

/* Whether code that includes this header is meant for nvcc: it is a .cuh, or it is the toolkit's and is C++.
 *
 *   thrust/sort.h, cuda/std/array, cuda_runtime.h  ->  true
 *   cuda.h, cublas_v2.h, vector                    ->  false */
bool toolkit_header_needs_nvcc(const Toolkit *toolkit, const char *name);
