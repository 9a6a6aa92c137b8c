/* Reduces in two launches: the blocks' shares, and then their totals. A small input needs only the first. */

#include "job.h"

static const gt_program buffer_program = {"reduce.cu", {"gantry_reduce"}};
static const gt_program range_program = {"reduce_range.cu", {"gantry_reduce_range"}};

/* The shares depend on these and on the sizes, never on the device, which is why a result can be repeated. */
enum { MAX_BLOCKS = 8192, TILES_FOR_ONE_BLOCK = 4 };

static gt_launch plan_first_launch(gt_job *job, const gt_program *program, size_t element_bytes) {
    gt_tiling tiling = gt_tiling_for_streaming(element_bytes);
    gt_declare_tiling(job, tiling);
    gt_launch launch = gt_launch_over_tiles(job, program, program->kernels[0], tiling);
    launch.blocks = launch.blocks <= TILES_FOR_ONE_BLOCK ? 1 : gt_smaller(launch.blocks, MAX_BLOCKS);
    return launch;
}

/* Where the first launch's blocks put their totals. */
static gantry_buffer *totals_for(gt_job *job, gt_launch launch, gantry_buffer *result) {
    if (launch.blocks == 1 || job->status != GANTRY_OK)
        return result;
    return gt_job_scratch(job, gantry_buffer_type(result), launch.blocks);
}

static void reduce_totals(gt_job *job, gantry_buffer *result, const gantry_buffer *totals, gantry_operator op) {
    if (totals != result && job->status == GANTRY_OK)
        gt_job_note(job, gantry_reduce(job->stream, result, totals, op, NULL));
}

static gt_array check_result(gt_job *job, gantry_buffer *result) {
    gt_array array = gt_check_array(job, "result", result);
    gt_check_exact_count(job, array, 1);
    gt_check_fits_tile(job, array);
    return array;
}

gantry_status gantry_reduce(gantry_stream *stream, gantry_buffer *result, const gantry_buffer *input,
                            gantry_operator op, const gantry_reduce_options *options) {
    gt_job job;
    gantry_reduce_options given;
    gt_job_start(&job, stream, "gantry_reduce");
    gt_job_options(&job, &given, sizeof given, options);
    gt_array out = check_result(&job, result), in = gt_check_grid(&job, "input", input);
    gt_array second = gt_check_second_grid(&job, in, given.second);
    gt_check_count(&job, in, given.count);

    gt_declare_operands(&job, out, in, second, given.transform);
    gt_declare_operator(&job, op);
    gt_declare_rank(&job, in, second);
    size_t element_bytes = gt_larger(out.type.size, gt_larger(in.type.size, second.type.size));
    gt_launch launch = plan_first_launch(&job, &buffer_program, element_bytes);
    gantry_buffer *totals = totals_for(&job, launch, result);
    gt_job_launch(&job, launch, input, second.buffer, totals);
    reduce_totals(&job, result, totals, op);
    return gt_job_finish(&job);
}

gantry_status gantry_reduce_range(gantry_stream *stream, gantry_buffer *result, size_t length, gantry_operator op,
                                  const gantry_reduce_options *options) {
    gt_job job;
    gantry_reduce_options given;
    gt_job_start(&job, stream, "gantry_reduce_range");
    gt_job_options(&job, &given, sizeof given, options);
    gt_array out = check_result(&job, result);
    gt_array numbers = {.role = "the range", .type = GANTRY_TYPE(size_t), .count = length};
    gt_array second = gt_check_second(&job, numbers, given.second);
    gt_check_count(&job, numbers, given.count);
    if (!given.transform)
        gt_check_numbers(&job, out);

    const char *plain = given.second ? NULL : "x";
    gt_declare_operands(&job, out, numbers, second, given.transform ? given.transform : plain);
    gt_declare_operator(&job, op);
    gt_launch launch = plan_first_launch(&job, &range_program, gt_larger(out.type.size, sizeof(size_t)));
    gantry_buffer *totals = totals_for(&job, launch, result);
    gt_job_launch(&job, launch, length, gt_buffer_or_null(given.second), second.count != 1, totals);
    reduce_totals(&job, result, totals, op);
    return gt_job_finish(&job);
}
