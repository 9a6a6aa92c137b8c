/* Copies a symbol into another scope through which callers reach it. */
#include "model/model.h"

#include <string.h>

/* A copy of a list that can't disturb the original by growing or shrinking. */
#define UNSHARE(arena, list)                                                                                           \
    ((list).items = copy_items(arena, (list).items, ((list).capacity = (list).count) * sizeof *(list).items))

static void *copy_items(Arena *arena, const void *items, size_t size) {
    return size ? memcpy(arena_alloc(arena, size), items, size) : NULL;
}

/* A friend is named from the namespace, and an enumerator of a plain enum from the scope around that. */
static const Symbol *naming_scope(const Symbol *member, const Symbol *parent) {
    if (member->kind == KIND_ENUMERATOR && !g_str_has_prefix(member->qualified_name, member->parent->qualified_name))
        return parent->parent;
    while ((member->specifiers & SPECIFIER_FRIEND) && parent && parent->kind != KIND_NAMESPACE)
        parent = parent->parent;
    return parent;
}

Symbol *model_copy_member(Model *model, Symbol *member, Symbol *parent) {
    const Symbol *scope = naming_scope(member, parent);
    const char *name = scope ? arena_printf(model->arena, "%s::%s", scope->qualified_name, member->name) : member->name;
    Symbol *copy = model_add(model, member->kind, parent, member->name, name);
    *copy = *member;
    copy->parent = copy->scope = parent;
    copy->qualified_name = name;
    copy->original = member->original ? member->original : member;
    copy->is_detail = parent && parent->is_detail;
    copy->members = copy->derived = copy->specialisations = copy->groups = copy->mentioned_in = (SymbolList){0};
    copy->comments = (RawCommentList){0};
    UNSHARE(model->arena, copy->signature_links);
    UNSHARE(model->arena, copy->bases);
    UNSHARE(model->arena, copy->ancestors);
    UNSHARE(model->arena, copy->unknown_bases);
    for (size_t i = 0; i < member->members.count; i++)
        model_copy_member(model, member->members.items[i], copy);
    return copy;
}
