/* Highlights signatures, code blocks, examples and whole headers. */

#include "output/html/page.h"

#include "lex/lex.h"

#include <string.h>

enum { MOST_LINKS_ON_A_LINE = 32, LONGEST_LINKED_NAME = 256 };

/* A source is this large only if it couldn't be split, as when one line holds a whole table of numbers. */
enum { LARGEST_HIGHLIGHTED = 320 << 10 };

/* The stylesheet's class for a token, or NULL for plain text. `before` is the token before it. */
static const char *colour_of(const char *text, const Token *token, const Token *before) {
    static const char *const by_kind[] = {
        [TOKEN_NUMBER] = "n", [TOKEN_STRING] = "s", [TOKEN_COMMENT] = "c", [TOKEN_PUNCTUATION] = NULL};
    bool follows_hash = before->in_directive && before->starts_line && before->kind == TOKEN_PUNCTUATION;
    if (token->kind != TOKEN_COMMENT && token->in_directive && (token->starts_line || follows_hash))
        return "d";
    if (token->kind == TOKEN_IDENTIFIER)
        return lex_is_keyword(text + token->offset, token->length) ? "k" : NULL;
    return by_kind[token->kind];
}

typedef struct Painter Painter;

/* Writes code. With `open_line`, each line is in a span that it opens, and a token's colour ends with its line. */
struct Painter {
    Html *out;
    void (*open_line)(Painter *painter);
    const char *(*link_of)(Painter *painter, const char *name, size_t length);
    const Sheet *sheet;     /* For an example. */
    const Example *example; /* The same. */
    SymbolList declared;    /* For a header: the symbols that are still to come, by line. */
    const char *text;
    size_t line; /* From 1. */
    bool in_line;
};

static void paint_run(Html *out, const char *text, size_t length, const char *colour) {
    if (colour)
        html_open(out, TAG_SPAN, colour);
    html_text_n(out, text, length);
    if (colour)
        html_close(out, TAG_SPAN);
}

static void enter_line(Painter *painter) {
    if (painter->in_line || !painter->open_line)
        return;
    painter->line++;
    painter->in_line = true;
    painter->open_line(painter);
}

static void leave_line(Painter *painter) {
    if (painter->in_line)
        html_close(painter->out, TAG_SPAN);
    painter->in_line = false;
}

static void paint(Painter *painter, const char *text, const char *end, const char *colour) {
    while (text < end) {
        const char *newline = painter->open_line ? memchr(text, '\n', end - text) : NULL;
        const char *next = newline ? newline + 1 : end;
        enter_line(painter);
        paint_run(painter->out, text, next - text, colour);
        if (newline)
            leave_line(painter);
        text = next;
    }
}

static void highlight(Painter *painter, const char *text, size_t length) {
    Lexer lexer = lex_start(text, length);
    const char *plain = text;
    painter->text = text;
    for (Token token, before = {0}; lex_next(&lexer, &token); before = token) {
        const char *start = text + token.offset, *colour = colour_of(text, &token, &before);
        bool may_link = !colour && token.kind == TOKEN_IDENTIFIER && painter->link_of;
        if (!colour && !may_link)
            continue;
        paint(painter, plain, start, NULL);
        enter_line(painter);
        const char *url = may_link ? painter->link_of(painter, start, token.length) : NULL;
        if (url)
            html_open_link(painter->out, url, NULL);
        plain = start + token.length;
        paint(painter, start, plain, colour);
        if (url)
            html_close_link(painter->out);
    }
    paint(painter, plain, text + length, NULL);
    leave_line(painter);
}

static void put_piece(Html *out, Piece piece) {
    if (!piece.target && !piece.is_name) {
        highlight(&(Painter){.out = out}, piece.text, piece.length);
        return;
    }
    const char *class = piece.is_name ? "name" : piece.target->kind == KIND_MACRO ? "m" : NULL;
    html_open_link(out, piece.target ? piece.target->url : NULL, class);
    html_text_n(out, piece.text, piece.length);
    html_close_link(out);
}

void put_code(Html *out, const char *class, const PieceList *pieces) {
    if (pieces->count == 0)
        return;
    html_open(out, TAG_CODE, class);
    for (size_t i = 0; i < pieces->count; i++) {
        size_t param = pieces->items[i].param;
        if (param && (i == 0 || pieces->items[i - 1].param != param))
            html_open(out, TAG_SPAN, "p");
        put_piece(out, pieces->items[i]);
        if (param && (i + 1 == pieces->count || pieces->items[i + 1].param != param))
            html_close(out, TAG_SPAN);
    }
    html_close(out, TAG_CODE);
}

/* ---- Blocks of code ---- */

static void open_example_line(Painter *painter) {
    const ExampleLineList *lines = &painter->example->lines;
    html_open(painter->out, TAG_SPAN, lines->items[MIN(painter->line, lines->count) - 1].hidden ? "folded" : NULL);
    html_id(painter->out, layout_line_anchor(painter->example, painter->line, painter->sheet->arena));
}

/* Links a name that is written in full, such as geo::Grid, to the reference. */
static const char *documented_name(Painter *painter, const char *name, size_t length) {
    const char *first = name;
    while (first > painter->text && name - first < LONGEST_LINKED_NAME &&
           (g_ascii_isalnum(first[-1]) || first[-1] == '_' || first[-1] == ':'))
        first--;
    bool is_member = first > painter->text && (first[-1] == '.' || first[-1] == '>');
    if (is_member || name + length - first > LONGEST_LINKED_NAME)
        return NULL;
    g_autofree char *qualified = g_strndup(first, name + length - first);
    const SymbolList *found = model_find(painter->sheet->site->model, qualified);
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i]->signature && found->items[i]->kind != KIND_NAMESPACE &&
            found->items[i]->kind != KIND_VARIABLE)
            return found->items[i]->url;
    return NULL;
}

static void put_example(Sheet *sheet, const Example *example) {
    Html *out = sheet->out;
    const char *anchor = layout_example_anchor(example, sheet->arena);
    html_open(out, TAG_FIGURE, "example");
    html_id(out, anchor);
    if (example->program)
        html_attribute(out, ATTR_DATA_PROGRAM, example->program);
    html_open(out, TAG_FIGCAPTION, NULL);
    html_link(out, arena_printf(sheet->arena, "#%s", anchor), "Example");
    put_cell(sheet, layout_example_label(example));
    if (example->label.reason)
        html_element(out, TAG_SPAN, "muted", example->label.reason);
    html_close(out, TAG_FIGCAPTION);

    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < example->lines.count; i++)
        g_string_append_c(g_string_append(text, example->lines.items[i].text), '\n');
    open_scrolling(out, TAG_PRE, NULL);
    html_open(out, TAG_CODE, NULL);
    highlight(&(Painter){out, open_example_line, documented_name, .sheet = sheet, .example = example}, text->str,
              text->len);
    html_close(out, TAG_CODE);
    html_close(out, TAG_PRE);
    html_close(out, TAG_FIGURE);
}

void put_code_block(Sheet *sheet, const DocNode *node) {
    static const char *const c_family[] = {"", "c", "h", "cpp", "c++", "cc", "cxx", "hpp", "cuda", "cu", "cuh", NULL};
    Html *out = sheet->out;
    const DocCode *code = node->kind == DOC_CODE_BLOCK ? node->code : NULL; /* It may be a diagram's source. */
    if (code && code->example) {
        put_example(sheet, code->example);
        return;
    }
    html_open(out, TAG_DIV, "block");
    open_scrolling(out, TAG_PRE, NULL);
    html_open(out, TAG_CODE, NULL);
    if (code && g_strv_contains(c_family, code->language))
        highlight(&(Painter){.out = out}, node->text, strlen(node->text));
    else
        html_text(out, node->text);
    html_close(out, TAG_CODE);
    html_close(out, TAG_PRE);
    html_close(out, TAG_DIV);
}

void put_usage(Sheet *sheet, const Block *block) {
    Html *out = sheet->out;
    html_open(out, TAG_DIV, "usage");
    put_part_title(out, "Used in");
    html_open(out, TAG_UL, NULL);
    for (size_t i = 0; i < block->usage.rows.count; i++) {
        const Cell *cells = block->usage.rows.items[i].cells;
        html_open(out, TAG_LI, NULL);
        put_cell(sheet, cells[0]);
        html_open(out, TAG_CODE, NULL);
        highlight(&(Painter){.out = out}, cells[1].text, strlen(cells[1].text));
        html_close(out, TAG_CODE);
        html_close(out, TAG_LI);
    }
    if (block->usage.more.url) {
        html_open(out, TAG_LI, NULL);
        html_link(out, block->usage.more.url, block->usage.more.text);
        html_close(out, TAG_LI);
    }
    html_close(out, TAG_UL);
    html_close(out, TAG_DIV);
}

/* ---- A header's source ---- */

static void open_source_line(Painter *painter) {
    html_open(painter->out, TAG_SPAN, NULL);
    html_line_id(painter->out, painter->line);
}

/* Links a name to its documentation on the line that declares it. */
static const char *declared_here(Painter *painter, const char *name, size_t length) {
    SymbolList *rest = &painter->declared;
    for (; rest->count > 0 && (size_t)rest->items[0]->location.line < painter->line; rest->count--)
        rest->items++;
    for (size_t i = 0; i < MIN(rest->count, MOST_LINKS_ON_A_LINE); i++) {
        const Symbol *symbol = rest->items[i];
        if ((size_t)symbol->location.line != painter->line)
            break;
        if (strncmp(symbol->name, name, length) == 0 && (!symbol->name[length] || symbol->name[length] == '<'))
            return symbol->url;
    }
    return NULL;
}

void put_source(Sheet *sheet, const Block *block) {
    SourceLines lines = block->lines;
    Painter painter = {sheet->out, open_source_line, declared_here, .declared = block->symbols,
                       .line = lines.first - 1};
    open_scrolling(sheet->out, TAG_PRE, "source");
    if (lines.first > 1)
        html_first_line(sheet->out, lines.first);
    html_open(sheet->out, TAG_CODE, NULL);
    if (lines.size <= LARGEST_HIGHLIGHTED) {
        highlight(&painter, lines.text, lines.size);
    } else {
        paint(&painter, lines.text, lines.text + lines.size, NULL);
        leave_line(&painter);
    }
    html_close(sheet->out, TAG_CODE);
    html_close(sheet->out, TAG_PRE);
}
