/* Reduces in two launches: the blocks' shares, and then their totals. A small input needs only the first. */

#include "job.h"

static const gt_program program = {"reduce.cu", {"gantry_reduce"}};

/* The shares depend on these and on the sizes, never on the device, which is why a result can be repeated. */
enum { MAX_BLOCKS = 8192, TILES_FOR_ONE_BLOCK = 4 };

static void launch_reduce(gt_job *job, gt_array result, gt_array input, gt_array second, gantry_operator op) {
    size_t element_bytes = gt_larger(result.type.size, gt_larger(input.type.size, second.type.size));
    gt_tiling tiling = gt_tiling_for_streaming(element_bytes);
    gt_declare_tiling(job, tiling);
    gt_launch launch = gt_launch_over_tiles(job, &program, "gantry_reduce", tiling);
    if (launch.blocks <= TILES_FOR_ONE_BLOCK) {
        launch.blocks = 1;
        gt_job_launch(job, launch, input.buffer, second.buffer, result.buffer);
        return;
    }
    launch.blocks = gt_smaller(launch.blocks, MAX_BLOCKS);
    gantry_buffer *totals = gt_job_scratch(job, result.type, launch.blocks);
    gt_job_launch(job, launch, input.buffer, second.buffer, totals);
    gt_job_note(job, gantry_reduce(job->stream, (gantry_buffer *)result.buffer, totals, op, NULL));
}

gantry_status gantry_reduce(gantry_stream *stream, gantry_buffer *result, const gantry_buffer *input,
                            gantry_operator op, const gantry_reduce_options *options) {
    gt_job job;
    gantry_reduce_options given;
    gt_job_start(&job, stream, "gantry_reduce");
    gt_job_options(&job, &given, sizeof given, options);
    gt_array out = gt_check_array(&job, "result", result), in = gt_check_array(&job, "input", input);
    gt_array second = gt_check_second(&job, in, given.second);
    gt_check_count(&job, in, given.count);
    gt_check_exact_count(&job, out, 1);
    gt_check_fits_tile(&job, out);

    gt_declare_operands(&job, out, in, second, given.transform);
    gt_declare_operator(&job, op);
    launch_reduce(&job, out, in, second, op);
    return gt_job_finish(&job);
}
