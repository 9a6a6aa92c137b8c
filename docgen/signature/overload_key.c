/* Spells what tells an overload from the others, in a form that survives new parameter names, defaults and layout.
 *
 *   template <class T> void each(T &all, void (*visit)(int cell) = nullptr) const
 *     ->  typename , | $0 & , void ( * ) ( int ) , | void const
 *
 * Ids and addresses are hashes of this text, so a change to how it is spelt breaks links to released sites.
 */
#include "signature/reader.h"

enum { MOST_NAMES_REPLACED = 64, DEEPEST_CALLBACK = 8 };

typedef struct {
    const Phrase *phrase;
    const Symbol *symbol;
    GString *key;
} Keyer;

static bool append_number(const Keyer *keyer, uint32_t at, const ParameterList *list, char mark) {
    for (size_t i = 0; i < MIN(list->count, MOST_NAMES_REPLACED); i++) {
        if (*list->items[i].name && phrase_is(keyer->phrase, at, list->items[i].name)) {
            g_string_append_printf(keyer->key, "%c%zu ", mark, i);
            return true;
        }
    }
    return false;
}

static void append_token(const Keyer *keyer, uint32_t at, bool may_be_parameter) {
    const Phrase *phrase = keyer->phrase;
    bool is_free_name = phrase->tokens[at].kind == TOKEN_IDENTIFIER && !phrase_is_any(phrase, at - 1, ":: .");
    if (is_free_name && (append_number(keyer, at, &keyer->symbol->template_params, '$') ||
                         (may_be_parameter && append_number(keyer, at, &keyer->symbol->params, '#'))))
        return;
    if (phrase_is(phrase, at, "class"))
        g_string_append(keyer->key, "typename");
    else
        phrase_write(phrase, at, at + 1, keyer->key);
    g_string_append_c(keyer->key, ' ');
}

static void append_range(const Keyer *keyer, uint32_t first, uint32_t end, bool may_be_parameter) {
    for (uint32_t i = first; i < end; i++)
        append_token(keyer, i, may_be_parameter);
}

static void append_type(const Keyer *keyer, uint32_t first, uint32_t end, uint32_t name, int depth);

/* The parameters of a callback have names of their own. */
static uint32_t append_inner_list(const Keyer *keyer, uint32_t open, int depth) {
    const Phrase *phrase = keyer->phrase;
    uint32_t close = phrase_skip(phrase, open) - 1;
    g_string_append(keyer->key, "( ");
    for (uint32_t first = open + 1, end; first < close; first = end + 1) {
        end = phrase_find(phrase, first, close, ",");
        append_type(keyer, first, MIN(end + 1, close), phrase_declared_name(phrase, first, end, false), depth + 1);
    }
    return MAX(close, open + 1);
}

static void append_type(const Keyer *keyer, uint32_t first, uint32_t end, uint32_t name, int depth) {
    const Phrase *phrase = keyer->phrase;
    for (uint32_t i = first; i < end;) {
        bool opens_list = phrase_is(phrase, i, "(") && !phrase_is_any(phrase, i + 1, "* &") &&
                          (name < i || name >= phrase_skip(phrase, i)) &&
                          !phrase_is_any(phrase, i - 1, "decltype sizeof noexcept < , && || !");
        if (opens_list && depth < DEEPEST_CALLBACK)
            i = append_inner_list(keyer, i, depth);
        else if (i++ != name)
            append_token(keyer, i - 1, false);
    }
}

static void append_list(const Keyer *keyer, const ParameterList *list) {
    const Phrase *phrase = keyer->phrase;
    for (size_t i = 0; i < list->count; i++) {
        const Parameter *parameter = &list->items[i];
        uint32_t first = phrase_token_at(phrase, parameter->span.start);
        uint32_t end = phrase_find(phrase, first, phrase_token_at(phrase, span_end(parameter->span)), "=");
        uint32_t name = parameter->name_span.length ? phrase_token_at(phrase, parameter->name_span.start) : NO_TOKEN;
        append_type(keyer, first, end, name, 0);
        g_string_append(keyer->key, ", ");
    }
    g_string_append(keyer->key, "| ");
}

/* Templates may differ in nothing but a result type or a constraint, which a macro may spell. */
static void append_constraints(const Keyer *keyer, const SignatureReader *reader) {
    const Phrase *phrase = keyer->phrase;
    const Symbol *symbol = keyer->symbol;
    bool is_template = symbol->template_span.length > 0;
    if (is_template)
        append_range(keyer, phrase_find(phrase, 0, reader->type, "requires"), reader->type, false);
    for (uint32_t i = reader->type; i < reader->name; i = phrase_skip(phrase, i)) {
        bool is_macro = phrase_is(phrase, i + 1, "(") && follows_convention(reader, i, CONVENTION_CONSTRAINT_MACRO);
        if (is_macro)
            append_range(keyer, i + 1, phrase_skip(phrase, i + 1), false);
        is_template |= is_macro;
    }
    if (is_template && symbol->result.text) {
        g_auto(Phrase) result = {0};
        phrase_lex(&result, symbol->result.text);
        append_range(&(Keyer){&result, symbol, keyer->key}, 0, result.count, true);
    }
}

const char *overload_key_make(const SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    const Symbol *symbol = reader->symbol;
    g_autoptr(GString) key = g_string_new(NULL);
    const Keyer keyer = {phrase, symbol, key};
    append_list(&keyer, &symbol->template_params);
    append_list(&keyer, &symbol->params);
    append_constraints(&keyer, reader);
    uint32_t after = phrase_skip(phrase, reader->open);
    for (; phrase_is_any(phrase, after, "const volatile & &&"); after++)
        append_token(&keyer, after, false);
    uint32_t clause = phrase_find(phrase, after, phrase->count, "requires");
    append_range(&keyer, clause, phrase_find(phrase, clause, phrase->count, "="), true);
    return arena_strndup(reader->arena, key->str, key->len);
}
