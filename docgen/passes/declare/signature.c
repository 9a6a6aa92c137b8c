/* Writes a declaration's signature: its own tokens, without the body and the other names that it declares. */

#include "passes/declare/declarer.h"

#include <string.h>

enum { LONGEST_INITIALISER = 80 };

/* The offset of a token that the signature leaves out. */
#define NOT_WRITTEN UINT32_MAX

typedef struct {
    const Phrase *phrase; /* the whole statement */
    uint32_t name;
    GString *text;
    uint32_t *offsets; /* for each token up to `end`, where it stands in the text */
    uint32_t end;      /* the token after the last that was written */
} Writer;

static void write_tokens(Writer *writer, uint32_t first, uint32_t end) {
    for (; writer->end < first; writer->end++)
        writer->offsets[writer->end] = NOT_WRITTEN;
    for (; writer->end < end; writer->end++) {
        phrase_write_more(writer->phrase, writer->end, writer->end + 1, writer->text);
        writer->offsets[writer->end] = (uint32_t)writer->text->len - writer->phrase->tokens[writer->end].length;
    }
}

/* Keeps a token apart from what was written before it, which isn't what the source has there. */
static void write_space_before(Writer *writer, uint32_t at) {
    if (at < writer->phrase->count && !writer->phrase->tokens[at].after_space)
        g_string_append_c(writer->text, ' ');
}

/* Where the first declarator starts in `const int *a, b`: the specifiers before it are shared by all. */
static uint32_t specifiers_end(const Phrase *phrase, uint32_t comma) {
    uint32_t name = phrase_declared_name(phrase, 0, comma, false);
    uint32_t opening = outline_read(phrase, (TokenRange){0, comma}, name).opening;
    return phrase_find(phrase, 0, opening, "* & &&");
}

/* `struct {int x;} a, *b` -> `struct { ... } *`, for b. */
static void write_up_to_name(Writer *writer) {
    const Phrase *phrase = writer->phrase;
    uint32_t first = 0;
    uint32_t body = phrase_find(phrase, 0, writer->name, "{ = ,");
    if (body < writer->name && phrase_is(phrase, body, "{") && !phrase_is(phrase, phrase_skip(phrase, body), ",")) {
        first = phrase_skip(phrase, body);
        write_tokens(writer, 0, body);
        g_string_append(writer->text, " { ... }");
        write_space_before(writer, first);
    }
    uint32_t comma = phrase_find(phrase, first, writer->name, ",");
    if (comma < writer->name) {
        write_tokens(writer, first, first > 0 ? first : specifiers_end(phrase, comma));
        for (; comma < writer->name; comma = phrase_find(phrase, first, writer->name, ","))
            first = comma + 1;
        write_space_before(writer, first);
    }
    write_tokens(writer, MIN(first, writer->name), writer->name);
}

/* A lambda keeps its parameters, and any other initialiser is kept if it is short. */
static void write_initialiser(Writer *writer) {
    const Phrase *phrase = writer->phrase;
    uint32_t first = writer->end;
    bool is_lambda = phrase_is(phrase, first, "=") && phrase_is(phrase, first + 1, "[");
    uint32_t end = phrase_find(phrase, first, phrase->count, is_lambda ? "; , {" : "; ,");
    size_t before = writer->text->len;
    write_tokens(writer, first, MIN(end, first + LONGEST_INITIALISER + 1));
    if (writer->text->len - before > LONGEST_INITIALISER) {
        g_string_truncate(writer->text, before);
        writer->end = first;
    }
}

/* What may follow a signature of this kind, outside any brackets. */
static const char *terminators_of(RecordKind kind) {
    switch (kind) {
    case RECORD_FUNCTION:
        return "; { : try";
    case RECORD_VARIABLE:
        return "; , = {";
    case RECORD_CONCEPT:
    case RECORD_ENUMERATOR:
        return ";";
    default:
        return kind <= RECORD_ENUM ? "; {" : "; ,";
    }
}

static void write_signature(Writer *writer, RecordKind kind) {
    const Phrase *phrase = writer->phrase;
    if (kind == RECORD_VARIABLE || kind == RECORD_ALIAS)
        write_up_to_name(writer);
    uint32_t after_name = phrase_name_end(phrase, writer->name);
    write_tokens(writer, writer->end, phrase_find(phrase, after_name, phrase->count, terminators_of(kind)));
    if (kind == RECORD_VARIABLE)
        write_initialiser(writer);
}

/* Fills the phrase with the item's statement, from `first` on. Returns the name's index in it, or NO_TOKEN. */
static uint32_t read_statement(Phrase *phrase, const Item *item, uint32_t first) {
    const Record *record = item->record;
    const Lexed *lexed = item->header->lexed;
    size_t name_offset = lexed->tokens[record->name_token].offset;
    if (record->printed) {
        phrase_lex(phrase, records_string(item->records, record->printed));
        name_offset = signature_find_name(phrase->text, records_string(item->records, record->name));
    } else {
        uint32_t end = record->flags & RECORD_HAS_BODY ? MAX(record->body, record->name_token + 1) : record->end;
        /* In `static const struct Limits {...} limits`, these words are the variable's. */
        Phrase file = phrase_of_file(lexed);
        while (record->kind <= RECORD_ENUM &&
               phrase_is_any(&file, first, "static extern const volatile constexpr inline") &&
               phrase_is_word(&file, first + 1))
            first++;
        phrase_read(phrase, lexed, first, end, lexed->branch_of[record->name_token]);
    }
    uint32_t name = phrase_token_at(phrase, name_offset);
    /* A declaration among a macro's arguments ends with the macro's parenthesis. */
    uint32_t unopened = phrase_find(phrase, 0, phrase->count, ")");
    if (unopened > name)
        phrase->count = unopened;
    return name < phrase->count ? name : NO_TOKEN;
}

/* Finds in the signature the names whose meaning the compiler gave. */
static NameAnswerList place_references(Arena *arena, const Writer *writer, const Item *item) {
    NameAnswerList answers = {0};
    RecordRun run = item->record->references;
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        RecordReference reference = g_array_index(item->records->references, RecordReference, i);
        uint32_t offset = item->header->lexed->tokens[reference.token].offset;
        uint32_t at = phrase_token_at(writer->phrase, offset);
        if (at < writer->end && writer->phrase->tokens[at].offset == offset && writer->offsets[at] != NOT_WRITTEN)
            LIST_PUSH(arena, answers, (NameAnswer){writer->offsets[at], reference.target});
    }
    return answers;
}

/* Finds in the header each of a list's parameters, with the comma or bracket after it. */
static SpanList place_parameters(Arena *arena, const Writer *writer, const ParameterList *params) {
    SpanList places = {0};
    for (uint32_t at = 0, first = 0; at < writer->end && places.count < params->count; at++) {
        Span span = params->items[places.count].span;
        if (writer->offsets[at] == span.start)
            first = at;
        if (writer->offsets[at] != NOT_WRITTEN && writer->offsets[at] >= span_end(span))
            LIST_PUSH(arena, places, phrase_span(writer->phrase, first, at + 1));
    }
    return places;
}

Draft draft_read(const Declarer *declarer, Arena *arena, const Item *item, SymbolKind kind) {
    const Record *record = item->record;
    Draft draft = {.first = extent_start(declarer, item), .head_end = record->name_token + 1};
    draft.symbol.kind = kind;
    draft.symbol.is_using = record->kind >= RECORD_USING;
    const char *name = records_string(item->records, record->name);
    g_auto(Phrase) phrase = {0};
    uint32_t at = name && record->kind != RECORD_NAMESPACE ? read_statement(&phrase, item, draft.first) : NO_TOKEN;
    if (at == NO_TOKEN) {
        draft.symbol.name = draft.symbol.signature = arena_strdup(arena, name);
        if (record->kind == RECORD_NAMESPACE)
            draft.symbol.signature = arena_printf(arena, "namespace %s", name);
        return draft;
    }

    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) offsets = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), phrase.count);
    Writer writer = {&phrase, at, text, (uint32_t *)g_array_set_size(offsets, phrase.count)->data, 0};
    write_signature(&writer, record->kind);
    draft.symbol.signature = arena_strndup(arena, text->str, text->len);
    if (!record->printed) {
        draft.head_end = lexed_token_at(item->header->lexed, phrase.tokens[writer.end - 1].offset) + 1;
        draft.references = place_references(arena, &writer, item);
    }

    bool is_printed_function = record->printed && record->kind == RECORD_FUNCTION;
    SignatureHints hints = {.name_offset = writer.offsets[at],
                            .parameter_names = records_string(item->records, record->parameters),
                            .template_parameter_names = records_string(item->records, record->template_parameters),
                            .types = draft.references,
                            .deprecation = records_string(item->records, record->deprecated),
                            .drops_arguments = is_printed_function || (record->flags & RECORD_FRIEND)};
    draft.names = signature_read(declarer->model, arena, &draft.symbol, hints);
    if (!record->printed) {
        draft.params = place_parameters(arena, &writer, &draft.symbol.params);
        draft.template_params = place_parameters(arena, &writer, &draft.symbol.template_params);
    }
    return draft;
}
