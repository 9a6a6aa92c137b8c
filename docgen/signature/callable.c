/* Finds the parameters, the result and the qualifiers in the signature of anything that can be called. */
#include "signature/reader.h"

/* The `int(int)` of `std::function<int(int)>`; any other type is itself. */
static Outline unwrapped(const SignatureReader *reader, uint32_t first, uint32_t end) {
    const Phrase *phrase = reader->phrase;
    uint32_t open = phrase_find(phrase, first, end, "<");
    bool is_wrapped = open < end && phrase_skip(phrase, open) == end &&
                      follows_convention(reader, open - 1, CONVENTION_FUNCTION_WRAPPER);
    return outline_read(phrase, is_wrapped ? phrase_inside(phrase, open) : (TokenRange){first, end}, NO_TOKEN);
}

/* What would have the parameters: the symbol itself, the type that an alias names, or a lambda. */
static Outline find_callable(const SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    const Outline *own = &reader->outline;
    uint32_t value = own->initializer + 1;
    if (reader->symbol->kind == KIND_ALIAS && value < own->end)
        return unwrapped(reader, value, own->end);
    if (reader->symbol->kind == KIND_ALIAS && own->parameters == NO_TOKEN && phrase_is(phrase, own->name - 1, ">"))
        return unwrapped(reader, own->specifiers, own->name);
    if (own->parameters == NO_TOKEN && phrase_is(phrase, own->initializer, "=") && phrase_is(phrase, value, "["))
        return outline_read(phrase, (TokenRange){phrase_find(phrase, value, own->end, "("), own->end}, NO_TOKEN);
    return *own;
}

static Type read_result(const SignatureReader *reader, Outline callable, uint32_t after_parameters) {
    const Phrase *phrase = reader->phrase;
    uint32_t arrow_end = phrase_find(phrase, callable.arrow, callable.trailing_constraint, "override final");
    if (callable.arrow < arrow_end)
        return type_read_alone(reader, (TokenRange){callable.arrow + 1, arrow_end});
    bool is_conversion = phrase_is(phrase, callable.name, "operator") && phrase_is_word(phrase, callable.name + 1) &&
                         !phrase_is_any(phrase, callable.name + 1, "new delete co_await");
    if (is_conversion)
        return type_read_alone(reader, (TokenRange){callable.name + 1, callable.name_end});
    /* The result is the type that is left when the parameters count as a part of the name. Mostly that is all that
     * stands before it, but `void (*name(int))(double)` returns `void (*)(double)`. */
    callable.name_end = after_parameters;
    if (callable.opening == callable.qualifier || phrase_skip(phrase, callable.opening) <= after_parameters)
        callable.qualifier = callable.colon = callable.opening;
    return type_read(reader, &callable);
}

static const struct {
    const char *word;
    Qualifier qualifier;
} qualifier_words[] = {
    {"const", QUALIFIER_CONST}, {"volatile", QUALIFIER_VOLATILE}, {"&", QUALIFIER_LVALUE},
    {"&&", QUALIFIER_RVALUE},   {"override", QUALIFIER_OVERRIDE}, {"final", QUALIFIER_FINAL},
    {"0", QUALIFIER_PURE},      {"delete", QUALIFIER_DELETED},    {"default", QUALIFIER_DEFAULTED},
};

/* The `const` and `&&` of a trailing result or a constraint are not the function's. */
static void read_qualifiers(const SignatureReader *reader, uint32_t first) {
    const Phrase *phrase = reader->phrase;
    Symbol *symbol = reader->symbol;
    for (uint32_t i = first; i < phrase->count; i = phrase_skip(phrase, i)) {
        unsigned offset = phrase->tokens[i].offset;
        if (span_holds(symbol->result.span, offset) || span_holds(symbol->constraint.span, offset))
            continue;
        for (size_t j = 0; j < G_N_ELEMENTS(qualifier_words); j++)
            if (phrase_is(phrase, i, qualifier_words[j].word))
                symbol->qualifiers |= qualifier_words[j].qualifier;
    }
}

static void read_exceptions(const SignatureReader *reader, uint32_t first) {
    const Phrase *phrase = reader->phrase;
    uint32_t keyword = phrase_find(phrase, first, reader->outline.arrow, "noexcept throw");
    if (keyword == reader->outline.arrow)
        return;
    uint32_t end = element_at(phrase, keyword).end;
    reader->symbol->exceptions = clause_read(reader, keyword, end);
    bool lists_types = phrase_is(phrase, keyword, "throw") && end > keyword + 3;
    bool is_turned_off = end == keyword + 4 && phrase_is(phrase, keyword + 2, "false");
    if (!lists_types && !is_turned_off)
        reader->symbol->qualifiers |= QUALIFIER_NOEXCEPT;
}

void callable_read(const SignatureReader *reader, const char *parameter_names) {
    Symbol *symbol = reader->symbol;
    Outline callable = find_callable(reader);
    symbol->is_callable = callable.parameters != NO_TOKEN || symbol_is_function(symbol);
    if (callable.parameters == NO_TOKEN)
        return;
    uint32_t after = phrase_skip(reader->phrase, callable.parameters);
    symbol->params_span = phrase_span(reader->phrase, callable.parameters, after);
    symbol->params = parameters_read(reader, callable.parameters, parameter_names);
    symbol->result = read_result(reader, callable, after);
    if (!symbol_is_function(symbol))
        return;
    read_qualifiers(reader, after);
    read_exceptions(reader, after);
    if (symbol->qualifiers & (QUALIFIER_OVERRIDE | QUALIFIER_FINAL))
        symbol->specifiers |= SPECIFIER_VIRTUAL;
}
