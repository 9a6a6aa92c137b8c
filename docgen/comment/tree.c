/* Keeps the stack of open nodes, and supplies the ones that the writer left out. */

#include "comment/tree.h"

#include <glib.h>

DocNode *tree_top(const Tree *tree) {
    g_assert(tree->depth > 0 && tree->depth <= DOC_MAX_DEPTH);
    return tree->open[tree->depth - 1].node;
}

static DocKind top_kind(const Tree *tree) {
    return tree_top(tree)->kind;
}

static bool holds_inlines(DocKind kind) {
    return kind == DOC_PARAGRAPH || kind == DOC_HEADING || doc_is_inline(kind);
}

static void push(Tree *tree, DocNode *node, const void *opener) {
    DocNode *parent = tree->open[tree->depth - 1].node;
    tree->open[tree->depth++] = (OpenNode){node, parent->last, opener};
    doc_append(parent, node);
}

static bool is_space(const DocNode *node) {
    return node->kind == DOC_BREAK || (node->kind == DOC_TEXT && !node->text[strspn(node->text, " \t\n")]);
}

static void trim_end(Tree *tree, DocNode *paragraph) {
    DocNode *last = NULL;
    for (DocNode *child = paragraph->first; child; child = child->next)
        if (!is_space(child))
            last = child;
    paragraph->last = last;
    *(last ? &last->next : &paragraph->first) = NULL;
    if (last && last->kind == DOC_TEXT && g_ascii_isspace(last->text[strlen(last->text) - 1]))
        last->text = g_strchomp(arena_strdup(tree->arena, last->text));
}

/* A heading whose text holds an anchor takes that anchor as its own. */
static void lift_anchor(DocNode *heading) {
    DocNode *previous = NULL;
    for (DocNode *child = heading->first; child && !heading->target; previous = child, child = child->next) {
        if (child->kind != DOC_ANCHOR)
            continue;
        heading->target = child->target;
        *(previous ? &previous->next : &heading->first) = child->next;
        return;
    }
}

static void widen_captions(DocNode *table) {
    int widest = 1;
    for (const DocNode *row = table->first; row; row = row->next) {
        int width = 0;
        for (const DocNode *cell = row->first; cell && width < MAX_SPAN; cell = cell->next)
            width += cell->span.extra_columns > MAX_SPAN ? 1 : 1 + cell->span.extra_columns;
        widest = MAX(widest, width);
    }
    for (DocNode *row = table->first; row; row = row->next)
        for (DocNode *cell = row->first; cell; cell = cell->next)
            if (cell->span.extra_columns == CELL_SPANS_TABLE)
                cell->span.extra_columns = (unsigned short)(MIN(widest, MAX_SPAN) - 1);
}

static bool may_be_empty(const DocNode *node) {
    return node->kind == DOC_CELL || node->kind == DOC_HEADER_CELL ||
           (node->kind == DOC_ASIDE && node->number == ASIDE_TOPIC);
}

static void pop(Tree *tree) {
    OpenNode closed = tree->open[--tree->depth];
    if (closed.node->kind == DOC_TABLE)
        widen_captions(closed.node);
    if (closed.node->kind == DOC_HEADING)
        lift_anchor(closed.node);
    if (closed.node->kind == DOC_PARAGRAPH || closed.node->kind == DOC_HEADING)
        trim_end(tree, closed.node);
    bool is_bare_link = closed.node->kind == DOC_LINK && !closed.node->first && closed.node->number == LINK_EXPLICIT;
    if (is_bare_link) /* [](@ref name) shows the name. */
        doc_append(closed.node, doc_node_new(tree->arena, DOC_TEXT, closed.node->location))->text = closed.node->target;
    if (closed.node->first || may_be_empty(closed.node))
        return;
    DocNode *parent = tree->open[tree->depth - 1].node;
    parent->last = closed.previous;
    *(closed.previous ? &closed.previous->next : &parent->first) = NULL;
}

static void pop_to(Tree *tree, int depth) {
    while (tree->depth > depth)
        pop(tree);
}

void tree_close_all(Tree *tree) {
    pop_to(tree, 1);
}

void tree_start(Tree *tree, DocNode *root) {
    tree_close_all(tree);
    tree->open[0] = (OpenNode){.node = root};
    tree->depth = 1;
}

void tree_end_paragraph(Tree *tree) {
    while (holds_inlines(top_kind(tree)))
        pop(tree);
}

static void imply(Tree *tree, DocKind kind, Location location) {
    push(tree, doc_node_new(tree->arena, kind, location), NULL);
}

/* The depth of the innermost open node of either kind, or 0. */
static int find_open(const Tree *tree, DocKind kind, DocKind other) {
    int depth = tree->depth;
    while (depth > 0 && tree->open[depth - 1].node->kind != kind && tree->open[depth - 1].node->kind != other)
        depth--;
    return depth;
}

static void make_room_for_block(Tree *tree, Location location) {
    tree_end_paragraph(tree);
    if (top_kind(tree) == DOC_TABLE)
        imply(tree, DOC_ROW, location);
    if (top_kind(tree) == DOC_ROW)
        imply(tree, DOC_CELL, location);
    if (top_kind(tree) == DOC_LIST || top_kind(tree) == DOC_NUMBERED)
        imply(tree, DOC_ITEM, location);
}

/* Returns to the innermost node of either kind, or opens one of the first. */
static void enter(Tree *tree, DocKind kind, DocKind other, Location location) {
    int depth = find_open(tree, kind, other);
    if (depth) {
        pop_to(tree, depth);
        return;
    }
    make_room_for_block(tree, location);
    imply(tree, kind, location);
}

static void make_room(Tree *tree, DocKind kind, Location location) {
    if (kind == DOC_ITEM) {
        enter(tree, DOC_LIST, DOC_NUMBERED, location);
    } else if (kind == DOC_ROW) {
        enter(tree, DOC_TABLE, DOC_TABLE, location);
    } else if (kind == DOC_CELL || kind == DOC_HEADER_CELL) {
        enter(tree, DOC_TABLE, DOC_ROW, location);
        if (top_kind(tree) == DOC_TABLE)
            imply(tree, DOC_ROW, location);
    } else if (!doc_is_inline(kind)) {
        make_room_for_block(tree, location);
    } else if (!holds_inlines(top_kind(tree))) {
        make_room_for_block(tree, location);
        imply(tree, DOC_PARAGRAPH, location);
    }
}

static bool is_inside_link(const Tree *tree) {
    return find_open(tree, DOC_LINK, DOC_LINK) > 0;
}

static bool at_start_of_text(const Tree *tree) {
    const DocNode *top = tree->open[tree->depth - 1].node;
    return !doc_is_inline(top->kind) && !(holds_inlines(top->kind) && top->first && top->last->kind != DOC_BREAK);
}

void tree_add(Tree *tree, DocNode *node) {
    if (node->kind == DOC_BREAK && !holds_inlines(top_kind(tree)))
        return;
    bool is_block_copy = node->kind == DOC_COPY && node->number != COPY_BRIEF;
    make_room(tree, is_block_copy ? DOC_PARAGRAPH : node->kind, node->location);
    DocNode *parent = tree->open[tree->depth - 1].node;
    if (node->kind == DOC_LINK && is_inside_link(tree))
        doc_move_children(parent, node);
    else
        doc_append(parent, node);
}

void tree_add_text(Tree *tree, const char *text, size_t length, Location location) {
    for (bool trim = at_start_of_text(tree); trim && length && g_ascii_isspace(*text); length--)
        text++;
    if (length == 0)
        return;
    DocNode *node = doc_node_new(tree->arena, DOC_TEXT, location);
    node->text = arena_strndup(tree->arena, text, length);
    tree_add(tree, node);
}

void tree_open(Tree *tree, DocNode *node, const void *opener) {
    if (tree->depth >= TREE_MAX_NESTING) {
        tree->too_deep = true;
        return;
    }
    if (node->kind == DOC_LINK && is_inside_link(tree))
        return;
    make_room(tree, node->kind, node->location);
    push(tree, node, opener);
}

void tree_close(Tree *tree, const void *opener) {
    for (int depth = tree->depth - 1; depth > 0; depth--)
        if (tree->open[depth].opener == opener) {
            pop_to(tree, depth);
            return;
        }
}
