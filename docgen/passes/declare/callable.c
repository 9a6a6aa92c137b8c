/* Finds the parameters and the result in the signature of anything that can be called. */

#include "passes/declare/anatomy.h"

/* Where the result type and the parameters are. */
typedef struct {
    uint32_t type, type_end;
    uint32_t open; /* NO_TOKEN if there are no parameters */
} Layout;

/* `using name = int (*)(int)`, `using name = int(int)`, or either within std::function<...>. */
static Layout find_in_type(const Phrase *phrase, uint32_t type, uint32_t end) {
    uint32_t arguments = phrase_find(phrase, type, end, "<");
    if (arguments < end && phrase_contains(phrase, arguments - 1, "function") &&
        phrase_skip(phrase, arguments) == end) {
        type = arguments + 1;
        end--;
    }
    uint32_t first = phrase_find(phrase, type, end, "(");
    uint32_t after = phrase_skip(phrase, first);
    if (after < end && phrase_is(phrase, after, "("))
        return (Layout){type, first, after};
    bool is_others = phrase_is_any(phrase, first - 1, "decltype typeof __attribute__") ||
                     phrase_is_macro_like(phrase, first - 1) || phrase_is_any(phrase, first + 1, "* &");
    return (Layout){type, first, first < end && !is_others ? first : NO_TOKEN};
}

/* Where the type ends in `int (*name)(void)` or `int CALLBACK(name)(void)`, whose name is within parentheses. */
static uint32_t type_end_before(const Anatomy *anatomy) {
    const Phrase *phrase = anatomy->phrase;
    for (uint32_t i = anatomy->type; i < anatomy->qualifier; i = phrase_skip(phrase, i))
        if (phrase_is(phrase, i, "(") && phrase_skip(phrase, i) > anatomy->name)
            return i - (i + 1 == anatomy->name && i - 1 > anatomy->type && phrase_is_macro_like(phrase, i - 1));
    return anatomy->qualifier;
}

static Layout find_layout(const Anatomy *anatomy) {
    const Phrase *phrase = anatomy->phrase;
    RecordKind kind = anatomy->item->record->kind;
    uint32_t open = phrase_parameters(phrase, anatomy->name);
    bool is_initialiser = kind == RECORD_VARIABLE && !phrase_is(phrase, open - 1, ")"); /* `point origin(0, 0)` */
    if (kind == RECORD_FUNCTION || (open != NO_TOKEN && !is_initialiser))
        return (Layout){anatomy->type, type_end_before(anatomy), open};
    uint32_t value = phrase_find(phrase, anatomy->name_end, phrase->count, "=") + 1;
    if (kind == RECORD_ALIAS && value < phrase->count)
        return find_in_type(phrase, value, phrase->count);
    if (kind == RECORD_ALIAS && phrase_is(phrase, anatomy->name - 1, ">"))
        return find_in_type(phrase, anatomy->type, anatomy->name);
    open = phrase_find(phrase, value, phrase->count, "(");
    bool is_lambda = phrase_is(phrase, value, "[") && open < phrase->count;
    return (Layout){value, value, is_lambda ? open : NO_TOKEN};
}

static const char *read_result(const Anatomy *anatomy, Layout layout) {
    const Phrase *phrase = anatomy->phrase;
    uint32_t name = anatomy->name;
    bool is_conversion = phrase_is(phrase, name, "operator") && phrase->tokens[name + 1].kind == TOKEN_IDENTIFIER &&
                         !phrase_is_any(phrase, name + 1, "new delete co_await");
    if (is_conversion)
        return anatomy_text(anatomy, name + 1, anatomy->name_end);
    const char *type = result_type_read(anatomy->declarer, phrase, layout.type, layout.type_end);
    /* `void (*name(int))(double)` returns `void (*)(double)`. */
    bool is_wrapped = type && phrase_is(phrase, layout.type_end, "(") &&
                      phrase_skip(phrase, layout.type_end) > layout.open && layout.open > layout.type_end;
    if (!is_wrapped)
        return type;
    return arena_printf(anatomy->arena, "%s %s%s", type, anatomy_text(anatomy, layout.type_end, name),
                        anatomy_text(anatomy, phrase_skip(phrase, layout.open), phrase->count));
}

static void read_ending(Anatomy *anatomy, uint32_t after) {
    const Phrase *phrase = anatomy->phrase;
    Symbol *symbol = anatomy->symbol;
    uint32_t arrow = phrase_find(phrase, after, phrase->count, "->");
    if (arrow < phrase->count)
        symbol->result_type = anatomy_text(anatomy, arrow + 1,
                                           phrase_find(phrase, arrow + 1, phrase->count, "requires = override final"));
    if (anatomy->item->record->kind != RECORD_FUNCTION)
        return;
    uint32_t value = phrase_find(phrase, after, phrase->count, "=") + 1;
    symbol->is_deleted = phrase_is(phrase, value, "delete");
    symbol->is_defaulted = phrase_is(phrase, value, "default");
    symbol->is_pure = phrase_is(phrase, value, "0");
    symbol->is_virtual = phrase_find(phrase, after, phrase->count, "override final") < phrase->count;
}

void anatomy_read_callable(Anatomy *anatomy) {
    const Item *item = anatomy->item;
    Symbol *symbol = anatomy->symbol;
    Layout layout = find_layout(anatomy);
    symbol->is_callable = layout.open != NO_TOKEN || item->record->kind == RECORD_FUNCTION;
    if (layout.open == NO_TOKEN)
        return;
    symbol->params = parameters_read(anatomy->arena, anatomy->phrase, layout.open,
                                     records_string(item->records, item->record->parameters));
    symbol->result_type = read_result(anatomy, layout);
    read_ending(anatomy, phrase_skip(anatomy->phrase, layout.open));
}
