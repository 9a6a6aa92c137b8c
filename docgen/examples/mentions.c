/* An example may be a fragment that no compiler can read, so this goes by its tokens. It follows the types of the
 * example's own variables and aliases, which is enough to tell whose member a call is:
 *
 *   using Scan = cub::BlockScan<int, 128>;   Scan(storage).ExclusiveSum(a, b);   ->  cub::BlockScan::ExclusiveSum
 *   std::vector<int> v;   v.resize(3);                                           ->  nothing
 */

#include "examples/mentions.h"

#include "examples/lines.h"
#include "lex/phrase.h"
#include "model/scope.h"

#include <string.h>

/* What is known of the name or expression that ends at some token. */
typedef struct {
    Symbol *scope;   /* The class or namespace that it is, or whose object it is. */
    bool is_foreign; /* Its type is known, and isn't the library's. */
    bool is_type;
} Meaning;

typedef struct {
    const Model *model;
    Example *example;
    Arena *arena, *scratch;
    GHashTable *mentioned; /* The symbols of the example's `mentions`. */
    Phrase code;
    uint32_t *closers;  /* For each token that opens brackets, the one that closes them or the last; else 0. */
    Meaning *meanings;  /* One for each token. */
    GHashTable *locals; /* The name of a variable, function or alias that the example declares -> its Meaning */
    Meaning *awaited;   /* That of an `auto` variable or an alias, which the end of its statement will tell. */
    SymbolList imports; /* The namespaces after `using namespace`. */
} NameReader;

/* ---- Noting ---- */

static void note_mention(NameReader *reader, Symbol *symbol, size_t line) {
    Example *example = reader->example;
    if (g_hash_table_add(reader->mentioned, symbol)) {
        LIST_PUSH(reader->arena, example->mentions, (ExampleMention){symbol, line});
        return;
    }
    for (size_t i = 0; i < example->mentions.count && !example->lines.items[line - 1].hidden; i++) {
        ExampleMention *earlier = &example->mentions.items[i];
        if (earlier->symbol == symbol && example->lines.items[earlier->line - 1].hidden)
            earlier->line = line;
    }
}

static size_t count_arguments(const NameReader *reader, uint32_t open) {
    size_t count = reader->closers[open] > open + 1;
    for (uint32_t at = open + 1; at < reader->closers[open];) {
        count += phrase_is(&reader->code, at, ",");
        at = reader->closers[at] ? reader->closers[at] + 1 : phrase_skip(&reader->code, at);
    }
    return count;
}

static bool accepts(const Symbol *function, size_t arguments) {
    size_t required = 0;
    for (size_t i = 0; i < function->params.count; i++) {
        const Parameter *param = &function->params.items[i];
        if (!param->type.text || !*param->type.text || strstr(param->type.text, "..."))
            return arguments >= required;
        required += !param->default_value;
    }
    return arguments >= required && arguments <= function->params.count;
}

/* A call counts for each overload that takes so many arguments, or for the first if none does. */
static void note_call(NameReader *reader, Symbol *function, uint32_t open, size_t line) {
    const SymbolList *overloads = model_find(reader->model, function->qualified_name);
    size_t arguments = overloads->count > 1 ? count_arguments(reader, open) : 0, fitting = 0;
    for (size_t i = 0; i < overloads->count && overloads->count > 1; i++) {
        if (symbol_is_function(overloads->items[i]) && accepts(overloads->items[i], arguments)) {
            note_mention(reader, overloads->items[i], line);
            fitting++;
        }
    }
    if (fitting == 0)
        note_mention(reader, function, line);
}

/* An enumerator counts for its enum, and an alias also for what it stands for. */
static void note_name(NameReader *reader, Symbol *symbol, size_t line) {
    if (symbol->kind == KIND_ENUMERATOR && symbol->parent && symbol->parent->kind == KIND_ENUM)
        symbol = symbol->parent;
    for (int i = 0; symbol && symbol->kind != KIND_NAMESPACE && i < LONGEST_ALIAS_CHAIN; symbol = symbol->aliased, i++)
        note_mention(reader, symbol, line);
}

/* ---- Looking names up ---- */

typedef struct {
    const char *name;
    bool is_called, stands_alone;
} Wanted;

/* A plain word that stands alone, such as `size`, is more likely a variable that the fragment doesn't declare. */
static int rank_candidate(const Symbol *candidate, const void *context) {
    const Wanted *wanted = context;
    if (candidate->kind == KIND_NAMESPACE || symbol_is_type(candidate))
        return wanted->is_called ? 1 : 2;
    if (!candidate->signature || candidate->kind == KIND_CONSTRUCTOR)
        return 0;
    bool is_plain_word = !wanted->name[strspn(wanted->name, G_CSET_a_2_z G_CSET_DIGITS)];
    if (wanted->stands_alone && !wanted->is_called && (is_plain_word || candidate->kind == KIND_FIELD))
        return 0;
    return wanted->is_called ? 2 : 1;
}

static Symbol *find_alone(const NameReader *reader, const ScopeQuery *query, const char *name) {
    const Symbol *owner = reader->example->symbol;
    Symbol *found =
        scope_find_unqualified(query, owner->signature || owner->kind == KIND_NAMESPACE ? owner : NULL, name);
    for (size_t i = 0; !found && i < reader->imports.count; i++)
        found = scope_find_member(query, reader->imports.items[i], name);
    return found;
}

/* A method of an object whose type isn't known: one of the class that the example is about, or of one that it names. */
static Symbol *guess_method(const NameReader *reader, const ScopeQuery *query, const char *name) {
    const Symbol *owner = reader->example->symbol, *class = symbol_is_record(owner) ? owner : owner->parent;
    Symbol *found = class && symbol_is_record(class) ? scope_find_member(query, class, name) : NULL;
    for (size_t i = 0; !found && i < reader->example->mentions.count; i++)
        if (symbol_is_record(reader->example->mentions.items[i].symbol))
            found = scope_find_member(query, reader->example->mentions.items[i].symbol, name);
    return found;
}

static Meaning meaning_at(const NameReader *reader, uint32_t at) {
    return at < reader->code.count ? reader->meanings[at] : (Meaning){0};
}

static bool is_qualified(const Phrase *code, uint32_t at) {
    return phrase_is(code, at - 1, "::") && (phrase_is_name(code, at - 2) || phrase_is(code, at - 2, ">"));
}

static Symbol *look_up(const NameReader *reader, uint32_t at, Wanted wanted) {
    const Phrase *code = &reader->code;
    ScopeQuery query = {reader->model, rank_candidate, &wanted, NULL};
    if (wanted.stands_alone)
        return find_alone(reader, &query, wanted.name);
    Meaning left = meaning_at(reader, at - 2);
    if (left.scope)
        return scope_find_member(&query, left.scope, wanted.name);
    bool may_guess = wanted.is_called && !left.is_foreign && !is_qualified(code, at);
    return may_guess ? guess_method(reader, &query, wanted.name) : NULL;
}

static Meaning meaning_of(Symbol *symbol) {
    if (symbol->kind == KIND_NAMESPACE || symbol_is_type(symbol))
        return (Meaning){symbol, .is_type = symbol->kind != KIND_NAMESPACE};
    return (Meaning){.scope = symbol->is_callable ? symbol->result.symbol : symbol->type.symbol};
}

/* ---- Reading ---- */

static bool is_type_keyword(const Phrase *code, uint32_t at) {
    return at < code->count && lex_is_type_keyword(code->text + code->tokens[at].offset, code->tokens[at].length);
}

/* If the name here is being declared, gives the last token of its type; else NO_TOKEN.
 *
 *   Grid<T> &grid  ->  the `>`        FILE *log = ...  ->  `FILE`        a * area(b)  ->  NO_TOKEN
 */
static uint32_t declaring_type(const NameReader *reader, uint32_t name) {
    const Phrase *code = &reader->code;
    uint32_t type = name - 1;
    while (phrase_is_any(code, type, "* & && const"))
        type--;
    if (phrase_is(code, name + 1, "::") || type >= code->count || code->tokens[type].in_directive)
        return NO_TOKEN;
    if (meaning_at(reader, type).is_type || is_type_keyword(code, type) || phrase_is(code, type, "auto"))
        return type;
    bool is_certain = type == name - 1 || phrase_is(code, name + 1, "=");
    return is_certain && phrase_is_name(code, type) && !phrase_is_macro_like(code, type) ? type : NO_TOKEN;
}

static bool read_declaration(NameReader *reader, uint32_t at, const char *name) {
    const Phrase *code = &reader->code;
    bool is_alias = phrase_is(code, at - 1, "using") && phrase_is(code, at + 1, "=");
    uint32_t type = is_alias ? at - 1 : declaring_type(reader, at);
    if (type == NO_TOKEN)
        return false;
    Meaning *local = ARENA_NEW(reader->scratch, Meaning);
    if (is_alias || phrase_is(code, type, "auto"))
        reader->awaited = local;
    else
        *local = (Meaning){meaning_at(reader, type).scope, .is_foreign = !meaning_at(reader, type).scope};
    local->is_type = is_alias;
    g_hash_table_insert(reader->locals, (char *)name, local);
    return true;
}

static void read_name(NameReader *reader, uint32_t at) {
    const Phrase *code = &reader->code;
    Token token = code->tokens[at];
    uint32_t after = phrase_is(code, at + 1, "<") ? phrase_skip(code, at + 1) : at + 1;
    bool has_template_arguments = after > at + 2;
    after = has_template_arguments ? after : at + 1;
    Wanted wanted = {.name = arena_strndup(reader->scratch, code->text + token.offset, token.length),
                     .is_called = phrase_is_any(code, after, "( <<"),
                     .stands_alone = !phrase_is_any(code, at - 1, ". ->") && !is_qualified(code, at)};
    if (wanted.stands_alone && read_declaration(reader, at, wanted.name))
        return;

    const Meaning *local = wanted.stands_alone ? g_hash_table_lookup(reader->locals, wanted.name) : NULL;
    Symbol *symbol = local ? NULL : look_up(reader, at, wanted);
    Meaning meaning = {.is_foreign = is_qualified(code, at), .is_type = has_template_arguments};
    if (local || symbol)
        meaning = local ? *local : meaning_of(symbol);
    reader->meanings[at] = reader->meanings[after - 1] = meaning;
    if (phrase_is(code, after, "(") && (meaning.scope || meaning.is_foreign))
        reader->meanings[reader->closers[after]] = (Meaning){meaning.scope, meaning.is_foreign, false};

    size_t line = MIN(token.line, reader->example->lines.count);
    if (symbol && symbol_is_function(symbol) && phrase_is(code, after, "("))
        note_call(reader, symbol, after, line);
    else if (symbol)
        note_name(reader, symbol, line);
}

static void end_statement(NameReader *reader, uint32_t semicolon, uint32_t first) {
    Meaning last = meaning_at(reader, semicolon - 1);
    if (reader->awaited)
        *reader->awaited = (Meaning){last.scope, last.is_foreign, reader->awaited->is_type};
    reader->awaited = NULL;
    if (last.scope && phrase_is(&reader->code, first, "using") && phrase_is(&reader->code, first + 1, "namespace"))
        LIST_PUSH(reader->scratch, reader->imports, last.scope);
}

/* In one pass, so that calls within calls don't each search the rest. */
static uint32_t *match_brackets(const Phrase *code, Arena *arena) {
    uint32_t *closers = arena_alloc(arena, (code->count + 1) * sizeof *closers);
    LIST(uint32_t) open = {0};
    for (uint32_t at = 0; at < code->count; at++) {
        if (phrase_is_any(code, at, "( [ {")) {
            closers[at] = code->count - 1;
            LIST_PUSH(arena, open, at);
        } else if (open.count > 0 && phrase_is_any(code, at, ") ] }")) {
            closers[open.items[--open.count]] = at;
        }
    }
    return closers;
}

void mentions_note(const Model *model, Arena *arena, Example *example) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) mentioned = g_hash_table_new(NULL, NULL);
    NameReader reader = {model, example, arena, scratch, mentioned, .locals = arena_table(scratch)};
    phrase_lex(&reader.code, lines_join(scratch, &example->lines));
    reader.meanings = arena_alloc(scratch, (reader.code.count + 1) * sizeof *reader.meanings);
    reader.closers = match_brackets(&reader.code, scratch);
    uint32_t statement = 0;
    for (uint32_t at = 0; at < reader.code.count; at++) {
        if (phrase_is(&reader.code, at, ";"))
            end_statement(&reader, at, statement);
        if (reader.code.tokens[at].in_directive || phrase_is_any(&reader.code, at, "; { }"))
            statement = at + 1;
        else if (phrase_is_name(&reader.code, at))
            read_name(&reader, at);
    }
    phrase_clear(&reader.code);
}
