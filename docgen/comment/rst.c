/* Rewrites the blocks of reStructuredText as the Markdown and commands that the reader knows.
 *
 * Lists, emphasis and ``code`` are close enough to Markdown to pass as they are. Headings, directives, literal blocks
 * and tables are rewritten here, and roles and links in rst_inline.c. */

#include "comment/text.h"

enum { MIN_UNDERLINE = 3, MAX_LEVELS = 4, MAX_NESTING = 8 };

typedef struct {
    Arena *arena;
    ParsedComment *parsed;
    const Text *in;
    Text out;
    const char *at; /* The start of a line. */
    size_t line;
    char underlines[MAX_LEVELS + 1]; /* In the order met, which gives the levels of headings. */
    int nesting;
} Rewriter;

typedef struct {
    int indent;
    char *name, *argument;
    const char *options; /* The line after the directive's own. */
    const char *content, *end;
} Directive;

static void rewrite_blocks(Rewriter *rewriter, const char *end);
static void rewrite_content(Rewriter *rewriter, const Directive *directive);

static void pass_line(Rewriter *rewriter) {
    rewriter->at = next_line(rewriter->at);
    rewriter->line++;
}

static void pass_to(Rewriter *rewriter, const char *place) {
    while (rewriter->at < place)
        pass_line(rewriter);
}

static void end_line(Rewriter *rewriter) {
    text_end_line(&rewriter->out, text_origin(rewriter->in, rewriter->line));
}

G_GNUC_PRINTF(3, 4) static void write_line(Rewriter *rewriter, int indent, const char *format, ...) {
    g_string_append_printf(rewriter->out.chars, "%*s", indent, "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(rewriter->out.chars, format, arguments);
    va_end(arguments);
    end_line(rewriter);
}

static void copy_to(Rewriter *rewriter, const char *place) {
    for (; rewriter->at < place; pass_line(rewriter)) {
        g_string_append_len(rewriter->out.chars, rewriter->at, line_end(rewriter->at) - rewriter->at);
        end_line(rewriter);
    }
}

static void write_listing(Rewriter *rewriter, int indent, const char *language, const char *end) {
    write_line(rewriter, indent, "~~~~~~~~%s", language);
    copy_to(rewriter, end);
    write_line(rewriter, indent, "~~~~~~~~");
}

/* The end of the lines from `at` that are indented by more than `indent`. */
static const char *indented_end(const char *at, int indent, const char *limit) {
    const char *end = at;
    for (; at < limit && (is_blank_line(at) || text_indent(at, NULL) > indent); at = next_line(at))
        if (!is_blank_line(at))
            end = next_line(at);
    return end;
}

static char *rest_of_line(const char *at) {
    return g_strstrip(g_strndup(at, (size_t)(line_end(at) - at)));
}

static char *option(const Directive *directive, const char *name) {
    for (const char *line = directive->options; line < directive->content; line = next_line(line))
        if (starts_with(skip_spaces(line), name))
            return rest_of_line(skip_spaces(line) + strlen(name));
    return g_strdup("");
}

static void rewrite_code(Rewriter *rewriter, const Directive *directive) {
    g_autofree char *caption = option(directive, ":caption:");
    if (*caption)
        write_line(rewriter, directive->indent, "%s", caption);
    pass_to(rewriter, directive->content);
    write_listing(rewriter, directive->indent, directive->argument, directive->end);
}

static void rewrite_include(Rewriter *rewriter, const Directive *directive) {
    g_autofree char *language = option(directive, ":language:"), *after = option(directive, ":start-after:"),
                    *before = option(directive, ":end-before:");
    write_line(rewriter, directive->indent, "\\excerpt{%s} \"%s\" \"%s\" \"%s\"", language, directive->argument, after,
               before);
}

static void rewrite_image(Rewriter *rewriter, const Directive *directive) {
    g_autofree char *text = option(directive, ":alt:");
    write_line(rewriter, directive->indent, "\\image html \"%s\" \"%s\"", directive->argument, text);
}

static void rewrite_figure(Rewriter *rewriter, const Directive *directive) {
    rewrite_image(rewriter, directive);
    rewrite_content(rewriter, directive);
}

static void rewrite_diagram(Rewriter *rewriter, const Directive *directive) {
    g_autofree char *caption = option(directive, ":caption:");
    bool is_dot = strcmp(directive->name, "graphviz") == 0;
    const char *language = is_dot ? "dot" : directive->name;
    if (*directive->argument) {
        write_line(rewriter, directive->indent, "\\%sfile \"%s\" \"%s\"", language, directive->argument, caption);
        return;
    }
    write_line(rewriter, directive->indent, "\\%s \"%s\"", language, caption);
    pass_to(rewriter, directive->content);
    copy_to(rewriter, directive->end);
    write_line(rewriter, directive->indent, "\\end%s", language);
}

static void rewrite_math(Rewriter *rewriter, const Directive *directive) {
    write_line(rewriter, directive->indent, "\\f[ %s", directive->argument);
    pass_to(rewriter, directive->content);
    copy_to(rewriter, directive->end);
    write_line(rewriter, directive->indent, "\\f]");
}

/* Writes `opening`, the directive's argument and its content, as one part. */
static void write_part(Rewriter *rewriter, const Directive *directive, const char *opening, const char *argument) {
    g_autoptr(GString) text = g_string_new(NULL);
    rst_rewrite_inlines(text, argument, argument + strlen(argument));
    write_line(rewriter, directive->indent, "%s", opening);
    write_line(rewriter, directive->indent, "\\parblock %s", text->str);
    pass_to(rewriter, directive->content);
    rewrite_blocks(rewriter, directive->end);
    write_line(rewriter, directive->indent, "\\endparblock");
}

static void rewrite_titled(Rewriter *rewriter, const Directive *directive) {
    g_autofree char *opening = g_strconcat("\\par ", directive->argument, NULL);
    write_part(rewriter, directive, opening, "");
}

static void rewrite_content(Rewriter *rewriter, const Directive *directive) {
    pass_to(rewriter, directive->content);
    write_line(rewriter, directive->indent + 1, "<!-- -->"); /* Keeps the content from being taken for indented code. */
    rewrite_blocks(rewriter, directive->end);
}

static void rewrite_nothing(Rewriter *rewriter, const Directive *directive) {
    (void)rewriter;
    (void)directive;
}

/* The content of a directive that isn't known is mostly prose, and is kept after the directive's own line. */
static void rewrite_unknown(Rewriter *rewriter, const Directive *directive) {
    Flaw flaw = {FLAW_UNSUPPORTED, arena_printf(rewriter->arena, ".. %s::", directive->name),
                 text_origin(rewriter->in, rewriter->line)};
    LIST_PUSH(rewriter->arena, rewriter->parsed->flaws, flaw);
    write_line(rewriter, directive->indent, "\\igap .. %s:: %s", directive->name, directive->argument);
    if (strcmp(directive->name, "raw") != 0)
        rewrite_content(rewriter, directive);
}

static const struct {
    const char *name;
    void (*rewrite)(Rewriter *, const Directive *);
    const char *command;
} directives[] = {
    {"code-block", rewrite_code, NULL},
    {"code", rewrite_code, NULL},
    {"sourcecode", rewrite_code, NULL},
    {"literalinclude", rewrite_include, NULL},
    {"image", rewrite_image, NULL},
    {"figure", rewrite_figure, NULL},
    {"graphviz", rewrite_diagram, NULL},
    {"mermaid", rewrite_diagram, NULL},
    {"parsed-literal", rewrite_code, NULL},
    {"table", rewrite_titled, NULL},
    {"list-table", rewrite_titled, NULL},
    {"flat-table", rewrite_titled, NULL},
    {"container", rewrite_content, NULL},
    {"only", rewrite_content, NULL},
    {"contents", rewrite_nothing, NULL},
    {"highlight", rewrite_nothing, NULL},
    {"math", rewrite_math, NULL},
    {"admonition", rewrite_titled, NULL},
    {"rubric", rewrite_titled, NULL},
    {"topic", rewrite_titled, NULL},
    {"index", rewrite_nothing, NULL},
    {"note", NULL, "\\note"},
    {"tip", NULL, "\\note"},
    {"hint", NULL, "\\note"},
    {"warning", NULL, "\\warning"},
    {"caution", NULL, "\\warning"},
    {"error", NULL, "\\warning"},
    {"danger", NULL, "\\warning"},
    {"attention", NULL, "\\attention"},
    {"important", NULL, "\\important"},
    {"todo", NULL, "\\todo"},
    {"seealso", NULL, "\\see"},
    {"deprecated", NULL, "\\deprecated"},
    {"versionadded", NULL, "\\since"},
    {"versionchanged", NULL, "\\par Changed"},
};

static void rewrite_known(Rewriter *rewriter, const Directive *directive) {
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (strcmp(directive->name, directives[i].name) != 0)
            continue;
        if (directives[i].command)
            write_part(rewriter, directive, directives[i].command, directive->argument);
        else
            directives[i].rewrite(rewriter, directive);
        return;
    }
    rewrite_unknown(rewriter, directive);
}

/* ":alt: A grid", but not a sentence that opens with a role. */
static bool is_option(const char *at) {
    const char *end = *at == ':' ? at + 1 + strcspn(at + 1, ": \n") : at;
    return *at == ':' && *end == ':' && g_ascii_isspace(end[1]);
}

/* A line that starts with two dots is a directive, a label or a comment. */
static void rewrite_directive(Rewriter *rewriter, const char *limit) {
    const char *name;
    Directive directive = {.indent = text_indent(rewriter->at, &name), .options = next_line(rewriter->at)};
    name = skip_spaces(name + 2);
    const char *colon = name + strcspn(name, ": \n");
    directive.end = indented_end(directive.options, directive.indent, limit);
    directive.content = directive.options;
    while (directive.content < directive.end && is_option(skip_spaces(directive.content)))
        directive.content = next_line(directive.content);

    if (starts_with(colon, "::") && rewriter->nesting == MAX_NESTING) {
        write_listing(rewriter, directive.indent, "text", directive.end);
    } else if (starts_with(colon, "::")) {
        g_autofree char *kind = g_strndup(name, (size_t)(colon - name)), *argument = rest_of_line(colon + 2);
        directive.name = kind;
        directive.argument = argument;
        rewriter->nesting++;
        rewrite_known(rewriter, &directive);
        rewriter->nesting--;
    } else if (*name == '_' && *colon == ':' && is_blank_line(colon + 1)) {
        write_line(rewriter, directive.indent, "\\anchor %.*s", (int)(colon - name - 1), name + 1);
    } else if (*name && strchr("_[|", *name)) { /* A link's address, a footnote or a substitution. */
        write_line(rewriter, directive.indent, "%.*s", (int)(line_end(name) - name) - (*name == '_'),
                   name + (*name == '_'));
        pass_line(rewriter);
        rewrite_blocks(rewriter, directive.end);
    }
    pass_to(rewriter, directive.end);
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
    pass_to(rewriter, next_line(underline));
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
    for (const char *line = text->str; *line; line = next_line(line), pass_line(rewriter)) {
        const char *first = skip_spaces(line);
        bool counts = starts_with(first, "#. ");
        write_line(rewriter, (int)(first - line), "%s%.*s", counts ? "1" : "", (int)(line_end(first) - first - counts),
                   first + counts);
    }
    if (introduces)
        write_listing(rewriter, indent, "text", indented_end(rewriter->at, indent, limit));
}

/* Markdown's fences are no reStructuredText, but people write them there too. */
static const char *fence_end(const char *at, const char *limit) {
    do
        at = next_line(at);
    while (at < limit && !starts_with(skip_spaces(at), "```"));
    return at < limit ? next_line(at) : limit;
}

static void rewrite_blocks(Rewriter *rewriter, const char *end) {
    while (rewriter->at < end) {
        const char *first, *next = next_line(rewriter->at);
        int indent = text_indent(rewriter->at, &first);
        if (*first == '\n' || is_underline(first)) {
            end_line(rewriter);
            pass_line(rewriter);
        } else if (starts_with(first, "```")) {
            copy_to(rewriter, fence_end(rewriter->at, end));
        } else if (is_directive(first)) {
            rewrite_directive(rewriter, end);
        } else if (is_table_border(first)) {
            write_listing(rewriter, indent, "text", paragraph_end(rewriter->at, end));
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
    write_line(rewriter, text_indent(rewriter->at, NULL), "\\irst %u", rewriter->out.rst->len);
    g_ptr_array_add(rewriter->out.rst, block);
}

static Rewriter rewriter_for(const Text *text, Arena *arena, ParsedComment *parsed) {
    return (Rewriter){.arena = arena, .parsed = parsed, .in = text, .out = text_new(), .at = text->chars->str};
}

void text_rewrite_all_rst(Text *text, Arena *arena, ParsedComment *parsed) {
    Rewriter rewriter = rewriter_for(text, arena, parsed);
    rewrite_blocks(&rewriter, text->chars->str + text->chars->len);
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
            copy_to(&rewriter, end);
            continue;
        }
        while (*end && !is_command(skip_spaces(end), closer))
            end = next_line(end);
        keep_source(&rewriter, end);
        pass_line(&rewriter);
        rewrite_blocks(&rewriter, end);
        end_line(&rewriter);
        const char *rest = *end ? skip_word(skip_spaces(end) + 1) : end;
        if (!is_blank_line(rest))
            write_line(&rewriter, 0, "%.*s", (int)(line_end(rest) - rest), rest);
        pass_to(&rewriter, next_line(end));
    }
    text_clear(text);
    *text = rewriter.out;
}
