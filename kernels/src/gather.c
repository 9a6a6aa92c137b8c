/* Launches the algorithms that move elements by index. */

#include "job.h"

static const gt_program program = {"gather.cu", {"gantry_gather", "gantry_scatter"}};
static const gt_tiling tiling = {.threads = 256, .rows = 1, .bundle = 1, .resident_blocks = 1};

static void launch_move(gt_job *job, gt_array output, gt_array input, gt_array indices) {
    gt_check_integers(job, indices);
    gt_check_same_type(job, output, input);
    gt_check_apart(job, output, input);
    gt_check_apart(job, output, indices);
    gt_declare_type(job, "T", input);
    gt_declare_type(job, "Index", indices);
    gt_job_launch(job, gt_launch_over_tiles(job, &program, job->name, tiling), indices.buffer, input.buffer,
                  output.buffer);
}

gantry_status gantry_gather(gantry_stream *stream, gantry_buffer *output, const gantry_buffer *input,
                            const gantry_buffer *indices, const gantry_count_options *options) {
    gt_job job;
    gantry_count_options given;
    gt_job_start(&job, stream, "gantry_gather");
    gt_job_options(&job, &given, sizeof given, options);
    gt_array out = gt_check_array(&job, "output", output), in = gt_check_array(&job, "input", input);
    gt_array places = gt_check_array(&job, "indices", indices);
    gt_check_count(&job, places, given.count);
    gt_check_room(&job, out);
    launch_move(&job, out, in, places);
    return gt_job_finish(&job);
}

gantry_status gantry_scatter(gantry_stream *stream, gantry_buffer *output, const gantry_buffer *input,
                             const gantry_buffer *indices, const gantry_count_options *options) {
    gt_job job;
    gantry_count_options given;
    gt_job_start(&job, stream, "gantry_scatter");
    gt_job_options(&job, &given, sizeof given, options);
    gt_array out = gt_check_array(&job, "output", output), in = gt_check_array(&job, "input", input);
    gt_array places = gt_check_array(&job, "indices", indices);
    gt_check_count(&job, places, given.count);
    gt_check_same_count(&job, in, places);
    launch_move(&job, out, in, places);
    return gt_job_finish(&job);
}
