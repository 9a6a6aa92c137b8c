/* Strings and lists of them that last until the run ends. */

#include "pool.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Block {
    struct Block *next;
    max_align_t data[];
} Block;

static Block *blocks;

void *pool_alloc(size_t size) {
    Block *block = calloc(1, sizeof *block + size);
    if (!block) {
        perror("gantrydoc");
        abort();
    }
    block->next = blocks;
    blocks = block;
    return block->data;
}

char *pool_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = pool_alloc(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

char *pool_copy(const char *text, size_t length) {
    return memcpy(pool_alloc(length + 1), text, length);
}

void pool_release_all(void) {
    while (blocks) {
        Block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}

void words_add(Words *words, const char *word) {
    /* The room doubles whenever the count reaches a power of two. */
    if ((words->count & (words->count - 1)) == 0) {
        const char **items = pool_alloc((2 * words->count + 2) * sizeof *items);
        if (words->count)
            memcpy(items, words->items, words->count * sizeof *items);
        words->items = items;
    }
    words->items[words->count++] = word;
}

void words_add_all(Words *words, const char *const *list) {
    for (; list && *list; list++)
        words_add(words, *list);
}

bool text_has_any(const char *text, const char *const *phrases) {
    for (; *phrases; phrases++)
        if (strstr(text, *phrases))
            return true;
    return false;
}

Words words_from_lines(const char *text) {
    Words lines = {0};
    while (*text) {
        const char *end = strchrnul(text, '\n'), *last = end;
        while (last > text && isspace((unsigned char)last[-1]))
            last--;
        words_add(&lines, pool_copy(text, (size_t)(last - text)));
        text = *end ? end + 1 : end;
    }
    return lines;
}

char *words_join(Words words, const char *separator) {
    size_t size = 1;
    for (size_t i = 0; i < words.count; i++)
        size += strlen(words.items[i]) + strlen(separator);
    char *text = pool_alloc(size), *end = text;
    for (size_t i = 0; i < words.count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), words.items[i]);
    return text;
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void words_sort(Words words) {
    if (words.count)
        qsort(words.items, words.count, sizeof *words.items, compare_words);
}
