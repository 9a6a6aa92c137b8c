/* Guesses the type of an undeclared name from these, in order of weight:
 *
 *   show(window, &width)        the parameter that it is passed to:  Window *window;  int width;
 *   window = create()           the result that it is given:         Window *window;
 *   int n = count_cows(farm)    where its own result goes:           int count_cows();
 *   tf::Executor executor;      another example's declaration of it
 *   pot.pour()                  the class that it is named after, or that alone has its method
 *
 * A wrong guess fails an example that is right, so one that doesn't fit the name's uses is dropped. */

#include "examples/guesses.h"

#include "examples/names.h"

#include <string.h>

enum { WEIGHT_OF_HINT = 1, WEIGHT_OF_DECLARATION = 2, WEIGHT_OF_NAMESAKE = 3, WEIGHT_OF_SIGNATURE = 20 };

typedef struct {
    Arena *arena;
    bool is_c;
    GHashTable *functions; /* A name without its scope -> the SymbolList of the library's functions that have it */
    GHashTable *names;     /* A name -> its UndeclaredName */
} Guesser;

static void add_guess(Guesser *guesser, UndeclaredName *name, TypeGuess guess) {
    if (!guess.type)
        return;
    for (size_t i = 0; i < name->guesses.count; i++) {
        TypeGuess *known = &name->guesses.items[i];
        if (strcmp(known->type, guess.type) == 0 && known->is_function == guess.is_function) {
            known->weight += guess.weight;
            return;
        }
    }
    LIST_PUSH(guesser->arena, name->guesses, guess);
}

static UndeclaredName *name_at(const Guesser *guesser, const OpenFragment *open, uint32_t at) {
    if (!undeclared_is_at(open, at))
        return NULL;
    return g_hash_table_lookup(guesser->names, token_text(guesser->arena, &open->fragment.code, at));
}

/* ---- From the library's signatures ---- */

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
static const char *spelling_of(const Type *type) {
    bool has_namespaces = type->canonical && strstr(type->canonical, "::") && !strstr(type->canonical, "::__");
    return has_namespaces ? type->canonical : type->text;
}

enum { RESULT = -1 };

/* The type that all the functions give to a parameter, or to their RESULT; NULL if they differ. */
static const char *agreed_type(const SymbolList *functions, int index) {
    const char *agreed = NULL;
    for (size_t i = 0; i < functions->count; i++) {
        const Symbol *function = functions->items[i];
        if (index >= (int)function->params.count)
            continue;
        const char *type = spelling_of(index == RESULT ? &function->result : &function->params.items[index].type);
        if (function->template_params.count > 0 || !type || (agreed && strcmp(agreed, type) != 0))
            return NULL;
        agreed = type;
    }
    return agreed;
}

/* What one function only reads, another may change. A string may be a literal, and stays constant. */
static const char *without_const(const char *type) {
    bool is_const_object = type && g_str_has_prefix(type, "const ") && !strstr(type, "char") && !strstr(type, "**");
    return is_const_object ? type + strlen("const ") : type;
}

static void guess_from_signature(Guesser *guesser, UndeclaredName *name, const char *type, bool by_address) {
    add_guess(guesser, name,
              (TypeGuess){variable_type(guesser->arena, type, by_address), .weight = WEIGHT_OF_SIGNATURE});
}

/* A function of the example's may have the name of one of the library's methods. */
static bool is_called_as_declared(const Phrase *code, uint32_t callee, const SymbolList *functions) {
    bool has_object = phrase_is_any(code, callee - 1, ". ->");
    for (size_t i = 0; i < functions->count; i++)
        if ((functions->items[i]->kind == KIND_METHOD) == has_object)
            return true;
    return phrase_is(code, callee - 1, "::");
}

static void guess_from_call(Guesser *guesser, const OpenFragment *open, uint32_t callee) {
    const Phrase *code = &open->fragment.code;
    const SymbolList *functions = g_hash_table_lookup(guesser->functions, token_text(guesser->arena, code, callee));
    if (!functions || phrase_is(code, callee - 2, "std") || !is_called_as_declared(code, callee, functions))
        return;
    UndeclaredName *assigned = phrase_is(code, callee - 1, "=") ? name_at(guesser, open, callee - 2) : NULL;
    if (assigned)
        guess_from_signature(guesser, assigned, agreed_type(functions, RESULT), false);
    uint32_t before = callee + 1;
    for (int index = 0; phrase_is_any(code, before, "( ,"); index++) {
        bool by_address = phrase_is(code, before + 1, "&");
        uint32_t argument = before + 1 + by_address;
        UndeclaredName *name = name_at(guesser, open, argument);
        if (name && phrase_is_any(code, argument + 1, ", )"))
            guess_from_signature(guesser, name, without_const(agreed_type(functions, index)), by_address);
        before = tokens_find(code, before + 1, ", )");
    }
}

/* ---- From the examples ---- */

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

/* In C++, one name serves for many types, so this counts only for an object, whose members need a type to be checked. */
static void guess_from_declaration(Guesser *guesser, const Phrase *code, uint32_t at) {
    UndeclaredName *name = g_hash_table_lookup(guesser->names, token_text(guesser->arena, code, at));
    const char *type = name ? declared_type(guesser->arena, code, at) : NULL;
    if (!type || (phrase_is(code, at + 1, "(") && construct_holds_parameters(code, at + 1)))
        return;
    if (name->is_lacking && (guesser->is_c || name->as_object || name->methods.count > 0))
        add_guess(guesser, name, (TypeGuess){type, .weight = WEIGHT_OF_DECLARATION});
}

/* In C, `int f();` takes any arguments, and will do unless its result is passed on. */
static void guess_result(Guesser *guesser, const Phrase *code, uint32_t at, UndeclaredName *name) {
    const char *result = phrase_is(code, at - 1, "=") ? declared_type(guesser->arena, code, at - 2) : NULL;
    bool is_argument = phrase_is(code, at - 1, ",") || (phrase_is(code, at - 1, "(") && phrase_is_name(code, at - 2));
    bool is_passed_on = is_argument || phrase_is_any(code, at - 1, "= return");
    if (result)
        add_guess(guesser, name, (TypeGuess){result, WEIGHT_OF_SIGNATURE, .is_function = true});
    else if (guesser->is_c && !is_passed_on)
        add_guess(guesser, name, (TypeGuess){"int", WEIGHT_OF_HINT, .is_function = true});
}

static void guess_from_example(Guesser *guesser, const OpenFragment *open) {
    const Phrase *code = &open->fragment.code;
    for (uint32_t at = 0; at < code->count; at++) {
        if (!phrase_is_name(code, at))
            continue;
        UndeclaredName *name = name_at(guesser, open, at);
        bool is_called = phrase_is(code, at + 1, "(");
        if (!name)
            guess_from_declaration(guesser, code, at);
        if (name && is_called)
            guess_result(guesser, code, at, name);
        else if (is_called)
            guess_from_call(guesser, open, at);
    }
}

/* ---- From the library's classes ---- */

/* Any container has these, so they say nothing of an object's class. */
static bool is_common_method(const char *method) {
    static const char *const common[] = {"begin", "end",    "size",      "data",         "empty", "clear", "resize",
                                         "front", "back",   "push_back", "emplace_back", "c_str", "at",    "load",
                                         "store", "insert", NULL};
    return g_strv_contains(common, method);
}

/*   notifier and NonblockingNotifier, or task_group and TaskGroup  ->  true */
static bool is_named_after(const char *object, const Symbol *class) {
    g_autoptr(GString) ending = g_string_ascii_down(g_string_new(object));
    g_autoptr(GString) whole = g_string_ascii_down(g_string_new(class->name));
    g_string_replace(ending, "_", "", 0);
    g_string_replace(whole, "_", "", 0);
    return ending->len > 2 && g_str_has_suffix(whole->str, ending->str);
}

static void guess_class(Guesser *guesser, UndeclaredName *name, const Symbol *class, int weight) {
    if (!class || class->template_params.count > 0)
        return;
    const char *type = arena_printf(guesser->arena, "%s%s", class->qualified_name, name->as_object ? "" : " *");
    add_guess(guesser, name, (TypeGuess){type, .weight = weight});
}

/* NULL if they are methods of several classes, or of none. */
static const Symbol *only_class_among(const SymbolList *functions) {
    const Symbol *class = NULL;
    for (size_t i = 0; i < functions->count; i++) {
        const Symbol *function = functions->items[i];
        if (function->kind != KIND_METHOD || function->original)
            continue;
        if (class && class != function->parent)
            return NULL;
        class = function->parent;
    }
    return class;
}

static void guess_from_methods(Guesser *guesser, const Model *model, UndeclaredName *name) {
    if (guesses_may_stay_open(name))
        return;
    for (size_t i = 0; i < name->methods.count; i++) {
        const SymbolList *functions = g_hash_table_lookup(guesser->functions, name->methods.items[i]);
        if (functions && !is_common_method(name->methods.items[i]))
            guess_class(guesser, name, only_class_among(functions), WEIGHT_OF_HINT);
    }
    for (size_t i = 0; i < model->symbols.count; i++)
        if (symbol_is_record(model->symbols.items[i]) && is_named_after(name->name, model->symbols.items[i]))
            guess_class(guesser, name, model->symbols.items[i], WEIGHT_OF_NAMESAKE);
}

bool guesses_may_stay_open(const UndeclaredName *name) {
    for (size_t i = 0; i < name->methods.count; i++)
        if (!is_common_method(name->methods.items[i]))
            return name->as_array >= name->as_object + name->as_pointer;
    return true;
}

/* ---- Choosing ---- */

static bool fits_uses(const Guesser *guesser, const UndeclaredName *name, TypeGuess guess) {
    if (name->as_type || guess.is_function != (name->as_function > 0))
        return false;
    if (g_str_has_suffix(guess.type, "*") || guess.is_function)
        return name->as_object == 0;
    if (guesser->is_c)
        return true; /* It may be an alias of a pointer. */
    bool is_plain = !strstr(guess.type, "::") && !g_ascii_isupper(*guess.type);
    bool is_subscripted = name->as_array > 0 && name->as_array >= name->as_object;
    if (is_plain && name->as_object + name->as_pointer > 0)
        return false;
    return !is_subscripted || g_str_has_prefix(guess.type, "std::");
}

static int heaviest_first(const void *left, const void *right) {
    return ((const TypeGuess *)right)->weight - ((const TypeGuess *)left)->weight;
}

static void keep_fitting(const Guesser *guesser, UndeclaredName *name) {
    unsigned kept = 0;
    for (size_t i = 0; i < name->guesses.count; i++)
        if (fits_uses(guesser, name, name->guesses.items[i]))
            name->guesses.items[kept++] = name->guesses.items[i];
    name->guesses.count = kept;
    LIST_SORT(name->guesses, heaviest_first);
}

static void index_function(Guesser *guesser, Symbol *function) {
    SymbolList *namesakes = g_hash_table_lookup(guesser->functions, function->name);
    if (!namesakes) {
        namesakes = ARENA_NEW(guesser->arena, SymbolList);
        g_hash_table_insert(guesser->functions, (char *)function->name, namesakes);
    }
    LIST_PUSH(guesser->arena, *namesakes, function);
}

void guesses_make(Arena *arena, const Model *model, const OpenFragmentList *fragments, const UndeclaredList *names,
                  bool is_c) {
    Guesser guesser = {arena, is_c, arena_table(arena), arena_table(arena)};
    for (size_t i = 0; i < model->symbols.count; i++)
        if (symbol_is_function(model->symbols.items[i]))
            index_function(&guesser, model->symbols.items[i]);
    for (size_t i = 0; i < names->count; i++)
        g_hash_table_insert(guesser.names, (char *)names->items[i]->name, names->items[i]);
    for (size_t i = 0; i < fragments->count; i++)
        guess_from_example(&guesser, &fragments->items[i]);
    for (size_t i = 0; i < names->count; i++) {
        guess_from_methods(&guesser, model, names->items[i]);
        keep_fitting(&guesser, names->items[i]);
    }
}
