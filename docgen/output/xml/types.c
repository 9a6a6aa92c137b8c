/* Gives the words of a type. The model has left out specifiers and attributes, but a macro may bring them back. */
#include "output/xml/declaration.h"

#include <string.h>

static bool is_decoration(const char *word) {
    static const char *const words[] = {
        "static",    "inline",     "extern",        "virtual",         "explicit",          "friend",
        "constexpr", "typedef",    "__attribute__", "__declspec",      "__restrict__",      "__restrict",
        "__host__",  "__device__", "__global__",    "__forceinline__", "__launch_bounds__", NULL};
    return g_strv_contains(words, word);
}

/* The index after the bracket that closes the one at `open`. */
static size_t skip_brackets(const CodeWordList *words, size_t open) {
    int depth = 0;
    do {
        depth += word_is(words, open, "(") + word_is(words, open, "[") - word_is(words, open, ")") -
                 word_is(words, open, "]");
    } while (++open < words->count && depth > 0);
    return open;
}

static CodeWordList expand_plainly(const XmlPlan *plan, const CodeWordList *written) {
    CodeWordList words = macros_expand(plan, written, EXPAND_FOR_SPHINX), kept = {0};
    for (size_t i = 0; i < words.count;) {
        if (word_is(&words, i, "[") && word_is(&words, i + 1, "[")) {
            i = skip_brackets(&words, i);
        } else if (is_decoration(words.items[i].text)) {
            bool has_arguments = words.items[i].text[0] == '_' && word_is(&words, i + 1, "(");
            i = has_arguments ? skip_brackets(&words, i + 1) : i + 1;
        } else {
            LIST_PUSH(plan->arena, kept, words.items[i++]);
        }
    }
    return kept;
}

/* The model takes `int` from EXPORT(int). Where the macro makes another type of it, this gives all of SPAN(int). */
static Span with_macro_around(const XmlPlan *plan, const Symbol *symbol, Span span) {
    const char *text = symbol->signature;
    if (span.start == 0 || text[span.start - 1] != '(' || text[span_end(span)] != ')')
        return span;
    unsigned start = span.start - 1;
    while (start > 0 && (g_ascii_isalnum(text[start - 1]) || text[start - 1] == '_'))
        start--;
    g_autofree char *name = g_strndup(text + start, span.start - 1 - start);
    return macros_is_type_around_argument(plan, name) ? (Span){start, span_end(span) + 1 - start} : span;
}

static CodeWordList half_of(const XmlPlan *plan, const Symbol *symbol, const SpanList *spans) {
    CodeWordList words = {0};
    for (size_t i = 0; i < spans->count; i++)
        words_add_span(plan, &words, symbol, with_macro_around(plan, symbol, spans->items[i]));
    return expand_plainly(plan, &words);
}

/* Of two names in capitals, the model may have taken the one that the settings define as no type:  API REAL f() */
CodeWordList type_before(const XmlPlan *plan, const Symbol *symbol, const Type *type) {
    CodeWordList words = half_of(plan, symbol, &type->before);
    bool has_no_name = words.count == 0 || strchr("*&", words.items[0].text[0]);
    if (!has_no_name || type->before.count == 0 || !span_holds(symbol->type_span, type->before.items[0].start))
        return words;
    CodeWordList all = {0};
    words_add_span(plan, &all, symbol, symbol->type_span);
    return expand_plainly(plan, &all);
}

CodeWordList type_after(const XmlPlan *plan, const Symbol *symbol, const Type *type) {
    return half_of(plan, symbol, &type->after);
}
