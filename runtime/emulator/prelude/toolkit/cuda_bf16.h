/* The emulator's stand-in for the toolkit's bfloat16 type. */
#pragma once

#include "../narrow_float.cuh"

EMU_NARROW_FLOAT(__nv_bfloat16, bfloat16, 7)

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
