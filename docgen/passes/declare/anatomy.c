/* Finds the parts of a signature: template line, type, name, parameters, bases and what follows them. */

#include "passes/declare/anatomy.h"

#include <string.h>

static Span span_of(const Phrase *phrase, uint32_t first, uint32_t end) {
    if (first >= end)
        return (Span){first < phrase->count ? phrase->tokens[first].offset : 0, 0};
    const Token *last = &phrase->tokens[end - 1];
    return (Span){phrase->tokens[first].offset, last->offset + last->length - phrase->tokens[first].offset};
}

const char *anatomy_text(const Anatomy *anatomy, uint32_t first, uint32_t end) {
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
    uint32_t open = anatomy->qualifier;
    while (open < anatomy->name && phrase_skip(phrase, open) != anatomy->name - 1)
        open = phrase_skip(phrase, open);
    if (phrase_is(phrase, open, "<"))
        phrase_write_arguments(phrase, open, anatomy->name - 1, g_string_truncate(text, 0));
    anatomy->draft->arguments = phrase_is(phrase, open, "<") ? arena_strdup(anatomy->declarer->scratch, text->str) : "";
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
        base.text = anatomy_text(anatomy, first, end);
        base.span = span_of(phrase, first, end);
        LIST_PUSH(anatomy->arena, anatomy->symbol->bases, base);
    }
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
        anatomy->draft->tag = anatomy_text(anatomy, key + 1, key + 2);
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
    symbol->deprecated = anatomy_deprecation(&anatomy);
    if (kind < RECORD_ENUM)
        read_bases(&anatomy);
    if (kind == RECORD_FUNCTION || kind == RECORD_VARIABLE || kind == RECORD_ALIAS)
        anatomy_read_callable(&anatomy);
    if (kind == RECORD_ALIAS)
        read_alias(&anatomy);
    if (kind == RECORD_FUNCTION || (kind < RECORD_ENUM && strchr(symbol->name, '<')))
        symbol->overload_key = overload_key_make(anatomy.arena, phrase, symbol);
}
