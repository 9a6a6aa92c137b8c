/* Asks the CUDA driver which GPU the examples would run on. */

#pragma once

#include <stdbool.h>

typedef struct {
    bool present;
    char name[256];
    int major, minor;    /* Its compute capability. */
    const char *absence; /* Why there is none. */
} Gpu;

Gpu gpu_find(void);
