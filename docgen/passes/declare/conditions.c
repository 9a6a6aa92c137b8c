/* Spells the #if under which each symbol is declared. */

#include "passes/declare/declarer.h"

#include <string.h>

/* Past these, a condition is cut short with `...`, as a chain of a thousand #elif would otherwise be a million terms. */
enum { MOST_NEGATED_ARMS = 16, MOST_ALTERNATIVES = 16 };

typedef struct {
    const Header *header;
    uint32_t branch;
} Arm;

typedef LIST(Arm) ArmList;

static Phrase test_of(const Lexed *lexed, uint32_t branch) {
    Directive opener = lexed->branches[branch].opener;
    uint32_t first = MIN(opener.first + 2, opener.end);
    return (Phrase){.text = lexed->text, .tokens = lexed->tokens + first, .count = opener.end - first};
}

bool condition_is_private(const Declarer *declarer, const Lexed *lexed, uint32_t branch) {
    for (; branch != 0 && lexed->branches[branch].is_skipped; branch = lexed->branches[branch].parent) {
        Phrase test = test_of(lexed, branch);
        if (test.count == 1 && phrase_is(&test, 0, "0"))
            return true;
        for (uint32_t i = 0; i < test.count && !lexed->branches[branch].is_guard; i++)
            if (convention_holds(declarer->model->conventions, CONVENTION_PRIVATE_CONDITION,
                                 lexed->text + test.tokens[i].offset, test.tokens[i].length))
                return true;
    }
    return false;
}

/* Whether the tokens need no parentheses after a `!`: `A`, `defined A`, `A(b)` or `(a || b)`. */
static bool is_one_operand(const Phrase *test, uint32_t first) {
    bool has_arguments =
        !phrase_is(test, first, "(") && (phrase_is(test, first + 1, "(") || phrase_is(test, first, "defined"));
    return phrase_skip(test, first + has_arguments) >= test->count;
}

/* Adds the test of one arm, unless it always holds.
 *
 *   #ifndef A  ->  !defined(A)        #if !A, negated  ->  A        #if A > 1, negated  ->  !(A > 1) */
static void add_term(GPtrArray *terms, const Lexed *lexed, uint32_t branch, bool negated) {
    Phrase test = test_of(lexed, branch);
    if (test.count == 0)
        return;
    Phrase keyword = {.text = lexed->text, .tokens = test.tokens - 1, .count = 1};
    bool has_not = phrase_is(&test, 0, "!") && is_one_operand(&test, 1);
    if (has_not || phrase_contains(&keyword, 0, "ndef"))
        negated = !negated;
    if (test.count == 1 && phrase_is(&test, 0, negated ? "0" : "1"))
        return;

    uint32_t first = has_not ? 1 : 0;
    GString *term = g_string_new(negated ? "!" : "");
    if (phrase_contains(&keyword, 0, "def")) {
        phrase_write(&test, first, 1, g_string_append(term, "defined("));
        g_string_append_c(term, ')');
    } else if (negated && !is_one_operand(&test, first)) {
        phrase_write(&test, first, test.count, g_string_append_c(term, '('));
        g_string_append_c(term, ')');
    } else {
        phrase_write(&test, first, test.count, term);
    }
    g_ptr_array_add(terms, g_string_free(term, FALSE));
}

static void add_terms(GPtrArray *terms, const Lexed *lexed, uint32_t index) {
    const Branch *branch = &lexed->branches[index];
    if (index == 0)
        return;
    add_terms(terms, lexed, branch->parent);
    uint32_t arm = branch->leader;
    for (int count = 0; arm != index && count < MOST_NEGATED_ARMS; arm = lexed->branches[arm].next, count++)
        add_term(terms, lexed, arm, true);
    if (arm != index)
        g_ptr_array_add(terms, g_strdup("..."));
    if (!branch->is_guard && branch->opener.kind != DIRECTIVE_ELSE)
        add_term(terms, lexed, index, false);
}

/* A header that the compiler never reached is under the condition of the one line that includes it. */
static void add_inclusion_terms(GPtrArray *terms, const Header *header) {
    const Header *includer = header->includers.count == 1 ? header->includers.items[0] : NULL;
    for (size_t i = 0; includer && header->lexed->branches[0].is_skipped && i < includer->includes.count; i++)
        if (includer->includes.items[i].header == header)
            add_terms(terms, includer->lexed, includer->lexed->branch_of[includer->includes.items[i].token]);
}

static bool needs_parentheses(const char *term) {
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, term);
    return phrase_find(&phrase, 0, phrase.count, "|| ?") < phrase.count;
}

/* Returns "" where there is no condition. */
static char *spell_arm(Arm arm) {
    g_autoptr(GPtrArray) terms = g_ptr_array_new_with_free_func(g_free);
    add_inclusion_terms(terms, arm.header);
    add_terms(terms, arm.header->lexed, arm.branch);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < terms->len; i++) {
        const char *term = g_ptr_array_index(terms, i);
        g_string_append(text, i ? " && " : "");
        g_string_append_printf(text, terms->len > 1 && needs_parentheses(term) ? "(%s)" : "%s", term);
    }
    return g_string_free(text, FALSE);
}

static size_t find_arm(const ArmList *arms, const Header *header, uint32_t branch) {
    size_t i = 0;
    while (i < arms->count && (arms->items[i].header != header || arms->items[i].branch != branch))
        i++;
    return i;
}

static bool has_arm(const ArmList *arms, const Header *header, uint32_t branch) {
    return find_arm(arms, header, branch) < arms->count;
}

static void remove_arm(ArmList *arms, const Header *header, uint32_t branch) {
    size_t at = find_arm(arms, header, branch);
    if (at == arms->count)
        return;
    arms->count--;
    memmove(&arms->items[at], &arms->items[at + 1], (arms->count - at) * sizeof(Arm));
}

static bool covers_conditional(const ArmList *arms, Arm arm) {
    const Branch *branches = arm.header->lexed->branches;
    for (uint32_t i = branches[arm.branch].leader; i != 0 && has_arm(arms, arm.header, i); i = branches[i].next)
        if (branches[i].opener.kind == DIRECTIVE_ELSE)
            return true;
    return false;
}

/* What is declared in every arm of a conditional, the #else too, is declared whatever that tests. */
static void add_arm(Arena *arena, ArmList *arms, Arm arm) {
    const Lexed *lexed = arm.header->lexed;
    const Branch *branch = &lexed->branches[arm.branch];
    bool is_one_too_many = arms->count > MOST_ALTERNATIVES && lexed_is_conditional(lexed, branch->opener.first);
    if (is_one_too_many || has_arm(arms, arm.header, arm.branch))
        return;
    LIST_PUSH(arena, *arms, arm);
    if (!covers_conditional(arms, arm))
        return;
    for (uint32_t i = branch->leader; i != 0; i = lexed->branches[i].next)
        remove_arm(arms, arm.header, i);
    add_arm(arena, arms, (Arm){arm.header, branch->parent});
}

/* `a` says all that `a || (a && b)` does. */
static gboolean is_implied_by(gconstpointer wider, gconstpointer narrower) {
    if (!g_str_has_prefix(narrower, wider))
        return false;
    const char *rest = (const char *)narrower + strlen(wider);
    return !*rest || g_str_has_prefix(rest, " && ");
}

static void assign(gpointer key, gpointer value, gpointer model) {
    const ArmList *arms = value;
    g_autoptr(GPtrArray) spelt = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < arms->count; i++) {
        g_autofree char *text = spell_arm(arms->items[i]);
        if (!*text)
            return;
        if (!g_ptr_array_find_with_equal_func(spelt, text, is_implied_by, NULL))
            g_ptr_array_add(spelt, g_steal_pointer(&text));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < spelt->len; i++) {
        const char *alternative = i < MOST_ALTERNATIVES ? g_ptr_array_index(spelt, i) : "...";
        g_string_append(text, i ? " || " : "");
        g_string_append_printf(text, spelt->len > 1 && strstr(alternative, "&&") ? "(%s)" : "%s", alternative);
    }
    ((Symbol *)key)->condition = arena_strdup(((Model *)model)->arena, text->str);
}

typedef struct {
    Arena *arena;
    GHashTable *arms;          /* Symbol -> the ArmList in which it is declared */
    GHashTable *unconditional; /* the symbols that have a declaration under no #if, and so no arms */
} ArmsBySymbol;

static void note_placement(ArmsBySymbol *found, const Placement *placement) {
    Symbol *symbol = placement->symbol;
    if (!symbol || symbol->kind == KIND_NAMESPACE || placement->is_secondary ||
        g_hash_table_contains(found->unconditional, symbol))
        return;
    const Lexed *lexed = placement->header->lexed;
    if (!lexed_is_conditional(lexed, placement->name) && !lexed->branches[0].is_skipped) {
        g_hash_table_add(found->unconditional, symbol);
        g_hash_table_remove(found->arms, symbol);
        return;
    }
    ArmList *arms = g_hash_table_lookup(found->arms, symbol);
    if (!arms) {
        arms = ARENA_NEW(found->arena, ArmList);
        g_hash_table_insert(found->arms, symbol, arms);
    }
    add_arm(found->arena, arms, (Arm){placement->header, lexed->branch_of[placement->name]});
}

void conditions_assign(Declarer *declarer) {
    g_autoptr(GHashTable) arms = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unconditional = g_hash_table_new(NULL, NULL);
    ArmsBySymbol found = {declarer->scratch, arms, unconditional};
    for (size_t i = 0; i < declarer->parsed->headers.count; i++)
        for (size_t j = 0; j < declarer->placements[i].count; j++)
            note_placement(&found, declarer->placements[i].items[j]);
    g_hash_table_foreach(arms, assign, declarer->model);
}
