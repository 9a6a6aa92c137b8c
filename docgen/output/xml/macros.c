/* Expands macros in a declaration's text, from the settings' `predefined` or else from the project's own #defines. */
#include "output/xml/words.h"

#include <string.h>

enum { DEEPEST_EXPANSION = 32, MOST_WORDS = 10000 };

typedef struct {
    bool takes_arguments;
    StringList params;
    const char *text;
} Definition;

typedef struct {
    const XmlPlan *plan;
    MacroChoice choice;
    CodeWordList out;
    const char *active[DEEPEST_EXPANSION]; /* the macros being expanded, which don't expand again */
    size_t depth;
    size_t work;
} Expansion;

/*   F(a, b)=a + b        NAME:=text        NAME, which is 1 only in an #if   */
static void add_predefined(Arena *arena, GHashTable *table, const char *written) {
    Definition *definition = ARENA_NEW(arena, Definition);
    const char *rest = written + strcspn(written, "(:= ");
    g_hash_table_insert(table, arena_strndup(arena, written, (size_t)(rest - written)), definition);
    definition->takes_arguments = *rest == '(';
    if (definition->takes_arguments) {
        g_autofree char *inside = g_strndup(rest + 1, strcspn(rest + 1, ")"));
        g_auto(GStrv) names = g_strsplit(inside, ",", -1);
        for (char **name = names; *name; name++)
            LIST_PUSH(arena, definition->params, arena_strdup(arena, g_strstrip(*name)));
    }
    const char *equals = strchr(rest, '=');
    definition->text = equals ? equals + 1 : "";
}

GHashTable *macros_predefined(Arena *arena, const Settings *settings) {
    GHashTable *table = arena_table(arena);
    for (size_t i = 0; i < settings->input.predefined.count; i++)
        add_predefined(arena, table, settings->input.predefined.items[i]);
    return table;
}

static const Definition *find_definition(const XmlPlan *plan, const char *name) {
    const Definition *predefined = g_hash_table_lookup(plan->predefined, name);
    const SymbolList *named = model_find(plan->model, name);
    for (size_t i = 0; !predefined && i < named->count; i++) {
        const Symbol *macro = named->items[i];
        if (macro->kind != KIND_MACRO || !macro->replacement)
            continue;
        Definition *definition = ARENA_NEW(plan->arena, Definition);
        *definition = (Definition){.takes_arguments = macro->is_callable, .text = macro->replacement};
        for (size_t j = 0; j < macro->params.count; j++)
            LIST_PUSH(plan->arena, definition->params,
                      *macro->params.items[j].name ? macro->params.items[j].name : "...");
        return definition;
    }
    return predefined;
}

bool macros_is_type_around_argument(const XmlPlan *plan, const char *name) {
    const Definition *definition = find_definition(plan, name);
    return definition && definition->takes_arguments && strpbrk(definition->text, "<*&");
}

static bool is_asked_for(const XmlPlan *plan, const char *name) {
    const StringList *patterns = &plan->settings->xml.expand_macros;
    for (size_t i = 0; i < patterns->count; i++)
        if (g_pattern_match_simple(patterns->items[i], name))
            return true;
    return false;
}

static const Definition *find_expandable(const Expansion *expander, const CodeWordList *words, size_t i) {
    const char *name = words->items[i].text;
    if (expander->depth == DEEPEST_EXPANSION || expander->work > MOST_WORDS)
        return NULL;
    for (size_t j = 0; j < expander->depth; j++)
        if (strcmp(expander->active[j], name) == 0)
            return NULL;
    const Definition *definition = find_definition(expander->plan, name);
    if (!definition || (definition->takes_arguments && !word_is(words, i + 1, "(")))
        return NULL;
    bool breaks_sphinx = definition->takes_arguments || !*definition->text;
    bool is_wanted = is_asked_for(expander->plan, name) || (expander->choice == EXPAND_FOR_SPHINX && breaks_sphinx);
    return is_wanted ? definition : NULL;
}

/* Parts what follows the `(` at `*at`, and moves past the `)`. The last parameter takes all that is left. */
static CodeWordList *read_arguments(const XmlPlan *plan, const CodeWordList *words, size_t *at, size_t count) {
    CodeWordList *arguments = arena_alloc(plan->arena, (count + 1) * sizeof *arguments);
    size_t current = 0;
    int depth = 1;
    for (++*at; *at < words->count; ++*at) {
        depth += word_is(words, *at, "(") - word_is(words, *at, ")");
        if (depth == 0)
            break;
        if (depth == 1 && word_is(words, *at, ",") && current + 1 < count)
            current++;
        else
            LIST_PUSH(plan->arena, arguments[current], words->items[*at]);
    }
    ++*at;
    return arguments;
}

static const CodeWordList *argument_named(const Definition *definition, const CodeWordList *arguments,
                                          const char *name) {
    for (size_t i = 0; i < definition->params.count; i++)
        if (strcmp(definition->params.items[i], strcmp(name, "__VA_ARGS__") == 0 ? "..." : name) == 0 &&
            strcmp(name, "...") != 0)
            return &arguments[i];
    return NULL;
}

/* The macro's text with its arguments put in, and with ## carried out. */
static CodeWordList substitute(const XmlPlan *plan, const Definition *definition, const CodeWordList *arguments) {
    CodeWordList body = {0}, result = {0};
    words_add_text(plan, &body, definition->text);
    for (size_t i = 0; i < body.count && result.count <= MOST_WORDS; i++) {
        if (word_is(&body, i, "##"))
            continue;
        const CodeWordList *argument = argument_named(definition, arguments, body.items[i].text);
        CodeWordList piece = argument ? *argument : (CodeWordList){&body.items[i], 1, 1};
        if (i > 0 && word_is(&body, i - 1, "##") && result.count > 0 && piece.count > 0) {
            CodeWord *last = &result.items[result.count - 1];
            *last =
                (CodeWord){arena_printf(plan->arena, "%s%s", last->text, piece.items[0].text), last->after_space, NULL};
            piece = (CodeWordList){piece.items + 1, piece.count - 1, 0};
        }
        words_add_list(plan, &result, &piece);
    }
    return result;
}

static void expand(Expansion *expander, const CodeWordList *words) {
    const XmlPlan *plan = expander->plan;
    expander->work += words->count;
    for (size_t i = 0; i < words->count;) {
        const Definition *definition = find_expandable(expander, words, i);
        const CodeWord *word = &words->items[i++];
        if (!definition) {
            LIST_PUSH(plan->arena, expander->out, *word);
            continue;
        }
        const CodeWordList *arguments = NULL;
        if (definition->takes_arguments)
            arguments = read_arguments(plan, words, &i, definition->params.count);
        CodeWordList replacement = substitute(plan, definition, arguments);
        expander->active[expander->depth++] = word->text;
        expand(expander, &replacement);
        expander->depth--;
    }
}

CodeWordList macros_expand(const XmlPlan *plan, const CodeWordList *words, MacroChoice choice) {
    Expansion expander = {.plan = plan, .choice = choice};
    expand(&expander, words);
    return expander.out;
}
