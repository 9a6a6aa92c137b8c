/*
 * Rebuilds the text that Doxygen 1.18 hashes for a member's id. Exhale names its pages by these ids, and Breathe, MkDoxy
 * and m.css their anchors, so a link to a member survives only where this is exact.
 *
 * It is the member's definition, name and arguments, but as written: export macros are still there.
 */
#include "output/xml/declaration.h"

#include <string.h>

/* Without attributes, and without the specifiers that Doxygen has attributes of the XML for. */
static CodeWordList written_prefix(const XmlPlan *plan, const Member *member) {
    static const char *const dropped[] = {"inline", "explicit", "extern", "friend", "mutable", "typedef", NULL};
    CodeWordList written = {0}, kept = {0};
    words_add_span(plan, &written, member->symbol, member->symbol->type_span);
    written = macros_expand(plan, &written, EXPAND_AS_ASKED);
    for (size_t i = 0; i < written.count; i++) {
        if (word_is(&written, i, "[") && word_is(&written, i + 1, "[")) {
            while (i < written.count && !(word_is(&written, i, "]") && word_is(&written, i - 1, "]")))
                i++;
            continue;
        }
        bool is_dropped = g_strv_contains(dropped, written.items[i].text) || written.items[i].text[0] == '"' ||
                          (member->kind == MEMBER_VARIABLE && word_is(&written, i, "static"));
        if (!is_dropped)
            LIST_PUSH(plan->arena, kept, written.items[i]);
    }
    return kept;
}

/* Outside functions, Doxygen keeps the source's spaces, but for those before the last stars:  `char *`  ->  `char*` */
static const char *spell_as_written(const XmlPlan *plan, const CodeWordList *words, bool joins_stars) {
    size_t stars = words->count;
    while (joins_stars && stars > 0 && strchr("*&", words->items[stars - 1].text[0]))
        stars--;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < words->count; i++)
        g_string_append_printf(text, "%s%s", i > 0 && i < stars && words->items[i].after_space ? " " : "",
                               words->items[i].text);
    return arena_take(plan->arena, g_string_free(text, false));
}

static const char *function_text(const XmlPlan *plan, const Member *member) {
    const Symbol *function = member->symbol;
    CodeWordList prefix = written_prefix(plan, member);
    if (word_is(&prefix, prefix.count - 1, "auto") && function->result.span.start > function->name_span.start) {
        CodeWordList result = declaration_bare_type(plan, function, &function->result);
        prefix.count--;
        words_add_list(plan, &prefix, &result);
    }
    return arena_printf(plan->arena, "%s%s%s%s%s", words_spell(plan, &prefix), prefix.count > 0 ? " " : "",
                        declaration_scoped_name(plan, member), member->name, declaration_arguments(plan, member));
}

static const char *alias_text(const XmlPlan *plan, const Member *member) {
    CodeWordList type = declaration_bare_type(plan, member->symbol, &member->symbol->type);
    return arena_printf(plan->arena, "using %s =  %s%s", declaration_scoped_name(plan, member),
                        spell_as_written(plan, &type, false), member->name);
}

/* The name of a pointer to a function stands after its closed bracket:  typedef void(*) name(int) */
static const char *object_text(const XmlPlan *plan, const Member *member) {
    const char *arguments = declaration_arguments(plan, member), *type = NULL;
    if (arguments[0] == ')') {
        CodeWordList words = declaration_type(plan, member);
        type = arena_printf(plan->arena, "%s)", words_spell(plan, &words));
        arguments++;
    } else {
        CodeWordList words =
            member->kind == MEMBER_VARIABLE ? written_prefix(plan, member) : declaration_type(plan, member);
        type = spell_as_written(plan, &words, true);
    }
    return arena_printf(plan->arena, "%s%s %s%s%s%s", member->kind == MEMBER_TYPEDEF ? "typedef " : "", type,
                        declaration_scoped_name(plan, member), arguments, member->name, arguments);
}

static const char *macro_text(const XmlPlan *plan, const Symbol *macro) {
    CodeWordList params = {0};
    words_add_span(plan, &params, macro, macro->params_span);
    return arena_printf(plan->arena, "#define %s%s%s", macro->name, macro->name, words_spell(plan, &params));
}

static const char *enum_text(const XmlPlan *plan, const Member *member) {
    CodeWordList base = declaration_type(plan, member);
    const char *name =
        member->scope ? arena_printf(plan->arena, "%s::%s", member->scope->name, member->name) : member->name;
    return arena_printf(plan->arena, "%s%s%s%s", name, base.count > 0 ? " : " : "", words_spell(plan, &base),
                        member->name);
}

static const char *plain_identity(const XmlPlan *plan, const Member *member) {
    switch (member->kind) {
    case MEMBER_MACRO:
        return macro_text(plan, member->symbol);
    case MEMBER_ENUM:
        return enum_text(plan, member);
    case MEMBER_FUNCTION:
    case MEMBER_FRIEND:
        return function_text(plan, member);
    default:
        return declaration_is_using(member) ? alias_text(plan, member) : object_text(plan, member);
    }
}

const char *declaration_identity(const XmlPlan *plan, const Member *member) {
    const Symbol *symbol = member->symbol;
    GString *text = g_string_new(NULL);
    if (symbol->template_span.length > 0)
        g_string_append_printf(text, "%u:", symbol->template_params.count);
    g_string_append(text, plain_identity(plan, member));
    if (symbol->constraint.text)
        g_string_append_printf(text, " %s", symbol->constraint.text);
    return arena_take(plan->arena, g_string_free(text, false));
}

const char *declaration_value_identity(const XmlPlan *plan, const Member *enumeration, const Symbol *value) {
    if (enumeration->symbol->specifiers & SPECIFIER_SCOPED)
        return value->name;
    Member beside = {.kind = MEMBER_VARIABLE, .name = value->name, .scope = enumeration->scope};
    return arena_printf(plan->arena, "@ %s%s", declaration_scoped_name(plan, &beside), value->name);
}
