/* The heap is grown once, and then kept. Only the pages that are touched take memory. */
#include "base/heap.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, HUGE_HEAP = 256 << 20, HEAP_STEP = 8 << 20 };

void heap_release_unused(void) {
    malloc_trim(0);
}

void heap_use_huge_pages(void) {
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    mallopt(M_TOP_PAD, HEAP_STEP); /* Or the other threads' heaps take a system call for every few pages. */
    void *heap = aligned_alloc(HUGE_PAGE, HUGE_HEAP);
    madvise(heap, HUGE_HEAP, MADV_HUGEPAGE);
    free(heap);
}
