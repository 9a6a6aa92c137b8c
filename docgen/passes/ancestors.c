/* Lists all that each class derives from, and notes the bases whose members can't be known. */
#include "passes/passes.h"
#include "signature/term.h"

#include <string.h>

enum { MOST_ANCESTORS = 64, DEEPEST_BASE = 32, STEPS_FOR_A_CLASS = 1500 };

typedef struct {
    Ancestor ancestor;
    int depth; /* the greatest at which it was met, so that each sorts before its own bases */
} Finding;

typedef LIST(Finding) FindingList;

typedef struct {
    Model *model;
    Evaluator evaluator;
    Symbol *class;
    int visits_left;
} AncestorSearch;

static Finding *find(const FindingList *findings, const Symbol *class) {
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i].ancestor.symbol == class)
            return &findings->items[i];
    return NULL;
}

static void add(AncestorSearch *search, FindingList *findings, Finding finding) {
    Finding *known = find(findings, finding.ancestor.symbol);
    if (known) {
        known->depth = MAX(known->depth, finding.depth);
        known->ancestor.access = MIN(known->ancestor.access, finding.ancestor.access);
        known->ancestor.is_certain |= finding.ancestor.is_certain;
    } else if (findings->count < MOST_ANCESTORS && finding.ancestor.symbol != search->class) {
        LIST_PUSH(search->evaluator.arena, *findings, finding);
    }
}

/* The classes that a base may be, with an empty instance for any that is unknown.
 *
 * A template that is named outright is taken for its primary definition where its arguments don't decide, since that is
 * the one whose members its specialisations are meant to have. */
static InstanceList evaluate_base(Evaluator *evaluator, Instance derived, const Base *base) {
    InstanceList candidates = {0};
    for (const Term *term = term_evaluate(evaluator, derived, base->type.span); term; term = term->otherwise) {
        InstanceList definitions = term_definitions(evaluator, term);
        if (definitions.count > 0 && definitions.items[0].class == term->symbol && term->symbol->members.count > 0)
            definitions.count = 1;
        for (size_t i = 0; i < definitions.count; i++)
            LIST_PUSH(evaluator->arena, candidates, definitions.items[i]);
        if (definitions.count == 0)
            LIST_PUSH(evaluator->arena, candidates, (Instance){0});
    }
    if (candidates.count == 0)
        LIST_PUSH(evaluator->arena, candidates, (Instance){0});
    return candidates;
}

/* Only the class that the base is linked to, where that is the compiler's answer, a specialisation or all that is known. */
static InstanceList candidates_for(AncestorSearch *search, Instance derived, const Base *base) {
    InstanceList candidates = evaluate_base(&search->evaluator, derived, base);
    bool is_unknown = candidates.count == 1 && !candidates.items[0].class;
    bool is_settled = base->symbol && (base->type.canonical || base->symbol->primary || is_unknown);
    if (!is_settled || base->is_computed)
        return candidates;
    Instance settled = {base->symbol, NULL};
    for (size_t i = 0; i < candidates.count; i++)
        if (candidates.items[i].class == base->symbol)
            settled = candidates.items[i];
    candidates.items[0] = settled;
    candidates.count = 1;
    return candidates;
}

static void note_unknown(AncestorSearch *search, const Base *base, Access access) {
    if (access != ACCESS_PRIVATE && !string_list_contains(&search->class->unknown_bases, base->type.text))
        LIST_PUSH(search->model->arena, search->class->unknown_bases, base->type.text);
}

static void add_bases(AncestorSearch *search, Instance derived, Access access, int depth, FindingList *findings);

/* What every candidate for a base derives from is as certain as if there were only one. */
static void add_candidates(AncestorSearch *search, const InstanceList *candidates, Access access, int depth,
                           FindingList *findings) {
    FindingList *lines = arena_alloc(search->evaluator.arena, candidates->count * sizeof(FindingList));
    for (size_t i = 0; i < candidates->count; i++) {
        if (!candidates->items[i].class)
            continue;
        add(search, &lines[i], (Finding){{candidates->items[i].class, access, true}, depth});
        add_bases(search, candidates->items[i], access, depth + 1, &lines[i]);
    }
    for (size_t i = 0; i < candidates->count; i++) {
        for (size_t j = 0; j < lines[i].count; j++) {
            Finding finding = lines[i].items[j];
            for (size_t other = 0; other < candidates->count; other++) {
                const Finding *there = find(&lines[other], finding.ancestor.symbol);
                finding.ancestor.is_certain &= there && there->ancestor.is_certain;
            }
            add(search, findings, finding);
        }
    }
}

static void add_bases(AncestorSearch *search, Instance derived, Access access, int depth, FindingList *findings) {
    for (size_t i = 0; i < derived.class->bases.count && depth < DEEPEST_BASE && search->visits_left-- > 0; i++) {
        Base *base = &derived.class->bases.items[i];
        InstanceList candidates = candidates_for(search, derived, base);
        candidates.count = MIN(candidates.count, MOST_ANCESTORS);
        Symbol *only = candidates.count == 1 ? candidates.items[0].class : NULL;
        for (size_t j = 0; j < candidates.count; j++)
            if (!candidates.items[j].class || candidates.items[j].class->is_opaque)
                note_unknown(search, base, MAX(access, base->access));
        if (depth == 0 && only && !base->symbol && only != search->class) {
            base->symbol = only;
            base->is_computed = true;
        }
        /* `list<T, Rest...> : list<Rest...>` brings nothing new. */
        if (only != derived.class && only != search->class)
            add_candidates(search, &candidates, MAX(access, base->access), depth, findings);
    }
}

static int compare_depths(const void *a, const void *b) {
    return ((const Finding *)a)->depth - ((const Finding *)b)->depth;
}

/* `Grid<T, 1>` specialises the `Grid` of its scope. */
static void note_specialisation(Model *model, Symbol *class) {
    const char *arguments = strchr(class->name, '<');
    if (!arguments)
        return;
    g_autofree char *name = g_strndup(class->qualified_name, strlen(class->qualified_name) - strlen(arguments));
    const SymbolList *namesakes = model_find(model, name);
    for (size_t i = 0; i < namesakes->count && !class->primary; i++)
        if (symbol_is_record(namesakes->items[i]))
            class->primary = namesakes->items[i];
    if (class->primary)
        LIST_PUSH(model->arena, class->primary->specialisations, class);
}

bool pass_ancestors(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    for (size_t i = 0; i < model->symbols.count; i++)
        if (symbol_is_record(model->symbols.items[i]))
            note_specialisation(model, model->symbols.items[i]);
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) patterns = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *class = model->symbols.items[i];
        AncestorSearch search = {model, {model, scratch, patterns, STEPS_FOR_A_CLASS}, class, 4 * MOST_ANCESTORS};
        FindingList findings = {0};
        add_bases(&search, (Instance){class, NULL}, ACCESS_PUBLIC, 0, &findings);
        LIST_SORT(findings, compare_depths);
        for (size_t j = 0; j < findings.count; j++)
            LIST_PUSH(model->arena, class->ancestors, findings.items[j].ancestor);
    }
    return true;
}
