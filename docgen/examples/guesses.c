/* Guesses the type of an undeclared name from these, in order of weight:
 *
 *   show(window, &width)        the parameter that it is passed to:  Window *window;  int width;
 *   window = create()           the result that it is given:         Window *window;
 *   tf::Executor executor;      another example's declaration of it
 *   int n = count_cows(farm)    where its own result goes:           int count_cows(); */

#include "examples/guesses.h"

#include "examples/names.h"
#include "model/spelling.h"

#include <string.h>

enum { WEIGHT_OF_FALLBACK = 0, WEIGHT_OF_DECLARATION = 2, WEIGHT_OF_SIGNATURE = 20, PREFIX_LENGTH = 4 };

typedef struct {
    Arena *arena;
    const Model *model;
    GHashTable *functions; /* A name without its scope -> the first function of the library that has it */
    GHashTable *names;     /* A name -> its UndeclaredName */
    UndeclaredList list;
} Guesser;

static void add_guess(Guesser *guesser, UndeclaredName *name, TypeGuess guess) {
    for (size_t i = 0; guess.type && i < name->guesses.count; i++) {
        TypeGuess *known = &name->guesses.items[i];
        if (strcmp(known->type, guess.type) == 0 && known->is_function == guess.is_function) {
            known->weight += guess.weight;
            known->is_made_empty |= guess.is_made_empty;
            return;
        }
    }
    if (guess.type)
        LIST_PUSH(guesser->arena, name->guesses, guess);
}

/* ---- Which names ---- */

static bool is_member(const Symbol *symbol) {
    return symbol->kind == KIND_METHOD || symbol->kind == KIND_FIELD || symbol->kind == KIND_CONSTRUCTOR;
}

/* A function that starts as a quarter of the library's do, or is nearly one of them, is more likely a stale name. */
static bool looks_like_the_librarys(const Guesser *guesser, const char *name, bool is_called) {
    NearMiss miss = {.wanted = name};
    size_t functions = 0, alike = 0;
    for (size_t i = 0; i < guesser->model->symbols.count; i++) {
        const Symbol *symbol = guesser->model->symbols.items[i];
        if (!symbol->signature || is_member(symbol))
            continue;
        if (strcmp(symbol->name, name) == 0)
            return true;
        if (is_called && symbol->is_callable) {
            near_miss_offer(&miss, symbol->name);
            functions++;
            alike += strncmp(symbol->name, name, PREFIX_LENGTH) == 0;
        }
    }
    bool is_constant = strlen(name) > PREFIX_LENGTH && !strpbrk(name, G_CSET_a_2_z);
    return is_constant || miss.best || (alike > 0 && 4 * alike >= functions);
}

/*   Window *window      (Callback) address      vector<Window *> */
static bool is_type(const Phrase *code, uint32_t at) {
    uint32_t next = at + 1;
    while (phrase_is_any(code, next, "* & &&"))
        next++;
    bool declares_next = phrase_is_name(code, next) && names_is_declared_at(code, next);
    bool is_cast = phrase_is(code, at - 1, "(") && !token_is_word(code, at - 2) && phrase_is(code, at + 1, ")") &&
                   phrase_is_name(code, at + 2);
    return declares_next || is_cast || (next > at + 1 && phrase_is_any(code, next, ") >"));
}

/* Whether it stands where only a variable or a function can. */
static bool is_value(const Phrase *code, uint32_t at) {
    bool is_label = phrase_is(code, at + 1, ":") && code->tokens[at].starts_line;
    bool is_attribute = phrase_is(code, at - 3, "__attribute__");
    return !is_type(code, at) && !is_label && !is_attribute &&
           !phrase_is_any(code, at - 1, ". -> :: struct enum union goto new") && !phrase_is_any(code, at + 1, ":: {");
}

static void find_names(Guesser *guesser, const Fragment *fragment, GHashTable *undeclared) {
    const Phrase *code = &fragment->code;
    g_autoptr(GHashTable) counted = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t at = 0; at < code->count; at++) {
        char *text = (char *)token_text(guesser->arena, code, at);
        bool is_omitted = string_list_contains(&fragment->sketch.names, text) || g_str_has_prefix(text, "gantrydoc_");
        if (!g_hash_table_contains(undeclared, text) || is_omitted || !is_value(code, at) ||
            !g_hash_table_add(counted, text))
            continue;
        UndeclaredName *name = g_hash_table_lookup(guesser->names, text);
        if (!name && looks_like_the_librarys(guesser, text, phrase_is(code, at + 1, "(")))
            continue;
        if (!name) {
            name = ARENA_NEW(guesser->arena, UndeclaredName);
            name->name = text;
            g_hash_table_insert(guesser->names, text, name);
            LIST_PUSH(guesser->arena, guesser->list, name);
        }
        name->uses++;
    }
}

/* ---- Which types ---- */

/*   "const Grid &"  ->  Grid          "Window**", by its address  ->  Window *          "void (*)(int)"  ->  NULL */
static const char *variable_type(Arena *arena, const char *written, bool by_address) {
    if (!written || strpbrk(written, "([") || strstr(written, "..."))
        return NULL;
    char *type = g_strstrip(g_strdelimit(arena_strdup(arena, written), "&", ' '));
    if (by_address && !g_str_has_suffix(type, "*"))
        return NULL;
    if (by_address)
        type[strlen(type) - 1] = '\0';
    size_t stars = 0, length = strlen(type);
    for (; length > 0 && strchr("* ", type[length - 1]); length--)
        stars += type[length - 1] == '*';
    type[length] = '\0';
    if (stars == 0 && g_str_has_prefix(type, "const "))
        type += strlen("const ");
    if (stars == 0)
        return strcmp(type, "void") == 0 ? NULL : type;
    return arena_printf(arena, "%s %.*s", type, (int)MIN(stars, 4), "****");
}

/* In C++, the compiler's spelling has the namespaces that the header could leave out. */
static void guess_from_signature(Guesser *guesser, UndeclaredName *name, const Type *type, bool by_address) {
    const char *spelling = type->canonical && strstr(type->canonical, "::") ? type->canonical : type->text;
    add_guess(guesser, name,
              (TypeGuess){variable_type(guesser->arena, spelling, by_address), .weight = WEIGHT_OF_SIGNATURE});
}

static UndeclaredName *name_at(const Guesser *guesser, const Phrase *code, uint32_t at, GHashTable *undeclared) {
    const char *text = phrase_is_name(code, at) ? token_text(guesser->arena, code, at) : "";
    bool is_free = g_hash_table_contains(undeclared, text) && !phrase_is_any(code, at - 1, ". -> ::");
    return is_free ? g_hash_table_lookup(guesser->names, text) : NULL;
}

static void guess_from_call(Guesser *guesser, const Phrase *code, uint32_t callee, GHashTable *undeclared) {
    const Symbol *function = g_hash_table_lookup(guesser->functions, token_text(guesser->arena, code, callee));
    if (!function || function->template_params.count > 0)
        return;
    UndeclaredName *assigned = phrase_is(code, callee - 1, "=") ? name_at(guesser, code, callee - 2, undeclared) : NULL;
    if (assigned)
        guess_from_signature(guesser, assigned, &function->result, false);
    uint32_t before = callee + 1;
    for (size_t i = 0; i < function->params.count && phrase_is_any(code, before, "( ,"); i++) {
        bool by_address = phrase_is(code, before + 1, "&");
        uint32_t argument = before + 1 + by_address;
        UndeclaredName *name = name_at(guesser, code, argument, undeclared);
        if (name && phrase_is_any(code, argument + 1, ", )"))
            guess_from_signature(guesser, name, &function->params.items[i].type, by_address);
        before = tokens_find(code, before + 1, ", )");
    }
}

/* The type that stands before a name which is being declared; NULL for `auto`, or an array. */
static const char *declared_type(Arena *arena, const Phrase *code, uint32_t name) {
    if (!phrase_is_name(code, name) || !names_is_declared_at(code, name) || phrase_is(code, name + 1, "["))
        return NULL;
    uint32_t first = name;
    for (int depth = 0; first > 0 && !code->tokens[first - 1].in_directive; first--) {
        depth += phrase_is(code, first - 1, ">") - phrase_is(code, first - 1, "<");
        if (phrase_is_any(code, first - 1, "; { } ( ) [ static constexpr extern") ||
            (depth <= 0 && phrase_is_any(code, first - 1, ", : <")))
            break;
    }
    if (first == name || tokens_have(code, first, name, "auto typedef using"))
        return NULL;
    g_autoptr(GString) type = g_string_new(NULL);
    phrase_write(code, first, name, type);
    return variable_type(arena, type->str, false);
}

static void guess_from_declaration(Guesser *guesser, const Phrase *code, uint32_t at) {
    UndeclaredName *name = g_hash_table_lookup(guesser->names, token_text(guesser->arena, code, at));
    const char *type = name ? declared_type(guesser->arena, code, at) : NULL;
    if (!type)
        return;
    bool is_function = phrase_is(code, at + 1, "(") && construct_holds_parameters(code, at + 1);
    bool is_class = strstr(type, "::") && !g_str_has_suffix(type, "*");
    if (!is_function)
        add_guess(guesser, name,
                  (TypeGuess){type, WEIGHT_OF_DECLARATION, .is_made_empty = is_class && phrase_is(code, at + 1, ";")});
}

static void guess_from_use(Guesser *guesser, const Phrase *code, uint32_t at, UndeclaredName *name) {
    if (phrase_is(code, at + 1, "(")) {
        const char *result = phrase_is(code, at - 1, "=") ? declared_type(guesser->arena, code, at - 2) : NULL;
        add_guess(guesser, name,
                  (TypeGuess){result ? result : "int", result ? WEIGHT_OF_SIGNATURE : 1, .is_function = true});
    } else if (!phrase_is_any(code, at + 1, ". ->")) {
        bool is_pointer =
            phrase_is(code, at + 1, "[") || (phrase_is(code, at - 1, "*") && !code->tokens[at].after_space);
        add_guess(guesser, name,
                  (TypeGuess){is_pointer ? "int *" : "int", .weight = is_pointer ? 1 : WEIGHT_OF_FALLBACK});
    }
}

static void guess_types(Guesser *guesser, const Phrase *code, GHashTable *undeclared) {
    for (uint32_t at = 0; at < code->count; at++) {
        if (!phrase_is_name(code, at))
            continue;
        UndeclaredName *name = name_at(guesser, code, at, undeclared);
        if (name)
            guess_from_use(guesser, code, at, name);
        else
            guess_from_declaration(guesser, code, at);
        if (phrase_is(code, at + 1, "("))
            guess_from_call(guesser, code, at, undeclared);
    }
}

static int heaviest_first(const void *left, const void *right) {
    return ((const TypeGuess *)right)->weight - ((const TypeGuess *)left)->weight;
}

static int commonest_first(const void *left, const void *right) {
    const UndeclaredName *a = *(UndeclaredName *const *)left, *b = *(UndeclaredName *const *)right;
    return (a->uses < b->uses) - (a->uses > b->uses);
}

UndeclaredList guesses_make(Arena *arena, const Model *model, const Fragment *fragments, size_t count) {
    Guesser guesser = {arena, model, arena_table(arena), .names = arena_table(arena)};
    for (size_t i = model->symbols.count; i-- > 0;)
        if (symbol_is_function(model->symbols.items[i]))
            g_hash_table_insert(guesser.functions, (char *)model->symbols.items[i]->name, model->symbols.items[i]);
    GHashTable **undeclared = arena_alloc(arena, (count + 1) * sizeof(GHashTable *));
    for (size_t i = 0; i < count; i++) {
        undeclared[i] = fragments[i].has_main ? arena_table(arena) : names_undeclared(arena, &fragments[i], ALL_PARTS);
        find_names(&guesser, &fragments[i], undeclared[i]);
    }
    for (size_t i = 0; i < count; i++)
        guess_types(&guesser, &fragments[i].code, undeclared[i]);
    for (size_t i = 0; i < guesser.list.count; i++)
        LIST_SORT(guesser.list.items[i]->guesses, heaviest_first);
    LIST_SORT(guesser.list, commonest_first);
    return guesser.list;
}
