/* libFuzzer's entry to the comment parser. Input that starts with a slash is a comment, and any other is a page. */

#include "comment/comment.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool may_hold(DocKind parent, const DocNode *child) {
    switch (parent) {
    case DOC_LIST:
    case DOC_NUMBERED:
        return child->kind == DOC_ITEM;
    case DOC_TABLE:
        return child->kind == DOC_ROW;
    case DOC_ROW:
        return child->kind == DOC_CELL || child->kind == DOC_HEADER_CELL;
    default:
        return child->kind == DOC_COPY ||
               doc_is_inline(child->kind) ==
                   (parent == DOC_PARAGRAPH || parent == DOC_HEADING || doc_is_inline(parent));
    }
}

static int depth_of(const DocNode *node) {
    int deepest = 0;
    for (const DocNode *child = node->first; child; child = child->next) {
        int depth = depth_of(child);
        deepest = MAX(deepest, depth);
    }
    return deepest + 1;
}

/* What model/doc.h promises to renderers. */
static void check_node(DocNode *node, void *context) {
    (void)context;
    g_assert(!node->text || g_utf8_validate(node->text, -1, NULL));
    g_assert(!node->target || g_utf8_validate(node->target, -1, NULL));
    g_assert(!doc_url(node) || g_uri_peek_scheme(node->url));
    g_assert(node->kind != DOC_BLOCKS || depth_of(node) <= DOC_MAX_DEPTH);
    g_assert(node->location.line >= 1);
    for (const DocNode *child = node->first; child; child = child->next)
        g_assert(may_hold(node->kind, child) && (child->next || child == node->last));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const SourceFile file = {.path = "fuzz.h"};
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) aliases = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(aliases, "x", "@par X^^@y{a,b}");
    g_hash_table_insert(aliases, "y{2}", "\\2 <b>\\1</b>");
    g_hash_table_insert(aliases, "z{1}", "\\1\\1");

    CommentSyntax syntax = size > 0 && *data == '/' ? SYNTAX_COMMENT : SYNTAX_PAGE;
    g_autofree char *text = g_utf8_make_valid(size > 0 ? (const char *)data : "", (gssize)size);
    RawComment raw = {.text = text, .length = strlen(text), .location = {&file, 1, 1}};
    ParsedComment parsed = comment_parse(arena, arena, &raw, syntax, &(CommentDialect){.aliases = aliases});
    for (size_t i = 0; i < parsed.topics.count; i++) {
        const Topic *topic = parsed.topics.items[i];
        g_assert(g_utf8_validate(topic->name, -1, NULL) && g_utf8_validate(topic->title, -1, NULL));
        doc_walk(topic->doc, check_node, NULL);
        g_free(doc_plain_description(topic->doc));
    }
    return 0;
}
