/* A bump allocator over a chain of blocks. */
#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <string.h>

/* Blocks double up to the larger size, so that an arena for one short job is cheap. */
enum { FIRST_BLOCK_SIZE = 512, BLOCK_SIZE = 128 * 1024 };

/* A block, or an object that the arena was given. Each of these lies in the arena itself. */
typedef struct Owned {
    void *data;
    GDestroyNotify destroy;
    struct Owned *older;
} Owned;

struct Arena {
    char *next;
    size_t left, block_size;
    Owned *newest;
    char first_block[FIRST_BLOCK_SIZE];
};

Arena *arena_new(void) {
    Arena *arena = g_new0(Arena, 1);
    arena->next = arena->first_block;
    arena->left = arena->block_size = FIRST_BLOCK_SIZE;
    return arena;
}

void arena_free(Arena *arena) {
    while (arena && arena->newest) {
        Owned owned = *arena->newest;
        arena->newest = owned.older;
        owned.destroy(owned.data);
    }
    g_free(arena);
}

void *arena_own(Arena *arena, void *data, GDestroyNotify destroy) {
    Owned *owned = ARENA_NEW(arena, Owned);
    *owned = (Owned){data, destroy, arena->newest};
    arena->newest = owned;
    return data;
}

static void add_block(Arena *arena, size_t wanted) {
    arena->left = arena->block_size = MIN(2 * MAX(arena->block_size, wanted), BLOCK_SIZE);
    arena->next = g_malloc0(arena->block_size);
    arena_own(arena, arena->next, g_free);
}

static void *take_bytes(Arena *arena, size_t size, size_t alignment) {
    if (size > BLOCK_SIZE / 4)
        return arena_own(arena, g_malloc0(size), g_free);
    if (size + alignment > arena->left)
        add_block(arena, size);
    size_t padding = -(guintptr)arena->next & (alignment - 1);
    char *start = arena->next + padding;
    arena->next = start + size;
    arena->left -= size + padding;
    return start;
}

void *arena_alloc(Arena *arena, size_t size) {
    return take_bytes(arena, size, alignof(void *));
}

char *arena_strndup(Arena *arena, const char *text, size_t length) {
    char *copy = take_bytes(arena, length + 1, 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_strdup(Arena *arena, const char *text) {
    return text ? arena_strndup(arena, text, strlen(text)) : NULL;
}

char *arena_take(Arena *arena, char *text) {
    char *copy = arena_strdup(arena, text);
    g_free(text);
    return copy;
}

/* Most texts are short, and printing into a buffer takes half as long as into memory that must be allocated. */
char *arena_printf(Arena *arena, const char *format, ...) {
    char buffer[512];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer, sizeof buffer, format, arguments);
    va_end(arguments);
    if (length >= 0 && (size_t)length < sizeof buffer)
        return arena_strndup(arena, buffer, (size_t)length);
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_take(arena, text);
}

char *arena_concat(Arena *arena, const char *first, ...) {
    va_list parts;
    size_t length = 0;
    va_start(parts, first);
    for (const char *part = first; part; part = va_arg(parts, const char *))
        length += strlen(part);
    va_end(parts);

    char *text = take_bytes(arena, length + 1, 1), *end = text;
    va_start(parts, first);
    for (const char *part = first; part; part = va_arg(parts, const char *))
        end = stpcpy(end, part);
    va_end(parts);
    return text;
}

/* Lengthens the latest allocation, if that ends at `end` and its block has the room. */
static bool extend(Arena *arena, const char *end, size_t size) {
    if (end != arena->next || size > arena->left)
        return false;
    arena->next += size;
    arena->left -= size;
    return true;
}

void *arena_grow(Arena *arena, void *items, unsigned *capacity, size_t item_size) {
    size_t size = *capacity * item_size;
    *capacity = MAX(2 * *capacity, 1);
    if (size == 0)
        return arena_alloc(arena, item_size);
    if (extend(arena, (char *)items + size, size))
        return items;
    return memcpy(arena_alloc(arena, 2 * size), items, size);
}

static int compare_items(const void *a, const void *b, void *compare) {
    return (*(GCompareFunc *)compare)(a, b);
}

void arena_sort(void *items, size_t count, size_t item_size, GCompareFunc compare) {
    if (count > 1)
        g_qsort_with_data(items, (int)count, item_size, compare_items, (void *)&compare);
}

bool string_list_contains(const StringList *list, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

/* Qualified names and URLs are long, and g_str_hash() takes them a byte at a time. */
static guint hash_text(gconstpointer key) {
    const guint64 multiplier = 0x9E3779B97F4A7C15;
    const unsigned char *text = key;
    size_t length = strlen(key);
    guint64 hash = length, word = 0;
    for (; length >= sizeof word; length -= sizeof word, text += sizeof word) {
        memcpy(&word, text, sizeof word);
        hash = (hash ^ word) * multiplier;
        hash ^= hash >> 32;
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | *text++;
    return (guint)((hash ^ word) * multiplier >> 32);
}

GHashTable *arena_table(Arena *arena) {
    return arena_own(arena, g_hash_table_new(hash_text, g_str_equal), (GDestroyNotify)g_hash_table_unref);
}
