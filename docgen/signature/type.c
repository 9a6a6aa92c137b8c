/* Picks a type out of the specifiers, attributes and macros that are written among its tokens.
 *
 *   GEO_API static const char *[[nodiscard]]  ->  const char *
 *   GIT_EXTERN(int)                           ->  int
 *   void (CALLBACK *name)(int) ALIGNED(8)     ->  void (*)(int)
 */
#include "signature/reader.h"

typedef struct {
    const SignatureReader *reader;
    const Phrase *phrase;
    Type type;
    bool is_after_name;
    uint32_t kept; /* the token after the last that was kept */
    GString *text;
} TypeBuilder;

static bool is_project_macro(const SignatureReader *reader, uint32_t at) {
    const Token *token = &reader->phrase->tokens[at];
    g_autofree char *name = g_strndup(reader->phrase->text + token->offset, token->length);
    const SymbolList *named = model_find(reader->model, name);
    return named->count > 0 && named->items[0]->kind == KIND_MACRO;
}

/* Within a type, a name that the project defines is a macro in any style, and parentheses after a word are its own. */
static Element type_element(const SignatureReader *reader, uint32_t at, uint32_t limit) {
    const Phrase *phrase = reader->phrase;
    Element element = element_at(phrase, at);
    bool is_lone_name = at < limit && element.kind == ELEMENT_NAME && element.end == at + 1;
    if (is_lone_name && phrase->tokens[at].sense != SENSE_TYPE && is_project_macro(reader, at))
        element.kind = ELEMENT_MACRO;
    bool is_one_word = element_is_name_or_macro(element) && element.end == at + 1;
    if (is_one_word && element.end < limit && phrase_is(phrase, at + 1, "("))
        element.end = phrase_skip(phrase, at + 1);
    element.end = MIN(element.end, limit);
    return element;
}

/* A string is the "C" of a linkage. */
static bool is_decoration(const Phrase *phrase, Element element) {
    return element.kind == ELEMENT_ATTRIBUTE || element_is_macro(element) ||
           is_specifier_keyword(phrase, element.first) || phrase->tokens[element.first].kind == TOKEN_STRING;
}

/* The macro, or name in capitals, that is the type; NO_TOKEN if the type is plain to see. Unless the compiler said, it
 * is the first that nothing defines, else the last that wraps a word, else the last: `GEO_API HANDLE WINAPI` -> `HANDLE`. */
static uint32_t find_type_in_capitals(const SignatureReader *reader, uint32_t first, uint32_t end) {
    const Phrase *phrase = reader->phrase;
    uint32_t undefined = NO_TOKEN, wrapper = NO_TOKEN, last = NO_TOKEN;
    for (uint32_t at = first, next; at < end; at = next) {
        Element element = type_element(reader, at, end);
        next = element.end;
        if (element.kind == ELEMENT_BUILT_IN || element.kind == ELEMENT_NAME)
            return NO_TOKEN;
        if (!element_is_macro(element))
            continue;
        if (phrase->tokens[at].sense == SENSE_TYPE_MACRO)
            return at;
        if (element.end > at + 2 && phrase_is_word(phrase, at + 2))
            wrapper = at;
        else if (phrase->text[phrase->tokens[at].offset] == '_' || is_project_macro(reader, at))
            last = at;
        else
            undefined = MIN(undefined, at);
    }
    if (undefined != NO_TOKEN)
        return undefined;
    return wrapper != NO_TOKEN ? wrapper : last;
}

static void keep(TypeBuilder *builder, uint32_t first, uint32_t end) {
    const Phrase *phrase = builder->phrase;
    Type *type = &builder->type;
    SpanList *half = builder->is_after_name ? &type->after : &type->before;
    phrase_write_more(phrase, first, end, builder->text);
    if (phrase_is_any(phrase, first, "restrict __restrict __restrict__"))
        return;
    type->is_const |= type->pointers == 0 && phrase_is(phrase, first, "const") && !builder->is_after_name;
    type->pointers += phrase_is(phrase, first, "*");
    type->is_reference |= phrase_is_any(phrase, first, "& &&");
    Span span = phrase_span(phrase, first, end);
    if (half->count > 0 && builder->kept == first)
        half->items[half->count - 1].length = span_end(span) - half->items[half->count - 1].start;
    else
        LIST_PUSH(builder->reader->arena, *half, span);
    builder->kept = end;
}

/* `GIT_EXTERN(const char *)` -> `const char *`. A macro with several arguments makes a type of its own. */
static void keep_unwrapped(TypeBuilder *builder, Element macro) {
    const Phrase *phrase = builder->phrase;
    TokenRange inside = {macro.first + 2, macro.end - 1};
    if (inside.first >= inside.end || phrase_find(phrase, inside.first, inside.end, ",") < inside.end) {
        keep(builder, macro.first, macro.end);
        return;
    }
    for (uint32_t at = inside.first; at < inside.end; at = phrase_skip(phrase, at))
        keep(builder, at, phrase_skip(phrase, at));
}

/* Keeps all that stands before the name but its decorations: `API void (CALLBACK *const` -> `void (*const`. */
static void keep_before_name(TypeBuilder *builder, const Outline *outline) {
    const Phrase *phrase = builder->phrase;
    uint32_t in_capitals = find_type_in_capitals(builder->reader, outline->specifiers, outline->opening);
    bool has_name = outline->name < outline->name_end;
    for (uint32_t at = outline->specifiers; at < outline->qualifier;) {
        bool is_in_head = at < outline->opening;
        Element element = type_element(builder->reader, at, is_in_head ? outline->opening : outline->qualifier);
        if (!is_in_head && builder->text->len == 0)
            return;
        if (!is_in_head && phrase_is(phrase, at, "("))
            element.end = at + 1;
        if (at == in_capitals && has_name && phrase->tokens[at].sense != SENSE_TYPE_MACRO)
            keep_unwrapped(builder, element);
        else if (at == in_capitals || !is_decoration(phrase, element))
            keep(builder, at, element.end);
        at = element.end;
    }
}

/* Keeps what follows the name, without attributes: `)(int) noexcept`, `[4]`. */
static void keep_after_name(TypeBuilder *builder, const Outline *outline) {
    const Phrase *phrase = builder->phrase;
    Type *type = &builder->type;
    builder->is_after_name = true;
    for (uint32_t at = outline->name_end, next; at < outline->colon; at = next) {
        Element element = type_element(builder->reader, at, outline->colon);
        next = element.end;
        if (element.kind == ELEMENT_ATTRIBUTE || !phrase_is_any(phrase, at, "( ) [ const volatile & && noexcept"))
            continue;
        type->is_array |= phrase_is(phrase, at, "[") && !type->is_function;
        type->is_function |= phrase_is(phrase, at, "(");
        keep(builder, at, element.end);
    }
}

Type type_read(const SignatureReader *reader, const Outline *outline) {
    parameters_mark_inner(reader, outline->specifiers, outline->qualifier, 0);
    parameters_mark_inner(reader, outline->name_end, outline->colon, 0);
    g_autoptr(GString) text = g_string_new(NULL);
    TypeBuilder builder = {reader, reader->phrase, .text = text};
    keep_before_name(&builder, outline);
    if (text->len == 0)
        return (Type){0};
    keep_after_name(&builder, outline);
    builder.type.text = arena_strndup(reader->arena, text->str, text->len);
    builder.type.span = phrase_span(reader->phrase, outline->specifiers, outline->colon);
    return builder.type;
}

Type type_read_alone(const SignatureReader *reader, TokenRange all) {
    if (all.first >= all.end)
        return (Type){0};
    Outline outline = outline_read(reader->phrase, all, NO_TOKEN);
    Type type = type_read(reader, &outline);
    type.text = clause_read(reader, all.first, all.end).text;
    return type;
}
