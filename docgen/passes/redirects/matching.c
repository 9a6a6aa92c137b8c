/* Matches a tag file's entries to symbols by their names, since Doxygen's anchors are hashes of its own spelling. */
#include "passes/redirects/matching.h"

#include "model/walk.h"
#include "passes/docs/lookup.h"
#include "passes/folder_pages.h"

#include <string.h>

/* Doxygen spaces a name in its own way: `Vec< bool, 1 >`. */
static char *without_spaces(Arena *arena, const char *text) {
    char *squeezed = arena_strdup(arena, text), *end = squeezed;
    for (; *text; text++)
        if (!g_ascii_isspace(*text))
            *end++ = *text;
    *end = '\0';
    return squeezed;
}

static bool is_kind(const TagEntry *entry, const char *kind) {
    return strcmp(entry->kind, kind) == 0;
}

static void add_name(Matcher *matcher, const char *name, Symbol *symbol) {
    char *key = without_spaces(matcher->arena, name);
    SymbolList *named = g_hash_table_lookup(matcher->by_name, key);
    if (!named) {
        named = ARENA_NEW(matcher->arena, SymbolList);
        g_hash_table_insert(matcher->by_name, key, named);
    }
    LIST_PUSH(matcher->arena, *named, symbol);
}

static SymbolList symbols_named(const Matcher *matcher, const char *name) {
    const SymbolList *named = g_hash_table_lookup(matcher->by_name, without_spaces(matcher->arena, name));
    return named ? *named : (SymbolList){0};
}

static void add_first(GHashTable *table, const char *key, const void *value) {
    if (!g_hash_table_contains(table, key))
        g_hash_table_insert(table, (char *)key, (void *)value);
}

static void add_place(Symbol *owner, DocNode *node, void *context) {
    Matcher *matcher = context;
    if ((node->kind != DOC_HEADING && node->kind != DOC_ANCHOR) || !node->target)
        return;
    g_autofree char *title = doc_plain_text(node);
    const char *url = arena_printf(matcher->model->arena, "%s.html#%s", owner->page, node->target);
    add_first(matcher->places, arena_printf(matcher->arena, "%s#%s", owner->page, node->target), url);
    add_first(matcher->places, arena_printf(matcher->arena, "%s#%s", owner->page, title), url);
    add_first(matcher->places, strchr(url, '#'), url);
}

static GHashTable *pointer_table(Arena *arena) {
    return arena_own(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

Matcher matcher_new(const Model *model, Arena *arena) {
    Matcher matcher = {.model = model,
                       .arena = arena,
                       .by_name = arena_table(arena),
                       .by_title = arena_table(arena),
                       .places = arena_table(arena),
                       .compounds = pointer_table(arena),
                       .taken = pointer_table(arena)};
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        add_name(&matcher, symbol->name, symbol);
        if (strcmp(symbol->name, symbol->qualified_name) != 0)
            add_name(&matcher, symbol->qualified_name, symbol);
        if (symbol->title)
            add_first(matcher.by_title, symbol->title, symbol);
    }
    model_walk_comments(model, add_place, &matcher);
    return matcher;
}

/* ---- Compounds ---- */

/* Doxygen also has a page for the file that a chapter is written in. */
static const Symbol *find_page_from(const Model *model, const char *file_name) {
    g_autofree char *ending = g_strconcat("/", file_name, NULL);
    for (size_t i = 0; i < model->symbols.count; i++) {
        const Symbol *page = model->symbols.items[i];
        if (page->kind == KIND_PAGE && page->location.file && g_str_has_suffix(page->location.file->absolute, ending))
            return page;
    }
    return NULL;
}

/* The old site may have been built in another folder, so ever shorter ends of the path are tried. */
static const Symbol *find_file(const Matcher *matcher, const TagEntry *file) {
    const char *path = arena_printf(matcher->arena, "/%s%s", file->folder, file->name);
    const Symbol *found = NULL;
    for (const char *slash = path; slash && !found; slash = strchr(slash + 1, '/'))
        found = lookup_file(matcher->model, slash + 1);
    return found ? found : find_page_from(matcher->model, file->name);
}

/* The page of a Markdown file has a label of Doxygen's making, so it is known by its title. */
static const Symbol *find_page(const Matcher *matcher, const TagEntry *page) {
    if (strcmp(page->name, "index") == 0)
        return matcher->model->home;
    const Symbol *found = lookup_labelled(matcher->model, page->name, KIND_PAGE);
    return found ? found : g_hash_table_lookup(matcher->by_title, *page->title ? page->title : page->name);
}

/* A struct with a tag and a typedef goes by either. */
static const Symbol *find_scope(const Matcher *matcher, const TagEntry *scope) {
    SymbolList named = symbols_named(matcher, scope->name);
    if (named.count == 0)
        named = *model_find(matcher->model, scope->name);
    for (size_t i = 0; i < named.count; i++) {
        const Symbol *symbol = named.items[i];
        bool is_scope = symbol_is_record(symbol) || symbol->kind == KIND_NAMESPACE || symbol->kind == KIND_CONCEPT;
        bool is_namesake_inside = !strchr(scope->name, ':') && strchr(symbol->qualified_name, ':');
        if (is_scope && !is_namesake_inside)
            return symbol;
    }
    return NULL;
}

const Symbol *matcher_compound(Matcher *matcher, const TagEntry *compound) {
    const Symbol *symbol = NULL;
    if (g_hash_table_lookup_extended(matcher->compounds, compound, NULL, (void **)&symbol))
        return symbol;
    if (is_kind(compound, "file"))
        symbol = find_file(matcher, compound);
    else if (is_kind(compound, "page") || is_kind(compound, "example"))
        symbol = find_page(matcher, compound);
    else if (is_kind(compound, "group"))
        symbol = lookup_labelled(matcher->model, compound->name, KIND_GROUP);
    else
        symbol = find_scope(matcher, compound);
    g_hash_table_insert(matcher->compounds, (void *)compound, (void *)symbol);
    return symbol;
}

/* ---- Members ---- */

static bool is_declared_in(const Symbol *symbol, const Symbol *scope) {
    bool is_in_its_enum = symbol->kind == KIND_ENUMERATOR && symbol->parent && symbol->parent->parent == scope;
    return symbol->parent == scope || symbol->scope == scope || is_in_its_enum;
}

static bool is_in_group(const Symbol *symbol, const Symbol *group) {
    for (size_t i = 0; i < symbol->groups.count; i++)
        if (symbol->groups.items[i] == group)
            return true;
    return false;
}

/* How surely a symbol is one that the compound lists: 2, 1, or 0 for not at all. */
static size_t rank_scope(const Symbol *symbol, const TagEntry *member, const Symbol *compound) {
    bool is_in_class = symbol->scope && symbol_is_record(symbol->scope) && symbol->kind != KIND_FUNCTION;
    if (is_kind(member->parent, "file") || is_kind(member->parent, "group")) {
        bool is_listed =
            compound && (is_in_group(symbol, compound) || symbol->location.file == compound->location.file);
        return is_listed ? 2 : !is_in_class;
    }
    if (!compound)
        return 0;
    if (is_declared_in(symbol, compound))
        return 2;
    for (size_t i = 0; i < compound->ancestors.count; i++)
        if (is_declared_in(symbol, compound->ancestors.items[i].symbol))
            return 1;
    return is_kind(member, "friend") && !is_in_class;
}

/* How like an overload's parameters are to Doxygen's: by how far they run the same, and then by being const. */
static size_t rank_parameters(const Matcher *matcher, const Symbol *symbol, const TagEntry *member) {
    if (is_kind(member, "define") != (symbol->kind == KIND_MACRO))
        return 0;
    if (!symbol->signature || symbol->params_span.length == 0)
        return 1;
    const char *ours = without_spaces(matcher->arena, symbol->signature + symbol->params_span.start);
    const char *theirs = without_spaces(matcher->arena, member->arguments);
    size_t same = 0;
    while (ours[same] && ours[same] == theirs[same])
        same++;
    bool is_const = symbol->qualifiers & QUALIFIER_CONST;
    return 1 + 2 * same + (is_const == (strstr(theirs, ")const") != NULL));
}

/* Of templates that differ only in their constraints, each entry gets the next. */
static const Symbol *find_member(Matcher *matcher, const TagEntry *member) {
    const Symbol *compound = matcher_compound(matcher, member->parent), *best = NULL;
    SymbolList named = symbols_named(matcher, member->name);
    guint64 best_rank = 0;
    for (size_t i = 0; i < named.count; i++) {
        const Symbol *symbol = named.items[i];
        bool is_declaration = !symbol->title && symbol->kind != KIND_FILE;
        guint64 by_scope = is_declaration ? rank_scope(symbol, member, compound) : 0;
        if (by_scope == 0)
            continue;
        /* The scope counts most, then the parameters, and then being unmatched. */
        bool is_unmatched = !g_hash_table_contains(matcher->taken, symbol);
        guint64 rank = by_scope << 32 | rank_parameters(matcher, symbol, member) << 1 | is_unmatched;
        if (rank > best_rank) {
            best = symbol;
            best_rank = rank;
        }
    }
    g_hash_table_add(matcher->taken, (void *)best);
    return best;
}

static const Symbol *find_enumerator(Matcher *matcher, const TagEntry *value) {
    const Symbol *enumeration = find_member(matcher, value->parent);
    for (size_t i = 0; enumeration && i < enumeration->members.count; i++)
        if (strcmp(enumeration->members.items[i]->name, value->name) == 0)
            return enumeration->members.items[i];
    return NULL;
}

static const char *find_place(Matcher *matcher, const TagEntry *place) {
    const TagEntry *compound = place->parent->parent ? place->parent->parent : place->parent;
    const Symbol *owner = matcher_compound(matcher, compound);
    const char *page = owner ? owner->page : "";
    const char *url = g_hash_table_lookup(matcher->places, arena_printf(matcher->arena, "%s#%s", page, place->name));
    if (!url && *place->title)
        url = g_hash_table_lookup(matcher->places, arena_printf(matcher->arena, "%s#%s", page, place->title));
    if (!url)
        url = g_hash_table_lookup(matcher->places, arena_printf(matcher->arena, "#%s", place->name));
    bool is_title = strcmp(place->name, compound->name) == 0 || strcmp(place->title, compound->title) == 0;
    return !url && owner && is_title ? owner->url : url;
}

static const char *find_folder_url(const Matcher *matcher, const TagEntry *entry) {
    g_autofree char *folder = folder_find(matcher->model, entry->name);
    g_autofree char *page = folder_page(matcher->model, folder);
    return arena_printf(matcher->model->arena, "%s.html", page ? page : "files");
}

const char *matcher_url(Matcher *matcher, const TagEntry *entry) {
    const Symbol *symbol = NULL;
    if (!entry->parent && is_kind(entry, "dir"))
        return find_folder_url(matcher, entry);
    if (!entry->parent)
        symbol = matcher_compound(matcher, entry);
    else if (is_kind(entry, "docanchor"))
        return find_place(matcher, entry);
    else if (entry->parent->parent)
        symbol = find_enumerator(matcher, entry);
    else
        symbol = find_member(matcher, entry);
    return symbol ? symbol->url : NULL;
}
