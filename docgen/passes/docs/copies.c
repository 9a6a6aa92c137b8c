/* Carries out @copydoc, and gives an override what its comment lacks from the function that it overrides. */

#include "comment/comment.h"
#include "passes/docs/lookup.h"
#include "passes/passes.h"

#include <string.h>

/* Comments that each copy the one before twice would otherwise double at every step. */
enum { LONGEST_CHAIN = 32, MOST_COPIED_NODES = 20000, MOST_NODES_COPIED_IN_ALL = 2000000 };

typedef struct {
    Model *model;
    GHashTable *hints;
    GHashTable *under_way; /* The chain of symbols that wait for the one at hand. */
    GHashTable *done;
    GHashTable *refused; /* Those whose copies led into a cycle or past a limit, as any copy of them would. */
    size_t copied_nodes;
    bool inherits; /* Whether overrides do. */
} Copier;

typedef struct {
    Model *model;
    Symbol *symbol;
} Visit;

static void count_node(DocNode *node, void *count) {
    (void)node;
    ++*(size_t *)count;
}

static size_t count_nodes(const Doc *doc) {
    size_t count = 0;
    doc_walk(doc, count_node, &count);
    return count;
}

/* A copy may be on the same page as its original. */
static void rename_heading(DocNode *node, void *context) {
    const Visit *visit = context;
    if (node->kind == DOC_HEADING)
        node->target =
            arena_printf(visit->model->arena, "%s-%s", visit->symbol->anchor ? visit->symbol->anchor : "copy",
                         node->target ? node->target : "section");
}

/* A parameter that has another name here is the one in the same place; one that isn't here is left out. */
static void fit_entries(DocEntryList *entries, const ParameterList *theirs, const ParameterList *ours) {
    unsigned kept = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const char *name = NULL;
        for (size_t j = 0; j < theirs->count && theirs->count == ours->count; j++)
            if (strcmp(theirs->items[j].name, entries->items[i].name) == 0)
                name = *ours->items[j].name ? ours->items[j].name : entries->items[i].name;
        for (size_t j = 0; j < ours->count; j++)
            if (strcmp(ours->items[j].name, entries->items[i].name) == 0)
                name = ours->items[j].name;
        if (name) {
            entries->items[kept] = entries->items[i];
            entries->items[kept++].name = name;
        }
    }
    entries->count = kept;
}

static Doc *copy_doc_for(Model *model, const Symbol *from, Symbol *to) {
    Doc *doc = comment_clone_doc(model->arena, from->doc);
    doc_walk(doc, rename_heading, &(Visit){model, to});
    fit_entries(&doc->params, &from->params, &to->params);
    fit_entries(&doc->template_params, &from->template_params, &to->template_params);
    doc->deprecated = NULL;
    doc->copied_from = NULL;
    return doc;
}

static bool complete(Copier *copier, Symbol *symbol);

/* Why what a copy names can't be copied, or NULL. */
static const char *why_refused(Copier *copier, const Symbol *symbol, Symbol *source) {
    Arena *arena = copier->model->arena;
    if (!complete(copier, source))
        return arena_printf(arena, "leads back here, into another cycle, or through over %d comments", LONGEST_CHAIN);
    size_t count = count_nodes(source->doc);
    if (count + count_nodes(symbol->doc) > MOST_COPIED_NODES)
        return arena_printf(arena, "would make a comment of over %d pieces", MOST_COPIED_NODES);
    if (copier->copied_nodes + count > MOST_NODES_COPIED_IN_ALL)
        return arena_printf(arena, "would make the copies in all comments over %d pieces", MOST_NODES_COPIED_IN_ALL);
    copier->copied_nodes += count;
    return NULL;
}

/* The comment that `copy` stands for, or NULL after a warning. */
static Doc *source_of(Copier *copier, Symbol *symbol, const DocNode *copy) {
    Model *model = copier->model;
    const char *refusal = copy->symbol ? why_refused(copier, symbol, copy->symbol) : NULL;
    const char *name = *copy->target || !copy->symbol ? copy->target : copy->symbol->qualified_name;
    if (refusal)
        g_hash_table_add(copier->refused, symbol);
    if (copy->symbol && !refusal && !doc_is_empty(copy->symbol->doc))
        return copy_doc_for(model, copy->symbol, symbol);
    if (refusal)
        model_warn(model, copy->location, "copy-cycle", "copying '%s' %s", name, refusal);
    else if (copy->symbol)
        model_warn(model, copy->location, "broken-link", "this copies '%s', which has no comment", name);
    else if (*name)
        model_warn(model, copy->location, "broken-link", "this copies '%s', which is not in the reference%s", name,
                   lookup_hint(model, copier->hints, name));
    else
        model_warn(model, copy->location, "broken-link", "'%s' overrides nothing whose comment it could inherit",
                   symbol->name);
    return NULL;
}

static void add_gap(Arena *arena, DocNode *parent, const DocNode *copy) {
    static const char *const commands[] = {
        [COPY_BRIEF] = "@copybrief", [COPY_DETAILS] = "@copydetails", [COPY_ALL] = "@copydoc"};
    if (copy->number == COPY_MISSING)
        return;
    if (copy->number != COPY_BRIEF)
        parent = doc_append(parent, doc_node_new(arena, DOC_PARAGRAPH, copy->location));
    doc_append(parent, doc_node_new(arena, DOC_GAP, copy->location))->text =
        *copy->target ? arena_printf(arena, "%s %s", commands[copy->number], copy->target) : "@inheritDoc";
}

static void append_within(Arena *arena, DocNode *parent, const DocNode *from, int depth) {
    for (const DocNode *child = from ? from->first : NULL; child && depth < DOC_MAX_DEPTH; child = child->next)
        doc_append(parent, comment_clone(arena, child, DOC_MAX_DEPTH - depth));
}

/* Puts the description in place of `copy`, and returns what belongs in the Doc's other parts. */
static Doc *splice(Copier *copier, Symbol *symbol, DocNode *parent, const DocNode *copy, int depth) {
    Arena *arena = copier->model->arena;
    Doc *source = source_of(copier, symbol, copy);
    if (!source) {
        add_gap(arena, parent, copy);
        return NULL;
    }
    if (copy->number == COPY_MISSING)
        return source;
    if (copy->number == COPY_BRIEF) {
        append_within(arena, parent, source->brief, depth);
        return NULL;
    }
    if (copy->number == COPY_ALL && source->brief && !symbol->doc->brief && symbol->kind != KIND_PAGE) {
        symbol->doc->brief = source->brief;
        symbol->doc->brief_is_implied = source->brief_is_implied;
    } else if (copy->number == COPY_ALL && source->brief) {
        doc_append(parent, comment_clone(arena, source->brief, DOC_MAX_DEPTH - depth));
    }
    append_within(arena, parent, source->body, depth);
    source->brief = source->body = NULL;
    return source;
}

typedef LIST(Doc *) DocList;

static void replace_copies(Copier *copier, Symbol *symbol, DocNode *parent, int depth, DocList *additions) {
    DocNode *child = parent ? parent->first : NULL;
    if (child)
        parent->first = parent->last = NULL;
    for (DocNode *next; child; child = next) {
        next = child->next;
        Doc *rest = child->kind == DOC_COPY ? splice(copier, symbol, parent, child, depth) : NULL;
        if (rest)
            LIST_PUSH(copier->model->arena, *additions, rest);
        if (child->kind != DOC_COPY)
            replace_copies(copier, symbol, doc_append(parent, child), depth + 1, additions);
    }
}

/* The comment's own word on a parameter or the result stands in place of the one that it copies. */
static void add_copied_parts(Arena *arena, Doc *doc, Doc *source) {
    bool is_spliced = !source->brief && !source->body;
    if (is_spliced) {
        comment_merge(arena, doc, &(Doc){.closing = source->closing, .see_also = source->see_also});
        source->closing = source->see_also = NULL;
    }
    comment_fill(arena, doc, source);
}

static void expand_copies(Copier *copier, Symbol *symbol, Doc *doc) {
    DocList additions = {0};
    DocNode **parts[] = {&doc->brief, &doc->body, &doc->returns, &doc->closing, &doc->see_also};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        replace_copies(copier, symbol, *parts[i], 1, &additions);
        if (*parts[i] && !(*parts[i])->first)
            *parts[i] = NULL;
    }
    replace_copies(copier, symbol, doc->deprecated, 1, &additions);
    const DocEntryList lists[] = {doc->template_params, doc->params, doc->return_values, doc->throws};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (size_t j = 0; j < lists[i].count; j++)
            replace_copies(copier, symbol, lists[i].items[j].text, 1, &additions);
    for (size_t i = 0; i < additions.count; i++)
        add_copied_parts(copier->model->arena, doc, additions.items[i]);
    doc->has_copies = false;
}

/* Those that were filled in go where the declaration has them. */
static void order_entries(DocEntryList *entries, const ParameterList *params) {
    unsigned placed = 0;
    for (size_t i = 0; i < params->count && placed < entries->count; i++) {
        DocEntry *entry =
            doc_find_entry(&(DocEntryList){entries->items + placed, entries->count - placed, 0}, params->items[i].name);
        if (!entry)
            continue;
        DocEntry moved = *entry;
        memmove(entries->items + placed + 1, entries->items + placed,
                (size_t)(entry - entries->items - placed) * sizeof moved);
        entries->items[placed++] = moved;
    }
}

static void inherit(Copier *copier, Symbol *symbol) {
    Symbol *base = symbol->overrides;
    if (!complete(copier, base) || doc_is_empty(base->doc))
        return;
    Doc *inherited = copy_doc_for(copier->model, base, symbol);
    if (symbol->doc) {
        comment_fill(copier->model->arena, symbol->doc, inherited);
        return;
    }
    symbol->doc = inherited;
    inherited->copied_from = base->doc->copied_from ? base->doc->copied_from : base;
}

/* Fails if that is already under way, or if its copies were refused. */
static bool complete(Copier *copier, Symbol *symbol) {
    bool has_copies = symbol->doc && symbol->doc->has_copies;
    if ((!has_copies && !symbol->overrides) || g_hash_table_contains(copier->done, symbol))
        return !g_hash_table_contains(copier->refused, symbol);
    /* A symbol that `using` has copied shares its original's comment. */
    if (symbol->original && symbol->doc && symbol->doc == symbol->original->doc)
        return complete(copier, symbol->original);
    if (g_hash_table_size(copier->under_way) == LONGEST_CHAIN || !g_hash_table_add(copier->under_way, symbol))
        return false;
    if (has_copies)
        expand_copies(copier, symbol, symbol->doc);
    if (symbol->overrides && copier->inherits)
        inherit(copier, symbol);
    if (symbol->doc)
        order_entries(&symbol->doc->params, &symbol->params);
    g_hash_table_remove(copier->under_way, symbol);
    g_hash_table_add(copier->done, symbol);
    return !g_hash_table_contains(copier->refused, symbol);
}

bool pass_copies(Model *model, const Settings *settings, GError **error) {
    (void)error;
    g_autoptr(GHashTable) under_way = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) refused = g_hash_table_new(NULL, NULL);
    Copier copier = {
        model, arena_table(model->arena), under_way, done, refused, 0, .inherits = settings->input.inherit_comments};
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        complete(&copier, symbol);
        /* A section has no symbol of its own to copy for. */
        Doc *section = symbol->section_doc;
        if (section && section->has_copies) {
            expand_copies(&copier, &(Symbol){.kind = KIND_GROUP, .name = symbol->section, .doc = section}, section);
            comment_flatten(model->arena, section);
        }
    }
    return true;
}
