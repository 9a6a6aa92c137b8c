/* Launches a select. */

#include "job.h"

#include <stdint.h>

static const gt_program program = {"select.cu", {"gantry_select"}};

/* The tile takes 32 KiB of shared memory at most. Single elements are loaded, so any alignment is as fast. */
static gt_tiling select_tiling(size_t element_bytes) {
    return (gt_tiling){.threads = element_bytes <= 128 ? 256 : 128,
                       .rows = gt_larger(1, gt_smaller(32, 128 / element_bytes)),
                       .bundle = 1,
                       .resident_blocks = element_bytes <= 8 ? 5 : 1};
}

static void launch_select(gt_job *job, gt_array output, gt_array selected, gt_array input, gt_array second) {
    gantry_type offset = job->most <= UINT32_MAX ? GANTRY_TYPE(uint32_t) : GANTRY_TYPE(uint64_t);
    gt_tiling tiling = select_tiling(input.type.size);
    gt_declare_type(job, "Offset", offset);
    gt_declare_tiling(job, tiling);
    gt_launch launch = gt_launch_over_tiles(job, &program, "gantry_select", tiling);
    gantry_arg status = gt_job_tile_status(job, launch, offset.size);
    gt_job_launch(job, launch, input.buffer, second.buffer, output.buffer, selected.buffer, selected.type.size, status);
}

gantry_status gantry_select(gantry_stream *stream, gantry_buffer *output, gantry_buffer *selected,
                            const gantry_buffer *input, const char *condition, const gantry_select_options *options) {
    gt_job job;
    gantry_select_options given;
    gt_job_start(&job, stream, "gantry_select");
    gt_job_options(&job, &given, sizeof given, options);
    gt_array out = gt_check_array(&job, "output", output), in = gt_check_array(&job, "input", input);
    gt_array second = gt_check_second(&job, in, given.second);
    gt_check_count(&job, in, given.count);
    gt_array counter = gt_check_counter(&job, "selected", selected, gt_smaller(job.most, out.count));
    gt_check_same_type(&job, out, in);
    gt_check_fits_tile(&job, in);
    gt_check_apart(&job, out, in);
    gt_check_apart(&job, out, second);
    gt_check_apart(&job, out, counter);

    gt_declare_inputs(&job, in, second);
    gt_declare_functor(&job, "user_condition", "xyi", "__device__ bool operator()(GANTRY_OPERANDS)", "condition",
                       condition);
    launch_select(&job, out, counter, in, second);
    return gt_job_finish(&job);
}
