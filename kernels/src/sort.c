/* Checks a sort's arguments and picks its method: by digits, or by merging for a comparison of the user's. */

#include "sort.h"

#include "memory/type.h"

#include <limits.h>

static gt_pairs pairs_of(const gt_sort *sort, const gantry_buffer *keys, const gantry_buffer *values) {
    return (gt_pairs){GANTRY_ARG(keys), sort->has_values ? GANTRY_ARG(values) : GANTRY_NULL};
}

gt_pairs gt_sort_own(const gt_sort *sort) {
    return pairs_of(sort, sort->keys.buffer, sort->values.buffer);
}

gt_pairs gt_sort_spare(gt_job *job, const gt_sort *sort, size_t count) {
    gantry_buffer *keys = gt_job_scratch(job, sort->keys.type, count);
    return pairs_of(sort, keys, sort->has_values ? gt_job_scratch(job, sort->values.type, count) : NULL);
}

gantry_arg gt_sort_copy_of_values(gt_job *job, const gt_sort *sort) {
    gantry_buffer *copy = gt_job_scratch(job, sort->values.type, job->most);
    if (copy) {
        gantry_buffer *used = gantry_buffer_slice(sort->values.buffer, 0, job->most);
        gt_job_note(job, gantry_copy(job->stream, copy, used));
        gantry_buffer_free(used);
    }
    return GANTRY_ARG(copy);
}

static void check_order(gt_job *job, const gt_sort *sort) {
    gantry_type type = sort->keys.type;
    unsigned bits = sort->options.bits;
    if (!sort->options.less && gt_type_is_opaque(type))
        gt_job_fail(job, GANTRY_ERROR_TYPE, "keys is a buffer of %s, so the option `less` must say how to compare",
                    type.name);
    else if (bits && (type.kind != GANTRY_KIND_UNSIGNED || sort->options.less))
        gt_job_fail(job, GANTRY_ERROR_TYPE, "the option `bits` is for unsigned keys in their own order");
    else if (bits > CHAR_BIT * type.size)
        gt_job_fail(job, GANTRY_ERROR_ARGUMENT, "the option `bits` is %u, but %s has %zu", bits, type.name,
                    CHAR_BIT * type.size);
}

static gt_sort check_pairs(gt_job *job, gantry_buffer *keys, gantry_buffer *values, bool has_values,
                           const gantry_sort_options *options) {
    gt_sort sort = {.keys = gt_check_array(job, "keys", keys), .has_values = has_values};
    sort.values = has_values ? gt_check_array(job, "values", values) : sort.keys;
    if (has_values) {
        gt_check_same_count(job, sort.keys, sort.values);
        gt_check_apart(job, sort.keys, sort.values);
    }
    gt_job_options(job, &sort.options, sizeof sort.options, options);
    gt_check_fits_tile(job, sort.keys);
    check_order(job, &sort);

    gt_declare_type(job, "T", sort.keys.type);
    gt_declare_type(job, "Y", sort.values.type);
    gt_declare_constant(job, "has_values", has_values);
    return sort;
}

static gantry_status run_sort(gt_job *job, gt_sort sort) {
    gt_check_count(job, sort.keys, sort.options.count);
    if (sort.options.less)
        gt_merge_sort(job, &sort);
    else
        gt_radix_sort(job, &sort);
    return gt_job_finish(job);
}

gantry_status gantry_sort(gantry_stream *stream, gantry_buffer *keys, const gantry_sort_options *options) {
    gt_job job;
    gt_job_start(&job, stream, "gantry_sort");
    return run_sort(&job, check_pairs(&job, keys, NULL, false, options));
}

gantry_status gantry_sort_by_key(gantry_stream *stream, gantry_buffer *keys, gantry_buffer *values,
                                 const gantry_sort_options *options) {
    gt_job job;
    gt_job_start(&job, stream, "gantry_sort_by_key");
    return run_sort(&job, check_pairs(&job, keys, values, true, options));
}

gantry_status gantry_segmented_sort(gantry_stream *stream, gantry_buffer *keys, gantry_buffer *values,
                                    const gantry_buffer *offsets, const gantry_sort_options *options) {
    gt_job job;
    gt_job_start(&job, stream, "gantry_segmented_sort");
    gt_sort sort = check_pairs(&job, keys, values, values != NULL, options);
    gt_array starts = gt_check_segments(&job, offsets, sort.options.count);
    gt_check_apart(&job, sort.keys, starts);
    gt_check_apart(&job, sort.values, starts);
    gt_segmented_sort(&job, &sort, starts);
    return gt_job_finish(&job);
}
