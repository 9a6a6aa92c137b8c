/* Strings and lists of them that last until the run ends, so that nothing is freed one by one. */

#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Once it has an item, a NULL follows the last, as `execv` wants. */
typedef struct {
    const char **items;
    size_t count;
} Words;

/* Returns zeroed memory. */
void *pool_alloc(size_t size);
char *pool_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *pool_copy(const char *text, size_t length);
void pool_release_all(void);

void words_add(Words *words, const char *word);
/* Adds each of a list that ends with NULL, or is NULL. */
void words_add_all(Words *words, const char *const *list);
#define WORDS_ADD(words, ...) words_add_all(words, (const char *const[]){__VA_ARGS__, NULL})

/* Whether the text holds any of a list that ends with NULL. */
bool text_has_any(const char *text, const char *const *phrases);

/* Splits a text into its lines, without their trailing space. */
Words words_from_lines(const char *text);
char *words_join(Words words, const char *separator);
void words_sort(Words words);
