/* Tells what a skimmed statement declares: functions, variables, aliases or a concept. */

#include "parse/skim.h"

#include <string.h>

uint32_t skim_add(const Statement *statement, RecordKind kind, uint32_t name, uint16_t flags) {
    Records *records = statement->session->records;
    const Phrase *phrase = &statement->phrase;
    Record record = {.kind = (uint16_t)kind,
                     .flags = flags | RECORD_SKIMMED | (flags & RECORD_FRIEND ? 0 : statement->scope.access),
                     .parent = statement->scope.record,
                     .entity = NO_RECORD,
                     .overridden = NO_RECORD,
                     .header = statement->header->index,
                     .first = statement->first,
                     .name_token = statement->first,
                     .end = statement->end};
    if (name != NO_TOKEN) {
        record.name_token = lexed_token_at(statement->header->lexed, phrase->tokens[name].offset);
        g_autofree char *spelling = lexed_spelling(statement->header->lexed, record.name_token);
        record.name = records_add_string(records, spelling);
    }
    return records_add(records, record);
}

/* The name of the class that the statement stands in, or NULL. */
static const char *class_around(const Statement *statement) {
    const Records *records = statement->session->records;
    const Record *scope = statement->scope.record == NO_RECORD ? NULL : records_at(records, statement->scope.record);
    if (!scope || scope->kind == RECORD_NAMESPACE)
        return NULL;
    return scope->name ? records_string(records, scope->name) : "";
}

static uint16_t specifier_flags(const Statement *statement, uint32_t first, uint32_t name) {
    const Phrase *phrase = &statement->phrase;
    uint16_t flags = 0;
    for (uint32_t i = first; i < name; i = phrase_skip(phrase, i)) {
        flags |= phrase_is(phrase, i, "static") && class_around(statement) ? RECORD_STATIC : 0;
        flags |= phrase_is(phrase, i, "friend") ? RECORD_FRIEND : 0;
        flags |= spaces_given_by(statement->session, phrase->text, &phrase->tokens[i]);
    }
    return flags;
}

/* `point origin(0, 0)` and `task idle([] {})` are variables. So is `void CALLBACK(done)(int)` in a struct of C, which
 * can have no functions. */
static bool is_function(const Statement *statement, const Outline *outline) {
    const Phrase *phrase = &statement->phrase;
    bool is_in_c_struct = class_around(statement) && statement->header->file->language == LANGUAGE_C;
    if (is_in_c_struct && outline->opening < outline->qualifier)
        return false;
    uint32_t first = outline->parameters + 1;
    bool holds_parameters = phrase_is_word(phrase, first) || phrase_opens_attribute(phrase, first) ||
                            phrase_is_any(phrase, first, ") ( :: ...");
    return outline_is_function(phrase, outline) && holds_parameters;
}

static RecordKind kind_of(const Statement *statement, const Outline *outline) {
    const Phrase *phrase = &statement->phrase;
    uint32_t keyword = phrase_find(phrase, outline->specifiers, outline->name, "using concept namespace");
    if (keyword == outline->name)
        return is_function(statement, outline) ? RECORD_FUNCTION : RECORD_VARIABLE;
    if (outline->initializer < outline->end)
        return phrase_is(phrase, keyword, "concept") ? RECORD_CONCEPT : RECORD_ALIAS;
    return phrase_is(phrase, keyword + 1, "namespace") ? RECORD_USING_NAMESPACE : RECORD_USING;
}

/* With no result before its name, it is a deduction guide, or no function but the call of a macro.
 *
 *   Label(const char *) -> Label<char>
 */
static void skim_function(const Statement *statement, const Outline *outline, uint16_t flags) {
    const Phrase *phrase = &statement->phrase;
    const Token *name = &phrase->tokens[outline->name];
    g_autofree char *word = g_strndup(phrase->text + name->offset, name->length);
    bool has_auto = phrase_find(phrase, outline->specifiers, outline->name, "auto") < outline->name;
    bool returns_itself = outline->arrow < outline->trailing_constraint && phrase_is(phrase, outline->arrow + 1, word);
    if (returns_itself && !has_auto)
        skim_add(statement, RECORD_FUNCTION, outline->name, RECORD_GUIDE);
    else if (outline->name > outline->specifiers || !phrase_is_name(phrase, outline->name))
        skim_add(statement, RECORD_FUNCTION, outline->name, flags);
}

RecordKind skim_class_kind(const Phrase *phrase, uint32_t key) {
    if (phrase_is(phrase, key, "enum"))
        return RECORD_ENUM;
    if (phrase_is(phrase, key, "union"))
        return RECORD_UNION;
    return phrase_is(phrase, key, "class") ? RECORD_CLASS : RECORD_STRUCT;
}

/* `class A;`, `enum class B : int;` or `class API C;`. In C, the last would declare a variable. */
static bool skim_forward_declaration(const Statement *statement) {
    const Phrase *phrase = &statement->phrase;
    uint32_t name;
    uint32_t key = phrase_class_key(phrase, &name);
    if (key == NO_TOKEN || name == NO_TOKEN || phrase_find(phrase, 0, key, "friend typedef using") < key)
        return false;
    uint32_t variable = phrase_declared_name(phrase, key, phrase->count, false);
    bool is_last_after_macro = name + 1 == phrase->count && phrase_is_macro_like(phrase, name - 1);
    bool is_decorated = variable == name && is_last_after_macro && statement->header->file->language != LANGUAGE_C;
    if (variable != NO_TOKEN && !is_decorated)
        return false;
    skim_add(statement, skim_class_kind(phrase, key), name, 0);
    return true;
}

/* `template class A<int>;`, and not `a::template b<c> d;` */
static bool is_instantiation(const Phrase *phrase) {
    uint32_t keyword = phrase_find(phrase, 0, phrase->count, "template");
    return phrase_is_word(phrase, keyword + 1) && !phrase_is_any(phrase, keyword - 1, ":: . ->");
}

static uint32_t find_constructor(const Statement *statement, uint32_t first) {
    const Phrase *phrase = &statement->phrase;
    const char *class = class_around(statement);
    uint32_t end = phrase_find(phrase, first, phrase->count, "= : operator ~");
    for (uint32_t i = first; class && (i = phrase_find(phrase, i, end, class)) < end; i++)
        if (phrase_is(phrase, i + 1, "(") && element_at(phrase, i + 1).kind != ELEMENT_DECLARATOR)
            return i;
    return NO_TOKEN;
}

static void skim_names(const Statement *statement, uint32_t first, bool has_type, bool is_typedef) {
    const Phrase *phrase = &statement->phrase;
    uint16_t flags = 0;
    for (uint32_t at = first; at < phrase->count; at = phrase_find(phrase, at, phrase->count, ",") + 1) {
        uint32_t name = phrase_declared_name(phrase, at, phrase->count, has_type || at > first);
        if (name == NO_TOKEN)
            return;
        Outline outline = outline_read(phrase, (TokenRange){at, phrase->count}, name);
        RecordKind kind = is_typedef ? RECORD_ALIAS : kind_of(statement, &outline);
        flags |= specifier_flags(statement, at, name);
        if (kind == RECORD_FUNCTION)
            skim_function(statement, &outline, flags);
        else if (!(flags & RECORD_FRIEND))
            skim_add(statement, kind, name, flags & RECORD_STATIC);
        if (kind != RECORD_VARIABLE && !is_typedef)
            return;
    }
}

void skim_declarators(const Statement *statement, bool has_type) {
    const Phrase *phrase = &statement->phrase;
    if (is_instantiation(phrase) || skim_forward_declaration(statement))
        return;
    uint32_t first = outline_read(phrase, (TokenRange){0, phrase->count}, NO_TOKEN).specifiers;
    bool is_typedef = phrase_find(phrase, first, phrase->count, "typedef") < phrase->count ||
                      lexed_is(statement->header->lexed, statement->first, "typedef");
    uint32_t constructor = is_typedef ? NO_TOKEN : find_constructor(statement, first);
    if (constructor != NO_TOKEN)
        skim_add(statement, RECORD_FUNCTION, constructor, specifier_flags(statement, first, constructor));
    else
        skim_names(statement, first, has_type, is_typedef);
}
