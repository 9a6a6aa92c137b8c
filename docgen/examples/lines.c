/* What an example's comments ask for: lines to hide, and the output to expect. */

#include "examples/lines.h"

#include <string.h>

static const char hide_comment[] = "// hide";

static const struct {
    const char *text;
    bool unordered;
} headings[] = {{"Output:", false}, {"Unordered output:", true}};

ExampleLineList lines_split(Arena *arena, const char *text) {
    ExampleLineList lines = {0};
    while (*text) {
        const char *end = strchrnul(text, '\n');
        char *line = g_strchomp(arena_strndup(arena, text, end - text));
        bool hidden = g_str_has_suffix(line, hide_comment);
        if (hidden)
            line[strlen(line) - strlen(hide_comment)] = '\0';
        LIST_PUSH(arena, lines, (ExampleLine){g_strchomp(line), hidden});
        text = *end ? end + 1 : end;
    }
    return lines;
}

const char *lines_join(Arena *arena, const ExampleLineList *lines) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < lines->count; i++)
        g_string_append_c(g_string_append(text, lines->items[i].text), '\n');
    return arena_take(arena, g_string_free(text, false));
}

static const char *skip_space(const char *text) {
    return text + strspn(text, " \t");
}

/* What follows `// `, or NULL if the line is not a comment. */
static const char *comment_text(const ExampleLine *line) {
    const char *text = skip_space(line->text);
    return g_str_has_prefix(text, "//") ? text + 2 + (text[2] == ' ') : NULL;
}

/* The index after the last line of code, where the lines that only close `main`, or are hidden, don't count. */
static size_t end_of_code(const ExampleLineList *lines) {
    static const char *const closers[] = {"", "}", "return 0;", NULL};
    size_t end = lines->count;
    for (; end > 0; end--) {
        const ExampleLine *line = &lines->items[end - 1];
        if (!line->hidden && !comment_text(line) && !g_strv_contains(closers, skip_space(line->text)))
            break;
    }
    return end;
}

/* Returns what follows the heading on its line, or NULL if the comment is no heading. With text after it, and code
 * below, "Output:" is more likely to be prose. */
static const char *read_heading(const char *comment, bool at_end, bool *unordered) {
    comment = skip_space(comment);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++) {
        if (g_ascii_strcasecmp(comment, headings[i].text) == 0 ||
            (at_end && g_str_has_prefix(comment, headings[i].text))) {
            *unordered |= headings[i].unordered;
            return skip_space(comment + strlen(headings[i].text));
        }
    }
    return NULL;
}

ExpectedOutput lines_expected_output(Arena *arena, const ExampleLineList *lines) {
    ExpectedOutput expected = {0};
    g_autoptr(GString) text = NULL;
    size_t code_end = end_of_code(lines);
    bool inside = false;
    for (size_t i = 0; i < lines->count; i++) {
        const char *comment = comment_text(&lines->items[i]);
        const char *rest = comment && !inside ? read_heading(comment, i >= code_end, &expected.unordered) : NULL;
        if (rest && !text) {
            text = g_string_new(NULL);
            expected.index = i;
        }
        if (rest)
            LIST_PUSH(arena, expected.blocks, (OutputBlock){i, i + 1, rest});
        inside = comment && (inside || rest);
        if (inside)
            expected.blocks.items[expected.blocks.count - 1].end = i + 1;
        if (inside && (!rest || *rest))
            g_string_append_printf(text, "%s\n", rest ? rest : comment);
    }
    expected.text = text ? arena_strdup(arena, text->str) : NULL;
    return expected;
}
