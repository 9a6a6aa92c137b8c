/* Follows the comments inside a #define to the declarations that the macro makes.
 *
 * A compiler drops them, so the call is expanded again here, far enough to see which name comes after each comment.
 */

#include "passes/declare/declarer.h"

#include <string.h>

enum { DEEPEST_EXPANSION = 8, MOST_WORDS = 20000 };

/* A token of an expansion, or a comment in it. */
typedef struct {
    const char *text;
    const Placement *definition; /* for a comment, the macro that holds it */
    CommentRun run;
} Word;

typedef LIST(Word) WordList;

typedef struct {
    Declarer *declarer;
    Arena *arena;
    GHashTable *added; /* a comment's first Token -> its RawComment */
    size_t budget;
} Expander;

static bool is(const WordList *words, size_t at, const char *text) {
    return at < words->count && words->items[at].text && strcmp(words->items[at].text, text) == 0;
}

static void push(Expander *expander, WordList *words, Word word) {
    if (expander->budget == 0)
        return;
    expander->budget--;
    if (word.text && words->count >= 2 && is(words, words->count - 1, "##") && words->items[words->count - 2].text) {
        words->count -= 2;
        word.text = arena_printf(expander->arena, "%s%s", words->items[words->count].text, word.text);
    }
    LIST_PUSH(expander->arena, *words, word);
}

static Word word_at(Expander *expander, const Lexed *lexed, uint32_t token) {
    return (Word){
        .text = arena_strndup(expander->arena, lexed->text + lexed->tokens[token].offset, lexed->tokens[token].length)};
}

/* Pushes the argument with this index of the call that opens at `open`. Returns the index after the call. */
static size_t push_argument(Expander *expander, const WordList *call, size_t open, size_t wanted, WordList *out) {
    size_t index = 0;
    size_t at = open + 1;
    for (int depth = 0; at < call->count && (depth += is(call, at, "(") - is(call, at, ")")) >= 0; at++) {
        if (depth == 0 && is(call, at, ","))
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

static WordList substitute(Expander *expander, const Placement *definition, const WordList *call, size_t open) {
    const Lexed *lexed = definition->header->lexed;
    WordList body = {0};
    CommentRun run;
    uint32_t next =
        tokens_search(lexed->comments, lexed->comment_count, lexed->tokens[definition->head_end - 1].offset);
    bool has_run = comment_run_next(lexed, &next, NULL, &run);
    for (uint32_t i = definition->head_end; i < definition->end && expander->budget > 0; i++) {
        for (; has_run && run.before == i; has_run = comment_run_next(lexed, &next, NULL, &run))
            push(expander, &body, (Word){.definition = definition, .run = run});
        Word word = word_at(expander, lexed, i);
        size_t index = parameter_index(definition->symbol, word.text);
        if (index == SIZE_MAX)
            push(expander, &body, word);
        else
            push_argument(expander, call, open, index, &body);
    }
    return body;
}

static void expand(Expander *expander, const WordList *words, int depth, WordList *out) {
    for (size_t i = 0; i < words->count && expander->budget > 0;) {
        const char *text = words->items[i].text;
        const PlacementList *definitions =
            text && depth < DEEPEST_EXPANSION ? g_hash_table_lookup(expander->declarer->macros, text) : NULL;
        const Placement *definition = definitions ? definitions->items[0] : NULL;
        if (!definition || (definition->symbol->is_callable && !is(words, i + 1, "("))) {
            push(expander, out, words->items[i++]);
            continue;
        }
        WordList body = substitute(expander, definition, words, i + 1);
        expand(expander, &body, depth + 1, out);
        i = definition->symbol->is_callable ? push_argument(expander, words, i + 1, SIZE_MAX, NULL) : i + 1;
    }
}

static void give(Expander *expander, const Word *word, Symbol *symbol) {
    RawComment *comment = g_hash_table_lookup(expander->added, word->run.first);
    if (!comment) {
        comment = comment_add(expander->declarer, word->definition->header, &word->run);
        g_hash_table_insert(expander->added, (gpointer)word->run.first, comment);
    }
    comment_give(expander->declarer, comment, symbol);
}

static bool ends_statement(const WordList *words, size_t at, const Symbol *symbol) {
    return is(words, at, ";") || is(words, at, "{") || is(words, at, "}") ||
           (symbol->kind == KIND_ENUMERATOR && is(words, at, ","));
}

/* A function's name may also be that of a parameter or a type, so it counts only before a `(`. */
static bool names_symbol(const WordList *words, size_t at, const Symbol *symbol) {
    if (symbol->name[0] == '~')
        return is(words, at, "~");
    if (is(words, at, "operator"))
        return g_str_has_prefix(symbol->name, "operator");
    g_autofree char *name = g_strndup(symbol->name, strcspn(symbol->name, "<"));
    return is(words, at, name) && (!symbol->overload_key || symbol_is_record(symbol) || is(words, at + 1, "("));
}

/* Finds the symbol's name from `first` on, and gives it the comments of that statement. Returns where to go on. */
static size_t match(Expander *expander, const WordList *words, size_t first, Symbol *symbol) {
    size_t start = first;
    size_t at = first;
    for (; at < words->count && !names_symbol(words, at, symbol); at++)
        start = ends_statement(words, at, symbol) ? at + 1 : start;
    if (at == words->count)
        return first;
    for (size_t i = start; i < at; i++)
        if (!words->items[i].text && !words->items[i].run.is_trailing)
            give(expander, &words->items[i], symbol);
    while (at < words->count && !ends_statement(words, at, symbol))
        at++;
    if (at + 1 < words->count && !words->items[at + 1].text && words->items[at + 1].run.is_trailing)
        give(expander, &words->items[at + 1], symbol);
    return at;
}

static bool is_made(const Placement *placement) {
    return placement->symbol && placement->record && placement->record->printed &&
           placement->record->kind != RECORD_NAMESPACE;
}

/* Handles the declarations of one call, which start at `index`. Returns the index after them. */
static size_t attach_to_call(Expander *expander, const PlacementList *placements, size_t index) {
    const Placement *first = placements->items[index];
    g_autoptr(Arena) arena = arena_new();
    expander->arena = arena;
    expander->budget = MOST_WORDS;
    WordList call = {0};
    WordList expansion = {0};
    for (uint32_t i = first->name; i < first->end; i++)
        push(expander, &call, word_at(expander, first->header->lexed, i));
    expand(expander, &call, 0, &expansion);
    for (size_t at = 0; index < placements->count && placements->items[index]->name == first->name; index++)
        if (is_made(placements->items[index]))
            at = match(expander, &expansion, at, placements->items[index]->symbol);
    return index;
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
    Expander expander = {.declarer = declarer, .added = added};
    for (size_t i = 0; i < headers->count && is_needed; i++)
        for (size_t j = 0; j < declarer->placements[i].count;)
            j = is_made(declarer->placements[i].items[j]) ? attach_to_call(&expander, &declarer->placements[i], j)
                                                          : j + 1;
}
