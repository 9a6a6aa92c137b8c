/* The declarations that a set-up gives only to the examples that need them. */

#include "examples/needed.h"

#include "examples/names.h"

static bool declares_any(const Construct *construct, GHashTable *names) {
    for (size_t i = 0; i < construct->names.count; i++)
        if (g_hash_table_contains(names, construct->names.items[i]))
            return true;
    return false;
}

NeededList needed_find(Arena *arena, const Setup *setup, const Fragment *fragment) {
    const Fragment *optional = &setup->optional;
    NeededList backwards = {0}, needed = {0};
    if (optional->constructs.count == 0)
        return needed;
    GHashTable *anywhere = names_undeclared(arena, fragment, ALL_PARTS);
    GHashTable *in_definitions = names_undeclared(arena, fragment, PART_DEFINITIONS);
    for (size_t i = optional->constructs.count; i-- > 0;) {
        const Construct *construct = &optional->constructs.items[i];
        if (!declares_any(construct, anywhere))
            continue;
        bool at_file_scope = construct->kind != CONSTRUCT_VARIABLE || declares_any(construct, in_definitions);
        LIST_PUSH(arena, backwards, (NeededDeclaration){construct, at_file_scope});
        names_add_free(arena, &optional->code, construct, anywhere);
        if (at_file_scope)
            names_add_free(arena, &optional->code, construct, in_definitions);
    }
    for (size_t i = backwards.count; i-- > 0;)
        LIST_PUSH(arena, needed, backwards.items[i]);
    return needed;
}

bool needed_is_undefined(const Construct *construct, const Setup *setup) {
    return construct->kind == CONSTRUCT_PROTOTYPE || phrase_is(&setup->optional.code, construct->first, "extern");
}

const char *needed_undefined_name(const NeededList *needed, const Setup *setup) {
    for (size_t i = 0; i < needed->count; i++)
        if (needed_is_undefined(needed->items[i].construct, setup))
            return needed->items[i].construct->names.items[0];
    return NULL;
}

const char *needed_unset_variable(const NeededList *needed, const Setup *setup) {
    for (size_t i = 0; i < needed->count; i++) {
        const Construct *construct = needed->items[i].construct;
        if (construct->kind == CONSTRUCT_VARIABLE && !construct_has(construct, &setup->optional.code, "= { ("))
            return construct->names.items[0];
    }
    return NULL;
}
