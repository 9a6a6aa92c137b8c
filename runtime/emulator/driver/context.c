/* The entry points that act on the whole of the current context. Its limits are kept, but kernels aren't held to them. */
#include "capture.h"

static const struct {
    size_t usual, most;
} limits[] = {
    [CU_LIMIT_STACK_SIZE] = {1024, EMU_LOCAL_BYTES},
    [CU_LIMIT_PRINTF_FIFO_SIZE] = {1 << 20, EMU_MEMORY_BYTES},
    [CU_LIMIT_MALLOC_HEAP_SIZE] = {8 << 20, EMU_MEMORY_BYTES},
};

enum { LIMIT_COUNT = sizeof limits / sizeof *limits };

typedef struct ChosenLimit {
    bool is_set;
    size_t value;
} ChosenLimit;

static ChosenLimit chosen_limits[EMU_MAX_DEVICES][LIMIT_COUNT];

static CUresult check_limit(CUlimit limit) {
    EMU_TRY(gt_emu_check_context(gt_emu_current_context()));
    return (unsigned)limit < LIMIT_COUNT ? CUDA_SUCCESS : gt_emu_unsupported("this limit");
}

static ChosenLimit *chosen_limit(CUlimit limit) {
    return &chosen_limits[gt_emu_ordinal(gt_emu_current_context())][limit];
}

CUresult gt_emu_CtxGetLimit(size_t *value, CUlimit limit) {
    EMU_ENTER();
    EMU_TRY(check_limit(limit));
    *value = chosen_limit(limit)->is_set ? chosen_limit(limit)->value : limits[limit].usual;
    return CUDA_SUCCESS;
}

CUresult gt_emu_CtxSetLimit(CUlimit limit, size_t value) {
    EMU_ENTER();
    EMU_TRY(check_limit(limit));
    if (value >= limits[limit].most)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "the limit must be under %zu", limits[limit].most);
    *chosen_limit(limit) = (ChosenLimit){true, value};
    return CUDA_SUCCESS;
}

CUresult gt_emu_CtxSynchronize(void) {
    EMU_ENTER_ALWAYS();
    EMU_TRY(gt_emu_check_no_capture("waiting for the device"));
    CUcontext context = gt_emu_current_context();
    if (context)
        gt_emu_finish_context(context);
    return entered ? entered : gt_emu_check_context(context);
}
