/* Writes a `memberdef`. */
#include "output/xml/declaration.h"
#include "output/xml/elements.h"

#include <string.h>

static const char *number(const XmlFile *file, int value) {
    return value != 0 ? arena_printf(file->plan->arena, "%d", value) : NULL;
}

static const char *path_of(const XmlFile *file, Location location) {
    const XmlPlan *plan = file->plan;
    return location.file ? plan_shown_path(plan, &plan->settings->xml.strip_from_paths, location.file->absolute) : NULL;
}

void xml_put_location(XmlFile *file, const Symbol *symbol, Location location) {
    const char *path = path_of(file, location), *line = number(file, location.line);
    const char *column = number(file, location.column);
    bool is_declared = symbol_is_function(symbol) && location.line != symbol->definition.line;
    Location body = symbol->definition;
    xml_empty(file->out, "location", "file", path, "line", line, "column", column, "declfile",
              is_declared ? path : NULL, "declline", is_declared ? line : NULL, "declcolumn",
              is_declared ? column : NULL, "bodyfile", path_of(file, body), "bodystart", number(file, body.line),
              "bodyend", body.file ? number(file, symbol->last_line) : NULL, NULL);
    xml_end_line(file->out);
}

static void put_words(XmlFile *file, const char *tag, const CodeWordList *words) {
    xml_open(file->out, tag, NULL);
    words_put(file->plan, file->out, words);
    xml_close_line(file->out, tag);
}

static void put_parameter(XmlFile *file, const Symbol *symbol, const Parameter *param, bool is_of_template) {
    SplitParameter split = declaration_parameter(file->plan, symbol, param);
    /* Doxygen leaves the name of `class T` in its type. */
    bool is_type = is_of_template && split.type.count == 1 &&
                   (word_is(&split.type, 0, "class") || word_is(&split.type, 0, "typename"));
    if (is_type)
        words_add_text(file->plan, &split.type, split.name);
    xml_open(file->out, "param", NULL);
    xml_end_line(file->out);
    put_words(file, "type", &split.type);
    if (*split.name && !is_type)
        xml_element(file->out, "declname", split.name, NULL);
    if (*split.name && !is_type && is_of_template)
        xml_element(file->out, "defname", split.name, NULL);
    if (split.array.count > 0)
        xml_element(file->out, "array", words_spell(file->plan, &split.array), NULL);
    if (split.default_value.count > 0)
        put_words(file, "defval", &split.default_value);
    xml_close_line(file->out, "param");
}

void xml_put_template_parameters(XmlFile *file, const Symbol *symbol) {
    if (symbol->template_span.length == 0 && symbol->template_params.count == 0)
        return;
    xml_open(file->out, "templateparamlist", NULL);
    xml_end_line(file->out);
    for (size_t i = 0; i < symbol->template_params.count; i++)
        put_parameter(file, symbol, &symbol->template_params.items[i], true);
    xml_close_line(file->out, "templateparamlist");
}

static void put_function_parameters(XmlFile *file, const Symbol *function) {
    if (declaration_says_void(file->plan, function))
        g_string_append(file->out, "<param>\n<type>void</type>\n</param>\n");
    for (size_t i = 0; i < function->params.count; i++)
        put_parameter(file, function, &function->params.items[i], false);
}

/* `F()` has one empty parameter, which tells it from `F`. */
static void put_macro_parameters(XmlFile *file, const Symbol *macro) {
    if (macro->is_callable && macro->params.count == 0)
        xml_element(file->out, "param", NULL, NULL);
    for (size_t i = 0; i < macro->params.count; i++) {
        xml_open(file->out, "param", NULL);
        xml_element(file->out, "defname", *macro->params.items[i].name ? macro->params.items[i].name : "...", NULL);
        xml_close_line(file->out, "param");
    }
}

/* Sphinx can't parse a lambda or a list of designators, so a value that has braces with more than values in them is
 * left out. */
static bool is_plain_value(const CodeWordList *value) {
    for (size_t i = 0; i < value->count; i++) {
        bool follows_operand = i > 0 && !strchr("{,=(", value->items[i - 1].text[0]);
        if (word_is(value, i, ";") || (!follows_operand && (word_is(value, i, "[") || word_is(value, i, "."))))
            return false;
    }
    return true;
}

static void put_initializer(XmlFile *file, const Symbol *symbol) {
    if (symbol->replacement && *symbol->replacement)
        xml_element(file->out, "initializer", symbol->replacement, NULL);
    const char *text = symbol->kind == KIND_MACRO ? NULL : symbol->initializer.text;
    CodeWordList value = declaration_expression(file->plan, text);
    if (value.count == 0 || !is_plain_value(&value))
        return;
    xml_open(file->out, "initializer", NULL);
    xml_text(file->out, "=");
    for (size_t i = 0; i < value.count; i++) {
        xml_text(file->out, i == 0 || value.items[i].after_space ? " " : "");
        xml_text(file->out, value.items[i].text);
    }
    xml_close_line(file->out, "initializer");
}

static void put_enumerator(XmlFile *file, const Symbol *value) {
    file->owner = *plan_target(file->plan, value);
    xml_open(file->out, "enumvalue", "id", file->owner.id, "prot", access_name(value->access), NULL);
    xml_end_line(file->out);
    xml_element(file->out, "name", value->name, NULL);
    put_initializer(file, value);
    xml_put_descriptions(file, value, NULL);
    xml_close_line(file->out, "enumvalue");
}

static const char *virtual_kind(const Symbol *function) {
    if (function->qualifiers & QUALIFIER_PURE)
        return "pure-virtual";
    return function->specifiers & SPECIFIER_VIRTUAL ? "virtual" : "non-virtual";
}

static const char *reference_kind(const Symbol *function) {
    if (function->qualifiers & QUALIFIER_RVALUE)
        return "rvalue";
    return function->qualifiers & QUALIFIER_LVALUE ? "lvalue" : NULL;
}

/* One that is defined in its class is inline without the word. */
static bool is_inline(const Member *member) {
    const Symbol *function = member->symbol;
    bool is_in_class = member->scope && member->scope->kind == COMPOUND_RECORD;
    bool has_body_here = function->definition.file == function->location.file &&
                         function->definition.line == function->location.line &&
                         !(function->qualifiers & (QUALIFIER_DELETED | QUALIFIER_DEFAULTED));
    return (member->specifiers & SPECIFIER_INLINE) || (is_in_class && has_body_here);
}

static void open_member(GString *out, const Member *member) {
    const Symbol *symbol = member->symbol;
    unsigned specifiers = member->specifiers, qualifiers = symbol->qualifiers;
    const char *kind = member_kind_name(member->kind), *access = access_name(symbol->access);
    const char *is_static = xml_yes_no(specifiers & SPECIFIER_STATIC);
    const char *is_constexpr = xml_yes_only(specifiers & SPECIFIER_CONSTEXPR);
    /* clang-format off */
    if (member_is_function(member))
        xml_open(out, "memberdef", "kind", kind, "id", member->id, "prot", access, "static", is_static,
                 "nodiscard", xml_yes_only(specifiers & SPECIFIER_NODISCARD),
                 "constexpr", is_constexpr,
                 "consteval", xml_yes_only(specifiers & SPECIFIER_CONSTEVAL),
                 "const", xml_yes_no(qualifiers & QUALIFIER_CONST),
                 "volatile", xml_yes_only(qualifiers & QUALIFIER_VOLATILE),
                 "explicit", xml_yes_no(specifiers & SPECIFIER_EXPLICIT),
                 "inline", xml_yes_no(is_inline(member)),
                 "refqual", reference_kind(symbol),
                 "final", xml_yes_only(qualifiers & QUALIFIER_FINAL),
                 "noexcept", xml_yes_only(qualifiers & QUALIFIER_NOEXCEPT),
                 "virt", virtual_kind(symbol), NULL);
    else if (member->kind == MEMBER_VARIABLE)
        xml_open(out, "memberdef", "kind", kind, "id", member->id, "prot", access, "static", is_static,
                 "extern", xml_yes_only(specifiers & SPECIFIER_EXTERN),
                 "constexpr", is_constexpr,
                 "constinit", xml_yes_only(specifiers & SPECIFIER_CONSTINIT),
                 "mutable", xml_yes_no(specifiers & SPECIFIER_MUTABLE), NULL);
    else
        xml_open(out, "memberdef", "kind", kind, "id", member->id, "prot", access, "static", "no",
                 "strong", member->kind == MEMBER_ENUM ? xml_yes_no(specifiers & SPECIFIER_SCOPED) : NULL, NULL);
    /* clang-format on */
    xml_end_line(out);
}

static void put_declaration(XmlFile *file, const Member *member) {
    const XmlPlan *plan = file->plan;
    const Symbol *symbol = member->symbol;
    xml_put_template_parameters(file, symbol);
    if (member->kind != MEMBER_MACRO) {
        CodeWordList type = declaration_type(plan, member);
        put_words(file, "type", &type);
    }
    if (member->kind != MEMBER_MACRO && member->kind != MEMBER_ENUM) {
        xml_element(file->out, "definition", declaration_definition(plan, member), NULL);
        xml_element(file->out, "argsstring", declaration_arguments(plan, member), NULL);
    }
    xml_element(file->out, "name", member->name, NULL);
    if (member->scope)
        xml_element(file->out, "qualifiedname", arena_printf(plan->arena, "%s::%s", member->scope->name, member->name),
                    NULL);
    if (symbol->bit_width.text)
        xml_element(file->out, "bitfield", symbol->bit_width.text, NULL);
    const LinkTarget *overridden = plan_target(plan, symbol->overrides);
    if (overridden)
        xml_element(file->out, "reimplements", member->name, "refid", overridden->id, NULL);
}

void xml_put_member(XmlFile *file, const Member *member) {
    const Symbol *symbol = member->symbol;
    open_member(file->out, member);
    put_declaration(file, member);
    if (member->kind == MEMBER_MACRO)
        put_macro_parameters(file, symbol);
    else if (member_is_function(member))
        put_function_parameters(file, symbol);
    for (size_t i = 0; i < member->values.count; i++)
        put_enumerator(file, member->values.items[i]);
    if (symbol->constraint.text)
        xml_element(file->out, "requiresclause", symbol->constraint.text, NULL);
    /* Another file may give it another value. */
    if (!member->is_repeat && (member->kind == MEMBER_MACRO || member->kind == MEMBER_VARIABLE))
        put_initializer(file, symbol);
    file->owner = (LinkTarget){member->id, member->home, (Member *)member};
    xml_put_descriptions(file, symbol->kind == KIND_ENUMERATOR ? NULL : symbol, NULL);
    xml_element(file->out, "inbodydescription", NULL, NULL);
    xml_put_location(file, symbol, member->location);
    xml_close_line(file->out, "memberdef");
}
