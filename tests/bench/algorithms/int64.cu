#include "contests.cuh"

template void hold_contests<int64_t>(gantry_type type, int count);
