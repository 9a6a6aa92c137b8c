/* Memory that is freed all at once, and the lists that grow in it. An arena belongs to one thread at a time. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Calls destroy(data) when the arena is freed, and returns data. */
void *arena_own(Arena *arena, void *data, GDestroyNotify destroy);

/* A hash table with strings for keys, which is freed with the arena. */
GHashTable *arena_table(Arena *arena);

/* Returns zeroed memory. */
void *arena_alloc(Arena *arena, size_t size) G_GNUC_MALLOC __attribute__((returns_nonnull));
#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))

/* The copy of NULL is NULL. */
char *arena_strdup(Arena *arena, const char *text);
char *arena_strndup(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Joins strings up to a NULL, several times as fast as arena_printf() does. */
char *arena_concat(Arena *arena, const char *first, ...) G_GNUC_NULL_TERMINATED;

/* Copies a string from g_malloc into the arena, and frees it. */
char *arena_take(Arena *arena, char *text);

/* A growing array, empty when zeroed. To drop items, lower `count`. A symbol has dozens, so the counts are narrow. */
#define LIST(Type)                                                                                                     \
    struct {                                                                                                           \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type can't stand in parentheses */                       \
        unsigned count, capacity;                                                                                      \
    }

/* `value` is evaluated after the list has grown, and must not itself add to the list. */
#define LIST_PUSH(arena, list, ...)                                                                                    \
    do {                                                                                                               \
        if ((list).count == (list).capacity)                                                                           \
            (list).items = arena_grow(arena, (list).items, &(list).capacity, sizeof *(list).items);                    \
        (list).items[(list).count] = __VA_ARGS__;                                                                      \
        (list).count++;                                                                                                \
    } while (0)

/* Gives an empty list room for this many items. A list that grows leaves its earlier arrays in the arena. */
#define LIST_RESERVE(arena, list, room)                                                                                \
    ((list).capacity = (room), (list).items = arena_alloc(arena, (list).capacity * sizeof *(list).items))

/* Sorts stably. `compare` gets pointers to two items. */
#define LIST_SORT(list, compare) arena_sort((list).items, (list).count, sizeof *(list).items, compare)

void *arena_grow(Arena *arena, void *items, unsigned *capacity, size_t item_size) __attribute__((returns_nonnull));
void arena_sort(void *items, size_t count, size_t item_size, GCompareFunc compare);

typedef LIST(const char *) StringList;

bool string_list_contains(const StringList *list, const char *text);
