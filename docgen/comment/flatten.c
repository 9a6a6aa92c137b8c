/* Turns the parts of a comment, such as its parameters, into titled blocks of its body. */

#include "comment/comment.h"

static DocNode *append_new(Arena *arena, DocNode *parent, DocKind kind) {
    return doc_append(parent, doc_node_new(arena, kind, parent->location));
}

static DocNode *append_titled(Arena *arena, DocNode *body, const char *title) {
    DocNode *aside = append_new(arena, body, DOC_ASIDE);
    aside->text = title;
    doc_set_origin(arena, aside, (DocAsideOrigin){.key = "par"});
    return aside;
}

static void move_part(Arena *arena, DocNode *body, const char *title, DocNode **part) {
    if (*part)
        doc_move_children(title ? append_titled(arena, body, title) : body, g_steal_pointer(part));
}

static void move_entries(Arena *arena, DocNode *body, const char *title, DocEntryList *entries) {
    DocNode *list = entries->count > 0 ? append_new(arena, append_titled(arena, body, title), DOC_LIST) : NULL;
    for (size_t i = 0; i < entries->count; i++) {
        DocNode *item = append_new(arena, list, DOC_ITEM);
        append_new(arena, append_new(arena, item, DOC_PARAGRAPH), DOC_CODE)->text = entries->items[i].name;
        doc_move_children(item, entries->items[i].text);
    }
    entries->count = 0;
}

void comment_flatten(Arena *arena, Doc *doc) {
    DocNode *body = doc->body ? doc->body : doc_node_new(arena, DOC_BLOCKS, doc->location);
    move_part(arena, body, "Deprecated", &doc->deprecated);
    move_entries(arena, body, "Template parameters", &doc->template_params);
    move_entries(arena, body, "Parameters", &doc->params);
    move_part(arena, body, "Returns", &doc->returns);
    move_entries(arena, body, "Return values", &doc->return_values);
    move_entries(arena, body, "Throws", &doc->throws);
    move_part(arena, body, NULL, &doc->closing);
    move_part(arena, body, "See also", &doc->see_also);
    doc->body = body->first ? body : NULL;
}
