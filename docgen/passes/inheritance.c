/* Follows bases: notes derived classes and overrides, and gives a class what it inherits from a detail namespace. */
#include "passes/passes.h"

#include <string.h>

enum { MOST_ANCESTORS = 64, MOST_OVERLOADS_COMPARED = 200 };

/* Bases and theirs, nearest first and once each. `only_details` stops at any that has a page of its own to go to. */
static GPtrArray *ancestors_of(Symbol *class, bool only_details) {
    GPtrArray *found = g_ptr_array_new();
    g_ptr_array_add(found, class);
    for (guint i = 0; i < found->len; i++) {
        const Symbol *derived = g_ptr_array_index(found, i);
        for (size_t j = 0; j < derived->bases.count && found->len <= MOST_ANCESTORS; j++) {
            Symbol *base = derived->bases.items[j].symbol;
            if (base && (!only_details || base->is_detail) && !g_ptr_array_find(found, base, NULL))
                g_ptr_array_add(found, base);
        }
    }
    g_ptr_array_remove_index(found, 0);
    return found;
}

static const SymbolList *members_named(const Model *model, const Symbol *class, const char *name) {
    g_autofree char *qualified_name = g_strconcat(class->qualified_name, "::", name, NULL);
    return model_find(model, qualified_name);
}

/* An override may spell its types differently; then the one virtual namesake with as many parameters is meant. */
static Symbol *find_overridden(const Model *model, const Symbol *base, const Symbol *method) {
    const SymbolList *namesakes = members_named(model, base, method->name);
    Symbol *similar = NULL;
    size_t similar_count = 0;
    for (size_t i = 0; i < MIN(namesakes->count, MOST_OVERLOADS_COMPARED); i++) {
        Symbol *other = namesakes->items[i];
        if (!(other->specifiers & SPECIFIER_VIRTUAL) || other->original || other->params.count != method->params.count)
            continue;
        if (g_strcmp0(other->overload_key, method->overload_key) == 0)
            return other;
        similar = other;
        similar_count++;
    }
    return similar_count == 1 && (method->specifiers & SPECIFIER_VIRTUAL) ? similar : NULL;
}

static void note_overrides(const Model *model, Symbol *class) {
    g_autoptr(GPtrArray) ancestors = ancestors_of(class, false);
    for (size_t i = 0; i < class->members.count; i++) {
        Symbol *method = class->members.items[i];
        for (guint j = 0; j < ancestors->len && method->kind == KIND_METHOD && !method->overrides; j++)
            method->overrides = find_overridden(model, g_ptr_array_index(ancestors, j), method);
        method->specifiers |= method->overrides ? SPECIFIER_VIRTUAL : 0;
    }
}

/* ---- What comes from a detail namespace ---- */

static bool is_hidden_by_name(const Model *model, const Symbol *class, const Symbol *member) {
    const SymbolList *namesakes = members_named(model, class, member->name);
    for (size_t i = 0; i < MIN(namesakes->count, MOST_OVERLOADS_COMPARED); i++) {
        const Symbol *own = namesakes->items[i];
        if (own->is_using && own->hidden)
            return own->aliased != NULL; /* pass_imports() has brought the member in, if it could find it */
        if (!own->original || own->original->parent != member->parent)
            return true;
    }
    return false;
}

static Access access_to_base(const Symbol *class, const Symbol *base) {
    Access access = ACCESS_PRIVATE;
    for (size_t i = 0; i < class->bases.count; i++) {
        const Base *direct = &class->bases.items[i];
        if (direct->symbol == base)
            return direct->access;
        if (direct->symbol && direct->symbol->is_detail)
            access = MIN(access, direct->access);
    }
    return access;
}

static void inherit_from(Model *model, Symbol *class, const Symbol *base) {
    Access access = access_to_base(class, base);
    for (size_t i = 0; i < base->members.count; i++) {
        Symbol *member = base->members.items[i];
        bool is_special = member->kind == KIND_CONSTRUCTOR || member->kind == KIND_DESTRUCTOR ||
                          strcmp(member->name, "operator=") == 0;
        bool is_hidden_on_its_own =
            member->hidden && (!base->hidden || member->access == ACCESS_PRIVATE || member->kind == KIND_ALIAS);
        if (is_special || member->is_using || is_hidden_on_its_own ||
            (!(member->specifiers & SPECIFIER_FRIEND) &&
             (access == ACCESS_PRIVATE || is_hidden_by_name(model, class, member))))
            continue;
        Symbol *copy = model_copy_member(model, member, class);
        copy->hidden = false;
        copy->access = (member->specifiers & SPECIFIER_FRIEND) ? ACCESS_PUBLIC : MAX(member->access, access);
    }
}

static void inherit_details(Model *model, Symbol *class) {
    g_autoptr(GPtrArray) ancestors = ancestors_of(class, true);
    for (guint i = 0; i < ancestors->len; i++)
        inherit_from(model, class, g_ptr_array_index(ancestors, i));
}

static void note_derived(Model *model, Symbol *class) {
    for (size_t i = 0; i < class->bases.count; i++) {
        Symbol *base = class->bases.items[i].symbol;
        if (base && (base->derived.count == 0 || base->derived.items[base->derived.count - 1] != class))
            LIST_PUSH(model->arena, base->derived, class);
    }
}

/* `A<N>` may derive from `B<N - 1>` and that from `A<N - 1>`. Outputs follow bases, so no loop may stay. */
static void cut_loops(Symbol *class, GHashTable *states) {
    enum { OPEN = 1, DONE };
    g_hash_table_insert(states, class, GINT_TO_POINTER(OPEN));
    for (size_t i = 0; i < class->bases.count; i++) {
        Symbol *base = class->bases.items[i].symbol;
        int state = GPOINTER_TO_INT(g_hash_table_lookup(states, base));
        if (state == OPEN)
            class->bases.items[i].symbol = NULL;
        else if (base && !state)
            cut_loops(base, states);
    }
    g_hash_table_insert(states, class, GINT_TO_POINTER(DONE));
}

bool pass_inheritance(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    g_autoptr(GHashTable) states = g_hash_table_new(NULL, NULL);
    for (size_t i = 0, count = model->symbols.count; i < count; i++) {
        Symbol *class = model->symbols.items[i];
        if (class->bases.count == 0)
            continue;
        cut_loops(class, states);
        note_derived(model, class);
        note_overrides(model, class);
        if (!class->is_detail && !class->hidden)
            inherit_details(model, class);
    }
    return true;
}
