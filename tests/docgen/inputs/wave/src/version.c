#include "wave/filter.h"

/** The library's version. */
int wave_version(void) { return 1; }
