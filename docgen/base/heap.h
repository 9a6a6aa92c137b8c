/* Tunes malloc for the rest of the process. */
#pragma once

/* For work that chases pointers all over a few hundred MiB, which huge pages serve with fewer faults. */
void heap_use_huge_pages(void);
