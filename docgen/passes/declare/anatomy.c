/* Finds the parts of a signature: template line, type, name, parameters, bases and what follows them. */

#include "passes/declare/declarer.h"

#include <string.h>

typedef struct {
    Declarer *declarer;
    Arena *arena;
    const Item *item;
    const Phrase *phrase;
    Draft *draft;
    Symbol *symbol;
    uint32_t type, qualifier, name, name_end; /* where each part starts */
} Anatomy;

static Span span_of(const Phrase *phrase, uint32_t first, uint32_t end) {
    if (first >= end)
        return (Span){first < phrase->count ? phrase->tokens[first].offset : 0, 0};
    const Token *last = &phrase->tokens[end - 1];
    return (Span){phrase->tokens[first].offset, last->offset + last->length - phrase->tokens[first].offset};
}

static const char *text_of(const Anatomy *anatomy, uint32_t first, uint32_t end) {
    Span span = span_of(anatomy->phrase, first, end);
    return arena_strndup(anatomy->arena, anatomy->phrase->text + span.start, span.length);
}

/* One operand of a requires-clause: `(...)`, `requires (...) {...}` or `a::b<T>`. */
static uint32_t skip_constraint(const Phrase *phrase, uint32_t at) {
    if (phrase_is(phrase, at, "requires"))
        return phrase_skip(phrase, phrase_find(phrase, at, phrase->count, "{"));
    if (phrase_is(phrase, at, "("))
        return phrase_skip(phrase, at);
    do {
        at = phrase_skip(phrase, at + phrase_is(phrase, at, "::"));
        at = phrase_is(phrase, at, "<") ? phrase_skip(phrase, at) : at;
    } while (phrase_is(phrase, at, "::"));
    return at;
}

static void read_template_line(Anatomy *anatomy) {
    const Phrase *phrase = anatomy->phrase;
    uint32_t first = phrase_find(phrase, 0, anatomy->qualifier, "template");
    uint32_t end = first;
    for (; end < anatomy->qualifier && phrase_is(phrase, end, "template") && phrase_is(phrase, end + 1, "<");
         end = phrase_skip(phrase, end + 1))
        anatomy->symbol->template_params = parameters_read(anatomy->arena, phrase, end + 1, NULL);
    if (end == first)
        return;
    if (phrase_is(phrase, end, "requires"))
        do
            end = skip_constraint(phrase, end + 1);
        while (phrase_is_any(phrase, end, "&& ||"));
    anatomy->type = MIN(end, anatomy->qualifier);
    anatomy->symbol->template_span = span_of(phrase, 0, anatomy->type);
}

static void read_name(Anatomy *anatomy) {
    const Phrase *phrase = anatomy->phrase;
    g_autoptr(GString) text = g_string_new(NULL);
    phrase_write_name(phrase, anatomy->name, text);
    uint32_t end = anatomy->name_end;
    bool is_printed_constructor = anatomy->item->record->printed && anatomy->item->record->kind == RECORD_FUNCTION;
    if (phrase_is(phrase, end, "<") && phrase_is_name(phrase, anatomy->name) && !is_printed_constructor &&
        !(anatomy->item->record->flags & RECORD_FRIEND)) {
        anatomy->name_end = phrase_skip(phrase, end);
        phrase_write_arguments(phrase, end, anatomy->name_end, text);
    }
    anatomy->symbol->name = arena_strdup(anatomy->arena, text->str);
    anatomy->symbol->name_span = span_of(phrase, anatomy->name, anatomy->name_end);
}

static void read_qualifier(Anatomy *anatomy) {
    const Phrase *phrase = anatomy->phrase;
    if (anatomy->qualifier == anatomy->name || anatomy->item->record->kind >= RECORD_USING)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = anatomy->qualifier; i < anatomy->name; i = phrase_skip(phrase, i))
        if (phrase_is_name(phrase, i))
            phrase_write(phrase, i, i + 1, g_string_append(text, text->len ? "::" : ""));
    anatomy->draft->qualifier = arena_strdup(anatomy->declarer->scratch, text->str);
}

static void read_bases(Anatomy *anatomy) {
    const Phrase *phrase = anatomy->phrase;
    uint32_t colon = phrase_find(phrase, anatomy->name_end, phrase->count, ":");
    for (uint32_t first = colon + 1, end; first < phrase->count; first = end + 1) {
        Base base = {.access = anatomy->item->record->kind == RECORD_CLASS ? ACCESS_PRIVATE : ACCESS_PUBLIC};
        for (; phrase_is_any(phrase, first, "public protected private virtual"); first++)
            if (!phrase_is(phrase, first, "virtual"))
                base.access = phrase_is(phrase, first, "public")    ? ACCESS_PUBLIC
                              : phrase_is(phrase, first, "private") ? ACCESS_PRIVATE
                                                                    : ACCESS_PROTECTED;
        end = phrase_find(phrase, first, phrase->count, ",");
        base.text = text_of(anatomy, first, end);
        base.span = span_of(phrase, first, end);
        LIST_PUSH(anatomy->arena, anatomy->symbol->bases, base);
    }
}

/* The parameters of `using name = int (*)(int)` or of `name = [](int)`. Sets where the result type would start. */
static uint32_t parameters_after_equals(const Anatomy *anatomy, uint32_t *type) {
    const Phrase *phrase = anatomy->phrase;
    *type = phrase_find(phrase, anatomy->name_end, phrase->count, "=") + 1;
    uint32_t open = phrase_find(phrase, *type, phrase->count, "(");
    if (anatomy->item->record->kind == RECORD_VARIABLE)
        return phrase_is(phrase, *type, "[") && open < phrase->count ? open : NO_TOKEN;
    if (phrase_is(phrase, phrase_skip(phrase, open), "("))
        return phrase_skip(phrase, open);
    bool is_others = phrase_is(phrase, open - 1, "decltype") || phrase_is_macro_like(phrase, open - 1) ||
                     phrase_is_any(phrase, open + 1, "* &");
    return open < phrase->count && !is_others ? open : NO_TOKEN;
}

/* The parentheses of `int (*name)(void)` are no part of the result type. */
static uint32_t result_end(const Phrase *phrase, uint32_t first, uint32_t limit) {
    for (uint32_t i = first; i < limit; i = phrase_skip(phrase, i))
        if (phrase_is(phrase, i, "(") &&
            phrase_skip(phrase, i) >= limit + (i < limit && phrase_is(phrase, limit, "(") ? 0 : 1))
            return i - (phrase_is_macro_like(phrase, i - 1) && i - 1 > first && !phrase_is_any(phrase, i + 1, "* &") &&
                        phrase_skip(phrase, i) == i + 3);
    return limit;
}

static void read_ending(Anatomy *anatomy, uint32_t after) {
    const Phrase *phrase = anatomy->phrase;
    Symbol *symbol = anatomy->symbol;
    uint32_t arrow = phrase_find(phrase, after, phrase->count, "->");
    if (arrow < phrase->count)
        symbol->result_type =
            text_of(anatomy, arrow + 1, phrase_find(phrase, arrow + 1, phrase->count, "requires = override final"));
    if (anatomy->item->record->kind != RECORD_FUNCTION)
        return;
    uint32_t value = phrase_find(phrase, after, phrase->count, "=") + 1;
    symbol->is_deleted = phrase_is(phrase, value, "delete");
    symbol->is_defaulted = phrase_is(phrase, value, "default");
    symbol->is_pure = phrase_is(phrase, value, "0");
    symbol->is_virtual = phrase_find(phrase, after, phrase->count, "override final") < phrase->count;
}

static void read_callable(Anatomy *anatomy) {
    const Phrase *phrase = anatomy->phrase;
    const Record *record = anatomy->item->record;
    Symbol *symbol = anatomy->symbol;
    uint32_t type = anatomy->type;
    uint32_t type_end = anatomy->qualifier;
    uint32_t open = phrase_parameters(phrase, anatomy->name);
    if (record->kind == RECORD_VARIABLE && !phrase_is(phrase, open - 1, ")"))
        open = NO_TOKEN; /* `point origin(0, 0)` */
    if (open == NO_TOKEN && record->kind != RECORD_FUNCTION)
        type_end = open = parameters_after_equals(anatomy, &type);
    symbol->is_callable = open != NO_TOKEN || record->kind == RECORD_FUNCTION;
    if (open == NO_TOKEN)
        return;
    symbol->params =
        parameters_read(anatomy->arena, phrase, open, records_string(anatomy->item->records, record->parameters));
    if (phrase_is(phrase, anatomy->name, "operator") && phrase->tokens[anatomy->name + 1].kind == TOKEN_IDENTIFIER &&
        !phrase_is_any(phrase, anatomy->name + 1, "new delete co_await"))
        symbol->result_type = text_of(anatomy, anatomy->name + 1, anatomy->name_end);
    else if (!phrase_is(phrase, type, "[") || record->kind != RECORD_VARIABLE)
        symbol->result_type = result_type_read(anatomy->declarer, phrase, type, result_end(phrase, type, type_end));
    read_ending(anatomy, phrase_skip(phrase, open));
}

/* Notes the tag of `typedef struct tag name` or `typedef struct tag *name`. */
static void read_alias(Anatomy *anatomy) {
    const Phrase *phrase = anatomy->phrase;
    uint32_t name = anatomy->name;
    uint32_t key = phrase_find(phrase, 0, name, "struct union enum class");
    uint32_t star = phrase_find(phrase, anatomy->type, phrase->count, "*");
    anatomy->symbol->is_pointer = star < phrase->count;
    bool is_simple = key < name && phrase_is_name(phrase, key + 1) && name == key + 2 + (star == key + 2) &&
                     !phrase_is_any(phrase, name + 1, "[ (");
    if (is_simple)
        anatomy->draft->tag = text_of(anatomy, key + 1, key + 2);
}

static bool marks_deprecation(const Phrase *phrase, uint32_t at) {
    if (phrase_is_any(phrase, at, "deprecated __deprecated__"))
        return phrase_is_any(phrase, at - 1, "[ ( , ::") && !phrase_is(phrase, at + 1, "=");
    return phrase_is_macro_like(phrase, at) && phrase_contains(phrase, at, "DEPRECATED") &&
           !phrase_contains(phrase, at, "SUPPRESS") && !phrase_contains(phrase, at, "NO_DEPR") &&
           !phrase_contains(phrase, at, "DISABLE") && !phrase_contains(phrase, at, "IGNORE");
}

/* The compiler doesn't see a macro that is empty in this configuration, or an attribute in code that was skimmed. */
static const char *read_deprecation(const Anatomy *anatomy) {
    const Phrase *phrase = anatomy->phrase;
    const Item *item = anatomy->item;
    if (item->record->deprecated)
        return arena_strdup(anatomy->arena, records_string(item->records, item->record->deprecated));
    uint32_t end = phrase_find(phrase, anatomy->name_end, phrase->count, "= :");
    uint32_t open = phrase_parameters(phrase, anatomy->name);
    for (uint32_t i = 0; i < end; i = i == open ? phrase_skip(phrase, i) : i + 1) {
        if (i == anatomy->name || !marks_deprecation(phrase, i))
            continue;
        uint32_t close = phrase_is(phrase, i + 1, "(") ? phrase_skip(phrase, i + 1) : i;
        const Token *reason = close > i + 3 ? &phrase->tokens[close - 2] : NULL;
        bool has_reason = reason && reason->kind == TOKEN_STRING && reason->length >= 2;
        return has_reason ? arena_strndup(anatomy->arena, phrase->text + reason->offset + 1, reason->length - 2) : "";
    }
    return NULL;
}

void anatomy_read(Declarer *declarer, const Item *item, size_t name_offset, Draft *draft) {
    Phrase *phrase = &declarer->phrase;
    Symbol *symbol = &draft->symbol;
    RecordKind kind = item->record->kind;
    phrase_lex(phrase, symbol->signature);
    Anatomy anatomy = {declarer,
                       declarer->model->arena,
                       item,
                       phrase,
                       draft,
                       symbol,
                       .name = MIN(phrase_token_at(phrase, name_offset), phrase->count - 1)};
    anatomy.name_end = phrase_name_end(phrase, anatomy.name);
    anatomy.qualifier = phrase_qualifier_start(phrase, anatomy.name);
    read_template_line(&anatomy);
    read_name(&anatomy);
    read_qualifier(&anatomy);
    symbol->type_span = span_of(phrase, anatomy.type, anatomy.qualifier);
    symbol->deprecated = read_deprecation(&anatomy);
    if (kind < RECORD_ENUM)
        read_bases(&anatomy);
    if (kind == RECORD_FUNCTION || kind == RECORD_VARIABLE || kind == RECORD_ALIAS)
        read_callable(&anatomy);
    if (kind == RECORD_ALIAS)
        read_alias(&anatomy);
    if (kind == RECORD_FUNCTION || (kind < RECORD_ENUM && strchr(symbol->name, '<')))
        symbol->overload_key = overload_key_make(anatomy.arena, phrase, symbol);
}
