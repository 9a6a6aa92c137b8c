/* The rules of compatibility, one function for each part of a declaration. */
#include "diff/rules.h"

#include "diff/diff.h"

#include <string.h>

G_GNUC_PRINTF(3, 4) static void note(Verdict *verdict, bool breaks, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(g_string_append(verdict->reasons, verdict->reasons->len ? "; " : ""), format, arguments);
    va_end(arguments);
    verdict->breaks |= breaks;
}

static bool is_kind(const Shape *shape, const char *const *kinds) {
    return g_strv_contains(kinds, api_string(shape->symbol, "kind"));
}

#define IS_KIND(shape, ...) is_kind(shape, (const char *const[]){__VA_ARGS__, NULL})

/* Others write a function to match these, so their types must stay exactly as they are. */
static bool is_implemented_by_users(const Shape *shape) {
    return (shape->traits & TRAIT_VIRTUAL) || IS_KIND(shape, "alias", "field");
}

/* `T *` may become `const T *`, and `T` and `const T &` may swap, with no change to a call. */
static bool takes_the_same(const char *before, const char *after) {
    g_autofree char *made_const = g_strconcat("const ", before, NULL);
    g_autofree char *by_reference = g_strconcat("const ", before, " &", NULL);
    g_autofree char *was_reference = g_strconcat("const ", after, " &", NULL);
    bool one_level = strpbrk(before, "*&") == before + strlen(before) - 1;
    return strcmp(before, after) == 0 || (one_level && strcmp(made_const, after) == 0) ||
           strcmp(by_reference, after) == 0 || strcmp(was_reference, before) == 0;
}

/* A change to an alias is reported at the alias, and not again wherever it is used. */
static bool is_same_type(const ShapeParameter *before, const ShapeParameter *after) {
    return strcmp(before->type, after->type) == 0 || strcmp(before->meaning, after->meaning) == 0;
}

static bool accepts(const ShapeParameter *before, const ShapeParameter *after) {
    return takes_the_same(before->type, after->type) || takes_the_same(before->meaning, after->meaning);
}

static bool is_optional(const ShapeParameter *param) {
    return param->fallback || strstr(param->type, "...") || g_str_has_suffix(param->name, "...");
}

bool rules_needs_arguments(const Shape *shape) {
    return shape->params.count > 0 && !is_optional(&shape->params.items[0]);
}

bool rules_accepts_calls(const Shape *before, const Shape *after) {
    if (after->params.count < before->params.count)
        return false;
    for (size_t i = 0; i < after->params.count; i++)
        if (i < before->params.count ? !accepts(&before->params.items[i], &after->params.items[i])
                                     : !is_optional(&after->params.items[i]))
            return false;
    return true;
}

static void compare_parameters(const ShapeParameters *before, const ShapeParameters *after, const char *noun,
                               bool exact, Verdict *verdict) {
    for (size_t i = 0; i < MIN(before->count, after->count); i++) {
        const ShapeParameter *old = &before->items[i], *new = &after->items[i];
        if (!is_same_type(old, new))
            note(verdict, exact || !accepts(old, new), "%s %zu is `%s`, and was `%s`", noun, i + 1, new->type,
                 old->type);
        if (g_strcmp0(old->fallback, new->fallback) != 0)
            note(verdict, !new->fallback, "%s %zu has %s default", noun, i + 1,
                 !new->fallback  ? "lost its"
                 : old->fallback ? "another"
                                 : "gained a");
    }
    for (size_t i = before->count; i < after->count; i++)
        note(verdict, exact || !is_optional(&after->items[i]), "%s %zu is new", noun, i + 1);
    for (size_t i = after->count; i < before->count; i++)
        note(verdict, true, "%s %zu is gone", noun, i + 1);
}

static void compare_traits(const Shape *before, const Shape *after, Verdict *verdict) {
    static const struct {
        Trait trait;
        const char *name;
        bool gain_breaks, loss_breaks;
    } traits[] = {
        {TRAIT_CONST, "const", false, true},
        {TRAIT_LVALUE, "for lvalues only", true, false},
        {TRAIT_RVALUE, "for rvalues only", true, false},
        {TRAIT_NOEXCEPT, "noexcept", false, true},
        {TRAIT_CONSTEXPR, "constexpr", false, true},
        {TRAIT_STATIC, "static", false, true},
        {TRAIT_VIRTUAL, "virtual", false, true},
        {TRAIT_EXPLICIT, "explicit", true, false},
        {TRAIT_FINAL, "final", true, false},
        {TRAIT_PURE, "pure virtual", true, false},
        {TRAIT_DELETED, "deleted", true, false},
    };
    /* Outside a class, static only says that each includer gets a copy. */
    bool is_member = IS_KIND(before, "method", "field") || (IS_KIND(before, "variable") && IS_KIND(after, "field"));
    unsigned changed = (before->traits ^ after->traits) & ~(is_member ? 0 : TRAIT_STATIC);
    unsigned overridden = before->traits & TRAIT_VIRTUAL ? TRAIT_CONST | TRAIT_NOEXCEPT : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(traits); i++) {
        bool gained = after->traits & traits[i].trait;
        if (changed & traits[i].trait)
            note(verdict, (gained ? traits[i].gain_breaks : traits[i].loss_breaks) || (overridden & traits[i].trait),
                 "it is %s %s", gained ? "now" : "no longer", traits[i].name);
    }
}

static void compare_types(const Shape *before, const Shape *after, Verdict *verdict) {
    bool is_function = IS_KIND(before, "function", "method");
    bool gives_more = strcmp(before->type, "void") == 0 || (g_str_has_suffix(after->type_meaning, "*") &&
                                                            takes_the_same(after->type_meaning, before->type_meaning) &&
                                                            g_str_has_suffix(before->type_meaning, "*"));
    if (strcmp(before->type, after->type) != 0 && strcmp(before->type_meaning, after->type_meaning) != 0)
        note(verdict, !is_function || !gives_more || is_implemented_by_users(before), "its %s is `%s`, and was `%s`",
             is_function ? "result" : "type", after->type, before->type);
    if (strcmp(before->constraint, after->constraint) != 0 &&
        strcmp(before->constraint_meaning, after->constraint_meaning) != 0)
        note(verdict, *after->constraint, "its constraint %s", *after->constraint ? "has changed" : "is gone");
}

/* An enumerator's number is built into its callers, where a constant such as a version is meant to change. */
static void compare_values(const Shape *before, const Shape *after, Verdict *verdict) {
    const char *old = api_string(before->symbol, "value"), *new = api_string(after->symbol, "value");
    if (!*old || !*new) {
        old = before->value;
        new = after->value;
    }
    if (strcmp(old, new) != 0)
        note(verdict, IS_KIND(before, "enumerator"), "its value is `%s`, and was `%s`", *new ? new : "none",
             *old ? old : "none");
}

static bool lists(const json_t *symbol, const char *key, const char *text) {
    g_autoptr(Arena) arena = arena_new();
    const json_t *array = json_object_get(symbol, key);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *item = json_string_value(json_array_get(array, i));
        if (item && strcmp(shape_tokens(arena, item), shape_tokens(arena, text)) == 0)
            return true;
    }
    return strcmp(key, "spaces") == 0 && json_array_size(array) == 0 && strcmp(text, "host") == 0;
}

static void compare_spaces(const json_t *before, const json_t *after, Verdict *verdict) {
    static const char *const spaces[][2] = {{"host", "host code"}, {"device", "device code"}, {"kernel", "a kernel"}};
    if (!json_object_get(before, "spaces") && !json_object_get(after, "spaces"))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++) {
        bool was = lists(before, "spaces", spaces[i][0]);
        if (was != lists(after, "spaces", spaces[i][0]))
            note(verdict, was, "it is %s %s", was ? "no longer" : "now", spaces[i][1]);
    }
}

static void note_bases_only_in(const Shape *one, const Shape *other, bool lost, Verdict *verdict) {
    for (size_t i = 0; i < one->bases.count; i++) {
        bool kept = false;
        for (size_t j = 0; j < other->ancestors.count; j++)
            kept |= strcmp(one->bases.items[i], other->ancestors.items[j]) == 0;
        if (!kept)
            note(verdict, lost, "it %s derives from %s", lost ? "no longer" : "now", one->bases.items[i]);
    }
}

static void compare_availability(const json_t *before, const json_t *after, Verdict *verdict) {
    const char *access = api_string(after, "access"), *condition = api_string(after, "condition");
    if (strcmp(api_string(before, "access"), access) != 0)
        note(verdict, *access, "it is now %s", *access ? access : "public");
    if (strcmp(api_string(before, "condition"), condition) != 0)
        note(verdict, *condition, "it is now declared %s%s", *condition ? "only if " : "always", condition);
}

static bool is_callable(const Shape *shape) {
    g_autofree char *head = g_strconcat("#define ", api_string(shape->symbol, "name"), "(", NULL);
    return !IS_KIND(shape, "macro") || g_str_has_prefix(api_string(shape->symbol, "signature"), head);
}

/* Returns false if the two are too unlike to compare further. */
static bool compare_kinds(const Shape *before, const Shape *after, Verdict *verdict) {
    const char *old = api_string(before->symbol, "kind"), *new = api_string(after->symbol, "kind");
    if (strcmp(old, new) == 0 || (IS_KIND(before, "class", "struct") && IS_KIND(after, "class", "struct")))
        return true;
    bool renamed = IS_KIND(before, "class", "struct", "union", "enum") && IS_KIND(after, "alias");
    bool called_alike = IS_KIND(before, "function", "macro") && IS_KIND(after, "function", "macro") &&
                        is_callable(before) && is_callable(after) && before->params.count == after->params.count;
    note(verdict, !renamed && !called_alike, "its kind is %s, and was %s", new, old);
    return false;
}

void rules_compare(const Shape *before, const Shape *after, Verdict *verdict) {
    if (!compare_kinds(before, after, verdict))
        return;
    compare_types(before, after, verdict);
    compare_parameters(&before->template_params, &after->template_params, "template parameter", false, verdict);
    compare_parameters(&before->params, &after->params, "parameter", is_implemented_by_users(before), verdict);
    compare_traits(before, after, verdict);
    compare_values(before, after, verdict);
    compare_spaces(before->symbol, after->symbol, verdict);
    note_bases_only_in(before, after, true, verdict);
    note_bases_only_in(after, before, false, verdict);
    compare_availability(before->symbol, after->symbol, verdict);
    /* Nobody could call it before. */
    verdict->breaks &= !(before->traits & TRAIT_DELETED);
}
