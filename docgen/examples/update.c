/* Writes what examples print into their `// Output:` lines. It works on the file's own bytes, so that its encoding, its
 * line ends and the margin of its comments stay as they are. */

#include "examples/update.h"

#include "base/error.h"
#include "base/files.h"
#include "examples/lines.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that is being changed. */
typedef struct {
    Arena *arena;
    const char *encoding; /* NULL for UTF-8. */
    StringList lines;     /* In UTF-8, each with its line end. One may be replaced by several, or by none. */
    size_t updates;
} EditedFile;

/* ---- The file ---- */

static const char *encoding_of_bytes(const Model *model, const SourceFile *source, const char *bytes, size_t size) {
    DecodedText decoded = {0};
    const char *declared = encoding_of(&model->encodings, source->absolute);
    if (!encoding_decode(bytes, size, declared, source->path, &decoded, NULL))
        return NULL;
    g_free(decoded.text);
    return g_ascii_strcasecmp(decoded.encoding, "UTF-8") == 0 ? NULL : decoded.encoding;
}

static void split_lines(EditedFile *file, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        length += text[length] == '\r';
        length += text[length] == '\n';
        const char *line = arena_strndup(file->arena, text, length);
        LIST_PUSH(file->arena, file->lines, line);
        text += length;
    }
}

/* Returns NULL if the text has a character that the encoding lacks. */
static GBytes *encoded(const EditedFile *file, const char *text) {
    gsize size = strlen(text);
    char *bytes = file->encoding ? g_convert(text, -1, file->encoding, "UTF-8", NULL, &size, NULL) : g_strdup(text);
    return bytes ? g_bytes_new_take(bytes, size) : NULL;
}

static bool open_file(EditedFile *file, const Model *model, const SourceFile *source, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(source->absolute, TEXT_SIZE_LIMIT, &size, error);
    if (!bytes)
        return false;
    file->encoding = encoding_of_bytes(model, source, bytes, size);
    g_autofree char *text =
        file->encoding ? g_convert(bytes, (gssize)size, "UTF-8", file->encoding, NULL, NULL, NULL) : g_strdup(bytes);
    g_autoptr(GBytes) before = g_bytes_new_static(bytes, size), again = text ? encoded(file, text) : NULL;
    if (!again || !g_bytes_equal(before, again))
        return fail(error, "can't update %s without changing other bytes of it; save it as UTF-8", source->path);
    split_lines(file, text);
    return true;
}

/* In one step, and behind any symbolic link. */
static bool save_file(const EditedFile *file, const SourceFile *source, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < file->lines.count; i++)
        g_string_append(text, file->lines.items[i]);
    g_autoptr(GBytes) bytes = encoded(file, text->str);
    g_autofree char *path = realpath(source->absolute, NULL);
    struct stat status;
    if (!path || stat(path, &status) != 0 || access(path, W_OK) != 0)
        return fail(error, "can't update %s: %s", source->path, g_strerror(errno));
    if (!g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), error))
        return false;
    chmod(path, status.st_mode & ALLPERMS);
    return true;
}

/* ---- One example ---- */

/* A line of the file, around the comment that an example's line is:
 *
 *   " *   // Output: 6 @endcode\r\n"  ->  " *   ", " @endcode" and "\r\n" */
typedef struct {
    const char *margin, *trailer, *line_end;
} LineFrame;

static bool find_frame(const EditedFile *file, const Example *example, size_t index, LineFrame *frame) {
    size_t number = example->location.line + index;
    const char *comment = example->lines.items[index].text;
    comment += strspn(comment, " \t");
    const char *line = number <= file->lines.count ? file->lines.items[number - 1] : "";
    /* The comment's own marks may look like the start of the line that is wanted. */
    const char *at = g_strrstr(line, comment);
    if (!at)
        return false;
    const char *after = at + strlen(comment), *end = after + strcspn(after, "\r\n");
    *frame =
        (LineFrame){arena_strndup(file->arena, line, at - line), arena_strndup(file->arena, after, end - after), end};
    return true;
}

static const char *why_unwritable(const EditedFile *file, const char *output) {
    static const char *const enders[] = {"*/", "/*", "@endcode", "\\endcode", "```", "~~~", "// hide", "\\\n", "\r"};
    g_autoptr(GBytes) bytes = g_utf8_validate(output, -1, NULL) ? encoded(file, output) : NULL;
    if (!bytes)
        return "it doesn't fit the file's encoding";
    for (const char *c = output; *c; c++)
        if (g_ascii_iscntrl(*c) && *c != '\n' && *c != '\t')
            return "it has a control character";
    for (size_t i = 0; i < G_N_ELEMENTS(enders); i++)
        if (strstr(output, enders[i]))
            return arena_printf(file->arena, "`%.*s` would have a meaning there", (int)strcspn(enders[i], "\n"),
                                enders[i]);
    return NULL;
}

/* Without the space at the end of each line, and the empty lines at the end, which don't count. */
static StringList output_lines(Arena *arena, const char *output) {
    StringList lines = {0};
    g_auto(GStrv) split = g_strsplit(output, "\n", -1);
    for (char **line = split; *line; line++) {
        const char *copy = arena_strdup(arena, g_strchomp(*line));
        LIST_PUSH(arena, lines, copy);
    }
    while (lines.count && !*lines.items[lines.count - 1])
        lines.count--;
    return lines;
}

static bool is_blank(const char *text) {
    return !text[strspn(text, " \t")];
}

/* The new text of a block, or NULL if the file doesn't have the block where it was. */
static const char *rewritten_block(const EditedFile *file, const Example *example, OutputBlock block,
                                   StringList lines) {
    LineFrame heading, last;
    if (!find_frame(file, example, block.heading, &heading) || !find_frame(file, example, block.end - 1, &last))
        return NULL;
    const char *old = example->lines.items[block.heading].text;
    old += strspn(old, " \t");
    g_autoptr(GString) text = g_string_new(heading.margin);
    g_string_append_len(text, old, (gssize)(strlen(old) - strlen(block.rest)));
    bool stays_on_heading = *block.rest && lines.count > 0 && g_ascii_isgraph(*lines.items[0]) &&
                            (lines.count == 1 || block.end > block.heading + 1);
    if (stays_on_heading)
        g_string_append(text, lines.items[0]);
    else
        g_string_truncate(text, strlen(g_strchomp(text->str)));

    /* A line that was there keeps its margin and the space at its end. */
    LineFrame frame = heading;
    const char *line_end = *heading.line_end ? heading.line_end : "\n";
    for (size_t i = stays_on_heading, index = block.heading + 1; i < lines.count; i++, index++) {
        g_string_append_printf(text, "%s%s", is_blank(frame.trailer) ? frame.trailer : "",
                               *frame.line_end ? frame.line_end : line_end);
        if (index >= block.end || !find_frame(file, example, index, &frame))
            frame.trailer = "";
        g_string_append_printf(text, "%s//%s%s", frame.margin, *lines.items[i] ? " " : "", lines.items[i]);
    }
    g_string_append_printf(
        text, "%s%s", is_blank(last.trailer) && is_blank(frame.trailer) ? frame.trailer : last.trailer, last.line_end);
    return arena_strdup(file->arena, text->str);
}

/* Where an example has several blocks, each but the last keeps its number of lines. Returns why it can't be done. */
static const char *update_example(EditedFile *file, const Example *example, const char *output) {
    StringList lines = output_lines(file->arena, output), texts = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *problem = why_unwritable(file, arena_printf(file->arena, "%s\n", lines.items[i]));
        if (problem)
            return problem;
    }
    ExpectedOutput expected = lines_expected_output(file->arena, &example->lines);
    for (size_t i = 0; i < expected.blocks.count; i++) {
        OutputBlock block = expected.blocks.items[i];
        size_t had = block.end - block.heading - (*block.rest ? 0 : 1);
        unsigned count = i + 1 < expected.blocks.count ? (unsigned)MIN(had, lines.count) : lines.count;
        const char *text = rewritten_block(file, example, block, (StringList){lines.items, count, count});
        if (!text)
            return "its lines are not in the file as they are in the example";
        LIST_PUSH(file->arena, texts, text);
        lines = (StringList){count ? lines.items + count : lines.items, lines.count - count, 0};
    }
    for (size_t i = 0; i < expected.blocks.count; i++) {
        OutputBlock block = expected.blocks.items[i];
        for (size_t index = block.heading; index < block.end; index++)
            file->lines.items[example->location.line + index - 1] = index == block.heading ? texts.items[i] : "";
    }
    file->updates++;
    return NULL;
}

/* The examples are sorted by place, and one snippet may be several of them. */
static bool update_file(Model *model, ExampleList examples, GHashTable *printed, size_t limit, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    EditedFile file = {.arena = arena};
    const SourceFile *source = examples.items[0]->location.file;
    if (!open_file(&file, model, source, error))
        return false;
    for (size_t i = 0; i < examples.count; i++) {
        const Example *example = examples.items[i];
        if (i > 0 && example->location.line == examples.items[i - 1]->location.line)
            continue;
        const char *output = g_hash_table_lookup(printed, example->id);
        const char *problem = strlen(output) < limit ? update_example(&file, example, output)
                                                     : arena_printf(arena, "it is over %zu KiB", (limit + 1) >> 10);
        if (problem)
            fprintf(stderr, "%s:%d:%d: warning: the output of example %s is not written: %s\n", source->path,
                    example->location.line, example->location.column, example->id, problem);
    }
    if (file.updates == 0)
        return true;
    if (!save_file(&file, source, error))
        return false;
    printf("Updated the output of %zu example%s in %s\n", file.updates, file.updates == 1 ? "" : "s", source->path);
    return true;
}

bool update_outputs(Model *model, GHashTable *printed, size_t limit, GError **error) {
    ExampleList in_file = {0};
    for (size_t i = 0; i < model->examples.count; i++) {
        Example *example = model->examples.items[i];
        if (g_hash_table_contains(printed, example->id))
            LIST_PUSH(model->arena, in_file, example);
        bool ends_file = i + 1 == model->examples.count ||
                         strcmp(model->examples.items[i + 1]->location.file->path, example->location.file->path) != 0;
        if (!ends_file || in_file.count == 0)
            continue;
        if (!update_file(model, in_file, printed, limit, error))
            return false;
        in_file.count = 0;
    }
    return true;
}
