/* Rewrites the directives of reStructuredText, such as `.. note::`, as commands. */

#include "comment/rst.h"

enum { MAX_NESTING = 8 };

typedef struct {
    int indent;
    char *name, *argument;
    const char *options; /* The line after the directive's own. */
    const char *content, *end;
} Directive;

static char *rest_of_line(const char *at) {
    return g_strstrip(g_strndup(at, (size_t)(line_end(at) - at)));
}

static char *option(const Directive *directive, const char *name) {
    for (const char *line = directive->options; line < directive->content; line = next_line(line))
        if (starts_with(skip_spaces(line), name))
            return rest_of_line(skip_spaces(line) + strlen(name));
    return g_strdup("");
}

static void rewrite_content(Rewriter *rewriter, const Directive *directive) {
    rst_pass_to(rewriter, directive->content);
    rst_write_line(rewriter, directive->indent + 1,
                   "<!-- -->"); /* Keeps the content from being taken for indented code. */
    rst_rewrite_blocks(rewriter, directive->end);
}

static void rewrite_code(Rewriter *rewriter, const Directive *directive) {
    g_autofree char *caption = option(directive, ":caption:");
    if (*caption)
        rst_write_line(rewriter, directive->indent, "%s", caption);
    rst_pass_to(rewriter, directive->content);
    rst_write_listing(rewriter, directive->indent, directive->argument, directive->end);
}

static void rewrite_include(Rewriter *rewriter, const Directive *directive) {
    g_autofree char *language = option(directive, ":language:"), *after = option(directive, ":start-after:"),
                    *before = option(directive, ":end-before:");
    rst_write_line(rewriter, directive->indent, "\\excerpt{%s} \"%s\" \"%s\" \"%s\"", language, directive->argument,
                   after, before);
}

static void rewrite_image(Rewriter *rewriter, const Directive *directive) {
    g_autofree char *text = option(directive, ":alt:");
    rst_write_line(rewriter, directive->indent, "\\image html \"%s\" \"%s\"", directive->argument, text);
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
        rst_write_line(rewriter, directive->indent, "\\%sfile \"%s\" \"%s\"", language, directive->argument, caption);
        return;
    }
    rst_write_line(rewriter, directive->indent, "\\%s \"%s\"", language, caption);
    rst_pass_to(rewriter, directive->content);
    rst_copy_to(rewriter, directive->end);
    rst_write_line(rewriter, directive->indent, "\\end%s", language);
}

static void rewrite_math(Rewriter *rewriter, const Directive *directive) {
    rst_write_line(rewriter, directive->indent, "\\f[ %s", directive->argument);
    rst_pass_to(rewriter, directive->content);
    rst_copy_to(rewriter, directive->end);
    rst_write_line(rewriter, directive->indent, "\\f]");
}

/* Writes `opening`, the directive's argument and its content, as one part. */
static void write_part(Rewriter *rewriter, const Directive *directive, const char *opening, const char *argument) {
    g_autoptr(GString) text = g_string_new(NULL);
    rst_rewrite_inlines(text, argument, argument + strlen(argument));
    rst_write_line(rewriter, directive->indent, "%s", opening);
    rst_write_line(rewriter, directive->indent, "\\parblock %s", text->str);
    rst_pass_to(rewriter, directive->content);
    rst_rewrite_blocks(rewriter, directive->end);
    rst_write_line(rewriter, directive->indent, "\\endparblock");
}

static void rewrite_titled(Rewriter *rewriter, const Directive *directive) {
    g_autofree char *opening = g_strconcat("\\par ", directive->argument, NULL);
    write_part(rewriter, directive, opening, "");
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
    rst_write_line(rewriter, directive->indent, "\\igap .. %s:: %s", directive->name, directive->argument);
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
void rst_rewrite_directive(Rewriter *rewriter, const char *limit) {
    const char *name;
    Directive directive = {.indent = text_indent(rewriter->at, &name), .options = next_line(rewriter->at)};
    name = skip_spaces(name + 2);
    const char *colon = name + strcspn(name, ": \n");
    directive.end = rst_indented_end(directive.options, directive.indent, limit);
    directive.content = directive.options;
    while (directive.content < directive.end && is_option(skip_spaces(directive.content)))
        directive.content = next_line(directive.content);

    if (starts_with(colon, "::") && rewriter->nesting == MAX_NESTING) {
        rst_write_listing(rewriter, directive.indent, "text", directive.end);
    } else if (starts_with(colon, "::")) {
        g_autofree char *kind = g_strndup(name, (size_t)(colon - name)), *argument = rest_of_line(colon + 2);
        directive.name = kind;
        directive.argument = argument;
        rewriter->nesting++;
        rewrite_known(rewriter, &directive);
        rewriter->nesting--;
    } else if (*name == '_' && *colon == ':' && is_blank_line(colon + 1)) {
        rst_write_line(rewriter, directive.indent, "\\anchor %.*s", (int)(colon - name - 1), name + 1);
    } else if (*name && strchr("_[|", *name)) { /* A link's address, a footnote or a substitution. */
        rst_write_line(rewriter, directive.indent, "%.*s", (int)(line_end(name) - name) - (*name == '_'),
                       name + (*name == '_'));
        rst_pass_line(rewriter);
        rst_rewrite_blocks(rewriter, directive.end);
    }
    rst_pass_to(rewriter, directive.end);
}
