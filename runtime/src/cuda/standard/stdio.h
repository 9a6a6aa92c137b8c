/* A stand-in for kernels. NVRTC declares printf() itself. */
#pragma once
