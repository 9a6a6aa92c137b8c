/* The emulator's own header for the toolkit's asynchronous copies to shared memory. */
#pragma once

#include "cuda_pipeline_primitives.h"
