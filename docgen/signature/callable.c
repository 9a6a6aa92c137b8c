/* Finds the parameters, the result and the qualifiers in the signature of anything that can be called. */
#include "signature/reader.h"

/* Where the result type and the parameters are. */
typedef struct {
    uint32_t type, type_end;
    uint32_t open; /* NO_TOKEN if there are no parameters */
} CallLayout;

/* `int (*)(int)`, `int(int)`, or either within std::function<...>. */
static CallLayout find_in_type(const SignatureReader *reader, uint32_t type, uint32_t end) {
    const Phrase *phrase = reader->phrase;
    uint32_t arguments = phrase_find(phrase, type, end, "<");
    if (arguments < end && phrase_skip(phrase, arguments) == end &&
        follows_convention(reader, arguments - 1, CONVENTION_FUNCTION_WRAPPER)) {
        type = arguments + 1;
        end--;
    }
    uint32_t first = phrase_find(phrase, type, end, "(");
    uint32_t after = phrase_skip(phrase, first);
    if (after < end && phrase_is(phrase, after, "("))
        return (CallLayout){type, first, after};
    bool holds_no_parameters = phrase_is_any(phrase, first - 1, "decltype typeof __attribute__") ||
                               phrase_is_macro_like(phrase, first - 1) || phrase_is_any(phrase, first + 1, "* &");
    return (CallLayout){type, first, first < end && !holds_no_parameters ? first : NO_TOKEN};
}

/* Where the type ends in `int (*name)(void)` or `int CALLBACK(name)(void)`, whose name is within parentheses. */
static uint32_t type_end_before_name(const SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    for (uint32_t i = reader->type; i < reader->qualifier; i = phrase_skip(phrase, i)) {
        if (phrase_is(phrase, i, "(") && phrase_skip(phrase, i) > reader->name) {
            bool is_macro_call = i + 1 == reader->name && i - 1 > reader->type && phrase_is_macro_like(phrase, i - 1);
            return i - is_macro_call;
        }
    }
    return reader->qualifier;
}

static CallLayout find_layout(const SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    bool is_alias = reader->symbol->kind == KIND_ALIAS;
    uint32_t open = phrase_parameters(phrase, reader->name);
    /* The parentheses of `point origin(0, 0)` hold no parameters. */
    bool is_pointer = open != NO_TOKEN && (is_alias || phrase_is(phrase, open - 1, ")"));
    if (symbol_is_function(reader->symbol) || is_pointer)
        return (CallLayout){reader->type, type_end_before_name(reader), open};
    uint32_t value = phrase_find(phrase, reader->name_end, phrase->count, "=") + 1;
    if (is_alias && value < phrase->count)
        return find_in_type(reader, value, phrase->count);
    if (is_alias && phrase_is(phrase, reader->name - 1, ">"))
        return find_in_type(reader, reader->type, reader->name);
    open = phrase_find(phrase, value, phrase->count, "(");
    bool is_lambda = phrase_is(phrase, value, "[") && open < phrase->count;
    return (CallLayout){value, value, is_lambda ? open : NO_TOKEN};
}

static bool is_conversion(const Phrase *phrase, uint32_t name) {
    return phrase_is(phrase, name, "operator") && name + 1 < phrase->count &&
           phrase->tokens[name + 1].kind == TOKEN_IDENTIFIER && !phrase_is_any(phrase, name + 1, "new delete co_await");
}

static Type read_result(const SignatureReader *reader, CallLayout layout) {
    const Phrase *phrase = reader->phrase;
    uint32_t after = phrase_skip(phrase, layout.open);
    uint32_t arrow = phrase_find(phrase, after, phrase->count, "->");
    if (arrow < phrase->count)
        return type_read_abstract(reader, arrow + 1,
                                  phrase_find(phrase, arrow + 1, phrase->count, "requires = override final"));
    if (is_conversion(phrase, reader->name))
        return type_read_abstract(reader, reader->name + 1, reader->name_end);
    /* `void (*name(int))(double)` returns `void (*)(double)`. */
    bool is_around_name = phrase_is(phrase, layout.type_end, "(") && layout.type_end < layout.open &&
                          phrase_skip(phrase, layout.type_end) > layout.open;
    if (is_around_name)
        return type_read(reader, (TokenRange){layout.type, phrase->count}, (TokenRange){reader->qualifier, after});
    return type_read(reader, (TokenRange){layout.type, layout.type_end},
                     (TokenRange){layout.type_end, layout.type_end});
}

static const struct {
    const char *word;
    Qualifier qualifier;
} qualifier_words[] = {
    {"const", QUALIFIER_CONST}, {"volatile", QUALIFIER_VOLATILE}, {"&", QUALIFIER_LVALUE},
    {"&&", QUALIFIER_RVALUE},   {"override", QUALIFIER_OVERRIDE}, {"final", QUALIFIER_FINAL},
    {"0", QUALIFIER_PURE},      {"delete", QUALIFIER_DELETED},    {"default", QUALIFIER_DEFAULTED},
};

static void read_exceptions(const SignatureReader *reader, uint32_t keyword) {
    const Phrase *phrase = reader->phrase;
    uint32_t end = phrase_is(phrase, keyword + 1, "(") ? phrase_skip(phrase, keyword + 1) : keyword + 1;
    reader->symbol->exceptions = clause_read(reader, keyword, end);
    bool may_throw = phrase_is(phrase, keyword, "throw")
                         ? end > keyword + 3
                         : end == keyword + 4 && phrase_is(phrase, keyword + 2, "false");
    if (!may_throw)
        reader->symbol->qualifiers |= QUALIFIER_NOEXCEPT;
}

static void read_trailing_constraint(const SignatureReader *reader, uint32_t first, uint32_t end) {
    Clause *constraint = &reader->symbol->constraint;
    Clause trailing = clause_read(reader, first, end);
    if (constraint->text && trailing.text)
        trailing.text = arena_printf(reader->arena, "%s && %s", constraint->text, trailing.text);
    *constraint = trailing;
}

/* Reads what follows a function's parameters. The `const` and `&` of a trailing result are not the function's. */
static void read_qualifiers(const SignatureReader *reader, uint32_t first) {
    const Phrase *phrase = reader->phrase;
    Symbol *function = reader->symbol;
    uint32_t equals = phrase_find(phrase, first, phrase->count, "=");
    for (uint32_t i = first; i < phrase->count; i = phrase_skip(phrase, i)) {
        if (i < equals && phrase_is(phrase, i, "requires")) {
            read_trailing_constraint(reader, i + 1, equals);
            i = equals;
        } else if (span_holds(function->result.span, phrase->tokens[i].offset)) {
            continue;
        } else if (phrase_is_any(phrase, i, "noexcept throw")) {
            read_exceptions(reader, i);
        }
        for (size_t j = 0; j < G_N_ELEMENTS(qualifier_words); j++)
            if (phrase_is(phrase, i, qualifier_words[j].word))
                function->qualifiers |= qualifier_words[j].qualifier;
    }
    if (function->qualifiers & (QUALIFIER_OVERRIDE | QUALIFIER_FINAL))
        function->specifiers |= SPECIFIER_VIRTUAL;
}

void callable_read(SignatureReader *reader, const char *parameter_names) {
    Symbol *symbol = reader->symbol;
    CallLayout layout = find_layout(reader);
    symbol->is_callable = layout.open != NO_TOKEN || symbol_is_function(symbol);
    if (layout.open == NO_TOKEN)
        return;
    uint32_t after = phrase_skip(reader->phrase, layout.open);
    reader->open = layout.open;
    symbol->params_span = span_of_tokens(reader->phrase, layout.open, after);
    symbol->params = parameters_read(reader, layout.open, parameter_names);
    symbol->result = read_result(reader, layout);
    if (symbol_is_function(symbol))
        read_qualifiers(reader, after);
}
