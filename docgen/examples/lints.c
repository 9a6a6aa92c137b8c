/* Finds the examples that never use the symbol that they document, as one does that was copied from a neighbour. */

#include "examples/examples.h"

#include "examples/lines.h"
#include "lex/phrase.h"

#include <string.h>

static void add_words(Arena *arena, GHashTable *words, const char *text) {
    for (size_t length; *text; text += MAX(length, 1)) {
        length = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
        if (length > 0)
            g_hash_table_add(words, arena_strndup(arena, text, length));
    }
}

/* All but comments count: an example may test a macro in an #if, or hold a kernel's source in a string. */
static GHashTable *words_of(Arena *arena, const Example *example) {
    GHashTable *words = arena_table(arena);
    g_auto(Phrase) code = {0};
    phrase_lex(&code, lines_join(arena, &example->lines));
    for (uint32_t at = 0; at < code.count; at++) {
        char *text = arena_strndup(arena, code.text + code.tokens[at].offset, code.tokens[at].length);
        if (code.tokens[at].kind == TOKEN_IDENTIFIER)
            g_hash_table_add(words, text);
        else if (code.tokens[at].kind == TOKEN_STRING)
            add_words(arena, words, text);
    }
    return words;
}

/*   Grid<bool>  ->  Grid */
static bool is_named(const Symbol *symbol, GHashTable *words) {
    g_autofree char *name = g_strndup(symbol->name, strcspn(symbol->name, "<"));
    return g_hash_table_contains(words, name);
}

/* A type is also used through its members, its aliases, its derived classes, and whatever takes or gives one. */
static bool is_type_used(const Symbol *type, GHashTable *words) {
    for (size_t i = 0; i < type->members.count; i++)
        if (is_named(type->members.items[i], words))
            return true;
    for (size_t i = 0; i < type->uses.count; i++)
        if (is_named(type->uses.items[i].by, words))
            return true;
    return is_named(type, words);
}

/* Some symbols are used without being named: operators, destructors, the hooks of a range, and types of callbacks. */
static bool has_to_be_named(const Symbol *symbol) {
    static const char *const implicit[] = {"begin", "end", "", NULL};
    bool is_container = symbol->kind == KIND_NAMESPACE || symbol->kind == KIND_GROUP || symbol->kind == KIND_FILE ||
                        symbol->kind == KIND_PAGE;
    if (!symbol->signature || is_container || symbol->kind == KIND_DESTRUCTOR)
        return false;
    bool is_operator = g_str_has_prefix(symbol->name, "operator") && symbol->name[strlen("operator")] != '_';
    bool is_callback = symbol->kind == KIND_ALIAS && (symbol->is_callable || symbol->type.is_function);
    return !is_operator && !is_callback && !g_strv_contains(implicit, symbol->name);
}

static bool uses_its_symbol(const Example *example) {
    g_autoptr(Arena) scratch = arena_new();
    GHashTable *words = words_of(scratch, example);
    const Symbol *symbol = example->symbol;
    if (symbol->kind == KIND_CONSTRUCTOR && symbol->parent)
        symbol = symbol->parent;
    return symbol_is_type(symbol) ? is_type_used(symbol, words) : is_named(symbol, words);
}

/* The example of a deprecated symbol may well show what to use instead. */
void examples_lint(Model *model) {
    for (size_t i = 0; i < model->examples.count; i++) {
        const Example *example = model->examples.items[i];
        const Symbol *symbol = example->symbol;
        if (has_to_be_named(symbol) && !symbol->deprecated && !uses_its_symbol(example))
            model_lint(model, example->location, "unrelated-example",
                       "this example never uses '%s', which it documents", symbol->qualified_name);
    }
}
