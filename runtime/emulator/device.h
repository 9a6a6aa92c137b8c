/* The emulated device's limits: those of compute capability 9.0, with few multiprocessors so that grids stay small. */
#ifndef GANTRY_EMULATOR_DEVICE_H
#define GANTRY_EMULATOR_DEVICE_H

#include "prelude/abi.h"

#include <stddef.h>

enum {
    EMU_ARCHITECTURE = 90,
    EMU_MULTIPROCESSORS = 4,
    EMU_MAX_THREADS = 1024,
    EMU_MAX_BLOCK_Z = 64,
    EMU_MAX_GRID_X = 0x7fffffff,
    EMU_MAX_GRID_YZ = 65535,
    EMU_THREADS_PER_MULTIPROCESSOR = 2048,
    EMU_BLOCKS_PER_MULTIPROCESSOR = 32,
    EMU_DEFAULT_SHARED_BYTES = 48 * 1024,
    EMU_RESERVED_SHARED_BYTES = 1024,
    EMU_SHARED_BYTES_PER_MULTIPROCESSOR = EMU_SHARED_BYTES + EMU_RESERVED_SHARED_BYTES,
    EMU_MAX_PARAMETER_BYTES = 32764,
    EMU_LOCAL_BYTES = 512 * 1024,
};

#define EMU_MEMORY_BYTES ((size_t)16 << 30)

#endif
