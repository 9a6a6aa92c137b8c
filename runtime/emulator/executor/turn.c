/* Keeps blocks that run side by side from changing the result. Blocks of a kernel with no data race can affect each
 * other only through atomics, volatile accesses, printf and the like. A worker must have the turn for any of those, and
 * gets it once every earlier block has finished, so they happen just as if the blocks ran one after another. */
#include "state.h"

static bool is_earliest(const EmuWorker *worker) {
    const EmuGrid *grid = worker->grid;
    for (size_t i = 0; i < grid->worker_count; i++)
        if (grid->workers[i].first_block < worker->first_block)
            return false;
    return true;
}

static bool is_too_late(const EmuWorker *worker) {
    return worker->grid->failed_block < worker->block->rank;
}

bool gt_emu_take_turn(EmuWorker *worker) {
    EmuGrid *grid = worker->grid;
    pthread_mutex_lock(&grid->lock);
    while (!is_too_late(worker) && (grid->turn_is_taken || !(grid->out_of_order || is_earliest(worker))))
        pthread_cond_wait(&grid->turn_passed, &grid->lock);
    if (!is_too_late(worker))
        *worker->has_turn = grid->turn_is_taken = true;
    pthread_mutex_unlock(&grid->lock);
    return *worker->has_turn;
}

void gt_emu_give_up_turn(EmuWorker *worker) {
    if (*worker->has_turn)
        *worker->has_turn = worker->grid->turn_is_taken = false;
    pthread_cond_broadcast(&worker->grid->turn_passed);
}

void gt_emu_share_turn(EmuWorker *worker) {
    EmuGrid *grid = worker->grid;
    pthread_mutex_lock(&grid->lock);
    grid->out_of_order = true;
    gt_emu_give_up_turn(worker);
    bool has_company = grid->worker_count > 1;
    pthread_mutex_unlock(&grid->lock);
    /* Otherwise this worker would take the turn back before another had woken. */
    if (has_company)
        nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
}

void gt_emu_await_turn(void) {
    EmuWorker *worker = gt_emu_worker;
    if (!*worker->has_turn && !gt_emu_take_turn(worker))
        gt_emu_abandon_block();
}
