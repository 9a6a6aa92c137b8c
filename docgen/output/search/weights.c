/* Judges how much each entry is wanted, from the care that its authors gave it and how often they refer to it.
 *
 * A weight is in the points that theme/script/search.js scores a match in. A library's main class comes to about 35, an
 * ordinary method to 15, and an undocumented field to less than 0. */

#include "output/search/index.h"

#include <math.h>
#include <string.h>

static const int list_weight = 45;
static const int section_weight = 14;
static const int example_bonus = 3;
static const int undocumented_penalty = 6;
static const int secondary_penalty = 6;
static const int deprecated_penalty = 18;
static const int detail_penalty = 100; /* puts it after everything else that fits */

/* A method of an important class is important too. */
static const double share_of_class = 0.4;

static const int kind_weights[KIND_COUNT] = {
    [KIND_PAGE] = 18,     [KIND_CLASS] = 12, [KIND_STRUCT] = 12,  [KIND_UNION] = 10,     [KIND_FUNCTION] = 12,
    [KIND_NAMESPACE] = 8, [KIND_GROUP] = 8,  [KIND_CONCEPT] = 10, [KIND_ENUM] = 8,       [KIND_ALIAS] = 4,
    [KIND_METHOD] = 0,    [KIND_MACRO] = 5,  [KIND_VARIABLE] = 4, [KIND_ENUMERATOR] = 4,
};

/* What the comments say of one symbol. */
typedef struct {
    size_t text_length; /* of its own comment */
    size_t links;       /* to it, from any comment */
    double merit;       /* see merit_of(); 0 until it is worked out */
} Attention;

typedef struct {
    Arena *arena;
    GHashTable *by_symbol;
    const Symbol *reading; /* whose comment is being walked */
    size_t text_length;
} Survey;

static Attention *attention_to(Survey *survey, const Symbol *symbol) {
    Attention *attention = g_hash_table_lookup(survey->by_symbol, symbol);
    if (!attention) {
        attention = ARENA_NEW(survey->arena, Attention);
        g_hash_table_insert(survey->by_symbol, (void *)symbol, attention);
    }
    return attention;
}

static void survey_node(DocNode *node, void *context) {
    Survey *survey = context;
    if (node->kind == DOC_LINK && node->symbol && node->symbol != survey->reading)
        attention_to(survey, node->symbol)->links++;
    else if (node->kind == DOC_TEXT)
        survey->text_length += strlen(node->text);
}

/* Grows by `step` each time that the count doubles, up to `most`. */
static double diminishing(size_t count, double step, double most) {
    return fmin(most, step * log2(1 + (double)count));
}

static size_t count_documented_functions(const Symbol *record) {
    size_t count = 0;
    for (size_t i = 0; i < record->members.count; i++)
        if (record->members.items[i]->is_callable && !doc_is_empty(record->members.items[i]->doc))
            count++;
    return count;
}

/* A nested class, a specialisation or a protected member. */
static bool is_secondary(const Symbol *symbol) {
    if (symbol->access != ACCESS_PUBLIC)
        return true;
    bool is_nested = symbol->parent && symbol_is_record(symbol->parent);
    return symbol_is_record(symbol) && (is_nested || strchr(symbol->name, '<'));
}

/* The points for a long comment, many references to it, many functions, and an example. */
static double merit_of(Survey *survey, const Symbol *symbol) {
    Attention *attention = attention_to(survey, symbol);
    if (attention->merit > 0)
        return attention->merit;
    attention->merit = 1 + diminishing(attention->text_length / 100, 1.5, 6) +
                       diminishing(attention->links + symbol->uses.count + symbol->derived.count, 1.5, 10);
    if (symbol_is_record(symbol))
        attention->merit += diminishing(count_documented_functions(symbol), 2, 12);
    if (symbol->examples.count > 0)
        attention->merit += example_bonus;
    return attention->merit;
}

static int weigh_symbol(Survey *survey, const Symbol *symbol) {
    bool is_function_macro = symbol->kind == KIND_MACRO && symbol->params.count > 0;
    double weight = kind_weights[is_function_macro ? KIND_FUNCTION : symbol->kind];
    weight += merit_of(survey, symbol);
    if (symbol->kind == KIND_METHOD && symbol->parent)
        weight += merit_of(survey, symbol->parent) * share_of_class;

    if (doc_is_empty(symbol->doc))
        weight -= undocumented_penalty;
    if (is_secondary(symbol))
        weight -= secondary_penalty;
    if (symbol->deprecated)
        weight -= deprecated_penalty;
    if (symbol->is_detail)
        weight -= detail_penalty;
    return (int)weight;
}

void weigh_search_entries(SearchEntryList *entries) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) by_symbol = g_hash_table_new(NULL, NULL);
    Survey survey = {.arena = arena, .by_symbol = by_symbol};
    for (size_t i = 0; i < entries->count; i++) {
        survey.reading = entries->items[i].symbol;
        survey.text_length = 0;
        if (!survey.reading || !survey.reading->doc)
            continue;
        doc_walk(survey.reading->doc, survey_node, &survey);
        attention_to(&survey, survey.reading)->text_length = survey.text_length;
    }

    for (size_t i = 0; i < entries->count; i++) {
        SearchEntry *entry = &entries->items[i];
        if (entry->symbol)
            entry->weight = weigh_symbol(&survey, entry->symbol);
        else
            entry->weight = strcmp(entry->kind, "list") == 0 ? list_weight : section_weight;
    }
}
