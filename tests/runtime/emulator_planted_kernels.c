/* Kernels with a planted bug, each of which the checker must report at its lines, and their mended twins. */
#include "planted.h"

#include <stdlib.h>

#define SOURCE TEST_SOURCE_DIR "/tests/runtime/inputs/emulator/planted.cu"

enum { COUNT = 256 };

static const char *kernel_name;

static void launch_kernel(bool mended) {
    const char *const *defines = mended ? GANTRY_LIST("MENDED=1") : GANTRY_LIST("MENDED=0");
    gantry_module *module = gantry_module_compile_file(gpu, SOURCE, GANTRY_MODULE_OPTIONS(.defines = defines));
    gantry_kernel *kernel = gantry_module_kernel(module, kernel_name);
    gantry_buffer *in = new_ramp(COUNT, 0), *zeros = new_unwritten(COUNT), *out = new_unwritten(COUNT);
    gantry_fill(stream, zeros, 0);
    bool syncs_grid = strstr(kernel_name, "grid_sync");
    gantry_launch(stream, kernel,
                  GANTRY_SHAPE(.grid = {4}, .block = {64}, .shared_bytes = 256, .cooperative = syncs_grid), in, zeros,
                  out);
    gantry_buffer_free(in);
    gantry_buffer_free(zeros);
    gantry_buffer_free(out);
    gantry_kernel_free(kernel);
    gantry_module_free(module);
}

static void check_marked_lines(const char *report) {
    char heading[128], line[256], place[64];
    snprintf(heading, sizeof heading, " %s(", kernel_name);
    FILE *file = fopen(SOURCE, "r");
    CHECK(file);
    int marked[4], count = 0;
    bool is_inside = false;
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        if (strncmp(line, "__global__", strlen("__global__")) == 0)
            is_inside = strstr(line, heading);
        if (is_inside && strstr(line, "// here") && count < (int)COUNT_OF(marked))
            marked[count++] = number;
    }
    fclose(file);
    CHECK(count > 0);
    for (int i = 0; i < count; i++) {
        snprintf(place, sizeof place, "planted.cu:%d: ", marked[i]);
        CHECK_CONTAINS(report, place);
    }
}

#define KERNEL_BUG(name, kind)                                                                                         \
    TEST(name##_is_found) {                                                                                            \
        kernel_name = #name;                                                                                           \
        const char *report = try_planted(launch_kernel, kind);                                                         \
        if (report)                                                                                                    \
            check_marked_lines(report);                                                                                \
    }

KERNEL_BUG(broadcast_without_barrier, RACE)
KERNEL_BUG(reads_earlier_neighbour, RACE)
KERNEL_BUG(reads_later_neighbour, RACE)
KERNEL_BUG(tile_reused_too_soon, RACE)
KERNEL_BUG(tree_without_barrier, RACE)
KERNEL_BUG(scan_in_place, RACE)
KERNEL_BUG(last_reader_overwrites, RACE)
KERNEL_BUG(shared_histogram_without_atomic, RACE)
KERNEL_BUG(cleared_while_others_add, RACE)
KERNEL_BUG(read_while_others_add, RACE)
KERNEL_BUG(dynamic_parts_overlap, RACE)
KERNEL_BUG(byte_within_anothers_word, RACE)
KERNEL_BUG(fence_is_no_barrier, RACE)
KERNEL_BUG(helper_called_twice, RACE)
KERNEL_BUG(lanes_without_syncwarp, RACE)
KERNEL_BUG(syncwarp_across_warps, RACE)
KERNEL_BUG(mask_leaves_out_the_writer, RACE)
KERNEL_BUG(syncs_that_do_not_chain, RACE)
KERNEL_BUG(shuffle_is_no_barrier, RACE)
KERNEL_BUG(volatile_warp_reduction, RACE)
KERNEL_BUG(tile_sync_too_narrow, RACE)
KERNEL_BUG(sum_without_atomic, RACE)
KERNEL_BUG(blocks_add_without_atomic, RACE)
KERNEL_BUG(forgets_the_block_index, RACE)
KERNEL_BUG(stencil_in_place, RACE)
KERNEL_BUG(barrier_across_blocks, RACE)
KERNEL_BUG(all_read_then_last_block_writes, RACE)
KERNEL_BUG(maximum_by_test_and_store, RACE)
KERNEL_BUG(block_atomic_across_blocks, RACE)
KERNEL_BUG(variable_without_atomic, RACE)
KERNEL_BUG(same_value_twice, SAME_VALUE)
KERNEL_BUG(structs_collide, RACE)
KERNEL_BUG(memset_under_a_reader, RACE)
KERNEL_BUG(last_block_without_fence, RACE)
KERNEL_BUG(last_block_with_block_fence, RACE)
KERNEL_BUG(signals_before_its_block_is_done, RACE)
KERNEL_BUG(writes_after_its_fence, RACE)
KERNEL_BUG(reader_without_fence, RACE)
KERNEL_BUG(plain_flag, RACE)
KERNEL_BUG(lock_without_fences, RACE)
KERNEL_BUG(different_locks, RACE)
KERNEL_BUG(chained_scan_without_fence, RACE)
KERNEL_BUG(relaxed_where_release_is_needed, RACE)
KERNEL_BUG(block_sync_for_a_grid_sync, RACE)
KERNEL_BUG(copy_never_awaited, RACE)
KERNEL_BUG(anothers_copy_without_barrier, RACE)
KERNEL_BUG(barrier_for_a_groups_wait, RACE)
KERNEL_BUG(adds_to_unwritten_output, UNWRITTEN)
KERNEL_BUG(atomic_on_unwritten_counter, UNWRITTEN)
KERNEL_BUG(tile_partly_loaded, UNWRITTEN)
KERNEL_BUG(bins_never_cleared, UNWRITTEN)
KERNEL_BUG(only_the_first_block_writes, UNWRITTEN)
KERNEL_BUG(shared_never_written, UNWRITTEN)
KERNEL_BUG(member_never_written, UNWRITTEN)
KERNEL_BUG(byte_never_written, UNWRITTEN)
KERNEL_BUG(heap_never_written, UNWRITTEN)
KERNEL_BUG(reads_one_past_the_end, STRAY)
KERNEL_BUG(reads_one_before_the_start, STRAY)
KERNEL_BUG(writes_one_past_the_end, STRAY)
KERNEL_BUG(wide_load_runs_over, STRAY)
KERNEL_BUG(overruns_into_the_next_array, STRAY)
KERNEL_BUG(halo_before_the_array, STRAY)
KERNEL_BUG(dynamic_memory_too_small, STRAY)
KERNEL_BUG(overruns_a_variable, STRAY)
KERNEL_BUG(writes_through_const, "a write through a const parameter")
KERNEL_BUG(heap_used_after_free, STRAY)
