/* Rewrites the blocks of reStructuredText as the Markdown and commands that the reader knows.
 *
 * Lists, emphasis and ``code`` are close enough to Markdown to pass as they are. Headings, literal blocks and tables
 * are rewritten here, directives in rst_directives.c, and roles and links in rst_inline.c. */

#include "comment/rst.h"

enum { MIN_UNDERLINE = 3 };

void rst_pass_line(Rewriter *rewriter) {
    rewriter->at = next_line(rewriter->at);
    rewriter->line++;
}

void rst_pass_to(Rewriter *rewriter, const char *place) {
    while (rewriter->at < place)
        rst_pass_line(rewriter);
}

static void end_line(Rewriter *rewriter) {
    text_end_line(&rewriter->out, text_origin(rewriter->in, rewriter->line));
}

void rst_write_line(Rewriter *rewriter, int indent, const char *format, ...) {
    g_string_append_printf(rewriter->out.chars, "%*s", indent, "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(rewriter->out.chars, format, arguments);
    va_end(arguments);
    end_line(rewriter);
}

void rst_copy_to(Rewriter *rewriter, const char *place) {
    for (; rewriter->at < place; rst_pass_line(rewriter)) {
        g_string_append_len(rewriter->out.chars, rewriter->at, line_end(rewriter->at) - rewriter->at);
        end_line(rewriter);
    }
}

void rst_write_listing(Rewriter *rewriter, int indent, const char *language, const char *end) {
    rst_write_line(rewriter, indent, "~~~~~~~~%s", language);
    rst_copy_to(rewriter, end);
    rst_write_line(rewriter, indent, "~~~~~~~~");
}

/* The end of the lines from `at` that are indented by more than `indent`. */
const char *rst_indented_end(const char *at, int indent, const char *limit) {
    const char *end = at;
    for (; at < limit && (is_blank_line(at) || text_indent(at, NULL) > indent); at = next_line(at))
        if (!is_blank_line(at))
            end = next_line(at);
    return end;
}

static bool is_underline(const char *line) {
    line = skip_spaces(line);
    const char mark[] = {*line, '\0'};
    size_t length = *mark && strchr("=-+~^\"'*#", *mark) ? strspn(line, mark) : 0;
    return length >= MIN_UNDERLINE && line[length] == '\n';
}

static void rewrite_heading(Rewriter *rewriter) {
    const char *underline = next_line(rewriter->at);
    char mark = *skip_spaces(underline);
    size_t level = (size_t)(strchrnul(rewriter->underlines, mark) - rewriter->underlines);
    if (level < MAX_LEVELS)
        rewriter->underlines[level] = mark;
    g_string_append_printf(rewriter->out.chars, "%.*s ", (int)level + 2, "######");
    rst_rewrite_inlines(rewriter->out.chars, skip_spaces(rewriter->at), line_end(rewriter->at));
    end_line(rewriter);
    rst_pass_to(rewriter, next_line(underline));
}

static bool is_table_border(const char *at) {
    return (starts_with(at, "+--") || starts_with(at, "==")) && at[strspn(at, "+-= ")] == '\n' && !is_underline(at);
}

static bool is_directive(const char *at) {
    return starts_with(at, ".. ") || starts_with(at, "..\n");
}

static const char *paragraph_end(const char *at, const char *limit) {
    do
        at = next_line(at);
    while (at < limit && !is_blank_line(at) && !is_directive(skip_spaces(at)) && !starts_with(skip_spaces(at), "```"));
    return MIN(at, limit);
}

/* A paragraph that ends in "::" introduces a literal block. */
static void rewrite_paragraph(Rewriter *rewriter, const char *limit) {
    const char *end = paragraph_end(rewriter->at, limit);
    bool introduces = end - rewriter->at > 2 && starts_with(end - 3, "::\n");
    g_autoptr(GString) text = g_string_new(NULL);
    rst_rewrite_inlines(text, rewriter->at, end - (introduces ? 2 : 1));
    int indent = text_indent(rewriter->at, NULL);
    g_string_append_c(text, '\n');
    for (const char *line = text->str; *line; line = next_line(line), rst_pass_line(rewriter)) {
        const char *first = skip_spaces(line);
        bool counts = starts_with(first, "#. ");
        rst_write_line(rewriter, (int)(first - line), "%s%.*s", counts ? "1" : "",
                       (int)(line_end(first) - first - counts), first + counts);
    }
    if (introduces)
        rst_write_listing(rewriter, indent, "text", rst_indented_end(rewriter->at, indent, limit));
}

/* Markdown's fences are no reStructuredText, but people write them there too. */
static const char *fence_end(const char *at, const char *limit) {
    do
        at = next_line(at);
    while (at < limit && !starts_with(skip_spaces(at), "```"));
    return at < limit ? next_line(at) : limit;
}

void rst_rewrite_blocks(Rewriter *rewriter, const char *end) {
    while (rewriter->at < end) {
        const char *first, *next = next_line(rewriter->at);
        int indent = text_indent(rewriter->at, &first);
        if (*first == '\n' || is_underline(first)) {
            end_line(rewriter);
            rst_pass_line(rewriter);
        } else if (starts_with(first, "```")) {
            rst_copy_to(rewriter, fence_end(rewriter->at, end));
        } else if (is_directive(first)) {
            rst_rewrite_directive(rewriter, end);
        } else if (is_table_border(first)) {
            rst_write_listing(rewriter, indent, "text", paragraph_end(rewriter->at, end));
        } else if (next < end && is_underline(next)) {
            rewrite_heading(rewriter);
        } else {
            rewrite_paragraph(rewriter, end);
        }
    }
}

/* The command that ends the reStructuredText that this line opens, or NULL. */
static const char *closer_for(const char *line) {
    line = skip_spaces(line);
    if (is_command(line, "rst") && is_blank_line(skip_word(line + 1)))
        return "endrst";
    const char *option = is_command(line, "verbatim") ? skip_spaces(skip_word(line + 1)) : "";
    return starts_with(option, "embed:rst") && !starts_with(option, "embed:rst:inline") ? "endverbatim" : NULL;
}

/* Keeps the source of the block that starts on the next line, and writes the command that stands for it. */
static void keep_source(Rewriter *rewriter, const char *end) {
    const char *start = next_line(rewriter->at);
    size_t last = rewriter->line + 1;
    for (const char *line = start; line < end; line = next_line(line))
        last++;
    RstBlock *block = g_malloc0(sizeof *block + (size_t)(end - start) + 1);
    block->last_line = text_origin(rewriter->in, last).line;
    memcpy(block->source, start, (size_t)(end - start));
    if (!rewriter->out.rst)
        rewriter->out.rst = g_ptr_array_new_with_free_func(g_free);
    rst_write_line(rewriter, text_indent(rewriter->at, NULL), "\\irst %u", rewriter->out.rst->len);
    g_ptr_array_add(rewriter->out.rst, block);
}

static Rewriter rewriter_for(const Text *text, Arena *arena, ParsedComment *parsed) {
    return (Rewriter){.arena = arena, .parsed = parsed, .in = text, .out = text_new(), .at = text->chars->str};
}

void text_rewrite_all_rst(Text *text, Arena *arena, ParsedComment *parsed) {
    Rewriter rewriter = rewriter_for(text, arena, parsed);
    rst_rewrite_blocks(&rewriter, text->chars->str + text->chars->len);
    end_line(&rewriter);
    text_clear(text);
    *text = rewriter.out;
}

void text_rewrite_rst(Text *text, Arena *arena, ParsedComment *parsed) {
    const char *chars = text->chars->str;
    if (!strstr(chars, "@rst") && !strstr(chars, "\\rst") && !strstr(chars, "embed:rst"))
        return;
    Rewriter rewriter = rewriter_for(text, arena, parsed);
    for (bool fenced = false; *rewriter.at;) {
        fenced ^= starts_with(skip_spaces(rewriter.at), "```");
        const char *closer = fenced ? NULL : closer_for(rewriter.at), *end = next_line(rewriter.at);
        if (!closer) {
            rst_copy_to(&rewriter, end);
            continue;
        }
        while (*end && !is_command(skip_spaces(end), closer))
            end = next_line(end);
        keep_source(&rewriter, end);
        rst_pass_line(&rewriter);
        rst_rewrite_blocks(&rewriter, end);
        end_line(&rewriter);
        const char *rest = *end ? skip_word(skip_spaces(end) + 1) : end;
        if (!is_blank_line(rest))
            rst_write_line(&rewriter, 0, "%.*s", (int)(line_end(rest) - rest), rest);
        rst_pass_to(&rewriter, next_line(end));
    }
    text_clear(text);
    *text = rewriter.out;
}
