/* The host's end of a log: reads the words that logger.cuh describes, and prints the messages in thread order. */

#include "job.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long long word;

enum { WORDS_ASKED, MESSAGES_DROPPED, HEADER_WORDS };
enum { MESSAGE_LENGTH, MESSAGE_THREAD, MESSAGE_ITEMS };
enum { SIGNED_ITEM, UNSIGNED_ITEM, FLOAT_ITEM, DOUBLE_ITEM, TEXT_ITEM };

gantry_buffer *gantry_log_new(gantry_stream *stream, size_t bytes) {
    gantry_buffer *log =
        gantry_buffer_new(stream, GANTRY_TYPE(unsigned long long), HEADER_WORDS + gt_divide_up(bytes, sizeof(word)));
    if (gantry_fill(stream, log, 0) == GANTRY_OK)
        return log;
    gantry_buffer_free(log);
    return NULL;
}

static size_t item_bytes(const word *item) {
    return *item >> 8;
}

/* Returns the item after this one, or NULL if this one doesn't lie before `end`. */
static const word *after_item(const word *item, const word *end) {
    size_t words =
        item < end ? gt_larger(gt_divide_up(item_bytes(item), sizeof(word)), (*item & 0xff) != TEXT_ITEM) : 0;
    return item < end && words < (size_t)(end - item) ? item + 1 + words : NULL;
}

/* Uses as few digits as will read back as the same number. */
static void print_real(FILE *file, const word *bits, bool is_float) {
    double value;
    memcpy(&value, bits, sizeof value);
    char text[32];
    int digits = is_float ? FLT_DIG : DBL_DIG, most = is_float ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    do
        snprintf(text, sizeof text, "%.*g", digits, value);
    while (digits++ < most && (is_float ? strtof(text, NULL) : strtod(text, NULL)) != value);
    fputs(text, file);
}

static void print_item(FILE *file, const word *item) {
    word kind = *item & 0xff;
    if (kind == TEXT_ITEM)
        fwrite(item + 1, 1, item_bytes(item), file);
    else if (kind == SIGNED_ITEM)
        fprintf(file, "%lld", (long long)item[1]);
    else if (kind == UNSIGNED_ITEM)
        fprintf(file, "%llu", item[1]);
    else
        print_real(file, item + 1, kind == FLOAT_ITEM);
}

static void print_message(FILE *file, const word *message) {
    const word *format = message + MESSAGE_ITEMS, *end = message + message[MESSAGE_LENGTH];
    const word *value = after_item(format, end);
    if (!value)
        return;
    const char *text = (const char *)(format + 1), *text_end = text + item_bytes(format);
    for (const word *next; (next = after_item(value, end)); value = next) {
        const char *gap = memmem(text, text_end - text, "{}", 2);
        fwrite(text, 1, (gap ? gap : text_end) - text, file);
        text = gap ? gap + 2 : text_end;
        if (!gap)
            fputc(' ', file);
        print_item(file, value);
    }
    fwrite(text, 1, text_end - text, file);
    fputc('\n', file);
}

/* One thread's messages lie in the log in the order it wrote them. */
static int compare_messages(const void *first, const void *second) {
    const word *a = *(const word *const *)first, *b = *(const word *const *)second;
    if (a[MESSAGE_THREAD] != b[MESSAGE_THREAD])
        return a[MESSAGE_THREAD] < b[MESSAGE_THREAD] ? -1 : 1;
    return (a > b) - (a < b);
}

static void print_messages(gt_job *job, FILE *file, const word *words, size_t word_count) {
    const word **messages = malloc((word_count / MESSAGE_ITEMS + 1) * sizeof *messages);
    if (!messages) {
        gt_job_fail(job, GANTRY_ERROR_MEMORY, "out of host memory");
        return;
    }
    size_t count = 0;
    /* The first message that didn't fit left zeros. */
    for (size_t at = HEADER_WORDS; at < word_count && words[at] > MESSAGE_ITEMS && words[at] <= word_count - at;
         at += words[at])
        messages[count++] = words + at;
    qsort(messages, count, sizeof *messages, compare_messages);
    for (size_t i = 0; i < count; i++)
        print_message(file, messages[i]);
    free(messages);
}

static void fetch(gt_job *job, const gantry_buffer *log, word *words, size_t count) {
    gantry_buffer *part = gantry_buffer_slice(log, 0, count);
    gantry_download(job->stream, part, words, count);
    gantry_buffer_free(part);
    gt_job_note(job, gantry_stream_sync(job->stream));
}

/* Returns how many messages were dropped. */
static size_t print_log(gt_job *job, gantry_buffer *log, size_t capacity, FILE *file) {
    word header[HEADER_WORDS] = {0};
    fetch(job, log, header, HEADER_WORDS);
    size_t word_count = HEADER_WORDS + gt_smaller(header[WORDS_ASKED], capacity);
    word *words = malloc(word_count * sizeof *words);
    if (!words)
        gt_job_fail(job, GANTRY_ERROR_MEMORY, "out of host memory");
    else if (job->status == GANTRY_OK)
        fetch(job, log, words, word_count);
    if (words && job->status == GANTRY_OK)
        print_messages(job, file, words, word_count);
    free(words);
    if (job->status != GANTRY_OK)
        return 0;
    if (header[MESSAGES_DROPPED])
        fprintf(file, "[dropped %llu message%s: the log holds %zu bytes, and needed %llu]\n", header[MESSAGES_DROPPED],
                header[MESSAGES_DROPPED] == 1 ? "" : "s", capacity * sizeof(word), header[WORDS_ASKED] * sizeof(word));
    gt_job_note(job, gantry_fill(job->stream, log, 0));
    return header[MESSAGES_DROPPED];
}

static gantry_status check_and_print(gantry_stream *stream, gantry_buffer *log, FILE *file, size_t *dropped) {
    gt_job job;
    gt_job_start(&job, stream, "gantry_log_print");
    gt_array words = gt_check_array(&job, "log", log);
    if (!gantry_type_equal(words.type, GANTRY_TYPE(unsigned long long)) || words.count < HEADER_WORDS)
        gt_job_fail(&job, GANTRY_ERROR_TYPE, "the buffer isn't a log; make one with gantry_log_new()");
    if (!file)
        gt_job_fail(&job, GANTRY_ERROR_ARGUMENT, "the file is NULL");
    size_t lost = file && job.status == GANTRY_OK ? print_log(&job, log, words.count - HEADER_WORDS, file) : 0;
    if (dropped)
        *dropped = lost;
    return gt_job_finish(&job);
}

/* A log is most wanted when a kernel has failed, so an earlier error is set aside until the log has been printed. */
gantry_status gantry_log_print(gantry_stream *stream, gantry_buffer *log, FILE *file, size_t *dropped) {
    if (stream && gantry_stream_is_recorder(stream))
        return gantry_stream_fail(stream, GANTRY_ERROR_STATE,
                                  "gantry_log_print: it waits, so it can't be recorded; call it after the launch");
    gantry_status earlier = gantry_stream_sync(stream);
    if (earlier == GANTRY_OK)
        return check_and_print(stream, log, file, dropped);
    char *message = strdup(gantry_last_error());
    check_and_print(stream, log, file, dropped);
    gantry_fail(earlier, "%s", message ? message : "out of host memory");
    free(message);
    return earlier;
}
