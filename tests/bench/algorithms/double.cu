#include "contests.cuh"

template void hold_contests<double>(gantry_type type, int count);
