#include "contests.cuh"

template void hold_contests<float>(gantry_type type, int count);
