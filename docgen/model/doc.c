/* Builds, walks and flattens comment trees. */

#include "model/doc.h"

#include <glib.h>
#include <string.h>

DocNode *doc_node_new(Arena *arena, DocKind kind, Location location) {
    DocNode *node = ARENA_NEW(arena, DocNode);
    node->kind = kind;
    node->location = location;
    return node;
}

void doc_set_origin(Arena *arena, DocNode *aside, DocAsideOrigin origin) {
    DocAsideOrigin *kept = ARENA_NEW(arena, DocAsideOrigin);
    *kept = origin;
    aside->aside = kept;
}

DocNode *doc_append(DocNode *parent, DocNode *child) {
    if (parent->last)
        parent->last->next = child;
    else
        parent->first = child;
    parent->last = child;
    child->next = NULL;
    return child;
}

void doc_move_children(DocNode *to, DocNode *from) {
    if (!from || !from->first)
        return;
    if (to->last)
        to->last->next = from->first;
    else
        to->first = from->first;
    to->last = from->last;
    from->first = from->last = NULL;
}

bool doc_is_inline(DocKind kind) {
    return kind >= DOC_TEXT;
}

const char *doc_url(const DocNode *node) {
    DocKind kind = node->kind;
    return kind == DOC_LINK || kind == DOC_IMAGE || kind == DOC_CITE || kind == DOC_EMBED ? node->url : NULL;
}

bool doc_is_empty(const Doc *doc) {
    return !doc || !(doc->brief || doc->deprecated || doc->body || doc->returns || doc->closing || doc->see_also ||
                     doc->template_params.count || doc->params.count || doc->return_values.count || doc->throws.count);
}

DocEntry *doc_find_entry(const DocEntryList *entries, const char *name) {
    for (size_t i = 0; name && i < entries->count; i++)
        if (strcmp(entries->items[i].name, name) == 0)
            return &entries->items[i];
    return NULL;
}

void doc_walk_node(DocNode *node, DocVisitor *visit, void *context) {
    if (!node)
        return;
    visit(node, context);
    for (DocNode *child = node->first; child; child = child->next)
        doc_walk_node(child, visit, context);
}

static void walk_blocks(DocNode *node, DocVisitor *visit, void *context) {
    if (!node || doc_is_inline(node->kind))
        return;
    visit(node, context);
    if (node->kind == DOC_PARAGRAPH)
        return;
    for (DocNode *child = node->first; child; child = child->next)
        walk_blocks(child, visit, context);
}

typedef void TreeWalk(DocNode *root, DocVisitor *visit, void *context);

static void walk_entries(const DocEntryList *entries, TreeWalk *walk, DocVisitor *visit, void *context) {
    for (size_t i = 0; i < entries->count; i++)
        walk(entries->items[i].text, visit, context);
}

static void walk_parts(const Doc *doc, TreeWalk *walk, DocVisitor *visit, void *context) {
    if (!doc)
        return;
    walk(doc->brief, visit, context);
    walk(doc->deprecated, visit, context);
    walk(doc->body, visit, context);
    walk_entries(&doc->template_params, walk, visit, context);
    walk_entries(&doc->params, walk, visit, context);
    walk(doc->returns, visit, context);
    walk_entries(&doc->return_values, walk, visit, context);
    walk_entries(&doc->throws, walk, visit, context);
    walk(doc->closing, visit, context);
    walk(doc->see_also, visit, context);
}

void doc_walk(const Doc *doc, DocVisitor *visit, void *context) {
    walk_parts(doc, doc_walk_node, visit, context);
}

void doc_walk_blocks(const Doc *doc, DocVisitor *visit, void *context) {
    walk_parts(doc, walk_blocks, visit, context);
}

static void note_heading(DocNode *node, void *highest) {
    if (node->kind == DOC_HEADING)
        *(int *)highest = MIN(*(int *)highest, node->number);
}

int doc_highest_heading(const Doc *doc) {
    int highest = 6;
    doc_walk_blocks(doc, note_heading, &highest);
    return highest;
}

/* What stands between two children of a node of this kind. */
static const char *separator(DocKind parent) {
    switch (parent) {
    case DOC_LIST:
    case DOC_NUMBERED:
    case DOC_TABLE:
        return "\n";
    case DOC_ROW:
        return "\t";
    case DOC_PARAGRAPH:
    case DOC_HEADING:
        return "";
    default:
        return doc_is_inline(parent) ? "" : "\n\n";
    }
}

static void append_own_text(GString *out, const DocNode *node) {
    size_t start = out->len;
    switch (node->kind) {
    case DOC_TEXT:
    case DOC_CODE:
    case DOC_MATH:
    case DOC_CITE:
    case DOC_GAP:
        g_string_append(out, node->text);
        for (char *at = out->str + start; (at = strchr(at, '\n'));)
            *at = ' ';
        break;
    case DOC_CODE_BLOCK:
    case DOC_MATH_BLOCK:
        g_string_append(out, node->text);
        while (out->len > start && out->str[out->len - 1] == '\n')
            g_string_truncate(out, out->len - 1);
        break;
    case DOC_DIAGRAM:
        g_string_append(out, node->diagram->caption);
        break;
    case DOC_IMAGE:
        g_string_append(out, node->number == IMAGE_CAPTIONED ? node->text : "");
        break;
    case DOC_ASIDE:
        g_string_append(out, node->text);
        if (node->first)
            g_string_append(out, g_str_has_suffix(node->text, ":") ? " " : ": ");
        break;
    case DOC_BREAK:
        g_string_append_c(out, '\n');
        break;
    default:
        break;
    }
}

static void append_plain(GString *out, const DocNode *node) {
    append_own_text(out, node);
    for (const DocNode *child = node->first; child; child = child->next) {
        size_t start = out->len;
        append_plain(out, child);
        if (child->next && out->len > start)
            g_string_append(out, separator(node->kind));
    }
}

static char *plain_text(const DocNode *first, const DocNode *second) {
    GString *out = g_string_new(NULL);
    if (first)
        append_plain(out, first);
    if (second) {
        g_string_append(out, "\n\n");
        append_plain(out, second);
    }
    return g_strstrip(g_string_free(out, FALSE));
}

char *doc_plain_text(const DocNode *node) {
    return plain_text(node, NULL);
}

char *doc_plain_description(const Doc *doc) {
    return doc ? plain_text(doc->body, doc->closing) : g_strdup("");
}
