#include "contests.cuh"

template void hold_contests<int32_t>(gantry_type type, int count);
