/* What each compute capability has. */
#include "gpu.h"

enum { KIB = 1024, FIRST_WITH_CLUSTERS = 90 };

// clang-format off
const EmuLimits gt_emu_architectures[] = {
    {70,  2048, 32, 96 * KIB,  0},
    {75,  1024, 16, 64 * KIB,  0},
    {80,  2048, 32, 163 * KIB, KIB},
    {86,  1536, 16, 99 * KIB,  KIB},
    {89,  1536, 24, 99 * KIB,  KIB},
    {90,  2048, 32, 227 * KIB, KIB},
    {100, 2048, 32, 227 * KIB, KIB},
    {120, 1536, 24, 99 * KIB,  KIB},
    {0},
};
// clang-format on

const EmuLimits *gt_emu_limits(void) {
    const EmuLimits *row = gt_emu_architectures;
    while (row->architecture && row->architecture != gt_emu_settings.architecture)
        row++;
    return row;
}

bool gt_emu_has(EmuFeature feature) {
    unsigned missing = gt_emu_settings.missing;
    if (gt_emu_settings.architecture < FIRST_WITH_CLUSTERS)
        missing |= EMU_CLUSTERS | EMU_PROGRAMMATIC_EDGES;
    return !(missing & feature);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

int gt_emu_blocks_per_multiprocessor(size_t threads, size_t shared_bytes) {
    const EmuLimits *limits = gt_emu_limits();
    size_t warps = (threads + EMU_WARP_SIZE - 1) / EMU_WARP_SIZE;
    size_t blocks = (size_t)limits->threads_per_multiprocessor / EMU_WARP_SIZE / warps;
    size_t reserved = (size_t)limits->reserved_shared_bytes;
    if (shared_bytes + reserved)
        blocks = smaller(blocks, ((size_t)limits->shared_bytes + reserved) / (shared_bytes + reserved));
    return (int)smaller(blocks, (size_t)limits->blocks_per_multiprocessor);
}
