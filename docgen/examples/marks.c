/* The words that say how far an example is taken. */

#include "examples/marks.h"

#include "model/spelling.h"
#include "model/symbol.h"

#include <string.h>

typedef enum { SETS_MODE, SETS_SETUP, SETS_GPU, SETS_EMULATOR } Effect;

typedef struct {
    const char *name;
    Effect effect;
    ExampleMode mode;
    const char *needs; /* What must follow its `=`, if anything must. */
} Mark;

static const Mark known_marks[] = {
    {"run", SETS_MODE, EXAMPLE_RUN, NULL},
    {"no_run", SETS_MODE, EXAMPLE_NO_RUN, NULL},
    {"compile_fail", SETS_MODE, EXAMPLE_COMPILE_FAIL, "text of the error"},
    {"ignore", SETS_MODE, EXAMPLE_IGNORE, NULL},
    {"setup", SETS_SETUP, EXAMPLE_RUN, "name"},
    {"gpu", SETS_GPU, EXAMPLE_RUN, NULL},
    {"emulator", SETS_EMULATOR, EXAMPLE_RUN, NULL},
};

static const char separators[] = " \t\n,{}";

/* Reads a value, in quotes or bare, and moves `cursor` past it. Returns NULL if its quote is never closed. */
static const char *read_value(Arena *arena, const char **cursor) {
    const char *at = *cursor;
    char quote = *at;
    if (quote != '"' && quote != '\'') {
        *cursor += strcspn(at, separators);
        return arena_strndup(arena, at, *cursor - at);
    }
    g_autoptr(GString) value = g_string_new(NULL);
    for (at++; *at && *at != quote; at++) {
        if (at[0] == '\\' && (at[1] == quote || at[1] == '\\'))
            at++;
        g_string_append_c(value, *at);
    }
    *cursor = *at ? at + 1 : at;
    return *at ? arena_strdup(arena, value->str) : NULL;
}

static const char *apply_known(Arena *arena, ExampleMarks *marks, const Mark *mark, const char *value) {
    if (value && !value[strspn(value, " \t")])
        value = NULL;
    if (mark->needs && !value)
        return arena_printf(arena, "the mark '%s' needs a value: %s=\"%s\"", mark->name, mark->name, mark->needs);
    if (mark->effect == SETS_MODE) {
        marks->mode = mark->mode;
        marks->detail = value;
    } else if (mark->effect == SETS_SETUP) {
        marks->setup = value;
    } else {
        marks->gpu = mark->effect == SETS_GPU;
        marks->emulator = mark->effect == SETS_EMULATOR;
    }
    return NULL;
}

static const char *apply(Arena *arena, ExampleMarks *marks, const char *name, const char *value, bool strict) {
    NearMiss miss = {.wanted = name};
    for (size_t i = 0; i < G_N_ELEMENTS(known_marks); i++) {
        if (g_ascii_strcasecmp(name, known_marks[i].name) == 0)
            return apply_known(arena, marks, &known_marks[i], value);
        near_miss_offer(&miss, known_marks[i].name);
    }
    g_autofree char *hint = near_miss_hint(&miss);
    return miss.best || strict ? arena_printf(arena, "'%s' is not a mark%s", name, hint) : NULL;
}

const char *marks_apply(Arena *arena, ExampleMarks *marks, const char *text, bool strict) {
    while (*(text += strspn(text, separators))) {
        text += *text == '.';
        size_t length = strcspn(text, " \t\n,{}=");
        const char *name = arena_strndup(arena, text, length), *value = NULL;
        text += length;
        if (*text == '=') {
            text++;
            if (!(value = read_value(arena, &text)))
                return arena_printf(arena, "the quote after '%s=' is never closed", name);
        }
        const char *problem = apply(arena, marks, name, value, strict);
        if (problem)
            return problem;
    }
    return NULL;
}

/* A pattern may leave out the folders above. */
static bool matches_file(const char *pattern, const SourceFile *file) {
    if (!file)
        return false;
    for (const char *slash = file->absolute; slash && !strchr("*?", *pattern); slash = strchr(slash + 1, '/'))
        if (g_pattern_match_simple(pattern, slash + 1))
            return true;
    return g_pattern_match_simple(pattern, file->path);
}

bool marks_pattern_matches(const char *pattern, const Example *example) {
    const Symbol *symbol = example->symbol;
    const char *const names[] = {example->id, symbol->id, symbol->qualified_name};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_pattern_match_simple(pattern, names[i]))
            return true;
    return strpbrk(pattern, "./") &&
           (matches_file(pattern, example->location.file) || matches_file(pattern, symbol->location.file));
}
