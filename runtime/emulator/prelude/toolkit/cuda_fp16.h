/* The emulator's stand-in for the toolkit's half-precision type. */
#pragma once

#include "../narrow_float.cuh"

EMU_NARROW_FLOAT(__half, half, 10)

typedef __half half;
typedef __half2 half2;
