/* Tunes malloc for the rest of the process. */
#pragma once

/* For work that chases pointers all over a few hundred MiB, which huge pages serve with fewer faults. */
void heap_use_huge_pages(void);

/* Gives freed memory back to the system. Each thread has a heap of its own, and can't reuse what another's holds. */
void heap_release_unused(void);
