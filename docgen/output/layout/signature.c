/* Cuts a signature into pieces, for a table's row or for the details. */

#include "output/layout/compose.h"

#include <string.h>

enum {
    LONGEST_LINE = 80,
    MOST_PARAMS_ON_A_LINE = 2,
    LONGEST_TYPE = 44, /* What fits in a table's first column, in two lines. */
    LONGEST_TYPE_WORD = 22,
};

/* Reads a signature from left to right. */
typedef struct {
    const Symbol *symbol;
    Arena *arena;
    size_t at, link;
    PieceList pieces;
} Cutter;

static void insert(Cutter *cutter, const char *text, size_t length) {
    if (length > 0)
        LIST_PUSH(cutter->arena, cutter->pieces, (Piece){.text = text, .length = length});
}

static void take_plain(Cutter *cutter, size_t end, const Symbol *target) {
    if (end <= cutter->at)
        return;
    Piece piece = {cutter->symbol->signature + cutter->at, end - cutter->at, .target = target};
    LIST_PUSH(cutter->arena, cutter->pieces, piece);
    cutter->at = end;
}

/* Takes the text up to `end`, with the links in it. */
static void take_linked(Cutter *cutter, size_t end) {
    for (; cutter->link < cutter->symbol->signature_links.count; cutter->link++) {
        SignatureLink link = cutter->symbol->signature_links.items[cutter->link];
        if (span_end(link.span) > end)
            break;
        if (link.span.start >= cutter->at) {
            take_plain(cutter, link.span.start, NULL);
            take_plain(cutter, span_end(link.span), link.target);
        }
    }
    take_plain(cutter, end, NULL);
}

/* The attribute or macro that deprecates the symbol, with a space beside it. A label and a notice say what it does. */
static Span deprecation_of(const Symbol *symbol) {
    Span span = symbol->deprecation_span;
    if (span.length > 0 && symbol->signature[span_end(span)] == ' ')
        return (Span){span.start, span.length + 1};
    if (span.length > 0 && span.start > 0 && symbol->signature[span.start - 1] == ' ')
        return (Span){span.start - 1, span.length + 1};
    return span;
}

/* The same, but for the deprecation. */
static void take(Cutter *cutter, size_t end) {
    Span left_out = deprecation_of(cutter->symbol);
    if (left_out.length > 0 && left_out.start < end && cutter->at < span_end(left_out)) {
        take_linked(cutter, left_out.start);
        cutter->at = span_end(left_out);
    }
    take_linked(cutter, end);
}

/* The same, without the spaces at either end. */
static void take_trimmed(Cutter *cutter, size_t end) {
    const char *text = cutter->symbol->signature;
    size_t last = end;
    while (cutter->at < end && text[cutter->at] == ' ')
        cutter->at++;
    while (last > cutter->at && text[last - 1] == ' ')
        last--;
    take(cutter, last);
    cutter->at = MAX(cutter->at, end);
}

/* Puts in front of the name what qualifies it inside the scope, unless the author did. */
static void take_name(Cutter *cutter, const Symbol *scope, bool qualify, const Symbol *target) {
    const Symbol *symbol = cutter->symbol;
    Span span = symbol->name_span;
    if (span.length == 0 || span.start < cutter->at)
        return;
    take(cutter, span.start);
    const char *name = name_within(symbol, scope);
    bool is_qualified = span.start >= 2 && strncmp(symbol->signature + span.start - 2, "::", 2) == 0;
    if (qualify && !is_qualified && g_str_has_suffix(name, symbol->name))
        insert(cutter, name, strlen(name) - strlen(symbol->name));
    LIST_PUSH(cutter->arena, cutter->pieces,
              (Piece){symbol->signature + span.start, span.length, target, .is_name = true});
    cutter->at = span_end(span);
}

/* Gives each item of a list a line of its own. */
static void take_lines(Cutter *cutter, const ParameterList *list) {
    if (list->count == 0 || list->items[0].span.start < cutter->at)
        return;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].span.length == 0)
            return;
    for (size_t i = 0; i < list->count; i++) {
        if (i == 0)
            take(cutter, list->items[0].span.start);
        else
            take_trimmed(cutter, list->items[i].span.start);
        insert(cutter, "\n    ", 5);
        take(cutter, span_end(list->items[i].span));
    }
    /* A C function's `...` may not be among its parameters. */
    const char *rest = cutter->symbol->signature + cutter->at;
    if (g_str_has_prefix(rest, ", ...")) {
        insert(cutter, ",\n    ", 6);
        cutter->at += 2;
        take(cutter, cutter->at + 3);
    }
    insert(cutter, "\n", 1);
    cutter->at += cutter->symbol->signature[cutter->at] == ' ';
}

const char *name_within(const Symbol *symbol, const Symbol *scope) {
    const char *name = layout_title(symbol);
    if (!scope || !g_str_has_prefix(name, scope->qualified_name))
        return name;
    const char *rest = name + strlen(scope->qualified_name);
    bool is_scope = scope->kind == KIND_NAMESPACE || symbol_is_type(scope);
    return is_scope && g_str_has_prefix(rest, "::") ? rest + 2 : name;
}

static PieceList only_name(const Symbol *symbol, const Symbol *scope, const Symbol *target, Arena *arena) {
    const char *name = name_within(symbol, scope);
    PieceList pieces = {0};
    LIST_PUSH(arena, pieces, (Piece){name, strlen(name), target, .is_name = true});
    return pieces;
}

PieceList layout_signature(const Symbol *symbol, Arena *arena) {
    if (!symbol->signature)
        return only_name(symbol, NULL, NULL, arena);
    Cutter cutter = {.symbol = symbol, .arena = arena};
    size_t length = strlen(symbol->signature);
    if (symbol->template_span.length > 0) {
        if (symbol->template_span.length > LONGEST_LINE)
            take_lines(&cutter, &symbol->template_params);
        take_trimmed(&cutter, span_end(symbol->template_span));
        insert(&cutter, "\n", 1);
        cutter.at += symbol->signature[cutter.at] == ' ';
    }

    bool is_function = symbol->is_callable && symbol->kind != KIND_ALIAS && symbol->kind != KIND_MACRO &&
                       symbol->kind != KIND_FIELD && symbol->kind != KIND_VARIABLE;
    size_t width =
        length - cutter.at - deprecation_of(symbol).length + strlen(symbol->qualified_name) - strlen(symbol->name);
    take_name(&cutter, NULL, is_function, NULL);
    if (width > LONGEST_LINE || (is_function && symbol->params.count > MOST_PARAMS_ON_A_LINE))
        take_lines(&cutter, &symbol->params);
    take(&cutter, length);
    if (symbol->kind == KIND_ALIAS)
        insert(&cutter, ";", 1);
    return cutter.pieces;
}

bool layout_is_name_only(const Symbol *symbol) {
    return !symbol->anchor;
}

static PieceList hand_over(Cutter *cutter) {
    PieceList pieces = cutter->pieces;
    cutter->pieces = (PieceList){0};
    return pieces;
}

/* Whether what stands before the name can be read apart from it, which `void (*` can't. */
static bool reads_apart(const char *type, size_t length) {
    int depth = 0;
    for (size_t i = 0; i < length; i++)
        depth += (type[i] == '(') - (type[i] == ')');
    return depth == 0 && type[length - 1] != ':';
}

static bool fits_column(const char *type, size_t length) {
    if (length > LONGEST_TYPE || memchr(type, '{', length))
        return false;
    for (size_t i = 0; i < length; i++)
        if (MIN(strcspn(type + i, " "), length - i) > LONGEST_TYPE_WORD)
            return false;
    return true;
}

/* Each parameter takes the comma or bracket after it along. */
static void take_params(Cutter *cutter) {
    const ParameterList *params = &cutter->symbol->params;
    for (size_t i = 0; i < params->count && params->count > 1; i++) {
        Span span = params->items[i].span;
        if (span.length == 0 || span.start < cutter->at)
            return;
        take(cutter, span.start);
        size_t first = cutter->pieces.count;
        char after = cutter->symbol->signature[span_end(span)];
        take(cutter, span_end(span) + (after == ',' || after == ')'));
        for (; first < cutter->pieces.count; first++)
            cutter->pieces.items[first].param = i + 1;
    }
}

SummaryRow layout_summary(const Symbol *symbol, const Symbol *scope, Arena *arena) {
    SummaryRow row = {0};
    if (layout_is_name_only(symbol) || !symbol->signature || symbol->name_span.length == 0) {
        row.name = only_name(symbol, scope, symbol, arena);
        return row;
    }
    Cutter cutter = {.symbol = symbol, .arena = arena};
    size_t type_start = span_end(symbol->template_span), type_end = symbol->name_span.start;
    Span left_out = deprecation_of(symbol);
    if (left_out.length > 0 && left_out.start <= type_start + 1 && span_end(left_out) <= type_end)
        type_start = span_end(left_out);
    bool is_separate = type_end > type_start && reads_apart(symbol->signature + type_start, type_end - type_start);
    bool has_column = is_separate && fits_column(symbol->signature + type_start, type_end - type_start);
    take_trimmed(&cutter, is_separate && !has_column ? type_end : span_end(symbol->template_span));
    row.template_line = hand_over(&cutter);
    take_trimmed(&cutter, has_column ? type_end : cutter.at + (symbol->signature[cutter.at] == ' '));
    row.type = hand_over(&cutter);
    take_name(&cutter, scope, true, symbol);
    take_params(&cutter);
    take(&cutter, strlen(symbol->signature));
    row.name = hand_over(&cutter);
    return row;
}
