/* Picks a type out of the specifiers, attributes and macros that are written among its tokens.
 *
 *   GEO_API static const char *[[nodiscard]]  ->  const char *
 *   GIT_EXTERN(int)                           ->  int
 *   void (CALLBACK *name)(int) ALIGNED(8)     ->  void (*)(int)
 */
#include "signature/reader.h"

#include <stdlib.h>

static const char *const specifiers =
    "static inline virtual explicit constexpr consteval constinit friend extern export typedef mutable register "
    "thread_local _Thread_local _Noreturn __inline __inline__ __extension__ __attribute__ __declspec alignas _Alignas "
    "__host__ __device__ __global__ __constant__ __shared__ __managed__ __grid_constant__ __forceinline__ "
    "__noinline__ __launch_bounds__";

typedef struct {
    const SignatureReader *reader;
    const Phrase *phrase;
    Type type;
    SpanList *half; /* the one that is being filled */
    uint32_t kept;  /* the token after the last that was kept */
    GString *text;
} TypeBuilder;

/* The end of the token here, with its brackets or, if it is a name, with its arguments in parentheses. */
static uint32_t item_end(const Phrase *phrase, uint32_t at, uint32_t limit) {
    bool is_call = phrase->tokens[at].kind == TOKEN_IDENTIFIER && at + 1 < limit && phrase_is(phrase, at + 1, "(");
    return MIN(limit, phrase_skip(phrase, at + is_call));
}

static bool opens_attribute(const Phrase *phrase, uint32_t at) {
    return phrase_is(phrase, at, "[") && phrase_is(phrase, at + 1, "[");
}

/* A string is the "C" of a linkage. */
static bool is_specifier(const Phrase *phrase, uint32_t at) {
    if (phrase->tokens[at].kind == TOKEN_IDENTIFIER)
        return !phrase_is_name(phrase, at) && phrase_is_any(phrase, at, specifiers);
    return opens_attribute(phrase, at) || phrase->tokens[at].kind == TOKEN_STRING;
}

static bool is_defined_macro(const TypeBuilder *builder, uint32_t at) {
    const Token *token = &builder->phrase->tokens[at];
    g_autofree char *name = g_strndup(builder->phrase->text + token->offset, token->length);
    const SymbolList *named = model_find(builder->reader->model, name);
    for (size_t i = 0; i < named->count; i++)
        if (named->items[i]->kind == KIND_MACRO)
            return true;
    return false;
}

static int compare_starts(const void *a, const void *b) {
    unsigned first = ((const Span *)a)->start;
    unsigned second = ((const Span *)b)->start;
    return (first > second) - (first < second);
}

static bool is_known_type(const TypeBuilder *builder, uint32_t at) {
    const SpanList *known = builder->reader->known_types;
    Span name = span_of_tokens(builder->phrase, at, at + 1);
    return known->count > 0 && bsearch(&name, known->items, known->count, sizeof(Span), compare_starts);
}

/* Where the compiler hasn't said, it may yet be a type in capitals, as FILE is. */
static bool may_be_macro(const TypeBuilder *builder, uint32_t at) {
    const Phrase *phrase = builder->phrase;
    if (!phrase_is_name(phrase, at) || phrase_is_any(phrase, at + 1, "< ::") || phrase_is(phrase, at - 1, "::"))
        return false;
    return !is_known_type(builder, at) && (phrase_is_macro_like(phrase, at) || is_defined_macro(builder, at));
}

static bool is_surely_type(const TypeBuilder *builder, uint32_t at) {
    const Phrase *phrase = builder->phrase;
    if (phrase_is_name(phrase, at))
        return !may_be_macro(builder, at);
    return phrase_is(phrase, at, "decltype") ||
           lex_is_type_keyword(phrase->text + phrase->tokens[at].offset, phrase->tokens[at].length);
}

typedef enum { CHANCE_NONE, CHANCE_KNOWN_MACRO, CHANCE_WRAPS_TYPE, CHANCE_UNKNOWN_NAME } TypeChance;

static TypeChance chance_of_being_type(const TypeBuilder *builder, uint32_t at, uint32_t end) {
    const Phrase *phrase = builder->phrase;
    if (!may_be_macro(builder, at))
        return CHANCE_NONE;
    if (phrase_is(phrase, at + 1, "(") && at + 2 < end && phrase->tokens[at + 2].kind == TOKEN_IDENTIFIER)
        return CHANCE_WRAPS_TYPE;
    bool is_reserved = phrase->text[phrase->tokens[at].offset] == '_';
    return is_reserved || is_defined_macro(builder, at) ? CHANCE_KNOWN_MACRO : CHANCE_UNKNOWN_NAME;
}

/* Of the names that may be macros, the one that is the type; NO_TOKEN if the type is plain to see. Of unknown names it
 * is the first, and of others the last: `GEO_API HANDLE WINAPI` -> `HANDLE`. */
static uint32_t find_type_in_capitals(const TypeBuilder *builder, uint32_t first, uint32_t end) {
    uint32_t best = NO_TOKEN;
    TypeChance best_chance = CHANCE_KNOWN_MACRO;
    for (uint32_t i = first; i < end; i = item_end(builder->phrase, i, end)) {
        if (is_surely_type(builder, i))
            return NO_TOKEN;
        TypeChance chance = chance_of_being_type(builder, i, end);
        if (chance >= best_chance && best_chance != CHANCE_UNKNOWN_NAME) {
            best = i;
            best_chance = chance;
        }
    }
    return best;
}

static void keep(TypeBuilder *builder, uint32_t first, uint32_t end) {
    const Phrase *phrase = builder->phrase;
    Type *type = &builder->type;
    phrase_write_more(phrase, first, end, builder->text);
    if (phrase_is_any(phrase, first, "restrict __restrict __restrict__"))
        return;
    type->is_const |= type->pointers == 0 && phrase_is(phrase, first, "const") && builder->half == &type->before;
    type->pointers += phrase_is(phrase, first, "*");
    type->is_reference |= phrase_is_any(phrase, first, "& &&");
    SpanList *half = builder->half;
    Span span = span_of_tokens(phrase, first, end);
    if (half->count > 0 && builder->kept == first)
        half->items[half->count - 1].length = span_end(span) - half->items[half->count - 1].start;
    else
        LIST_PUSH(builder->reader->arena, *half, span);
    builder->kept = end;
}

/* Keeps the type among the words and stars that stand before any declarator. */
static void keep_head(TypeBuilder *builder, uint32_t first, uint32_t end, bool may_unwrap) {
    const Phrase *phrase = builder->phrase;
    uint32_t in_capitals = find_type_in_capitals(builder, first, end);
    for (uint32_t i = first, next; i < end; i = next) {
        next = item_end(phrase, i, end);
        bool has_one_argument = next > i + 3 && phrase_find(phrase, i + 2, next - 1, ",") == next - 1;
        if (i == in_capitals && has_one_argument && may_unwrap) {
            for (uint32_t j = i + 2; j < next - 1; j = item_end(phrase, j, next - 1))
                keep(builder, j, item_end(phrase, j, next - 1));
        } else if (i == in_capitals || !(is_specifier(phrase, i) || may_be_macro(builder, i))) {
            keep(builder, i, next);
        }
    }
}

/* Keeps what opens before the name, without a calling convention: `(CALLBACK *const` -> `(*const`. */
static void keep_opening(TypeBuilder *builder, uint32_t first, uint32_t end) {
    const Phrase *phrase = builder->phrase;
    for (uint32_t i = first, next; i < end; i = next) {
        next = phrase_is(phrase, i, "(") ? i + 1 : item_end(phrase, i, end);
        if (!is_specifier(phrase, i) && !may_be_macro(builder, i))
            keep(builder, i, next);
    }
}

/* Keeps what follows the name, without attributes: `)(int) noexcept`, `[4]`. */
static void keep_closing(TypeBuilder *builder, uint32_t first, uint32_t end) {
    const Phrase *phrase = builder->phrase;
    Type *type = &builder->type;
    builder->half = &type->after;
    for (uint32_t i = first, next; i < end; i = next) {
        next = item_end(phrase, i, end);
        if (opens_attribute(phrase, i) || !phrase_is_any(phrase, i, "( ) [ const volatile & && noexcept"))
            continue;
        type->is_array |= phrase_is(phrase, i, "[") && !type->is_function;
        type->is_function |= phrase_is(phrase, i, "(");
        keep(builder, i, next);
    }
}

static Type build(const SignatureReader *reader, TokenRange all, uint32_t declarator, TokenRange hole, bool is_named) {
    g_autoptr(GString) text = g_string_new(NULL);
    TypeBuilder builder = {reader, reader->phrase, .text = text};
    builder.half = &builder.type.before;
    all.end = MIN(all.end, reader->phrase->count);
    keep_head(&builder, all.first, MIN(declarator, all.end), is_named);
    if (text->len == 0)
        return (Type){0};
    keep_opening(&builder, declarator, MIN(hole.first, all.end));
    keep_closing(&builder, hole.end, all.end);
    builder.type.text = arena_strndup(reader->arena, text->str, text->len);
    builder.type.span = span_of_tokens(reader->phrase, all.first, all.end);
    return builder.type;
}

Type type_read(const SignatureReader *reader, TokenRange all, TokenRange hole) {
    const Phrase *phrase = reader->phrase;
    uint32_t declarator = all.first;
    while (declarator < hole.first && phrase_skip(phrase, declarator) <= hole.first)
        declarator = phrase_skip(phrase, declarator);
    return build(reader, all, declarator, hole, true);
}

/* The `(` of `void (*)(int)` or `int (&)[3]`, or the `[` of `int[3]`. */
static bool opens_abstract_declarator(const Phrase *phrase, uint32_t at) {
    if (phrase_is(phrase, at, "["))
        return !opens_attribute(phrase, at);
    return phrase_is(phrase, at, "(") && !phrase_is_any(phrase, at - 1, "decltype typeof __typeof__") &&
           phrase_is_any(phrase, phrase_skip(phrase, at) - 2, "* & &&") &&
           phrase_is_any(phrase, phrase_skip(phrase, at), "( [");
}

Type type_read_abstract(const SignatureReader *reader, uint32_t first, uint32_t end) {
    const Phrase *phrase = reader->phrase;
    uint32_t declarator = first;
    while (declarator < end && !opens_abstract_declarator(phrase, declarator))
        declarator = phrase_skip(phrase, declarator);
    bool is_in_parentheses = declarator < end && phrase_is(phrase, declarator, "(");
    uint32_t hole = is_in_parentheses ? phrase_skip(phrase, declarator) - 1 : declarator;
    Type type = build(reader, (TokenRange){first, end}, declarator, (TokenRange){hole, hole}, false);
    type.text = clause_read(reader, first, end).text;
    return type;
}
