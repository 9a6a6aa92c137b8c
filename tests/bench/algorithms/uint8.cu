#include "contests.cuh"

template void hold_contests<uint8_t>(gantry_type type, int count);
