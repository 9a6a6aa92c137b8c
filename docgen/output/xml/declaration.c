/* Puts the parts of a declaration together. */
#include "output/xml/declaration.h"

#include <string.h>

static void add_words(const XmlPlan *plan, CodeWordList *words, CodeWordList more) {
    words_add_list(plan, words, &more);
}

CodeWordList declaration_bare_type(const XmlPlan *plan, const Symbol *symbol, const Type *type) {
    CodeWordList words = type_before(plan, symbol, type);
    add_words(plan, &words, type_after(plan, symbol, type));
    return words;
}

CodeWordList declaration_expression(const XmlPlan *plan, const char *text) {
    CodeWordList words = {0};
    words_add_text(plan, &words, text);
    return macros_expand(plan, &words, EXPAND_FOR_SPHINX);
}

SplitParameter declaration_parameter(const XmlPlan *plan, const Symbol *symbol, const Parameter *param) {
    SplitParameter split = {.type = type_before(plan, symbol, &param->type),
                            .default_value = declaration_expression(plan, param->default_value),
                            .name = param->name};
    CodeWordList after = type_after(plan, symbol, &param->type);
    words_add_list(plan, word_is(&after, 0, "[") ? &split.array : &split.type, &after);
    if (split.type.count == 0 && (!*split.name || strcmp(split.name, "...") == 0)) {
        words_add_text(plan, &split.type, "...");
        split.name = "";
    }
    return split;
}

static void add_parameter(const XmlPlan *plan, CodeWordList *words, const Symbol *symbol, const Parameter *param) {
    size_t start = words->count;
    add_words(plan, words, type_before(plan, symbol, &param->type));
    words_add_text(plan, words, param->name);
    add_words(plan, words, type_after(plan, symbol, &param->type));
    if (words->count == start)
        words_add_text(plan, words, "...");
    if (!param->default_value)
        return;
    CodeWordList value = declaration_expression(plan, param->default_value);
    words_add_text(plan, words, "=");
    for (size_t i = 0; i < value.count; i++)
        LIST_PUSH(plan->arena, *words, (CodeWord){value.items[i].text, i > 0 && value.items[i].after_space, NULL});
}

bool declaration_says_void(const XmlPlan *plan, const Symbol *function) {
    CodeWordList written = {0};
    if (function->params.count == 0)
        words_add_span(plan, &written, function, function->params_span);
    return word_is(&written, 1, "void");
}

typedef struct {
    unsigned flag;
    const char *text;
} FlagWord;

static void add_flags(const XmlPlan *plan, CodeWordList *words, unsigned flags, const FlagWord *spellings) {
    for (; spellings->text; spellings++)
        if (flags & spellings->flag)
            words_add_text(plan, words, spellings->text);
}

static bool has_trailing_result(const Symbol *function) {
    return function->result.span.length > 0 && function->result.span.start > function->name_span.start;
}

/* A conversion's type is its name, and a deduction guide's stays behind its parameters. */
static bool has_result(const Symbol *function) {
    bool is_special = function->kind == KIND_CONSTRUCTOR || function->kind == KIND_DESTRUCTOR;
    return function->result.text && !is_special && !function->is_deduction_guide &&
           !span_holds(function->name_span, function->result.span.start);
}

static const char *function_arguments(const XmlPlan *plan, const Symbol *function) {
    static const FlagWord first[] = {{QUALIFIER_CONST, "const"},
                                     {QUALIFIER_VOLATILE, "volatile"},
                                     {QUALIFIER_LVALUE, "&"},
                                     {QUALIFIER_RVALUE, "&&"},
                                     {0}};
    static const FlagWord last[] = {
        {QUALIFIER_OVERRIDE, "override"}, {QUALIFIER_FINAL, "final"},        {QUALIFIER_PURE, "=0"},
        {QUALIFIER_DELETED, "=delete"},   {QUALIFIER_DEFAULTED, "=default"}, {0}};
    CodeWordList words = {0};
    words_add_text(plan, &words, declaration_says_void(plan, function) ? "(void" : "(");
    for (size_t i = 0; i < function->params.count; i++) {
        words_add_text(plan, &words, i > 0 ? "," : "");
        add_parameter(plan, &words, function, &function->params.items[i]);
    }
    words_add_text(plan, &words, ")");
    add_flags(plan, &words, function->qualifiers, first);
    CodeWordList exceptions = declaration_expression(plan, function->exceptions.text);
    if (word_is(&exceptions, 0, "noexcept"))
        words_add_list(plan, &words, &exceptions);
    else if ((function->qualifiers & QUALIFIER_NOEXCEPT) && exceptions.count == 0)
        words_add_text(plan, &words, "noexcept");
    if (has_result(function) && !has_trailing_result(function))
        add_words(plan, &words, type_after(plan, function, &function->result));
    if (function->is_deduction_guide) {
        CodeWordList deduced = declaration_bare_type(plan, function, &function->result);
        return arena_printf(plan->arena, "%s -> %s", words_spell(plan, &words), words_spell(plan, &deduced));
    }
    add_flags(plan, &words, function->qualifiers, last);
    return words_spell(plan, &words);
}

bool declaration_is_using(const Member *member) {
    return member->kind == MEMBER_TYPEDEF && !(member->symbol->specifiers & SPECIFIER_TYPEDEF);
}

const char *declaration_arguments(const XmlPlan *plan, const Member *member) {
    if (member_is_function(member))
        return function_arguments(plan, member->symbol);
    if (declaration_is_using(member) || (member->kind == MEMBER_TYPEDEF && member->symbol->kind != KIND_ALIAS))
        return "";
    CodeWordList after = type_after(plan, member->symbol, &member->symbol->type);
    return words_spell(plan, &after);
}

/* The typedef that the model has joined to its struct or enum:  struct grid_s * */
static CodeWordList tagged_type(const XmlPlan *plan, const Symbol *symbol) {
    CodeWordList words = {0};
    words_add_text(plan, &words, symbol_kind_name(symbol->kind));
    const LinkTarget *target = plan_target(plan, symbol);
    bool is_elsewhere = target && (!target->member || target->member->kind == MEMBER_ENUM);
    LIST_PUSH(plan->arena, words,
              (CodeWord){symbol->tag ? symbol->tag : symbol->name, true, is_elsewhere ? symbol : NULL});
    words_add_text(plan, &words, symbol->is_pointer ? "*" : "");
    return words;
}

/* `struct { ... } position` becomes `struct @position`, which Sphinx shows as an anonymous struct. */
static CodeWordList without_body(const XmlPlan *plan, const Member *member, CodeWordList words) {
    CodeWordList kept = {0};
    for (size_t i = 0; i < words.count; i++) {
        if (!word_is(&words, i, "{") || !word_is(&words, i + 1, "...") || !word_is(&words, i + 2, "}")) {
            LIST_PUSH(plan->arena, kept, words.items[i]);
            continue;
        }
        bool is_unnamed = i > 0 && g_strv_contains((const char *const[]){"struct", "union", "class", "enum", NULL},
                                                   words.items[i - 1].text);
        if (is_unnamed)
            LIST_PUSH(plan->arena, kept,
                      (CodeWord){arena_printf(plan->arena, "@%s", member->symbol->name), true, NULL});
        i += 2;
    }
    return kept;
}

static CodeWordList plain_type(const XmlPlan *plan, const Member *member) {
    const Symbol *symbol = member->symbol;
    if (member_is_function(member)) {
        if (!has_result(symbol))
            return (CodeWordList){0};
        if (has_trailing_result(symbol))
            return declaration_bare_type(plan, symbol, &symbol->result);
        return type_before(plan, symbol, &symbol->result);
    }
    if (member->kind == MEMBER_TYPEDEF && symbol->kind != KIND_ALIAS)
        return tagged_type(plan, symbol);
    if (declaration_is_using(member))
        return declaration_bare_type(plan, symbol, &symbol->type);
    return without_body(plan, member, type_before(plan, symbol, &symbol->type));
}

/* Breathe 4 shows `constexpr` only if it is in the type. */
CodeWordList declaration_type(const XmlPlan *plan, const Member *member) {
    static const FlagWord in_type[] = {{SPECIFIER_CONSTEXPR, "constexpr"}, {0}};
    CodeWordList words = {0}, type = plain_type(plan, member);
    if (!word_is(&type, 0, "constexpr"))
        add_flags(plan, &words, member->specifiers, in_type);
    words_add_list(plan, &words, &type);
    return words;
}

static const char *scope_with_parameters(const XmlPlan *plan, const Compound *scope) {
    const Symbol *class = scope->kind == COMPOUND_RECORD ? scope->symbol : NULL;
    const LinkTarget *outer =
        class && class->scope && symbol_is_record(class->scope) ? plan_target(plan, class->scope) : NULL;
    GString *name = g_string_new(NULL);
    if (outer && !outer->member && g_str_has_prefix(scope->name, outer->compound->name))
        g_string_printf(name, "%s%s", scope_with_parameters(plan, outer->compound),
                        scope->name + strlen(outer->compound->name));
    else
        g_string_assign(name, scope->name);
    size_t count = class && !strchr(class->name, '<') ? class->template_params.count : 0;
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(name, "%s %s%s", i == 0 ? "<" : ",", class->template_params.items[i].name,
                               i + 1 == count ? " >" : "");
    return arena_take(plan->arena, g_string_free(name, false));
}

const char *declaration_scoped_name(const XmlPlan *plan, const Member *member) {
    if (!member->scope || member->kind == MEMBER_FRIEND)
        return member->name;
    return arena_printf(plan->arena, "%s::%s", scope_with_parameters(plan, member->scope), member->name);
}

const char *declaration_definition(const XmlPlan *plan, const Member *member) {
    static const FlagWord before_type[] = {{SPECIFIER_STATIC, "static"}, {SPECIFIER_VIRTUAL, "virtual"}, {0}};
    const char *name = declaration_scoped_name(plan, member);
    CodeWordList start = {0}, type = declaration_type(plan, member);
    if (declaration_is_using(member))
        return arena_printf(plan->arena, "using %s = %s", name, words_spell(plan, &type));
    words_add_text(plan, &start, member->kind == MEMBER_TYPEDEF ? "typedef" : "");
    add_flags(plan, &start, member->specifiers, before_type);
    words_add_list(plan, &start, &type);
    const char *space = start.count > 0 ? " " : "";
    const char *after = member_is_function(member) ? "" : declaration_arguments(plan, member);
    return arena_printf(plan->arena, "%s%s%s%s", words_spell(plan, &start), space, name, after);
}

unsigned declaration_specifiers(const XmlPlan *plan, const Symbol *symbol) {
    static const FlagWord specifiers[] = {{SPECIFIER_STATIC, "static"},       {SPECIFIER_INLINE, "inline"},
                                          {SPECIFIER_CONSTEXPR, "constexpr"}, {SPECIFIER_VIRTUAL, "virtual"},
                                          {SPECIFIER_EXPLICIT, "explicit"},   {SPECIFIER_FRIEND, "friend"}};
    CodeWordList words = {0};
    words_add_span(plan, &words, symbol, symbol->type_span);
    words = macros_expand(plan, &words, EXPAND_AS_ASKED);
    unsigned flags = symbol->specifiers;
    for (size_t i = 0; i < words.count && !word_is(&words, i, "<"); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(specifiers); j++)
            flags |= word_is(&words, i, specifiers[j].text) ? specifiers[j].flag : 0;
    return flags;
}
