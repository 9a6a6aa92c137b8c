/* Carries out @copydoc, and gives an override that has no comment that of the function it overrides. */

#include "comment/comment.h"
#include "passes/docs/lookup.h"
#include "passes/passes.h"

/* Comments that each copy the one before twice would otherwise double at every step. */
enum { MAX_CHAIN = 32, MAX_COPIED_NODES = 20000 };

typedef struct {
    Model *model;
    GHashTable *hints;
    GHashTable *under_way; /* The chain of Docs, and of symbols that have none, that wait for the one at hand. */
} Copier;

typedef struct {
    Model *model;
    Symbol *symbol;
    size_t count;
} Visit;

static void find_source(DocNode *node, void *context) {
    const Visit *visit = context;
    if (node->kind != DOC_COPY)
        return;
    node->symbol = lookup_symbol(visit->model, node->target, visit->symbol, visit->symbol);
    if (!node->symbol)
        node->symbol = lookup_label(visit->model, node->target);
    if (!node->symbol && strchr(node->target, '.'))
        node->symbol = lookup_file(visit->model, node->target);
    if (!node->symbol && lookup_symbol(visit->model, node->target, visit->symbol, NULL))
        node->symbol = visit->symbol;
}

bool pass_copy_sources(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    for (size_t i = 0; i < model->symbols.count; i++) {
        Visit visit = {model, model->symbols.items[i], 0};
        if (visit.symbol->doc && visit.symbol->doc->has_copies && !visit.symbol->original)
            doc_walk(visit.symbol->doc, find_source, &visit);
    }
    return true;
}

static void count_node(DocNode *node, void *context) {
    (void)node;
    ((Visit *)context)->count++;
}

static size_t count_nodes(const Doc *doc) {
    Visit visit = {0};
    doc_walk(doc, count_node, &visit);
    return visit.count;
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
    size_t kept = 0;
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

static Doc *borrow_doc(Model *model, const Symbol *from, Symbol *to) {
    Doc *doc = comment_clone_doc(model->arena, from->doc);
    doc_walk(doc, rename_heading, &(Visit){model, to, 0});
    fit_entries(&doc->params, &from->params, &to->params);
    fit_entries(&doc->template_params, &from->template_params, &to->template_params);
    doc->deprecated = NULL;
    return doc;
}

static bool complete(Copier *copier, Symbol *symbol);

/* The comment that `copy` stands for, or NULL after a warning. */
static Doc *source_of(Copier *copier, Symbol *symbol, const DocNode *copy) {
    Model *model = copier->model;
    if (!copy->symbol)
        model_warn(model, copy->location, "broken-link", "this copies '%s', which is not in the reference%s",
                   copy->target, lookup_hint(model, copier->hints, copy->target));
    else if (!complete(copier, copy->symbol))
        model_warn(model, copy->location, "copy-cycle", "copying '%s' leads back here, or through over %d comments",
                   copy->target, MAX_CHAIN);
    else if (doc_is_empty(copy->symbol->doc))
        model_warn(model, copy->location, "broken-link", "this copies '%s', which has no comment", copy->target);
    else if (count_nodes(copy->symbol->doc) + count_nodes(symbol->doc) > MAX_COPIED_NODES)
        model_warn(model, copy->location, "copy-cycle", "copying '%s' would make a comment of over %d pieces",
                   copy->target, MAX_COPIED_NODES);
    else
        return borrow_doc(model, copy->symbol, symbol);
    return NULL;
}

static void append_within(Arena *arena, DocNode *parent, const DocNode *from, int depth) {
    for (const DocNode *child = from ? from->first : NULL; child && depth < DOC_MAX_DEPTH; child = child->next)
        doc_append(parent, comment_clone(arena, child, DOC_MAX_DEPTH - depth));
}

/* Puts the description in place of `copy`, and returns what belongs in the Doc's other parts. */
static Doc *splice(Copier *copier, Symbol *symbol, DocNode *parent, const DocNode *copy, int depth) {
    Arena *arena = copier->model->arena;
    Doc *source = source_of(copier, symbol, copy);
    if (!source)
        return NULL;
    if (copy->number == COPY_BRIEF) {
        append_within(arena, parent, source->brief, depth);
        return NULL;
    }
    if (copy->number == COPY_ALL && source->brief && !symbol->doc->brief && symbol->kind != KIND_PAGE)
        symbol->doc->brief = source->brief;
    else if (copy->number == COPY_ALL && source->brief)
        doc_append(parent, comment_clone(arena, source->brief, DOC_MAX_DEPTH - depth));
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

static void carry_out(Copier *copier, Symbol *symbol, Doc *doc) {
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
        comment_merge(copier->model->arena, doc, additions.items[i]);
    doc->has_copies = false;
}

static void inherit(Copier *copier, Symbol *symbol) {
    Symbol *base = symbol->overrides;
    if (!complete(copier, base) || doc_is_empty(base->doc))
        return;
    symbol->doc = borrow_doc(copier->model, base, symbol);
    symbol->doc->copied_from = base->doc->copied_from ? base->doc->copied_from : base;
}

/* Fails if that is already under way. */
static bool complete(Copier *copier, Symbol *symbol) {
    bool inherits = symbol->overrides && !symbol->doc;
    if (!inherits && !(symbol->doc && symbol->doc->has_copies))
        return true;
    void *key = inherits ? (void *)symbol : symbol->doc;
    if (g_hash_table_size(copier->under_way) == MAX_CHAIN || !g_hash_table_add(copier->under_way, key))
        return false;
    if (inherits)
        inherit(copier, symbol);
    else
        carry_out(copier, symbol, symbol->doc);
    g_hash_table_remove(copier->under_way, key);
    return true;
}

/* A section's comment has no symbol of its own to copy for. */
static void drop_copy(DocNode *node, void *context) {
    (void)context;
    if (node->kind == DOC_COPY)
        *node =
            (DocNode){.kind = node->number == COPY_BRIEF ? DOC_TEXT : DOC_PARAGRAPH, .text = "", .next = node->next};
}

bool pass_copies(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    g_autoptr(GHashTable) under_way = g_hash_table_new(NULL, NULL);
    Copier copier = {model, arena_table(model->arena), under_way};
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        complete(&copier, symbol);
        if (symbol->section_doc && symbol->section_doc->has_copies)
            doc_walk(symbol->section_doc, drop_copy, NULL);
    }
    return true;
}
