/* Pairs the symbols of two api.json files by name, and overloads by their parameters. */
#include "diff/diff.h"

#include "diff/api.h"
#include "diff/load.h"
#include "diff/rules.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Api before, after;
    bool with_answers; /* both files have the compiler's */
    ChangeList changes;
} Diff;

/* ---- Pairs ---- */

static void record(Diff *diff, Change change) {
    LIST_PUSH(diff->arena, diff->changes, change);
}

/* A function that is renamed often leaves `#define old new` behind. */
static const Shape *behind_macro(const Diff *diff, const Shape *before, const Shape *after) {
    const Shape *target = after->symbol->kind == KIND_MACRO && before->symbol->kind != KIND_MACRO
                              ? api_find(&diff->after, after->value)
                              : NULL;
    return target ? target : after;
}

static void compare_pair(Diff *diff, Shape *before, Shape *after) {
    before->matched = after->matched = true;
    g_autoptr(GString) reasons = g_string_new(NULL);
    Verdict verdict = {reasons, false};
    before->ancestors = api_ancestors(&diff->before, before);
    after->ancestors = api_ancestors(&diff->after, after);
    rules_compare(before, behind_macro(diff, before, after), &verdict);
    if (reasons->len > 0)
        record(diff, (Change){CHANGE_CHANGED, before->object, after->object, arena_strdup(diff->arena, reasons->str),
                              verdict.breaks});
    const char *reason = after->symbol->deprecated;
    if (reason && !before->symbol->deprecated)
        record(diff, (Change){CHANGE_DEPRECATED, before->object, after->object, *reason ? reason : NULL, false});
}

static bool is_unchanged(const Shape *before, const Shape *after) {
    g_autoptr(GString) reasons = g_string_new(NULL);
    rules_compare(before, after, &(Verdict){reasons, false});
    return reasons->len == 0;
}

static bool has_same_parameters(const Shape *before, const Shape *after) {
    unsigned changed = before->symbol->qualifiers ^ after->symbol->qualifiers;
    return !(changed & (QUALIFIER_CONST | QUALIFIER_RVALUE)) && rules_accepts_calls(before, after) &&
           before->params.count == after->params.count;
}

static void pair_where(Diff *diff, const ShapeList *before, const ShapeList *after,
                       bool (*fits)(const Shape *, const Shape *)) {
    for (size_t i = 0; i < before->count; i++)
        for (size_t j = 0; j < after->count && !before->items[i]->matched; j++)
            if (!after->items[j]->matched && fits(before->items[i], after->items[j]))
                compare_pair(diff, before->items[i], after->items[j]);
}

static Shape *only_unmatched(const ShapeList *shapes) {
    Shape *found = NULL;
    for (size_t i = 0; i < shapes->count; i++) {
        if (found && !shapes->items[i]->matched)
            return NULL;
        found = shapes->items[i]->matched ? found : shapes->items[i];
    }
    return found;
}

static void pair_overloads(Diff *diff, const ShapeList *before, const ShapeList *after) {
    pair_where(diff, before, after, is_unchanged);
    pair_where(diff, before, after, has_same_parameters);
    pair_where(diff, before, after, rules_accepts_calls);
    Shape *old = only_unmatched(before), *new = only_unmatched(after);
    if (old && new)
        compare_pair(diff, old, new);
}

/* ---- What has no partner ---- */

/* Whether its scope came or went, or stands for a type that isn't listed, which says it all. */
static bool is_covered_by_scope(const Api *other, const Symbol *symbol) {
    const char *scope = api_scope(symbol), *successor = scope ? api_successor(other, scope) : NULL;
    return scope && !(successor ? api_find_class(other, successor) : api_find(other, scope));
}

static bool offers(Diff *diff, const Shape *type, const Shape *member) {
    const char *name = member->symbol->kind == KIND_CONSTRUCTOR ? type->symbol->name : member->symbol->name;
    const ShapeList *named =
        g_hash_table_lookup(diff->after.by_name, arena_printf(diff->arena, "%s::%s", api_name(type->symbol), name));
    for (size_t i = 0; named && i < named->count; i++)
        if (has_same_parameters(member, named->items[i]) && shape_types_match(&member->type, &named->items[i]->type))
            return true;
    return false;
}

/* The base of `type` that now offers the member. */
static const char *inherited_from(Diff *diff, const Shape *type, const Shape *member) {
    StringList ancestors = api_ancestors(&diff->after, type);
    for (size_t i = 0; i < ancestors.count && member->symbol->kind != KIND_CONSTRUCTOR; i++) {
        const Shape *base = api_find_class(&diff->after, ancestors.items[i]);
        if (base && offers(diff, base, member))
            return api_name(base->symbol);
    }
    return NULL;
}

static bool is_implicit_anyway(const Shape *shape) {
    if (shape->symbol->kind == KIND_DESTRUCTOR)
        return !(shape->symbol->specifiers & SPECIFIER_VIRTUAL);
    return (shape->symbol->qualifiers & QUALIFIER_DEFAULTED) &&
           (shape->symbol->kind == KIND_CONSTRUCTOR || strcmp(shape->symbol->name, "operator=") == 0);
}

/* Why callers won't miss a symbol that is gone, or NULL. */
static const char *replacement(Diff *diff, const Shape *shape) {
    const Api *after = &diff->after;
    const char *name = api_name(shape->symbol), *scope = api_scope(shape->symbol);
    /* An overload that is left hides the base's, and the compiler's own. */
    if (api_find(after, name))
        return NULL;
    if (api_successor(after, name))
        return arena_printf(diff->arena, "it is now the tag of %s", api_successor(after, name));
    if (is_implicit_anyway(shape))
        return "the compiler now declares it";
    const char *successor = scope ? api_successor(after, scope) : NULL;
    const Shape *type = successor ? api_find_class(after, successor) : api_find(after, scope);
    if (successor && type && offers(diff, type, shape))
        return arena_printf(diff->arena, "it is now a member of %s", api_name(type->symbol));
    const char *base = inherited_from(diff, type, shape);
    return base ? arena_printf(diff->arena, "it is now inherited from %s", base) : NULL;
}

static void note_removed(Diff *diff, const Shape *shape) {
    if (is_covered_by_scope(&diff->after, shape->symbol))
        return;
    const char *reason = replacement(diff, shape);
    record(diff, (Change){reason ? CHANGE_CHANGED : CHANGE_REMOVED, shape->object, NULL, reason,
                          !reason && !(shape->symbol->qualifiers & QUALIFIER_DELETED)});
}

/* The first constructor that a class declares takes the compiler's own away. */
static bool ends_default_construction(const Diff *diff, const Shape *shape) {
    const char *name = api_name(shape->symbol);
    if (shape->symbol->kind != KIND_CONSTRUCTOR || api_find(&diff->before, name) ||
        !api_find(&diff->before, api_scope(shape->symbol)))
        return false;
    const ShapeList *all = g_hash_table_lookup(diff->after.by_name, name);
    for (size_t i = 0; i < all->count; i++)
        if (!rules_needs_arguments(all->items[i]))
            return false;
    return shape == all->items[0];
}

/* Why a new symbol breaks callers, or NULL. */
static const char *harm_of_adding(const Diff *diff, const Shape *shape) {
    /* An inherited constructor leaves the default one alone, and a file with no answers lacks some inherited members. */
    bool is_copy = json_is_true(json_object_get(shape->object, "copy"));
    if (is_copy && (shape->symbol->kind == KIND_CONSTRUCTOR || !diff->with_answers))
        return NULL;
    if (shape->symbol->qualifiers & QUALIFIER_PURE)
        return "derived classes must now define it";
    if (shape->symbol->qualifiers & QUALIFIER_DELETED)
        return "calls that it matches no longer compile";
    return ends_default_construction(diff, shape) ? "the class has lost its default constructor" : NULL;
}

static void note_added(Diff *diff, const Shape *shape) {
    const char *reason = harm_of_adding(diff, shape);
    if (!is_covered_by_scope(&diff->before, shape->symbol))
        record(diff, (Change){CHANGE_ADDED, NULL, shape->object, reason, reason != NULL});
}

static void note_unmatched(Diff *diff, const Api *api, void (*note)(Diff *, const Shape *)) {
    for (size_t i = 0; i < api->names.count; i++) {
        const ShapeList *named = g_hash_table_lookup(api->by_name, api->names.items[i]);
        for (size_t j = 0; j < named->count; j++)
            if (!named->items[j]->matched)
                note(diff, named->items[j]);
    }
}

/* A field that moves changes the meaning of every initialiser that goes by position. A union's fields have no order. */
static void compare_field_order(Diff *diff, const char *name, const Shape *before, const Shape *after) {
    const StringList *old = g_hash_table_lookup(diff->before.fields, name),
                     *new = g_hash_table_lookup(diff->after.fields, name);
    for (size_t i = 0; old && new && after->symbol->kind != KIND_UNION && i < MIN(old->count, new->count); i++) {
        if (!g_hash_table_contains(diff->after.by_name, old->items[i]))
            return;
        if (strcmp(old->items[i], new->items[i]) != 0) {
            record(diff, (Change){CHANGE_CHANGED, before->object, after->object,
                                  arena_printf(diff->arena, "the field %s has moved", old->items[i]), true});
            return;
        }
    }
}

static const char *sort_key(const Change *change) {
    const json_t *object = change->after ? change->after : change->before;
    return api_string(object, strcmp(api_string(object, "kind"), "file") == 0 ? "id" : "qualified_name");
}

static int compare_changes(const void *left, const void *right) {
    const Change *a = left, *b = right;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return strcmp(sort_key(a), sort_key(b));
}

ChangeList api_diff(Arena *arena, const json_t *before, const json_t *after) {
    /* A `noexcept` that a macro spells must not look new, merely because only one file has the compiler's word for it. */
    bool with_answers = api_has_answers(before) && api_has_answers(after);
    Diff diff = {
        arena, api_index(arena, before, with_answers), api_index(arena, after, with_answers), with_answers, {0}};
    for (size_t i = 0; i < diff.before.names.count; i++) {
        const char *name = diff.before.names.items[i];
        const ShapeList *old = g_hash_table_lookup(diff.before.by_name, name),
                        *new = g_hash_table_lookup(diff.after.by_name, name);
        if (new) {
            pair_overloads(&diff, old, new);
            compare_field_order(&diff, name, old->items[0], new->items[0]);
        }
    }
    note_unmatched(&diff, &diff.before, note_removed);
    note_unmatched(&diff, &diff.after, note_added);
    LIST_SORT(diff.changes, compare_changes);
    return diff.changes;
}
