/* Runs cmark-gfm over text with placeholders, and replays its tree into ours. */

#include "comment/markdown.h"

#include "comment/text.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

/* Control characters can't come from the user: text.c has removed them. */
#define STEP_START '\x01'
#define STEP_END '\x02'

typedef struct {
    Markdown *markdown;
    Tree *tree;
    size_t line;
    GString *pending; /* cmark-gfm cuts text at every special character; this joins it again. */
    bool has_table_open;
    DocNode *table, *cell; /* The latest of Markdown's own. */
} Replay;

Markdown markdown_new(void) {
    return (Markdown){.text = g_string_sized_new(512),
                      .definitions = g_string_new(NULL),
                      .steps = g_array_sized_new(FALSE, FALSE, sizeof(Step), 16),
                      .origins = g_array_sized_new(FALSE, FALSE, sizeof(Location), 16)};
}

void markdown_clear(Markdown *markdown) {
    g_string_free(markdown->text, TRUE);
    g_string_free(markdown->definitions, TRUE);
    g_array_free(markdown->steps, TRUE);
    g_array_free(markdown->origins, TRUE);
}

void markdown_add_step(Markdown *markdown, Step step) {
    g_string_append_c(markdown->text, STEP_START);
    for (size_t rest = markdown->steps->len; rest; rest /= 10) /* The lowest digit comes first. */
        g_string_append_c(markdown->text, (char)('0' + rest % 10));
    g_string_append_c(markdown->text, STEP_END);
    g_array_append_val(markdown->steps, step);
}

void markdown_add_markup(Markdown *markdown, const char *markup, size_t length) {
    g_string_append_len(markdown->text, markup, (gssize)length);
    markdown->has_markup = true;
}

void markdown_end_line(Markdown *markdown, Location origin) {
    g_string_append_c(markdown->text, '\n');
    g_array_append_val(markdown->origins, origin);
}

static Location here(const Replay *replay) {
    GArray *origins = replay->markdown->origins;
    return g_array_index(origins, Location, MIN(replay->line, origins->len - 1));
}

/* Takes the step whose number starts at `at`; a step is only ever taken once. */
static Step take_step(Replay *replay, const char **at) {
    size_t index = 0;
    for (size_t scale = 1; g_ascii_isdigit(**at); ++*at, scale *= 10)
        index += scale * (size_t)(**at - '0');
    *at += **at == STEP_END;
    if (index >= replay->markdown->steps->len)
        return (Step){0};
    Step *slot = &g_array_index(replay->markdown->steps, Step, index), step = *slot;
    slot->kind = STEP_NONE;
    return step;
}

static void apply(Replay *replay, Step step) {
    Tree *tree = replay->tree;
    if (step.kind == STEP_ADD)
        tree_add(tree, step.node);
    else if (step.kind == STEP_OPEN)
        tree_open(tree, step.node, step.opener);
    else if (step.kind == STEP_CLOSE)
        tree_close(tree, step.opener);
    else if (step.kind == STEP_END_PARAGRAPH)
        tree_end_paragraph(tree);
    else if (step.kind == STEP_JOIN_CELL && tree_top(tree) == replay->cell && replay->has_table_open)
        tree_top(tree)->span.extra_columns = CELL_JOINS_LEFT;
    else if (step.kind == STEP_MAKE_ALERT && tree_top(tree)->kind == DOC_QUOTE && !tree_top(tree)->first)
        *tree_top(tree) = *step.node;
    else if (step.kind == STEP_MAKE_ALERT)
        tree_add_text(tree, step.node->text, strlen(step.node->text), step.node->location);
}

/* Replays text that has placeholders and blank lines, but no other markup. */
static void replay_text(Replay *replay, const char *at) {
    while (*at) {
        const char *start = at;
        Location location = here(replay);
        while (*(at += strcspn(at, "\x01\n")) == '\n' && *skip_spaces(at + 1) != '\n') {
            replay->line++;
            at++;
        }
        tree_add_text(replay->tree, start, (size_t)(at - start), location);
        if (*at == STEP_START) {
            at++;
            apply(replay, take_step(replay, &at));
        } else if (*at) {
            replay->line++;
            at++;
            tree_end_paragraph(replay->tree);
        }
    }
}

static void replay_pending(Replay *replay) {
    replay_text(replay, replay->pending->str);
    g_string_truncate(replay->pending, 0);
}

static void replay_image(Replay *replay, cmark_node *image, cmark_iter *iterator) {
    Tree description = {.arena = replay->tree->arena};
    DocNode *root = doc_node_new(description.arena, DOC_BLOCKS, here(replay));
    tree_start(&description, root);
    Replay inner = {.markdown = replay->markdown, .tree = &description, .line = replay->line};
    while (cmark_iter_next(iterator) != CMARK_EVENT_DONE && cmark_iter_get_node(iterator) != image) {
        const char *literal = cmark_node_get_literal(cmark_iter_get_node(iterator));
        replay_text(&inner, literal ? literal : "");
    }
    g_autofree char *text = doc_plain_text(root);
    tree_add(replay->tree, image_from_destination(description.arena, cmark_node_get_url(image), text, here(replay)));
}

static DocAlign column_alignment(cmark_node *cell) {
    cmark_node *table = cmark_node_parent(cmark_node_parent(cell));
    size_t column = 0;
    while ((cell = cmark_node_previous(cell)))
        column++;
    int code = column < cmark_gfm_extensions_get_table_columns(table)
                   ? cmark_gfm_extensions_get_table_alignments(table)[column]
                   : 0;
    return code == 'l' ? ALIGN_LEFT : code == 'c' ? ALIGN_CENTER : code == 'r' ? ALIGN_RIGHT : ALIGN_DEFAULT;
}

/* An extension's node types are numbered at run time, so those are known by name. */
static DocNode *table_part(Arena *arena, cmark_node *node, Location location) {
    const char *type = cmark_node_get_type_string(node);
    if (strcmp(type, "table_cell") != 0)
        return doc_node_new(arena, strcmp(type, "table") == 0 ? DOC_TABLE : DOC_ROW, location);
    bool in_header = cmark_gfm_extensions_get_table_row_is_header(cmark_node_parent(node));
    DocNode *cell = doc_node_new(arena, in_header ? DOC_HEADER_CELL : DOC_CELL, location);
    cell->number = column_alignment(node);
    return cell;
}

static DocNode *numbered(DocNode *node, int number) {
    node->number = number;
    return node;
}

static DocNode *container_for(Arena *arena, cmark_node *node, Location location) {
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_BLOCK_QUOTE:
        return doc_node_new(arena, DOC_QUOTE, location);
    case CMARK_NODE_LIST:
        if (cmark_node_get_list_type(node) == CMARK_BULLET_LIST)
            return doc_node_new(arena, DOC_LIST, location);
        return numbered(doc_node_new(arena, DOC_NUMBERED, location), cmark_node_get_list_start(node));
    case CMARK_NODE_ITEM:
        return doc_node_new(arena, DOC_ITEM, location);
    case CMARK_NODE_HEADING:
        return numbered(doc_node_new(arena, DOC_HEADING, location), cmark_node_get_heading_level(node));
    case CMARK_NODE_EMPH:
        return doc_node_new(arena, DOC_EMPHASIS, location);
    case CMARK_NODE_STRONG:
        return doc_node_new(arena, DOC_STRONG, location);
    case CMARK_NODE_LINK:
        return link_to_destination(arena, cmark_node_get_url(node), location);
    default:
        return table_part(arena, node, location);
    }
}

static void open_container(Replay *replay, cmark_node *node) {
    DocNode *container = container_for(replay->tree->arena, node, here(replay));
    if (container->kind == DOC_TABLE)
        replay->table = container;
    if (container->kind == DOC_CELL || container->kind == DOC_HEADER_CELL)
        replay->cell = container;
    tree_open(replay->tree, container, node);
    if (container->kind == DOC_ROW) /* A stray </table> may have sent the rows elsewhere. */
        replay->has_table_open = replay->table->last == container;
    if (container == replay->cell)
        replay->has_table_open &= replay->table->last && replay->table->last->last == container;
}

static void close_container(Replay *replay, cmark_node *node) {
    tree_close(replay->tree, node);
    if (strcmp(cmark_node_get_type_string(node), "table") == 0)
        table_join_cells(replay->table);
}

static void replay_event(Replay *replay, cmark_iter *iterator) {
    cmark_node *node = cmark_iter_get_node(iterator);
    cmark_node_type type = cmark_node_get_type(node);
    const char *literal = type == CMARK_NODE_SOFTBREAK ? "\n" : cmark_node_get_literal(node);
    if (literal) {
        g_string_append(replay->pending, literal);
        return;
    }
    replay_pending(replay);
    bool entering = cmark_iter_get_event_type(iterator) == CMARK_EVENT_ENTER;
    if (entering && (type & CMARK_NODE_TYPE_MASK) == CMARK_NODE_TYPE_BLOCK && cmark_node_get_start_line(node) > 0)
        replay->line = (size_t)cmark_node_get_start_line(node) - 1;

    Arena *arena = replay->tree->arena;
    if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_DOCUMENT)
        tree_end_paragraph(replay->tree);
    else if (type == CMARK_NODE_THEMATIC_BREAK || type == CMARK_NODE_LINEBREAK)
        tree_add(replay->tree, doc_node_new(arena, type == CMARK_NODE_LINEBREAK ? DOC_BREAK : DOC_RULE, here(replay)));
    else if (type == CMARK_NODE_IMAGE)
        replay_image(replay, node, iterator);
    else if (entering)
        open_container(replay, node);
    else
        close_container(replay, node);
}

static cmark_syntax_extension *table_extension(void) {
    static gsize extension;
    if (g_once_init_enter(&extension)) {
        cmark_gfm_core_extensions_ensure_registered();
        g_once_init_leave(&extension, (gsize)cmark_find_syntax_extension("table"));
    }
    return (cmark_syntax_extension *)extension;
}

/* cmark-gfm fills out short rows, so a wide table's cells could far outnumber its characters. */
static bool may_hold_tables(const char *text) {
    size_t cells = 0, widest = 0;
    for (const char *line = strchr(text, '|') ? text : ""; *line; line = next_line(line)) {
        size_t bars = 0;
        for (const char *at = line; *(at += strcspn(at, "|\n")) == '|'; at++)
            bars++;
        widest = is_blank_line(line) ? 0 : MAX(widest, bars);
        cells += widest;
    }
    return cells > 0 && cells <= COMMENT_MAX_CELLS;
}

static void replay_markup(Replay *replay, const GString *text) {
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
    if (may_hold_tables(text->str))
        cmark_parser_attach_syntax_extension(parser, table_extension());
    cmark_parser_feed(parser, text->str, text->len);
    cmark_node *document = cmark_parser_finish(parser);

    replay->pending = g_string_sized_new(256);
    cmark_iter *iterator = cmark_iter_new(document);
    while (cmark_iter_next(iterator) != CMARK_EVENT_DONE)
        replay_event(replay, iterator);
    g_string_free(replay->pending, TRUE);
    cmark_iter_free(iterator);
    cmark_node_free(document);
    cmark_parser_free(parser);
}

void markdown_flush(Markdown *markdown, Tree *tree, Location origin) {
    markdown_end_line(markdown, origin);
    if (markdown->has_markup && markdown->definitions->len > 0 && strchr(markdown->text->str, '['))
        g_string_append(g_string_append_c(markdown->text, '\n'), markdown->definitions->str);
    Replay replay = {.markdown = markdown, .tree = tree};
    if (markdown->has_markup)
        replay_markup(&replay, markdown->text);
    else
        replay_text(&replay, markdown->text->str);
    tree_end_paragraph(tree);

    g_string_truncate(markdown->text, 0);
    g_array_set_size(markdown->steps, 0);
    g_array_set_size(markdown->origins, 0);
    markdown->has_markup = false;
}
