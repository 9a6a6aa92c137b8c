/* Spells the fields of a symbol for comparison. */
#include "diff/shape.h"

#include "signature/meaning.h"

#include <string.h>

static ShapeType spell_type(Arena *arena, const Symbol *symbol, const Type *type) {
    return (ShapeType){type_plain(arena, symbol, type), type_meaning(arena, symbol, type), type->canonical};
}

/* A parameter's own const is no business of its caller: `const int` -> `int`, and `char * const` -> `char *`. */
static const char *without_own_const(Arena *arena, const char *type) {
    if (g_str_has_suffix(type, "* const"))
        return arena_strndup(arena, type, strlen(type) - strlen(" const"));
    return g_str_has_prefix(type, "const ") && !strpbrk(type, "*&[") ? type + strlen("const ") : type;
}

/* A parameter that is an array of one dimension is a pointer: `int [ 4 ]` -> `int *`. */
static const char *decayed(Arena *arena, const char *type) {
    const char *bracket = strpbrk(type, "[(");
    bool is_array = bracket && *bracket == '[' && !strchr(bracket + 1, '[') && g_str_has_suffix(type, "]");
    return is_array ? arena_printf(arena, "%.*s*", (int)(bracket - type), type) : type;
}

static ShapeParameters spell_parameters(Arena *arena, const Symbol *symbol, const ParameterList *params) {
    ShapeParameters list = {0};
    for (size_t i = 0; i < params->count; i++) {
        const Parameter *param = &params->items[i];
        ShapeType type = spell_type(arena, symbol, &param->type);
        bool takes_any_type = params == &symbol->template_params && !*type.plain;
        type.plain = takes_any_type ? "typename" : without_own_const(arena, type.plain);
        type.meaning = decayed(arena, without_own_const(arena, type.meaning));
        const char *fallback = param->default_value ? tokens_spaced(arena, param->default_value) : NULL;
        LIST_PUSH(arena, list, (ShapeParameter){param->name, type, fallback});
    }
    return list;
}

static ShapeType spell_constraint(Arena *arena, const Symbol *symbol) {
    Clause clause = symbol->kind == KIND_CONCEPT ? symbol->initializer : symbol->constraint;
    const char *plain = tokens_spaced(arena, clause.text);
    bool is_in_one_place = clause.text && strlen(clause.text) == clause.span.length;
    Type as_type = {.before = {&clause.span, 1, 1}};
    return (ShapeType){plain, is_in_one_place ? type_meaning(arena, symbol, &as_type) : plain, NULL};
}

/* A callback is compared as a function is, by its result and by each parameter. */
static ShapeType spell_main_type(Arena *arena, const Symbol *symbol) {
    ShapeType type = spell_type(arena, symbol, symbol->result.text ? &symbol->result : &symbol->type);
    const char *key = symbol->specifiers & SPECIFIER_SCOPED ? "enum class" : "enum";
    const char *width = symbol->bit_width.text;
    if (symbol->kind == KIND_ENUM) {
        type.plain = arena_printf(arena, "%s%s%s", key, *type.plain ? " : " : "", type.plain);
        return (ShapeType){type.plain, arena_printf(arena, "%s %s", key, type.meaning), NULL};
    }
    if (width) {
        type.plain = arena_printf(arena, "%s : %s", type.plain, tokens_spaced(arena, width));
        return (ShapeType){type.plain, arena_printf(arena, "%s : %s", type.meaning, tokens_spaced(arena, width)), NULL};
    }
    return type;
}

Shape *shape_of(Arena *arena, const json_t *object, const Symbol *symbol) {
    Shape *shape = ARENA_NEW(arena, Shape);
    *shape = (Shape){.object = object,
                     .symbol = symbol,
                     .type = spell_main_type(arena, symbol),
                     .constraint = spell_constraint(arena, symbol),
                     .value = symbol->kind == KIND_CONCEPT ? "" : tokens_spaced(arena, symbol->initializer.text),
                     .params = spell_parameters(arena, symbol, &symbol->params),
                     .template_params = spell_parameters(arena, symbol, &symbol->template_params)};
    for (size_t i = 0; i < symbol->bases.count; i++)
        if (symbol->bases.items[i].access == ACCESS_PUBLIC)
            LIST_PUSH(arena, shape->bases, type_meaning(arena, symbol, &symbol->bases.items[i].type));
    return shape;
}

/* A change to an alias is reported at the alias, and not again wherever it is used. */
bool shape_types_match(const ShapeType *before, const ShapeType *after) {
    return strcmp(before->plain, after->plain) == 0 || strcmp(before->meaning, after->meaning) == 0;
}

bool shape_types_coincide(const ShapeType *before, const ShapeType *after) {
    return before->canonical && g_strcmp0(before->canonical, after->canonical) == 0;
}
