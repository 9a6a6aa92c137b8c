/* The rules of compatibility, one function for each part of a declaration. */
#include "diff/rules.h"

#include <string.h>

G_GNUC_PRINTF(3, 4) static void note(Verdict *verdict, bool breaks, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(g_string_append(verdict->reasons, verdict->reasons->len ? "; " : ""), format, arguments);
    va_end(arguments);
    verdict->breaks |= breaks;
}

static const char same_here[] = ", which is the same type on this platform";

/* Others write a function to match these, so their types must stay exactly as they are. */
static bool is_implemented_by_users(const Shape *shape) {
    const Symbol *symbol = shape->symbol;
    return (symbol->specifiers & SPECIFIER_VIRTUAL) || symbol->kind == KIND_ALIAS || symbol->kind == KIND_FIELD;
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

static bool accepts(const ShapeParameter *before, const ShapeParameter *after) {
    return shape_types_coincide(&before->type, &after->type) || takes_the_same(before->type.plain, after->type.plain) ||
           takes_the_same(before->type.meaning, after->type.meaning);
}

static bool is_optional(const ShapeParameter *param) {
    return param->fallback || strstr(param->type.plain, "...") || g_str_has_suffix(param->name, "...");
}

bool rules_needs_arguments(const Shape *shape) {
    return shape->params.count > 0 && !is_optional(&shape->params.items[0]);
}

bool rules_accepts_calls(const Shape *before, const Shape *after) {
    if (after->params.count < before->params.count)
        return false;
    for (size_t i = 0; i < before->params.count; i++)
        if (!accepts(&before->params.items[i], &after->params.items[i]))
            return false;
    for (size_t i = before->params.count; i < after->params.count; i++)
        if (!is_optional(&after->params.items[i]))
            return false;
    return true;
}

static void compare_parameters(const ShapeParameters *before, const ShapeParameters *after, const char *noun,
                               bool exact, Verdict *verdict) {
    for (size_t i = 0; i < MIN(before->count, after->count); i++) {
        const ShapeParameter *old = &before->items[i], *new = &after->items[i];
        bool coincide = shape_types_coincide(&old->type, &new->type);
        if (!shape_types_match(&old->type, &new->type))
            note(verdict, exact ? !coincide : !accepts(old, new), "%s %zu is `%s`, and was `%s`%s", noun, i + 1,
                 new->type.plain, old->type.plain, coincide ? same_here : "");
        if (old->fallback && !new->fallback)
            note(verdict, true, "%s %zu has lost its default", noun, i + 1);
        else if (g_strcmp0(old->fallback, new->fallback) != 0)
            note(verdict, false, "%s %zu has %s default", noun, i + 1, old->fallback ? "another" : "gained a");
    }
    for (size_t i = before->count; i < after->count; i++)
        note(verdict, exact || !is_optional(&after->items[i]), "%s %zu is new", noun, i + 1);
    for (size_t i = after->count; i < before->count; i++)
        note(verdict, true, "%s %zu is gone", noun, i + 1);
}

/* Each row is of a specifier or of a qualifier. */
static const struct {
    Specifier specifier;
    Qualifier qualifier;
    const char *name;
    bool gain_breaks, loss_breaks;
} keywords[] = {
    {0, QUALIFIER_CONST, "const", false, true},
    {0, QUALIFIER_LVALUE, "for lvalues only", true, false},
    {0, QUALIFIER_RVALUE, "for rvalues only", true, false},
    {0, QUALIFIER_NOEXCEPT, "noexcept", false, true},
    {SPECIFIER_CONSTEXPR, 0, "constexpr", false, true},
    {SPECIFIER_STATIC, 0, "static", false, true},
    {SPECIFIER_VIRTUAL, 0, "virtual", false, true},
    {SPECIFIER_EXPLICIT, 0, "explicit", true, false},
    {0, QUALIFIER_FINAL, "final", true, false},
    {0, QUALIFIER_PURE, "pure virtual", true, false},
    {0, QUALIFIER_DELETED, "deleted", true, false},
};

static bool has_keyword(const Symbol *symbol, size_t row) {
    return (symbol->specifiers & keywords[row].specifier) || (symbol->qualifiers & keywords[row].qualifier);
}

static void compare_keywords(const Symbol *before, const Symbol *after, Verdict *verdict) {
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++) {
        bool gained = has_keyword(after, i);
        /* Outside a class, static only says that each includer gets a copy. */
        bool is_about_linkage = keywords[i].specifier == SPECIFIER_STATIC && before->kind != KIND_METHOD;
        if (gained == has_keyword(before, i) || is_about_linkage)
            continue;
        bool binds_overrides = (before->specifiers & SPECIFIER_VIRTUAL) &&
                               (keywords[i].qualifier & (QUALIFIER_CONST | QUALIFIER_NOEXCEPT));
        note(verdict, (gained ? keywords[i].gain_breaks : keywords[i].loss_breaks) || binds_overrides, "it is %s %s",
             gained ? "now" : "no longer", keywords[i].name);
    }
}

/* A result where there was none, or one that has lost its const, serves every old call. */
static bool gives_more(const ShapeType *before, const ShapeType *after) {
    bool are_pointers = g_str_has_suffix(before->meaning, "*") && g_str_has_suffix(after->meaning, "*");
    return strcmp(before->plain, "void") == 0 || (are_pointers && takes_the_same(after->meaning, before->meaning));
}

/* `char name[NAME_SIZE]` changes with its macro, though no token of it does. */
static bool has_other_bounds(const Shape *before, const Shape *after) {
    if (!before->symbol->type.is_array || !before->type.canonical || !after->type.canonical)
        return false;
    const char *old = strchr(before->type.canonical, '['), *new = strchr(after->type.canonical, '[');
    return old && new && strcmp(old, new) != 0;
}

static void compare_types(const Shape *before, const Shape *after, Verdict *verdict) {
    bool is_function = symbol_is_function(before->symbol);
    bool coincide = shape_types_coincide(&before->type, &after->type);
    bool is_harmless = is_function && gives_more(&before->type, &after->type) && !is_implemented_by_users(before);
    if (!shape_types_match(&before->type, &after->type))
        note(verdict, !is_harmless && !coincide, "its %s is `%s`, and was `%s`%s", is_function ? "result" : "type",
             after->type.plain, before->type.plain, coincide ? same_here : "");
    else if (has_other_bounds(before, after))
        note(verdict, true, "its type is `%s`, and was `%s`", after->type.canonical, before->type.canonical);
    bool is_constrained = *after->constraint.plain;
    if (!shape_types_match(&before->constraint, &after->constraint))
        note(verdict, is_constrained, "its constraint %s", is_constrained ? "has changed" : "is gone");
}

/* An enumerator's number is built into its callers, where a constant such as a version is meant to change. */
static void compare_values(const Shape *before, const Shape *after, Verdict *verdict) {
    bool are_numbered = before->symbol->value && after->symbol->value;
    const char *old = are_numbered ? before->symbol->value : before->value;
    const char *new = are_numbered ? after->symbol->value : after->value;
    if (strcmp(old, new) != 0)
        note(verdict, before->symbol->kind == KIND_ENUMERATOR, "its value is `%s`, and was `%s`", *new ? new : "none",
             *old ? old : "none");
}

static void compare_spaces(const Symbol *before, const Symbol *after, Verdict *verdict) {
    static const struct {
        Space space;
        const char *name;
    } spaces[] = {{SPACE_HOST, "host code"}, {SPACE_DEVICE, "device code"}, {SPACE_KERNEL, "a kernel"}};
    unsigned old = before->spaces ? before->spaces : SPACE_HOST;
    unsigned new = after->spaces ? after->spaces : SPACE_HOST;
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++) {
        bool was = old & spaces[i].space;
        if ((old ^ new) & spaces[i].space)
            note(verdict, was, "it is %s %s", was ? "no longer" : "now", spaces[i].name);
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

static void compare_availability(const Symbol *before, const Symbol *after, Verdict *verdict) {
    if (before->access != after->access)
        note(verdict, after->access != ACCESS_PUBLIC, "it is now %s", access_name(after->access));
    if (after->condition && g_strcmp0(before->condition, after->condition) != 0)
        note(verdict, true, "it is now declared only if %s", after->condition);
    else if (before->condition && !after->condition)
        note(verdict, false, "it is now declared always");
}

static bool is_class(const Symbol *symbol) {
    return symbol->kind == KIND_CLASS || symbol->kind == KIND_STRUCT;
}

static bool is_called_by_name(const Symbol *symbol) {
    return symbol->kind == KIND_FUNCTION || (symbol->kind == KIND_MACRO && symbol->is_callable);
}

/* Returns false if the two are too unlike to compare further. */
static bool compare_kinds(const Symbol *before, const Symbol *after, Verdict *verdict) {
    if (before->kind == after->kind || (is_class(before) && is_class(after)))
        return true;
    bool is_renamed = symbol_is_type(before) && after->kind == KIND_ALIAS;
    bool is_called_alike =
        is_called_by_name(before) && is_called_by_name(after) && before->params.count == after->params.count;
    note(verdict, !is_renamed && !is_called_alike, "its kind is %s, and was %s", symbol_kind_name(after->kind),
         symbol_kind_name(before->kind));
    return false;
}

void rules_compare(const Shape *before, const Shape *after, Verdict *verdict) {
    if (!compare_kinds(before->symbol, after->symbol, verdict))
        return;
    compare_types(before, after, verdict);
    compare_parameters(&before->template_params, &after->template_params, "template parameter", false, verdict);
    compare_parameters(&before->params, &after->params, "parameter", is_implemented_by_users(before), verdict);
    compare_keywords(before->symbol, after->symbol, verdict);
    compare_values(before, after, verdict);
    compare_spaces(before->symbol, after->symbol, verdict);
    note_bases_only_in(before, after, true, verdict);
    note_bases_only_in(after, before, false, verdict);
    compare_availability(before->symbol, after->symbol, verdict);
    /* Nobody could call it before. */
    verdict->breaks &= !(before->symbol->qualifiers & QUALIFIER_DELETED);
}
