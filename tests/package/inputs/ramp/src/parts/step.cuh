#pragma once
__device__ inline int step(int i) { return 2 * i; }
