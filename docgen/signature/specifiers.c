/* Reads the keywords, attributes and macros that say something of a declaration as a whole. */
#include "signature/reader.h"

#include <string.h>

static const struct {
    const char *words;
    Specifier specifier;
} specifier_words[] = {
    {"static", SPECIFIER_STATIC},
    {"extern", SPECIFIER_EXTERN},
    {"inline __inline __inline__ __forceinline__", SPECIFIER_INLINE},
    {"constexpr", SPECIFIER_CONSTEXPR},
    {"consteval", SPECIFIER_CONSTEVAL},
    {"constinit", SPECIFIER_CONSTINIT},
    {"virtual", SPECIFIER_VIRTUAL},
    {"explicit", SPECIFIER_EXPLICIT},
    {"friend", SPECIFIER_FRIEND},
    {"mutable", SPECIFIER_MUTABLE},
    {"thread_local _Thread_local", SPECIFIER_THREAD_LOCAL},
    {"noreturn _Noreturn __noreturn__", SPECIFIER_NORETURN},
    {"nodiscard warn_unused_result __warn_unused_result__", SPECIFIER_NODISCARD},
    {"typedef", SPECIFIER_TYPEDEF},
    {"export register __extension__ alignas _Alignas", 0},
    {"__host__ __device__ __global__ __noinline__ __launch_bounds__", 0},
    {"__constant__ __shared__ __managed__ __grid_constant__", 0},
};

bool is_specifier_keyword(const Phrase *phrase, uint32_t at) {
    bool is_keyword = phrase_is_word(phrase, at) && !phrase_is_name(phrase, at);
    for (size_t i = 0; is_keyword && i < G_N_ELEMENTS(specifier_words); i++)
        if (phrase_is_any(phrase, at, specifier_words[i].words))
            return true;
    return false;
}

static void read_specifier(const SignatureReader *reader, uint32_t at) {
    const Phrase *phrase = reader->phrase;
    bool is_turned_off = phrase_is(phrase, at + 2, "false") && phrase_is(phrase, at + 3, ")"); /* explicit(false) */
    for (size_t i = 0; i < G_N_ELEMENTS(specifier_words) && !is_turned_off; i++)
        if (phrase_is_any(phrase, at, specifier_words[i].words))
            reader->symbol->specifiers |= specifier_words[i].specifier;
}

/* The last run of string literals in [first, end), joined: `(1.4, "Use " "g.")` -> `Use g.` */
static const char *read_reason(const SignatureReader *reader, uint32_t first, uint32_t end) {
    const Phrase *phrase = reader->phrase;
    g_autoptr(GString) reason = g_string_new(NULL);
    for (uint32_t i = first; i < end; i++) {
        const Token *token = &phrase->tokens[i];
        if (token->kind != TOKEN_STRING || token->length < 2 || phrase->text[token->offset] != '"')
            continue;
        if (phrase->tokens[i - 1].kind != TOKEN_STRING)
            g_string_truncate(reason, 0);
        for (const char *c = phrase->text + token->offset + 1; c < phrase->text + token->offset + token->length - 1;
             c++) {
            c += *c == '\\' && (c[1] == '"' || c[1] == '\\');
            g_string_append_c(reason, *c);
        }
    }
    return arena_strdup(reader->arena, reason->str);
}

/* `[[nodiscard, deprecated("why")]]`, `__attribute__((noreturn))` or `__declspec(deprecated)`. */
static void read_attribute(const SignatureReader *reader, uint32_t first, uint32_t end) {
    const Phrase *phrase = reader->phrase;
    for (uint32_t i = first; i < end; i++) {
        read_specifier(reader, i);
        if (!phrase_is_any(phrase, i, "deprecated __deprecated__"))
            continue;
        uint32_t after = phrase_skip_with(phrase, i, "(");
        reader->symbol->deprecated = read_reason(reader, i + 1, after);
        bool is_alone = !phrase_is(phrase, i - 1, ",") && !phrase_is(phrase, after, ",");
        if (is_alone)
            reader->symbol->deprecation_span = phrase_span(phrase, first, end);
    }
}

static bool is_in_half(const SpanList *half, unsigned offset) {
    for (size_t i = 0; i < half->count; i++)
        if (span_holds(half->items[i], offset))
            return true;
    return false;
}

/* The compiler doesn't see a macro that is empty in this configuration, so its name must tell. One may hold the whole
 * declaration or its type, as in `DEPRECATED(int f(void))`, and then the signature can't do without it. */
static void read_macro(const SignatureReader *reader, uint32_t at, uint32_t end, const char *known_reason) {
    Symbol *symbol = reader->symbol;
    const Phrase *phrase = reader->phrase;
    unsigned offset = phrase->tokens[at].offset;
    bool is_type = is_in_half(&symbol->type.before, offset) || is_in_half(&symbol->result.before, offset);
    bool gives_reason = known_reason && *known_reason && strcmp(read_reason(reader, at + 1, end), known_reason) == 0;
    if (is_type || !(gives_reason || follows_convention(reader, at, CONVENTION_DEPRECATION_MACRO)))
        return;
    symbol->deprecated = read_reason(reader, at + 1, end);
    Span span = phrase_span(phrase, at, end);
    const SpanList *type = symbol->result.text ? &symbol->result.before : &symbol->type.before;
    bool holds_type = type->count > 0 && span_holds(span, type->items[0].start);
    if (!holds_type && !span_holds(span, symbol->name_span.start))
        symbol->deprecation_span = span;
}

void specifiers_read(const SignatureReader *reader, const char *known_reason) {
    const Phrase *phrase = reader->phrase;
    const Outline *outline = &reader->outline;
    for (Element element = element_at(phrase, 0); element.first < outline->arrow;
         element = element_at(phrase, element.end)) {
        if (element_is_macro(element) && element.first != outline->name)
            read_macro(reader, element.first, element.end, known_reason);
        else if (element.kind == ELEMENT_ATTRIBUTE)
            read_attribute(reader, element.first, element.end);
        else if (element.kind == ELEMENT_KEYWORD && element.first < outline->name)
            read_specifier(reader, element.first);
    }
}
