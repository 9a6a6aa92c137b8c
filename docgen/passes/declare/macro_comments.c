/* Follows the comments inside a #define to the declarations that the macro makes.
 *
 * A compiler drops them, so the call is expanded again here, far enough to see which name comes after each comment.
 */

#include "passes/declare/declarer.h"

#include <string.h>

enum { DEEPEST_EXPANSION = 8, MOST_TOKENS = 20000 };

/* A token of an expansion, or a comment in it. */
typedef struct {
    const char *text;            /* NULL for a comment */
    const Placement *definition; /* for a comment, the macro that holds it */
    CommentRun run;
} MacroToken;

typedef LIST(MacroToken) MacroTokenList;

typedef struct {
    Declarer *declarer;
    Arena *arena;
    GHashTable *added; /* a comment's first Token -> its RawComment */
    size_t budget;
} MacroExpander;

static bool is_at(const MacroTokenList *tokens, size_t at, const char *text) {
    return at < tokens->count && tokens->items[at].text && strcmp(tokens->items[at].text, text) == 0;
}

/* After `##`, it is pasted onto the token before that. */
static void push(MacroExpander *expander, MacroTokenList *tokens, MacroToken token) {
    if (expander->budget == 0)
        return;
    expander->budget--;
    if (token.text && tokens->count >= 2 && is_at(tokens, tokens->count - 1, "##") &&
        tokens->items[tokens->count - 2].text) {
        tokens->count -= 2;
        token.text = arena_printf(expander->arena, "%s%s", tokens->items[tokens->count].text, token.text);
    }
    LIST_PUSH(expander->arena, *tokens, token);
}

static MacroToken token_at(MacroExpander *expander, const Lexed *lexed, uint32_t at) {
    const Token *token = &lexed->tokens[at];
    return (MacroToken){.text = arena_strndup(expander->arena, lexed->text + token->offset, token->length)};
}

/* Pushes the argument with this index of the call that opens at `open`. Returns the index after the call. */
static size_t push_argument(MacroExpander *expander, const MacroTokenList *call, size_t open, size_t wanted,
                            MacroTokenList *out) {
    size_t index = 0;
    size_t at = open + 1;
    for (int depth = 0; at < call->count; at++) {
        depth += is_at(call, at, "(") - is_at(call, at, ")");
        if (depth < 0)
            break;
        if (depth == 0 && is_at(call, at, ","))
            index++;
        else if (index == wanted)
            push(expander, out, call->items[at]);
    }
    return at + 1;
}

static size_t parameter_index(const Symbol *macro, const char *name) {
    for (size_t i = 0; i < macro->params.count; i++)
        if (strcmp(macro->params.items[i].name, name) == 0)
            return i;
    return SIZE_MAX;
}

static MacroTokenList substitute(MacroExpander *expander, const Placement *definition, const MacroTokenList *call,
                                 size_t open) {
    const Lexed *lexed = definition->header->lexed;
    MacroTokenList body = {0};
    CommentRun run;
    uint32_t next =
        tokens_search(lexed->comments, lexed->comment_count, lexed->tokens[definition->head_end - 1].offset);
    bool has_run = comment_run_next(lexed, &next, NULL, &run);
    for (uint32_t i = definition->head_end; i < definition->end && expander->budget > 0; i++) {
        for (; has_run && run.before == i; has_run = comment_run_next(lexed, &next, NULL, &run))
            push(expander, &body, (MacroToken){.definition = definition, .run = run});
        MacroToken token = token_at(expander, lexed, i);
        size_t index = parameter_index(definition->symbol, token.text);
        if (index == SIZE_MAX)
            push(expander, &body, token);
        else
            push_argument(expander, call, open, index, &body);
    }
    return body;
}

static void expand(MacroExpander *expander, const MacroTokenList *tokens, int depth, MacroTokenList *out) {
    for (size_t i = 0; i < tokens->count && expander->budget > 0;) {
        const char *text = tokens->items[i].text;
        const PlacementList *definitions =
            text && depth < DEEPEST_EXPANSION ? g_hash_table_lookup(expander->declarer->macros, text) : NULL;
        const Placement *definition = definitions ? definitions->items[0] : NULL;
        if (!definition || (definition->symbol->is_callable && !is_at(tokens, i + 1, "("))) {
            push(expander, out, tokens->items[i++]);
            continue;
        }
        MacroTokenList body = substitute(expander, definition, tokens, i + 1);
        expand(expander, &body, depth + 1, out);
        i = definition->symbol->is_callable ? push_argument(expander, tokens, i + 1, SIZE_MAX, NULL) : i + 1;
    }
}

static void give_comment(MacroExpander *expander, const MacroToken *token, Symbol *symbol) {
    RawComment *comment = g_hash_table_lookup(expander->added, token->run.first);
    if (!comment) {
        comment = comment_add(expander->declarer, token->definition->header, &token->run);
        g_hash_table_insert(expander->added, (gpointer)token->run.first, comment);
    }
    comment_give(expander->declarer, comment, symbol);
}

static bool ends_statement(const MacroTokenList *tokens, size_t at, const Symbol *symbol) {
    return is_at(tokens, at, ";") || is_at(tokens, at, "{") || is_at(tokens, at, "}") ||
           (symbol->kind == KIND_ENUMERATOR && is_at(tokens, at, ","));
}

/* A function's name may also be that of a parameter or a type, so it counts only before a `(`. */
static bool names_symbol(const MacroTokenList *tokens, size_t at, const Symbol *symbol) {
    if (symbol->name[0] == '~')
        return is_at(tokens, at, "~");
    if (is_at(tokens, at, "operator"))
        return g_str_has_prefix(symbol->name, "operator");
    g_autofree char *name = g_strndup(symbol->name, strcspn(symbol->name, "<"));
    return is_at(tokens, at, name) && (!symbol->overload_key || symbol_is_record(symbol) || is_at(tokens, at + 1, "("));
}

/* Finds the symbol's name from `first` on, and gives it the comments of that statement. Returns where to go on. */
static size_t attach_to_statement(MacroExpander *expander, const MacroTokenList *tokens, size_t first, Symbol *symbol) {
    size_t start = first;
    size_t at = first;
    for (; at < tokens->count && !names_symbol(tokens, at, symbol); at++)
        start = ends_statement(tokens, at, symbol) ? at + 1 : start;
    if (at == tokens->count)
        return first;
    for (size_t i = start; i < at; i++)
        if (!tokens->items[i].text && !tokens->items[i].run.is_trailing)
            give_comment(expander, &tokens->items[i], symbol);
    while (at < tokens->count && !ends_statement(tokens, at, symbol))
        at++;
    if (at + 1 < tokens->count && !tokens->items[at + 1].text && tokens->items[at + 1].run.is_trailing)
        give_comment(expander, &tokens->items[at + 1], symbol);
    return at;
}

static bool is_from_macro(const Placement *placement) {
    return placement->symbol && placement->record && placement->record->printed &&
           placement->record->kind != RECORD_NAMESPACE;
}

/* Handles the declarations of one call, which start at `index`. Returns the index after them. */
static size_t attach_to_call(MacroExpander *expander, const PlacementList *placements, size_t index) {
    const Placement *first = placements->items[index];
    g_autoptr(Arena) arena = arena_new();
    expander->arena = arena;
    expander->budget = MOST_TOKENS;
    MacroTokenList call = {0};
    MacroTokenList expansion = {0};
    for (uint32_t i = first->name; i < first->end; i++)
        push(expander, &call, token_at(expander, first->header->lexed, i));
    expand(expander, &call, 0, &expansion);
    for (size_t at = 0; index < placements->count && placements->items[index]->name == first->name; index++)
        if (is_from_macro(placements->items[index]))
            at = attach_to_statement(expander, &expansion, at, placements->items[index]->symbol);
    return index;
}

static void attach_in_header(MacroExpander *expander, const PlacementList *placements) {
    for (size_t i = 0; i < placements->count;) {
        if (is_from_macro(placements->items[i]))
            i = attach_to_call(expander, placements, i);
        else
            i++;
    }
}

static bool has_comment_in_macro(const Lexed *lexed) {
    CommentRun run;
    for (uint32_t next = 0; comment_run_next(lexed, &next, NULL, &run);)
        if (run.first->in_directive && run.before < lexed->token_count && !lexed->tokens[run.before].starts_line)
            return true;
    return false;
}

void macro_comments_attach(Declarer *declarer) {
    const HeaderList *headers = &declarer->parsed->headers;
    bool is_needed = false;
    for (size_t i = 0; i < headers->count && !is_needed; i++)
        is_needed = has_comment_in_macro(headers->items[i]->lexed);
    g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
    MacroExpander expander = {.declarer = declarer, .added = added};
    for (size_t i = 0; i < headers->count && is_needed; i++)
        attach_in_header(&expander, &declarer->placements[i]);
}
