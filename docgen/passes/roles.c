/* Sorts C functions into those that make a type's values, use one and free one. To say wrongly that a function frees
 * something is dangerous, so that takes the most evidence. */
#include "passes/roles.h"

#include "model/doc.h"
#include "passes/ownership.h"

#include <string.h>

static const char *const making_words[] = {"new", "create", "make", "open", "alloc", "init", "wrap", NULL};
static const char *const freeing_words[] = {"free", "destroy", "dispose", "unref", "decref", NULL};

/* These free a type only if it has no function with one of those: beside repo_free(), repo_cleanup() just tidies. */
static const char *const ending_words[] = {"release", "close", "unload", "deinit", "fini", "cleanup", "delete", NULL};

bool name_breaks_at(const char *name, size_t at) {
    return name[at] == '\0' || name[at] == '_' ||
           (at > 0 && g_ascii_isupper(name[at]) && !g_ascii_isupper(name[at - 1]));
}

/* `cuGraphDestroyNode_v2` gives cu, graph, destroy and node. */
static StringList words_of(Arena *arena, const char *name) {
    StringList words = {0};
    for (size_t at = strspn(name, "_"); name[at]; at += strspn(name + at, "_")) {
        size_t start = at++;
        while (!name_breaks_at(name, at))
            at++;
        const char *word = arena_take(arena, g_ascii_strdown(name + start, (gssize)(at - start)));
        bool is_version = word[0] == 'v' && word[1] && !word[1 + strspn(word + 1, G_CSET_DIGITS)];
        if (!is_version)
            LIST_PUSH(arena, words, word);
    }
    return words;
}

/* The index of the last of `words` that is among `wanted`; their count if none is. */
static unsigned find_word(const StringList *words, const char *const *wanted) {
    for (unsigned i = words->count; i-- > 0;)
        if (g_strv_contains(wanted, words->items[i]))
            return i;
    return words->count;
}

static bool has_word(const StringList *words, const char *const *wanted) {
    return find_word(words, wanted) < words->count;
}

static size_t count_stars(const char *type) {
    size_t count = 0;
    for (; *type; type++)
        count += *type == '*';
    return count;
}

static const SignatureLink *use_within(const Symbol *function, Span span) {
    for (size_t i = 0; i < function->signature_links.count; i++) {
        const SignatureLink *link = &function->signature_links.items[i];
        if (link->is_use && link->span.start >= span.start && link->span.start < span.start + span.length)
            return link;
    }
    return NULL;
}

/* A handle comes back through a second pointer. Anything else needs only one that isn't const. */
Passing passing_of(const Symbol *function, const Parameter *parameter) {
    const SignatureLink *link = strchr(parameter->type.text, '(') ? NULL : use_within(function, parameter->span);
    Passing passing = {.type = link ? symbol_unaliased(link->target) : NULL};
    size_t written = count_stars(parameter->type.text);
    size_t levels = written;
    const Symbol *step = link ? link->target : NULL;
    for (int i = 0; step && i < LONGEST_ALIAS_CHAIN; step = step->aliased, i++)
        levels += step->is_pointer;
    bool is_handle = passing.type && passing.type->is_opaque;
    bool is_read_only =
        strstr(parameter->type.text, "const") && (written < 2 || strstr(strchr(parameter->type.text, '*'), "const"));
    bool is_buffer =
        written == 1 && (g_str_has_prefix(parameter->type.text, "void") || strchr(parameter->type.text, '('));
    passing.is_out = written > 0 && levels > (is_handle ? 1 : 0) && !is_read_only && !is_buffer;
    return passing;
}

static const char *direction_of(const Symbol *function, const Parameter *parameter) {
    const DocEntry *entry = function->doc ? doc_find_entry(&function->doc->params, parameter->name) : NULL;
    return entry ? entry->direction : NULL;
}

static bool is_named_as_output(const char *name) {
    return strcmp(name, "out") == 0 || strcmp(name, "result") == 0 || g_str_has_prefix(name, "out_") ||
           g_str_has_suffix(name, "_out") || g_str_has_suffix(name, "Out");
}

/* "Returned node", or "Pointer in which to store the id". */
static bool is_described_as_output(const Symbol *function, const Parameter *parameter) {
    static const char *const patterns[] = {"return*",      "output*",     "*to store the *", "*will be stored*",
                                           "*to fill*",    "*be filled*", "*to populate*",   "*be populated*",
                                           "*to receive*", "receives *",  "*to return *"};
    const DocEntry *entry = function->doc ? doc_find_entry(&function->doc->params, parameter->name) : NULL;
    if (!entry)
        return false;
    g_autofree char *text = doc_plain_text(entry->text), *lower = g_ascii_strdown(text, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        if (g_pattern_match_simple(patterns[i], lower))
            return true;
    return false;
}

/* `node *nodes, ..., size_t num_nodes` or `node *nodes, int count` may as well be read as written. */
static bool is_counted(const Symbol *function, const Parameter *parameter) {
    if (!g_str_has_suffix(parameter->name, "s"))
        return false;
    for (size_t i = 0; i < function->params.count; i++) {
        const Parameter *other = &function->params.items[i];
        g_autofree char *name = g_ascii_strdown(other->name, -1);
        bool is_count =
            g_str_has_prefix(name, "num") || strstr(name, "count") || strstr(name, "len") || strcmp(name, "n") == 0;
        if (is_count && other->type.pointers == 0)
            return true;
    }
    return false;
}

/* A struct with fields is passed by pointer both to fill it and to change it, so there something must say which. */
static Symbol *type_handed_out(const Symbol *function, const Parameter *parameter) {
    Passing passing = passing_of(function, parameter);
    if (!passing.type || !passing.is_out)
        return NULL;
    const char *direction = direction_of(function, parameter);
    if (direction)
        return strcmp(direction, "out") == 0 ? passing.type : NULL;
    bool is_evident = (passing.type->is_opaque || parameter->type.pointers > 1) && !is_counted(function, parameter);
    return is_evident || is_named_as_output(parameter->name) || is_described_as_output(function, parameter)
               ? passing.type
               : NULL;
}

/* A pointer to const only lends one. */
static Symbol *type_returned(const Symbol *function) {
    const SignatureLink *link = use_within(function, function->type_span);
    return link && !function->result.is_const && !function->result.is_function ? symbol_unaliased(link->target) : NULL;
}

/* Whether the letters of the words come in this order in the name, as "cu" and "ctx" do in CUcontext. */
static bool abbreviates(const StringList *words, size_t first, size_t left_out, const char *name) {
    for (size_t i = first; i < words->count; i++) {
        for (const char *letter = i == left_out ? "" : words->items[i]; *letter; letter++) {
            while (*name && g_ascii_tolower(*name) != *letter)
                name++;
            if (!*name++)
                return false;
        }
    }
    return true;
}

/* Whether the function's name has one of the verbs, and else only the name of the type that it takes, perhaps after a
 * library's prefix. So repo_free() and lib_free_repo() have, and repo_state_free() and repo_free_space() haven't. */
static bool is_named_for(const Symbol *function, const StringList *words, const char *const *verbs) {
    size_t verb = find_word(words, verbs);
    if (verb == words->count)
        return false;
    size_t first = verb > 0 && words->count > 2 ? 1 : 0;
    if (function->kind == KIND_MACRO)
        return function->params.count > 0 && abbreviates(words, first, verb, function->parent->name);
    for (size_t i = 0; i < function->params.count; i++) {
        const SignatureLink *link = use_within(function, function->params.items[i].span);
        const Symbol *type = link && symbol_unaliased(link->target) == function->parent ? link->target : NULL;
        for (int step = 0; type && step < LONGEST_ALIAS_CHAIN; type = type->aliased, step++)
            if (abbreviates(words, first, verb, type->name))
                return true;
    }
    return false;
}

/* repo_close(repo) may end it, but repo_close(repo, file) ends something in it, and int repo_delete() its files. */
static bool seems_to_end(const Symbol *function, const StringList *words) {
    bool deletes = string_list_contains(words, "delete");
    return function->params.count == 1 && is_named_for(function, words, ending_words) &&
           (!deletes || g_strcmp0(function->result.text, "void") == 0);
}

static void note_maker(Arena *arena, Symbol *type, Symbol *function) {
    if (!type || !symbol_is_record(type))
        return;
    if (type->makers.count == 0 || type->makers.items[type->makers.count - 1] != function)
        LIST_PUSH(arena, type->makers, function);
    if (type == function->parent)
        function->role = ROLE_MAKES;
}

/* Whether the name says that it makes its type. "From" does so only straight after the type's name.
 *
 *   list_new, lib_list_from_array  ->  true        list_remove_from_front  ->  false
 */
static bool is_named_as_maker(const Symbol *function, const StringList *words) {
    StringList before_from = *words;
    before_from.count = find_word(words, (const char *const[]){"from", NULL});
    bool converts = before_from.count < words->count && function->parent &&
                    abbreviates(&before_from, before_from.count > 1, SIZE_MAX, function->parent->name);
    return converts || has_word(words, making_words);
}

/* list_init(list *) makes a list, but list_make_iterator(list *) makes what it returns. */
static bool fills_its_own(const Symbol *function, const StringList *words) {
    if (!function->parent || !is_named_as_maker(function, words))
        return false;
    bool fills = function->kind == KIND_MACRO;
    for (size_t i = 0; i < function->params.count && function->kind != KIND_MACRO; i++) {
        const Parameter *parameter = &function->params.items[i];
        Passing passing = passing_of(function, parameter);
        const Symbol *made = type_handed_out(function, parameter);
        if (made && made != function->parent && symbol_is_record(made))
            return false;
        fills |= passing.type == function->parent && passing.is_out &&
                 g_strcmp0(direction_of(function, parameter), "in") != 0;
    }
    const Symbol *result = type_returned(function);
    return fills && !(result && symbol_is_record(result));
}

static bool takes_a_record(const Symbol *function) {
    for (size_t i = 0; i < function->params.count; i++) {
        const Symbol *type = passing_of(function, &function->params.items[i]).type;
        if (type && symbol_is_record(type))
            return true;
    }
    return false;
}

static bool returns_a_pointer(const Symbol *function) {
    const SignatureLink *link = use_within(function, function->type_span);
    return strchr(function->result.text, '*') || (link && link->target->is_pointer);
}

/* A getter only lends a part of what it is given, or what holds that; and so does a function that adds a part.
 *
 *   repo *commit_owner(const commit *), "Gets the repository of the commit."  ->  true
 *   tree *commit_get_tree(commit *), "The caller must free the tree."         ->  false
 */
static bool lends_its_result(const Symbol *function, const StringList *words) {
    static const char *const getting_words[] = {"get", "find", "parent", "add", "append", "insert", NULL};
    static const char *const copying_words[] = {"copy", "dup", "duplicate", "clone", "ref", NULL};
    /* The comment on one of these may well speak of freeing, to warn against it. */
    static const char *const lending_words[] = {"owner", "peek", "borrow", NULL};
    const Doc *doc = function->doc;
    bool is_getter = has_word(words, getting_words) || (doc && comment_describes_getter(doc));
    bool makes = is_named_as_maker(function, words) || has_word(words, copying_words);
    if (makes || !returns_a_pointer(function) || !takes_a_record(function))
        return false;
    return has_word(words, lending_words) || (is_getter && !(doc && comment_hands_result_over(doc)));
}

static void note_what_it_makes(Arena *arena, Symbol *function, const StringList *words) {
    if (fills_its_own(function, words))
        note_maker(arena, function->parent, function);
    if (function->kind == KIND_MACRO)
        return;
    Symbol *result = type_returned(function);
    if (result && !lends_its_result(function, words))
        note_maker(arena, result, function);
    /* repo_free(repo **) clears its caller's pointer, and list_free(item **) takes an array. */
    bool disposes = has_word(words, freeing_words);
    for (size_t i = 0; i < function->params.count && !disposes; i++)
        note_maker(arena, type_handed_out(function, &function->params.items[i]), function);
}

static bool is_c_function(const Symbol *symbol) {
    bool is_function = symbol->kind == KIND_FUNCTION || (symbol->kind == KIND_MACRO && symbol->is_callable);
    return is_function && !symbol->hidden && symbol->location.file->language == LANGUAGE_C;
}

void roles_assign(Model *model) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) freed = g_hash_table_new(NULL, NULL); /* The types that surely have a freeing function. */
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        if (!is_c_function(symbol) || !symbol->parent || !symbol_is_record(symbol->parent))
            continue;
        StringList words = words_of(scratch, symbol->name);
        symbol->role = is_named_for(symbol, &words, freeing_words) ? ROLE_FREES : ROLE_USES;
        if (symbol->role == ROLE_FREES)
            g_hash_table_add(freed, symbol->parent);
    }
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        if (!is_c_function(symbol) || symbol->role == ROLE_FREES)
            continue;
        StringList words = words_of(scratch, symbol->name);
        if (symbol->role == ROLE_USES && !g_hash_table_contains(freed, symbol->parent) && seems_to_end(symbol, &words))
            symbol->role = ROLE_FREES;
        else
            note_what_it_makes(model->arena, symbol, &words);
    }
}
