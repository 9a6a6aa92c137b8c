/* Follows bases: notes derived classes, and gives a class what it inherits from a detail namespace. */
#include "passes/members.h"
#include "passes/passes.h"

#include <string.h>

enum { MOST_ANCESTORS = 64, MOST_OVERLOADS_COMPARED = 200 };

/* The bases that are in a detail namespace, and theirs, nearest first and once each. */
static GPtrArray *detail_ancestors_of(Symbol *class, bool computed_too) {
    GPtrArray *found = g_ptr_array_new();
    g_ptr_array_add(found, class);
    for (guint i = 0; i < found->len; i++) {
        const Symbol *derived = g_ptr_array_index(found, i);
        for (size_t j = 0; j < derived->bases.count && found->len <= MOST_ANCESTORS; j++) {
            Symbol *base = derived->bases.items[j].symbol;
            bool is_followed = base && base->is_detail && (computed_too || !derived->bases.items[j].is_computed);
            if (is_followed && !g_ptr_array_find(found, base, NULL))
                g_ptr_array_add(found, base);
        }
    }
    g_ptr_array_remove_index(found, 0);
    return found;
}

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

static bool is_inherited(const Model *model, const Symbol *class, const Symbol *base, const Symbol *member,
                         Access access) {
    bool is_special =
        member->kind == KIND_CONSTRUCTOR || member->kind == KIND_DESTRUCTOR || strcmp(member->name, "operator=") == 0;
    bool is_hidden_on_its_own =
        member->hidden && (!base->hidden || member->access == ACCESS_PRIVATE || member->kind == KIND_ALIAS);
    if (is_special || member->is_using || is_hidden_on_its_own)
        return false;
    /* A friend is found through its arguments, whatever the class declares or hides. */
    if (member->specifiers & SPECIFIER_FRIEND)
        return true;
    return access != ACCESS_PRIVATE && !is_hidden_by_name(model, class, member);
}

static void inherit_from(Model *model, Symbol *class, const Symbol *base, bool is_computed) {
    Access access = access_to_base(class, base);
    for (size_t i = 0; i < base->members.count; i++) {
        Symbol *member = base->members.items[i];
        if (!is_inherited(model, class, base, member, access))
            continue;
        Symbol *copy = model_copy_member(model, member, class);
        copy->hidden = false;
        copy->yields_address |= is_computed;
        copy->access = (member->specifiers & SPECIFIER_FRIEND) ? ACCESS_PUBLIC : MAX(member->access, access);
    }
}

/* What comes through a computed base must not take the address of a symbol that is there for all to see. */
static void inherit_details(Model *model, Symbol *class) {
    g_autoptr(GPtrArray) all = detail_ancestors_of(class, true);
    g_autoptr(GPtrArray) named = detail_ancestors_of(class, false);
    for (guint i = 0; i < all->len; i++) {
        const Symbol *base = g_ptr_array_index(all, i);
        bool is_computed = !g_ptr_array_find(named, base, NULL);
        inherit_from(model, class, base, is_computed);
    }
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
        if (!class->is_detail && !class->hidden)
            inherit_details(model, class);
    }
    return true;
}
