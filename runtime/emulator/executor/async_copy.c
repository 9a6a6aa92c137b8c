/* Asynchronous copies. Each is made as late as it may be, so that a missing wait gives wrong values. */
#include "../machine/array.h"
#include "state.h"

void gt_emu_start_copy(emu_async_copy copy) {
    EmuWorker *worker = gt_emu_worker;
    EmuThread *thread = gt_emu_calling_thread(worker);
    if (!gt_emu_grow(&thread->copies, thread->copy_count, sizeof *thread->copies)) {
        gt_emu_thread_fault(worker, CUDA_ERROR_OUT_OF_MEMORY, "ran out of host memory");
        gt_emu_thread_wait(worker);
    }
    thread->copies[thread->copy_count++] = (EmuPendingCopy){copy, thread->committed_batches};
    worker->block->has_copies = true;
    if (worker->grid->check)
        gt_emu_check_start_copy(worker->grid->check, &copy);
}

void gt_emu_commit_copies(void) {
    gt_emu_calling_thread(gt_emu_worker)->committed_batches++;
    gt_emu_worker->block->has_copies = true;
}

static void make_copy(const EmuGrid *grid, const emu_async_copy *copy) {
    if (grid->check)
        gt_emu_check_finish_copy(grid->check, copy);
    size_t copied = copy->size - copy->zeros;
    memmove(copy->target, copy->source, copied);
    memset((char *)copy->target + copied, 0, copy->zeros);
}

void gt_emu_await_copies(unsigned batches_left) {
    EmuWorker *worker = gt_emu_worker;
    EmuThread *thread = gt_emu_calling_thread(worker);
    unsigned done = 0;
    while (done < thread->copy_count && thread->committed_batches - thread->copies[done].batch > batches_left)
        make_copy(worker->grid, &thread->copies[done++].copy);
    thread->copy_count -= done;
    if (done)
        memmove(thread->copies, thread->copies + done, thread->copy_count * sizeof *thread->copies);
}
