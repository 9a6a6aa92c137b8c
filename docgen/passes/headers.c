/* Finds the #include that gives users each symbol, where its own header doesn't compile alone.
 *
 * Such a header uses a type or a macro that nothing it includes declares, or stops with an #error unless another has
 * defined some macro first. The nearest includer that supplies all of it is shown in its place:
 *
 *   Eigen/src/Core/Matrix.h  ->  Eigen/Core
 */
#include "base/path.h"
#include "lex/extensions.h"
#include "passes/passes.h"

#include <string.h>

/* Each header's includes are followed afresh, so in a vast project the later ones are taken to compile alone. */
enum { MOST_STEPS = 20 * 1000 * 1000 };

typedef struct {
    Model *model;
    GHashTable *by_file;  /* SourceFile -> Header */
    SymbolList *needs;    /* for each header, what it uses and doesn't itself declare */
    uint32_t *reached_in; /* for each header, the latest search that reached it */
    uint32_t search;
    long steps_left;
} IncludeGraph;

static bool is_declared_in(const Symbol *symbol, const SourceFile *file) {
    for (size_t i = 0; i < symbol->declarations.count; i++)
        if (symbol->declarations.items[i].file == file)
            return true;
    return false;
}

static void add_need(IncludeGraph *graph, const Header *header, Symbol *needed) {
    if (needed && needed->declarations.count > 0 && needed->kind != KIND_NAMESPACE &&
        !is_declared_in(needed, header->file))
        LIST_PUSH(graph->model->parsed.arena, graph->needs[header->index], needed);
}

static void add_needs_of_symbol(IncludeGraph *graph, const Symbol *symbol) {
    const Header *header = g_hash_table_lookup(graph->by_file, symbol->location.file);
    if (!header || !symbol->is_parsed || symbol->condition)
        return;
    for (size_t i = 0; i < symbol->mentions.count; i++)
        add_need(graph, header, symbol->mentions.items[i]->answer);
    for (size_t i = 0; i < symbol->signature_links.count; i++) {
        Symbol *target = symbol->signature_links.items[i].target;
        if (target->kind == KIND_MACRO && !target->condition)
            add_need(graph, header, target);
    }
}

/* `#ifndef GEO_INSIDE` followed by `#error` needs whatever defines GEO_INSIDE. */
static void add_needs_of_errors(IncludeGraph *graph, const Header *header) {
    const Lexed *lexed = header->lexed;
    for (uint32_t i = 1; i < lexed->branch_count; i++) {
        Directive test = lexed->branches[i].opener;
        bool asks_for_macro = lexed_is(lexed, test.first + 1, "ifndef") || lexed_is(lexed, test.first + 2, "!");
        if (!asks_for_macro || !lexed_is(lexed, test.end + 1, "error"))
            continue;
        for (uint32_t at = test.first + 2; at < test.end; at++) {
            g_autofree char *name = lexed_spelling(lexed, at);
            const SymbolList *named = model_find(graph->model, name);
            if (named->count > 0 && named->items[0]->kind == KIND_MACRO)
                add_need(graph, header, named->items[0]);
        }
    }
}

static void reach_from(IncludeGraph *graph, const Header *start) {
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    g_ptr_array_add(work, (gpointer)start);
    graph->reached_in[start->index] = ++graph->search;
    while (work->len > 0) {
        const Header *header = g_ptr_array_steal_index_fast(work, work->len - 1);
        graph->steps_left -= (long)header->includes.count;
        for (size_t i = 0; i < header->includes.count; i++) {
            Header *included = header->includes.items[i].header;
            if (included && graph->reached_in[included->index] != graph->search) {
                graph->reached_in[included->index] = graph->search;
                g_ptr_array_add(work, included);
            }
        }
    }
}

/* Whether all that a header needs is declared in those that the latest search reached. */
static bool is_supplied(IncludeGraph *graph, const Header *header) {
    const SymbolList *needs = &graph->needs[header->index];
    graph->steps_left -= (long)needs->count;
    for (size_t i = 0; i < needs->count; i++) {
        bool is_reached = false;
        for (size_t j = 0; j < needs->items[i]->declarations.count && !is_reached; j++) {
            const Header *home = g_hash_table_lookup(graph->by_file, needs->items[i]->declarations.items[j].file);
            is_reached = !home || graph->reached_in[home->index] == graph->search;
        }
        if (!is_reached)
            return false;
    }
    return true;
}

static size_t depth_of(const Header *header) {
    size_t slashes = 0;
    for (const char *c = header->real_path; *c; c++)
        slashes += *c == '/';
    return slashes;
}

/* The header itself, or an includer that supplies it and is itself supplied; NULL if there is none. The nearest in a
 * folder further up is taken for the public one, and failing that the nearest of all. */
static const Header *find_supplier(IncludeGraph *graph, const Header *header) {
    g_autoptr(GPtrArray) nearest_first = g_ptr_array_new();
    g_ptr_array_add(nearest_first, (gpointer)header);
    const Header *nearest = NULL;
    for (guint i = 0; i < nearest_first->len; i++) {
        const Header *candidate = g_ptr_array_index(nearest_first, i);
        if (graph->steps_left <= 0)
            return nearest ? nearest : header;
        reach_from(graph, candidate);
        bool supplies = is_supplied(graph, header) && is_supplied(graph, candidate);
        if (supplies && (candidate == header || depth_of(candidate) < depth_of(header)))
            return candidate;
        if (supplies && !nearest)
            nearest = candidate;
        graph->steps_left -= (long)(candidate->includers.count * nearest_first->len);
        for (size_t j = 0; j < candidate->includers.count; j++) {
            Header *includer = candidate->includers.items[j];
            if (!includer->is_source && !g_ptr_array_find(nearest_first, includer, NULL))
                g_ptr_array_add(nearest_first, includer);
        }
    }
    return nearest;
}

/* A header that the inputs name one by one has no folder in its name, but STRIP_FROM_INC_PATH may say which. */
static const char *name_for_users(const Settings *settings, const SourceFile *file) {
    if (strchr(file->include_name, '/'))
        return file->include_name;
    const char *name = path_within_nearest(&settings->xml.strip_from_includes, file->absolute);
    return name ? name : file->include_name;
}

/* The entry that the settings name, or else the one that was found above the headers, named as they are. */
static const char *entry_name(const Settings *settings, const Header *header) {
    const char *found = header->unit ? header->unit->entry : NULL;
    if (settings->input.entry.count > 0)
        return settings->input.entry.items[0];
    if (!found || !g_str_has_suffix(header->real_path, header->file->include_name))
        return NULL;
    size_t root = strlen(header->real_path) - strlen(header->file->include_name);
    if (strncmp(found, header->real_path, root) == 0)
        return found + root;
    /* The entry lies above the folder from which the headers are named, so it goes by its own folder's name. */
    const char *name = strrchr(found, '/');
    const char *folder = memrchr(found, '/', (size_t)(name - found));
    return (folder ? folder : name) + 1;
}

static bool is_in_detail_folder(const Model *model, const Header *header) {
    const char *folder = header->file->include_name;
    for (const char *slash; (slash = strchr(folder, '/')); folder = slash + 1)
        if (convention_holds(model->conventions, CONVENTION_DETAIL_NAMESPACE, folder, (size_t)(slash - folder)))
            return true;
    return false;
}

/* A header in a folder such as impl/ isn't for users even if it compiles alone. Gives the only public header that
 * includes it directly, or else itself. */
static const Header *public_includer(const Model *model, const Header *header) {
    if (!is_in_detail_folder(model, header))
        return header;
    const Header *found = NULL;
    for (size_t i = 0; i < header->includers.count; i++) {
        const Header *includer = header->includers.items[i];
        if (includer->is_source || includer == found || is_in_detail_folder(model, includer))
            continue;
        if (found)
            return header;
        found = includer;
    }
    return found ? found : header;
}

static const char *header_to_include(IncludeGraph *graph, const Settings *settings, const Header *header) {
    /* Nothing is known of a header that the compiler never opened, but one with no includes is hardly whole. */
    if (header->lexed->branches[0].is_skipped && header->includes.count == 0 && header->file->part_of)
        return name_for_users(settings, header->file->part_of);
    bool may_lack = graph->needs[header->index].count > 0 && !header->is_source;
    const Header *supplier = may_lack ? find_supplier(graph, header) : header;
    if (supplier)
        return name_for_users(settings, public_includer(graph->model, supplier)->file);
    const char *entry = arena_strdup(graph->model->arena, entry_name(settings, header));
    return entry ? entry : name_for_users(settings, header->file);
}

/* `export module a.b:part;` -> `a.b` */
static const char *module_name(Arena *arena, const Lexed *lexed) {
    uint32_t keyword = module_declaration(lexed);
    if (keyword == NO_TOKEN)
        return NULL;
    uint32_t last = keyword + 1;
    while (lexed_is(lexed, last + 1, ".") && last + 2 < lexed->token_count)
        last += 2;
    uint32_t start = lexed->tokens[keyword + 1].offset;
    return arena_strndup(arena, lexed->text + start, lexed->tokens[last].offset + lexed->tokens[last].length - start);
}

bool pass_headers(Model *model, const Settings *settings, GError **error) {
    (void)error;
    const HeaderList *headers = &model->parsed.headers;
    Arena *scratch = model->parsed.arena;
    g_autoptr(GHashTable) by_file = g_hash_table_new(NULL, NULL);
    IncludeGraph graph = {.model = model,
                          .by_file = by_file,
                          .needs = arena_alloc(scratch, headers->count * sizeof(SymbolList)),
                          .reached_in = arena_alloc(scratch, headers->count * sizeof(uint32_t)),
                          .steps_left = MOST_STEPS};
    for (size_t i = 0; i < headers->count; i++) {
        g_hash_table_insert(by_file, headers->items[i]->file, headers->items[i]);
        add_needs_of_errors(&graph, headers->items[i]);
    }
    for (size_t i = 0; i < model->symbols.count; i++)
        add_needs_of_symbol(&graph, model->symbols.items[i]);
    const char **names = (const char **)arena_alloc(scratch, headers->count * sizeof(const char *));
    for (size_t i = 0; i < headers->count; i++) {
        names[i] = header_to_include(&graph, settings, headers->items[i]);
        headers->items[i]->file->module = module_name(model->arena, headers->items[i]->lexed);
    }
    /* Scopes come before their members, which are had from the same header that a @headerfile names. */
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        const Header *header = g_hash_table_lookup(by_file, symbol->location.file);
        if (!symbol->header && symbol->scope && symbol->scope->kind != KIND_NAMESPACE)
            symbol->header = symbol->scope->header;
        if (!symbol->header && header && strcmp(names[header->index], header->file->include_name) != 0)
            symbol->header = names[header->index];
    }
    return true;
}
