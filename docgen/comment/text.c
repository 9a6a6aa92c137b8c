/* Strips a comment of its markers, its column of stars and its indentation. */

#include "comment/text.h"

#include <limits.h>
#include <stdint.h>

enum { TAB_WIDTH = 4, MIN_BANNER = 4, LONGEST_NAME = 100 };

typedef struct {
    const char *start, *end;
    const char *margin; /* Where the source's line begins. */
} Line;

Text text_new(void) {
    return (Text){.chars = g_string_sized_new(512), .origins = g_array_sized_new(FALSE, FALSE, sizeof(Location), 16)};
}

void text_clear(Text *text) {
    g_string_free(text->chars, TRUE);
    g_array_free(text->origins, TRUE);
    g_clear_pointer(&text->rst, g_ptr_array_unref);
}

void text_end_line(Text *text, Location origin) {
    g_string_append_c(text->chars, '\n');
    g_array_append_val(text->origins, origin);
}

Location text_origin(const Text *text, size_t line) {
    return g_array_index(text->origins, Location, MIN(line, text->origins->len - 1));
}

int text_indent(const char *line, const char **rest) {
    int width = 0;
    for (; *line == ' ' || *line == '\t'; line++)
        width += *line == ' ' ? 1 : TAB_WIDTH - width % TAB_WIDTH;
    if (rest)
        *rest = line;
    return width;
}

char *comment_dedent(Arena *arena, const char *start, const char *end) {
    size_t common = SIZE_MAX;
    for (const char *line = start; line < end; line = next_line(line))
        if (!is_blank_line(line) && skip_spaces(line) < end)
            common = MIN(common, (size_t)(skip_spaces(line) - line));

    char *result = arena_alloc(arena, (size_t)(end - start) + 2), *out = result;
    for (const char *line = start; line < end; line = next_line(line)) {
        const char *stop = MIN(line_end(line), end);
        while (stop > line && g_ascii_isspace(stop[-1]))
            stop--;
        if ((size_t)(stop - line) > common)
            out = mempcpy(out, line + common, (size_t)(stop - line) - common);
        *out++ = '\n';
    }
    return result;
}

static void trim_end(Line *line) {
    while (line->end > line->start && g_ascii_isspace(line->end[-1]))
        line->end--;
}

static void skip_all(Line *line, char c) {
    while (line->start < line->end && *line->start == c)
        line->start++;
}

static void skip_one(Line *line, char c) {
    if (line->start < line->end && *line->start == c)
        line->start++;
}

static const char *first_char(const Line *line) {
    const char *first = skip_spaces(line->start);
    return MIN(first, line->end);
}

static GArray *split_lines(const char *source) {
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(Line), 16);
    do {
        Line line = {source, line_end(source), source};
        source = *line.end ? line.end + 1 : line.end;
        trim_end(&line);
        g_array_append_val(lines, line);
    } while (*source);
    return lines;
}

/* A comment inside a macro has a backslash at the end of every line but its last. */
static void strip_continuations(Line *lines, size_t count) {
    for (size_t i = 0; i + 1 < count; i++)
        if (lines[i].end == lines[i].start || lines[i].end[-1] != '\\')
            return;
    for (size_t i = 0; i + 1 < count; i++) {
        lines[i].end--;
        trim_end(&lines[i]);
    }
}

static void strip_opener(Line *line, char repeated) {
    line->start = first_char(line);
    skip_one(line, '/');
    skip_all(line, repeated);
    skip_one(line, '!');
    skip_one(line, '<');
}

static void strip_closer(Line *line) {
    if (line->end - line->start < 2 || !starts_with(line->end - 2, "*/"))
        return;
    line->end--;
    while (line->end > line->start && line->end[-1] == '*')
        line->end--;
    trim_end(line);
}

/* The column of the stars that start the lines, or -1. The first line with text tells: later ones may be pasted code
 * that lacks them, or in a comment without them, list items. */
static ptrdiff_t column_of_stars(const Line *lines, size_t count) {
    ptrdiff_t column = -1;
    int balance = 0;
    for (size_t i = count; i-- > 1;) {
        const char *first = first_char(&lines[i]);
        if (first == lines[i].end)
            continue;
        balance += *first == '*' ? 1 : -1;
        column = *first == '*' ? first - lines[i].margin : -1;
    }
    return column < 0 && balance > 0 ? 1 : column;
}

static void strip_stars(Line *line, ptrdiff_t column) {
    const char *first = first_char(line), *rest = first + strspn(first, "*");
    if (first == line->end || *first != '*')
        return;
    if (rest >= line->end || g_ascii_isspace(*rest))
        line->start = MIN(rest, line->end);
    else if (first - line->margin <= column)
        line->start = first + 1;
}

static void strip_markers(Line *lines, size_t count) {
    if (!starts_with(first_char(&lines[0]), "/*")) {
        for (size_t i = 0; i < count; i++)
            strip_opener(&lines[i], '/');
        return;
    }
    strip_continuations(lines, count);
    strip_closer(&lines[count - 1]);
    strip_opener(&lines[0], '*');
    if (lines[0].end - lines[0].start > 2 && starts_with(lines[0].start, "//*")) { /* A banner, then the comment. */
        lines[0].start++;
        strip_opener(&lines[0], '*');
    }
    ptrdiff_t column = column_of_stars(lines, count);
    for (size_t i = 1; i < count && column >= 0; i++)
        strip_stars(&lines[i], column);
}

/* A row of one sign, such as "=====". */
static bool is_banner(const Line *line) {
    const char *first = first_char(line), *at = first;
    while (at < line->end && *at == *first)
        at++;
    return at == line->end && at - first >= MIN_BANNER && strchr("*=-/#_+", *first);
}

/* A comment that opens with such a row is drawn in a frame, which is no rule and underlines no heading. */
static void strip_frame(Line *lines, size_t count) {
    size_t first = 0, last = count - 1;
    while (first < last && first_char(&lines[first]) == lines[first].end)
        first++;
    while (last > first && first_char(&lines[last]) == lines[last].end)
        last--;
    if (!is_banner(&lines[first]))
        return;
    if (is_banner(&lines[last]))
        lines[last].start = lines[last].end;
    lines[first].start = lines[first].end;
}

/* The first line doesn't count, since the opener has moved it. */
static int common_indent(const Line *lines, size_t count) {
    int common = INT_MAX;
    bool after_star = false;
    for (size_t i = 1; i < count; i++) {
        if (first_char(&lines[i]) == lines[i].end)
            continue;
        common = MIN(common, text_indent(lines[i].start, NULL));
        after_star = lines[i].start > lines[i].margin;
    }
    bool all_indented = after_star && common > CODE_INDENT && first_char(&lines[0]) < lines[0].end;
    return all_indented ? 1 : common;
}

static void append_line(Text *text, Line line, int indent, Location origin) {
    for (int i = 0; i < indent && line.start < line.end; i++)
        g_string_append_c(text->chars, ' ');
    size_t start = text->chars->len;
    g_string_append_len(text->chars, line.start, line.end - line.start);
    for (char *c = text->chars->str + start, *end = c + (line.end - line.start); c < end; c++)
        if ((unsigned char)*c < ' ' && *c != '\t')
            *c = ' ';
    origin.column = MAX(1, origin.column + (int)(line.start - line.margin) - indent);
    text_end_line(text, origin);
}

/* Whether the text before `end` is the margin, a command, or a command and one word. */
static bool ends_in_syntax(const char *start, const char *end) {
    const char *word = end;
    while (word > start && end - word < LONGEST_NAME && !g_ascii_isspace(word[-1]))
        word--;
    if (word + strspn(word, "*/!<") >= end || is_command_sign(*word))
        return true;
    const char *before = word - (word > start);
    while (before > start && word - before < LONGEST_NAME && !g_ascii_isspace(before[-1]))
        before--;
    return is_command(before, "param") || is_command(before, "tparam");
}

/* A no-break space is meant between the words of a sentence. Where it was pasted or mistyped in the margin or after a
 * command, it would hide that command, so there it becomes a plain one. */
static void mend_no_break_spaces(char *text) {
    static const char no_break[] = "\u00A0";
    char *out = strstr(text, no_break);
    for (const char *in = out; in && (*out = *in); in++, out++) {
        if (starts_with(in, no_break) && ends_in_syntax(text, out)) {
            *out = ' ';
            in++;
        }
    }
}

Text text_from_source(const char *source, size_t length, Location start, CommentSyntax syntax) {
    g_autofree char *copy = g_strndup(source, length);
    if (syntax == SYNTAX_COMMENT)
        mend_no_break_spaces(copy);
    g_autoptr(GArray) array = split_lines(copy);
    Line *lines = &g_array_index(array, Line, 0);
    if (syntax == SYNTAX_COMMENT) {
        strip_markers(lines, array->len);
        strip_frame(lines, array->len);
    }

    int common = common_indent(lines, array->len);
    Text text = text_new();
    for (size_t i = 0; i < array->len; i++) {
        int indent = 0;
        if (syntax == SYNTAX_COMMENT) {
            indent = i ? MAX(0, text_indent(lines[i].start, NULL) - common) : 0;
            lines[i].start = first_char(&lines[i]);
        } else if (lines[i].end > lines[i].start && starts_with(lines[i].end, "  ")) {
            lines[i].end += 2; /* Markdown's line break. */
        }
        append_line(&text, lines[i], indent, (Location){start.file, start.line + (int)i, i ? 1 : start.column});
    }
    return text;
}
