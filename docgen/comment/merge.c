/* Copies comment trees, and joins those that are about the same thing. */

#include "comment/comment.h"

DocNode *comment_clone(Arena *arena, const DocNode *node, int depth) {
    if (!node)
        return NULL;
    DocNode *copy = ARENA_NEW(arena, DocNode);
    *copy = *node;
    copy->first = copy->last = copy->next = NULL;
    if (node->kind == DOC_CODE_BLOCK) {
        copy->code = ARENA_NEW(arena, DocCode);
        *copy->code = *node->code;
        copy->code->original = node->code->original ? node->code->original : node->code;
    }
    if (node->kind == DOC_ASIDE)
        copy->target = NULL;
    for (const DocNode *child = node->first; child && depth > 1; child = child->next)
        if (child->kind != DOC_ANCHOR)
            doc_append(copy, comment_clone(arena, child, depth - 1));
    return copy;
}

static DocEntryList clone_entries(Arena *arena, DocEntryList entries) {
    DocEntryList copies = {0};
    for (size_t i = 0; i < entries.count; i++) {
        LIST_PUSH(arena, copies, entries.items[i]);
        copies.items[i].text = comment_clone(arena, entries.items[i].text, DOC_MAX_DEPTH);
    }
    return copies;
}

Doc *comment_clone_doc(Arena *arena, const Doc *doc) {
    Doc *copy = ARENA_NEW(arena, Doc);
    *copy = *doc;
    DocNode **parts[] = {&copy->brief, &copy->deprecated, &copy->body, &copy->returns, &copy->closing, &copy->see_also};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        *parts[i] = comment_clone(arena, *parts[i], DOC_MAX_DEPTH);
    DocEntryList *lists[] = {&copy->template_params, &copy->params, &copy->return_values, &copy->throws};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = clone_entries(arena, *lists[i]);
    return copy;
}

DocNode *comment_as_blocks(Arena *arena, Doc *doc) {
    DocNode *blocks = doc_node_new(arena, DOC_BLOCKS, doc->location);
    DocNode *rest = doc->body ? doc->body->first : NULL;
    if (doc->brief)
        doc_append(blocks, doc->brief);
    if (doc->brief && rest && rest->kind == DOC_PARAGRAPH && rest->location.line == doc->brief->location.line) {
        doc_append(doc->brief, doc_node_new(arena, DOC_TEXT, rest->location))->text = " ";
        doc_move_children(doc->brief, rest);
        doc->body->first = rest->next;
    }
    doc_move_children(blocks, doc->body);
    doc->brief = doc->body = NULL;
    return blocks;
}

static void merge_blocks(DocNode **into, DocNode *from) {
    if (*into)
        doc_move_children(*into, from);
    else
        *into = from;
}

static bool say_the_same(const DocNode *one, const DocNode *other) {
    g_autofree char *one_text = doc_plain_text(one), *other_text = doc_plain_text(other);
    return *one_text && strcmp(one_text, other_text) == 0;
}

/* An entry that both have keeps both texts, unless `only_missing`. */
static void merge_entries(Arena *arena, DocEntryList *into, const DocEntryList *from, bool only_missing) {
    unsigned earlier_count = into->count;
    for (size_t i = 0; i < from->count; i++) {
        const DocEntry *entry = &from->items[i];
        DocEntry *same = doc_find_entry(&(DocEntryList){into->items, earlier_count, 0}, entry->name);
        if (!same) {
            LIST_PUSH(arena, *into, *entry);
            continue;
        }
        if (!same->direction)
            same->direction = entry->direction;
        if (only_missing ? !same->text->first : !say_the_same(same->text, entry->text))
            doc_move_children(same->text, entry->text);
    }
}

static void merge_all_entries(Arena *arena, Doc *into, const Doc *from, bool only_missing) {
    merge_entries(arena, &into->template_params, &from->template_params, only_missing);
    merge_entries(arena, &into->params, &from->params, only_missing);
    merge_entries(arena, &into->return_values, &from->return_values, only_missing);
    merge_entries(arena, &into->throws, &from->throws, only_missing);
}

/* A declaration and its definition often carry the same comment, which is then kept once. */
void comment_merge(Arena *arena, Doc *into, Doc *from) {
    if (!into->brief) {
        into->brief = from->brief;
        into->brief_is_implied = from->brief_is_implied;
    } else if (from->brief && !say_the_same(into->brief, from->brief)) {
        DocNode *blocks = doc_node_new(arena, DOC_BLOCKS, from->brief->location);
        doc_append(blocks, from->brief);
        merge_blocks(&into->body, blocks);
    }
    DocNode **parts[] = {&into->deprecated, &into->body, &into->returns, &into->closing, &into->see_also};
    DocNode *additions[] = {from->deprecated, from->body, from->returns, from->closing, from->see_also};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (additions[i] && !(*parts[i] && say_the_same(*parts[i], additions[i])))
            merge_blocks(parts[i], additions[i]);
    into->has_copies |= from->has_copies;
    merge_all_entries(arena, into, from, false);
}

void comment_fill(Arena *arena, Doc *into, Doc *from) {
    if (!into->brief && !into->body) {
        into->brief = from->brief;
        into->brief_is_implied = from->brief_is_implied;
        into->body = from->body;
        merge_blocks(&into->closing, from->closing);
    } else if (!into->brief) {
        into->brief = from->brief;
    }
    if (!into->returns)
        into->returns = from->returns;
    if (!into->see_also)
        into->see_also = from->see_also;
    merge_all_entries(arena, into, from, true);
}
