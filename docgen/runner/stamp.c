/* The cache. A stamp's first line is the step's key and its end. Each other line is a file's status, digest and path,
 * with tabs between them. A file whose status is the same is not read again. */

#include "stamp.h"

#include "digest.h"
#include "disk.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { STATUS_SIZE = 64 };

static bool describe(const char *path, char status_text[STATUS_SIZE], struct timespec *changed) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *changed = status.st_ctim;
    snprintf(status_text, STATUS_SIZE, "%lld %lld.%ld", (long long)status.st_size, (long long)changed->tv_sec,
             changed->tv_nsec);
    return true;
}

static bool is_unchanged(char *line) {
    const char *recorded = strsep(&line, "\t"), *digest = strsep(&line, "\t"), *path = strsep(&line, "\n");
    char status[STATUS_SIZE];
    struct timespec changed;
    if (!path || !describe(path, status, &changed))
        return false;
    if (strcmp(status, recorded) == 0)
        return true;
    const char *now = *digest ? digest_file(path) : NULL;
    return now && strcmp(now, digest) == 0;
}

static const char *heading(const char *key, StepState state) {
    return pool_format("%s %s\n", key, state == STEP_SUCCEEDED ? "succeeded" : "failed");
}

StepState stamp_check(const char *path, const char *key) {
    FILE *file = fopen(path, "re");
    if (!file)
        return STEP_DUE;
    char *line = NULL;
    size_t room = 0;
    StepState state = STEP_DUE;
    if (getline(&line, &room, file) > 0)
        for (StepState end = STEP_SUCCEEDED; end <= STEP_FAILED; end++)
            if (strcmp(line, heading(key, end)) == 0)
                state = end;
    while (state != STEP_DUE && !feof(file) && !ferror(file) && getline(&line, &room, file) > 0)
        if (!is_unchanged(line))
            state = STEP_DUE;
    free(line);
    fclose(file);
    return state;
}

/* The system's headers and libraries are large and seldom touched, and a precompiled header is huge, so their status
 * alone stands for them. */
static const char *digest_unless_system(const char *path) {
    bool is_system = strncmp(path, "/usr/", 5) == 0 || strncmp(path, "/lib", 4) == 0;
    return is_system || strstr(path, ".hpp.gch") ? "" : digest_file(path);
}

static bool is_after(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

static bool record_files(Words *lines, Words paths, const struct timespec *deadline) {
    for (size_t i = 0; i < paths.count; i++) {
        const char *digest = digest_unless_system(paths.items[i]);
        char status[STATUS_SIZE];
        struct timespec changed;
        if (!digest || !describe(paths.items[i], status, &changed) || (deadline && is_after(changed, *deadline)))
            return false;
        words_add(lines, pool_format("%s\t%s\t%s\n", status, digest, paths.items[i]));
    }
    return true;
}

void stamp_write(const char *path, const char *key, StepState state, struct timespec started, Words inputs,
                 Words outputs) {
    Words lines = {0};
    words_add(&lines, heading(key, state));
    if (record_files(&lines, inputs, &started) && record_files(&lines, outputs, NULL))
        disk_write(path, words_join(lines, ""));
}

/* Undoes make's escapes in place, and moves `cursor` past the word. */
static const char *take_word(char **cursor) {
    char *word = *cursor, *in = word, *out = word;
    for (; *in && !isspace((unsigned char)*in); in++) {
        if ((in[0] == '\\' && (in[1] == ' ' || in[1] == '#')) || (in[0] == '$' && in[1] == '$'))
            in++;
        *out++ = *in;
    }
    *cursor = *in ? in + 1 : in;
    *out = '\0';
    return word;
}

Words stamp_read_rule(const char *path) {
    Words prerequisites = {0};
    char *rule = disk_read(path), *cursor = rule ? strchr(rule, ':') : NULL;
    if (cursor)
        cursor++;
    while (cursor && *cursor) {
        const char *word = take_word(&cursor);
        if (*word && strcmp(word, "\\") != 0)
            words_add(&prerequisites, word);
    }
    return prerequisites;
}
