/* Makes symbols of #define lines. They need no compiler, so every branch is read alike. */

#include "passes/declare/declarer.h"

#include <string.h>

enum { LONGEST_VALUE = 80, DEEPEST_MACRO = 8 };

/* The definitions of the macro that a token names, or NULL. */
static const PlacementList *macro_definitions(Declarer *declarer, const Phrase *phrase, uint32_t at) {
    if (at >= phrase->count || phrase->tokens[at].kind != TOKEN_IDENTIFIER)
        return NULL;
    g_autofree char *name = g_strndup(phrase->text + phrase->tokens[at].offset, phrase->tokens[at].length);
    return g_hash_table_lookup(declarer->macros, name);
}

/* A view of a definition's tokens, from the macro's name on. */
static Phrase macro_phrase(const Placement *definition) {
    const Lexed *lexed = definition->header->lexed;
    return (Phrase){
        .text = lexed->text, .tokens = lexed->tokens + definition->name, .count = definition->end - definition->name};
}

static uint32_t macro_body_start(const Phrase *definition) {
    return phrase_is(definition, 1, "(") && !definition->tokens[1].after_space ? phrase_skip(definition, 1) : 1;
}

/* The signature shows the parameters, or else the value if that is short. */
static Symbol *create_macro(Declarer *declarer, const Placement *definition, const char *name) {
    Symbol *symbol = model_add(declarer->model, KIND_MACRO, NULL, name, name);
    Phrase phrase = macro_phrase(definition);
    uint32_t body = macro_body_start(&phrase);
    g_autoptr(GString) text = g_string_new("#define ");
    size_t name_offset = text->len;
    phrase_write(&phrase, 0, body, text);
    size_t head_length = text->len;
    if (body == 1)
        phrase_write_more(&phrase, body, MIN(phrase.count, body + LONGEST_VALUE + 1), text);
    if (text->len - head_length > LONGEST_VALUE)
        g_string_truncate(text, head_length);
    symbol->signature = arena_strndup(declarer->model->arena, text->str, text->len);
    symbol->location = header_location(definition->header, definition->name);
    signature_read(declarer->model, declarer->model->arena, symbol, (SignatureHints){.name_offset = name_offset});
    phrase_write(&phrase, body, phrase.count, g_string_truncate(text, 0));
    symbol->replacement = arena_strndup(declarer->model->arena, text->str, text->len);
    return symbol;
}

/* The names that a header takes back at some point after its last definition of them. */
static GHashTable *find_undefined(const Lexed *lexed) {
    GHashTable *undefined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < lexed->directive_count; i++) {
        Directive directive = lexed->directives[i];
        bool undefines = lexed_is(lexed, directive.first + 1, "undef");
        if (directive.first + 2 >= directive.end || !(undefines || directive.kind == DIRECTIVE_DEFINE))
            continue;
        g_autofree char *name = lexed_spelling(lexed, directive.first + 2);
        if (!undefines)
            g_hash_table_remove(undefined, name);
        else if (!lexed->branches[lexed->branch_of[directive.first]].is_skipped)
            g_hash_table_add(undefined, g_steal_pointer(&name));
    }
    return undefined;
}

static void declare_macro(Declarer *declarer, const Header *header, Directive directive, GHashTable *undefined) {
    const Lexed *lexed = header->lexed;
    Placement placement = {
        .header = header, .first = directive.first, .name = directive.first + 2, .end = directive.end};
    const char *name = arena_take(declarer->model->arena, lexed_spelling(lexed, placement.name));
    PlacementList *definitions = g_hash_table_lookup(declarer->macros, name);
    if (!definitions) {
        definitions = ARENA_NEW(declarer->scratch, PlacementList);
        g_hash_table_insert(declarer->macros, (char *)name, definitions);
    }
    Phrase phrase = macro_phrase(&placement);
    placement.head_end = placement.name + macro_body_start(&phrase);
    placement.symbol =
        definitions->count > 0 ? definitions->items[0]->symbol : create_macro(declarer, &placement, name);
    placement.needs_comment = g_hash_table_contains(undefined, name) || lex_is_keyword(name, strlen(name)) ||
                              condition_is_private(declarer, lexed, lexed->branch_of[placement.name]);
    Placement *added = placement_add(declarer, placement);
    LIST_PUSH(declarer->scratch, *definitions, added);
}

static void declare_macros_of(Declarer *declarer, const Header *header, bool skipped) {
    const Lexed *lexed = header->lexed;
    g_autoptr(GHashTable) undefined = find_undefined(lexed);
    for (uint32_t i = 0; i < lexed->directive_count; i++) {
        Directive directive = lexed->directives[i];
        uint32_t name = directive.first + 2;
        bool defines_name =
            directive.kind == DIRECTIVE_DEFINE && name < directive.end && lexed->tokens[name].kind == TOKEN_IDENTIFIER;
        if (defines_name && name != lexed->guard_name && lexed->branches[lexed->branch_of[name]].is_skipped == skipped)
            declare_macro(declarer, header, directive, undefined);
    }
}

/* Those that the compiler read come first, so that a macro is shown by the definition in force. */
void declare_macros(Declarer *declarer) {
    for (int skipped = 0; skipped <= 1; skipped++)
        for (size_t i = 0; i < declarer->parsed->headers.count; i++)
            declare_macros_of(declarer, declarer->parsed->headers.items[i], skipped);
}

/* ---- What macros say of other symbols ---- */

typedef struct {
    Declarer *declarer;
    GHashTable *known; /* a macro's PlacementList -> the spaces that it gives */
} SpaceFinder;

static unsigned space_of_keyword(const Phrase *phrase, uint32_t at) {
    if (phrase_is(phrase, at, "__host__"))
        return SPACE_HOST;
    if (phrase_is(phrase, at, "__device__"))
        return SPACE_DEVICE;
    return phrase_is(phrase, at, "__global__") ? SPACE_KERNEL : 0;
}

static unsigned spaces_in(const SpaceFinder *finder, const Phrase *phrase, uint32_t first, int depth);

static unsigned spaces_of_macro(const SpaceFinder *finder, const PlacementList *definitions, int depth) {
    if (g_hash_table_contains(finder->known, definitions))
        return GPOINTER_TO_UINT(g_hash_table_lookup(finder->known, definitions));
    /* A macro that names itself adds nothing the second time. */
    g_hash_table_insert(finder->known, (gpointer)definitions, GUINT_TO_POINTER(0));
    unsigned spaces = 0;
    for (size_t i = 0; i < definitions->count; i++) {
        Phrase body = macro_phrase(definitions->items[i]);
        spaces |= spaces_in(finder, &body, 1, depth + 1);
    }
    g_hash_table_insert(finder->known, (gpointer)definitions, GUINT_TO_POINTER(spaces));
    return spaces;
}

/* The spaces that the tokens from `first` on give, under any definition of the macros among them. */
static unsigned spaces_in(const SpaceFinder *finder, const Phrase *phrase, uint32_t first, int depth) {
    unsigned spaces = 0;
    for (uint32_t i = first; i < phrase->count; i = phrase_skip(phrase, i)) {
        spaces |= space_of_keyword(phrase, i);
        const PlacementList *definitions = macro_definitions(finder->declarer, phrase, i);
        if (definitions && depth < DEEPEST_MACRO)
            spaces |= spaces_of_macro(finder, definitions, depth);
    }
    return spaces;
}

/* A header that is parsed as C++ hides `__device__` behind a macro that is then empty. */
static void find_spaces(const SpaceFinder *finder, const PlacementList *placements) {
    for (size_t i = 0; i < placements->count; i++) {
        const Placement *placement = placements->items[i];
        Symbol *symbol = placement->symbol;
        if (!symbol || symbol->spaces || !placement->record || placement->record->kind != RECORD_FUNCTION)
            continue;
        const Lexed *lexed = placement->header->lexed;
        g_auto(Phrase) head = {0};
        phrase_read(&head, lexed, placement->first, placement->name, lexed->branch_of[placement->name]);
        unsigned spaces = spaces_in(finder, &head, 0, 0);
        if (spaces & SPACE_KERNEL)
            symbol->spaces = SPACE_KERNEL;
        else if (spaces & SPACE_DEVICE)
            symbol->spaces = spaces;
    }
}

/* `#define stat stat64` is no symbol beside the function `stat`. */
static void hide_if_renaming(G_GNUC_UNUSED gpointer name, gpointer value, gpointer model) {
    Symbol *macro = ((const PlacementList *)value)->items[0]->symbol;
    const SymbolList *namesakes = model_find(model, macro->name);
    macro->hidden = namesakes->count > 1 && !macro->is_callable && macro->comments.count == 0;
}

void finish_macros(Declarer *declarer) {
    g_hash_table_foreach(declarer->macros, hide_if_renaming, declarer->model);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < declarer->parsed->headers.count; i++)
        if (declarer->parsed->headers.items[i]->unit->language != LANGUAGE_CUDA)
            find_spaces(&(SpaceFinder){declarer, known}, &declarer->placements[i]);
}
