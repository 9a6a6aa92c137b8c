/* A stand-in for kernels. NVRTC defines assert() itself. */
#pragma once
