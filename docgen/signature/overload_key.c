/* Spells what tells an overload from the others, in a form that survives new parameter names, defaults and layout.
 *
 *   template <class T> void each(T &all, void (*visit)(int cell) = nullptr) const
 *     ->  typename , | $0 & , void ( * ) ( int ) , | void const
 *
 * Ids and addresses are hashes of this text, so a change to how it is spelt breaks links to released sites.
 */
#include "signature/reader.h"

enum { MOST_NAMES_REPLACED = 64 };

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
    bool is_free_name = phrase_is_word(phrase, at) && !phrase_is_any(phrase, at - 1, ":: .");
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

/* A name that is a keyword elsewhere, such as `override`, stays in the key. */
static bool is_parameter_name(const Phrase *phrase, uint32_t at) {
    Sense sense = phrase->tokens[at].sense;
    return (sense == SENSE_DECLARED || sense == SENSE_OPERAND) && phrase_is_name(phrase, at);
}

static void append_list(const Keyer *keyer, const ParameterList *list) {
    const Phrase *phrase = keyer->phrase;
    for (size_t i = 0; i < list->count; i++) {
        Span span = list->items[i].span;
        uint32_t first = phrase_token_at(phrase, span.start);
        uint32_t end = phrase_find(phrase, first, phrase_token_at(phrase, span_end(span)), "=");
        for (uint32_t at = first; at < end; at++)
            if (!is_parameter_name(phrase, at))
                append_token(keyer, at, false);
        g_string_append(keyer->key, ", ");
    }
    g_string_append(keyer->key, "| ");
}

/* Released ids count the macro of `GEO_API ::geo::Grid make()` as a part of the result. */
static void append_result(const Keyer *keyer, const Type *result) {
    uint32_t first = phrase_token_at(keyer->phrase, result->before.count > 0 ? result->before.items[0].start : 0);
    if (g_str_has_prefix(result->text, "::") && phrase_is_name(keyer->phrase, first - 1))
        append_token(keyer, first - 1, true);
    g_auto(Phrase) text = {0};
    phrase_lex(&text, result->text);
    append_range(&(Keyer){&text, keyer->symbol, keyer->key}, 0, text.count, true);
}

/* Templates may differ in nothing but a result type or a constraint, which a macro may spell. */
static void append_constraints(const Keyer *keyer, const SignatureReader *reader) {
    const Phrase *phrase = keyer->phrase;
    const Outline *outline = &reader->outline;
    bool is_template = outline->template_parameters != NO_TOKEN;
    append_range(keyer, outline->constraint, outline->specifiers, false);
    for (uint32_t i = outline->specifiers; i < outline->name; i = phrase_skip(phrase, i)) {
        bool is_macro = phrase_is(phrase, i + 1, "(") && follows_convention(reader, i, CONVENTION_CONSTRAINT_MACRO);
        if (is_macro)
            append_range(keyer, i + 1, phrase_skip(phrase, i + 1), false);
        is_template |= is_macro;
    }
    if (is_template && keyer->symbol->result.text)
        append_result(keyer, &keyer->symbol->result);
}

const char *overload_key_make(const SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    const Symbol *symbol = reader->symbol;
    g_autoptr(GString) key = g_string_new(NULL);
    const Keyer keyer = {phrase, symbol, key};
    append_list(&keyer, &symbol->template_params);
    append_list(&keyer, &symbol->params);
    append_constraints(&keyer, reader);
    uint32_t after = phrase_skip(phrase, symbol->is_callable ? reader->outline.parameters : NO_TOKEN);
    for (; phrase_is_any(phrase, after, "const volatile & &&"); after++)
        append_token(&keyer, after, false);
    append_range(&keyer, reader->outline.trailing_constraint, reader->outline.colon, true);
    return arena_strndup(reader->arena, key->str, key->len);
}
