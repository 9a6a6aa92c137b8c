/* Splits a stretch of tokens into statements, and follows the scopes that they open. */

#include "parse/skim.h"

#include "lex/extensions.h"

#include <string.h>

enum { MAX_SKIM_DEPTH = 256 };

typedef struct {
    Session *session;
    const Header *header;
    const Lexed *lexed;
    uint32_t at, end;
    int depth;
    bool is_module;
} Skimmer;

static void skim_statements(Skimmer *skimmer, SkimScope *scope, uint32_t opener);

static uint32_t next_code(const Skimmer *skimmer, uint32_t at) {
    while (at < skimmer->end && skimmer->lexed->tokens[at].in_directive)
        at++;
    return at;
}

static const MacroSummary *macro_at(const Skimmer *skimmer, uint32_t at) {
    return macro_summary(skimmer->session, skimmer->lexed->text, &skimmer->lexed->tokens[at]);
}

/* The token after a label such as `public:`, `private slots:` or `signals:`; NO_TOKEN if none starts here. */
static uint32_t label_end(const Lexed *lexed, uint32_t at) {
    bool is_access =
        lexed_is(lexed, at, "public") || lexed_is(lexed, at, "protected") || lexed_is(lexed, at, "private");
    if (is_access && qt_section_at(lexed, at + 1))
        return at + 3;
    return (is_access && lexed_is(lexed, at + 1, ":")) || qt_section_at(lexed, at) ? at + 2 : NO_TOKEN;
}

static uint16_t access_after(const Lexed *lexed, uint32_t label) {
    if (lexed_is(lexed, label, "private"))
        return RECORD_PRIVATE;
    return lexed_is(lexed, label, "protected") ? RECORD_PROTECTED : 0;
}

/* Whether a statement that has begun must stop short of the token, as after a macro that needs no `;`. */
static bool interrupts(const Skimmer *skimmer, uint32_t at) {
    const Lexed *lexed = skimmer->lexed;
    if (lexed->tokens[at].kind != TOKEN_IDENTIFIER)
        return lexed_is(lexed, at, "}");
    const MacroSummary *summary = macro_at(skimmer, at);
    return label_end(lexed, at) != NO_TOKEN || lexed_is(lexed, at, "Q_PROPERTY") || (summary && summary->braces != 0);
}

/* Reads a head into the statement's phrase. Returns the token that ends it, which is the range's end if none does. */
static uint32_t read_head(const Skimmer *skimmer, Statement *statement, uint32_t first) {
    const Lexed *lexed = skimmer->lexed;
    uint32_t view = lexed->branch_of[first];
    uint32_t at = first;
    statement->phrase.text = lexed->text;
    statement->phrase.count = 0;
    bool has_only_macros = true; /* which may be whole statements, and have no part in what an #if then holds */
    bool in_clause = false, in_requirement = false; /* as in lexed_statement_end() */
    for (int depth = 0; at < skimmer->end; at++) {
        if (lexed->tokens[at].in_directive && has_only_macros && depth == 0)
            break;
        if (!lexed_is_visible(lexed, at, view))
            continue;
        if (depth == 0 && lexed_is(lexed, at, "requires")) {
            in_requirement = in_clause && lexed_is_operand(lexed, at);
            in_clause = true;
        }
        bool opens_body = lexed_is(lexed, at, "{") && !in_requirement;
        if (depth <= 0 && (lexed_is(lexed, at, ";") || opens_body || interrupts(skimmer, at)))
            break;
        depth +=
            lexed_is(lexed, at, "(") + lexed_is(lexed, at, "{") - lexed_is(lexed, at, ")") - lexed_is(lexed, at, "}");
        if (depth == 0 && lexed_is(lexed, at, "}"))
            in_requirement = false;
        phrase_append(&statement->phrase, lexed->tokens[at]);
        has_only_macros &= depth > 0 || lexed_is(lexed, at, ")") ||
                           phrase_is_macro_like(&statement->phrase, statement->phrase.count - 1);
    }
    return at;
}

/* Skims the body of the scope that was recorded last. It is the body of all from `outermost` on, for `namespace a::b`. */
static void skim_body(Skimmer *skimmer, uint32_t outermost, uint32_t opener, uint16_t access) {
    Records *records = skimmer->session->records;
    uint32_t innermost = records->declarations->len - 1;
    skimmer->at = opener + 1;
    skim_statements(skimmer, &(SkimScope){innermost, access}, opener);
    for (Record *scope = records_at(records, outermost); scope <= records_at(records, innermost); scope++) {
        scope->body = opener + 1;
        scope->close = MAX(skimmer->at - 1, scope->body);
        scope->end = skimmer->at;
    }
}

static void skim_namespace(Skimmer *skimmer, Statement *statement, uint32_t keyword, uint32_t opener) {
    const Phrase *phrase = &statement->phrase;
    uint32_t outermost = skimmer->session->records->declarations->len;
    uint16_t access = statement->scope.access; /* which in a module passes to all that is inside */
    statement->scope.access = 0;
    for (uint32_t i = keyword + 1; i < phrase->count; i = phrase_skip(phrase, i)) {
        bool is_inline = phrase_is(phrase, i - 1, "inline") || phrase_is(phrase, i - 2, "inline");
        if (phrase_is_name(phrase, i) && (i + 1 == phrase->count || phrase_is(phrase, i + 1, "::")))
            statement->scope.record =
                skim_add(statement, RECORD_NAMESPACE, i, RECORD_HAS_BODY | (is_inline ? RECORD_TRANSPARENT : 0));
    }
    if (skimmer->session->records->declarations->len == outermost)
        skim_add(statement, RECORD_NAMESPACE, NO_TOKEN, RECORD_HAS_BODY);
    skim_body(skimmer, outermost, opener, access);
}

/* The namespaces that a macro opens are taken to be closed together. */
static void skim_namespace_macro(Skimmer *skimmer, SkimScope outer, const MacroSummary *summary) {
    Records *records = skimmer->session->records;
    uint32_t outermost = records->declarations->len;
    Statement call = {skimmer->session, skimmer->header, outer, .first = skimmer->at, .end = skimmer->at + 1};
    for (guint i = 0; i < summary->namespaces->len; i++) {
        const char *name = g_ptr_array_index(summary->namespaces, i);
        call.scope.record =
            skim_add(&call, RECORD_NAMESPACE, NO_TOKEN, RECORD_HAS_BODY | (*name ? 0 : RECORD_TRANSPARENT));
        records_at(records, call.scope.record)->name = records_add_string(records, *name ? name : NULL);
    }
    skim_body(skimmer, outermost, call.first, 0);
}

static void skim_class(Skimmer *skimmer, Statement *statement, uint32_t key, uint32_t name, uint32_t opener) {
    const Phrase *phrase = &statement->phrase;
    RecordKind kind = skim_class_kind(phrase, key);
    bool is_plain_enum = kind == RECORD_ENUM && !phrase_is_any(phrase, key + 1, "class struct");
    uint32_t index = skim_add(statement, kind, name, RECORD_HAS_BODY | (is_plain_enum ? RECORD_TRANSPARENT : 0));
    skim_body(skimmer, index, opener, kind == RECORD_CLASS ? RECORD_PRIVATE : 0);

    uint32_t after = next_code(skimmer, skimmer->at);
    uint32_t stop = after < skimmer->end ? read_head(skimmer, statement, after) : after;
    if (stop == after && lexed_is(skimmer->lexed, stop, ";")) {
        records_at(skimmer->session->records, index)->end = skimmer->at = stop + 1;
    } else if (stop > after && stop < skimmer->end) {
        statement->end = lexed_statement_end(skimmer->lexed, after, skimmer->end, skimmer->lexed->branch_of[after]);
        skimmer->at = MAX(statement->end, stop);
        skim_declarators(statement, true);
    }
}

/* A comma among template arguments ends none. In `A = n < 2, B = n > 2` there are none, as the second `=` shows. */
uint32_t enumerator_end(const Lexed *lexed, uint32_t from, uint32_t limit) {
    Phrase file = phrase_of_file(lexed);
    uint32_t end = phrase_find(&file, from, limit, ", } ; #");
    for (uint32_t at = from; at < end; at++)
        if (phrase_is(&file, at, ",") && phrase_is(&file, at + 2, "=") && phrase_is_name(&file, at + 1))
            return at;
    return end;
}

static void skim_enumerator(Skimmer *skimmer, Statement *statement) {
    const Lexed *lexed = skimmer->lexed;
    uint32_t first = skimmer->at;
    statement->end = enumerator_end(lexed, first, skimmer->end);
    phrase_read(&statement->phrase, lexed, first, statement->end, lexed->branch_of[first]);
    skimmer->at = MAX(statement->end, first + 1);
    bool is_macro = phrase_is(&statement->phrase, 1, "(") || macro_at(skimmer, first);
    if (phrase_is_name(&statement->phrase, 0) && !is_macro && !phrase_is_any(&statement->phrase, 1, "> :: <"))
        skim_add(statement, RECORD_ENUMERATOR, 0, 0);
}

/* What neither a `;` nor braces end is passed over. */
static void skim_declaration(Skimmer *skimmer, Statement *statement) {
    const Lexed *lexed = skimmer->lexed;
    const Phrase *phrase = &statement->phrase;
    uint32_t view = lexed->branch_of[statement->first];
    uint32_t stop = read_head(skimmer, statement, statement->first);
    bool has_braces = stop < skimmer->end && lexed_is(lexed, stop, "{");
    uint32_t keyword = phrase_find(phrase, 0, phrase->count, "namespace");
    uint32_t name = NO_TOKEN;
    uint32_t key = has_braces ? phrase_class_key(phrase, &name) : NO_TOKEN;
    statement->end = end_at_macro(skimmer->session, lexed, statement->first, stop);
    if (statement->end < stop) {
        phrase_read(&statement->phrase, lexed, statement->first, statement->end, view);
        skimmer->at = statement->end;
        skim_declarators(statement, false);
    } else if (has_braces && keyword < phrase->count) {
        skim_namespace(skimmer, statement, keyword, stop);
    } else if (has_braces && phrase_is(phrase, phrase->count - 2, "extern")) {
        skimmer->at = stop + 1;
        skim_statements(skimmer, &statement->scope, stop);
    } else if (key != NO_TOKEN) {
        skim_class(skimmer, statement, key, name, stop);
    } else if (has_braces || (stop < skimmer->end && lexed_is(lexed, stop, ";"))) {
        statement->end = lexed_statement_end(lexed, statement->first, skimmer->end, view);
        skimmer->at = MAX(statement->end, stop + 1);
        skim_declarators(statement, false);
    } else {
        skimmer->at = MAX(stop, skimmer->at + 1);
    }
}

/* The record is of what is within the parentheses, and is public wherever it stands. */
static void skim_property(Skimmer *skimmer, Statement *statement) {
    uint32_t name = qt_property_name(skimmer->lexed, skimmer->at);
    skimmer->at = lexed_call_end(skimmer->lexed, skimmer->at);
    if (name == NO_TOKEN)
        return;
    statement->scope.access = 0;
    statement->first += 2;
    statement->end = skimmer->at - 1;
    phrase_append(&statement->phrase, skimmer->lexed->tokens[name]);
    skim_add(statement, RECORD_VARIABLE, 0, RECORD_PROPERTY);
}

static void skim_statement(Skimmer *skimmer, SkimScope scope) {
    Statement statement = {skimmer->session, skimmer->header, scope, .first = skimmer->at};
    if (lexed_is(skimmer->lexed, skimmer->at, "Q_PROPERTY"))
        skim_property(skimmer, &statement);
    else if (scope.record != NO_RECORD && records_at(skimmer->session->records, scope.record)->kind == RECORD_ENUM)
        skim_enumerator(skimmer, &statement);
    else
        skim_declaration(skimmer, &statement);
    phrase_clear(&statement.phrase);
}

static bool starts_module_syntax(const Lexed *lexed, uint32_t at) {
    bool is_line = lexed->tokens[at].starts_line && (lexed_is(lexed, at, "module") || lexed_is(lexed, at, "import"));
    return is_line || lexed_is(lexed, at, "export");
}

/* What a module doesn't export counts as private. */
static void skim_module_syntax(Skimmer *skimmer, const SkimScope *scope) {
    const Lexed *lexed = skimmer->lexed;
    uint32_t next = skimmer->at + lexed_is(lexed, skimmer->at, "export");
    SkimScope exported = {scope->record, 0};
    if (lexed_is(lexed, next, "module") || lexed_is(lexed, next, "import")) {
        skimmer->at = MAX(next + 1, lexed_statement_end(lexed, next, skimmer->end, lexed->branch_of[next]));
    } else if (lexed_is(lexed, next, "{")) {
        skimmer->at = next + 1;
        skim_statements(skimmer, &exported, next);
    } else {
        skim_statement(skimmer, exported);
    }
}

/* Stops after the `}` that matches `opener`, or at a rival branch, which opens the scope afresh. */
static void skim_statements(Skimmer *skimmer, SkimScope *scope, uint32_t opener) {
    const Lexed *lexed = skimmer->lexed;
    if (++skimmer->depth > MAX_SKIM_DEPTH)
        skimmer->at = skimmer->end;
    while ((skimmer->at = next_code(skimmer, skimmer->at)) < skimmer->end) {
        uint32_t at = skimmer->at;
        const MacroSummary *summary = macro_at(skimmer, at);
        if (opener != NO_TOKEN && lexed_are_rivals(lexed, lexed->branch_of[opener], lexed->branch_of[at]))
            break;
        if (lexed_is(lexed, at, "}") || (summary && summary->braces < 0)) {
            skimmer->at++;
            if (opener != NO_TOKEN)
                break;
        } else if (lexed_is(lexed, at, "{") && opener != NO_TOKEN && at == opener + 1 && macro_at(skimmer, opener)) {
            skimmer->at++; /* the brace of the last namespace that the macro opens */
            skim_statements(skimmer, scope, at);
        } else if (label_end(lexed, at) != NO_TOKEN) {
            scope->access = access_after(lexed, at);
            skimmer->at = label_end(lexed, at);
        } else if (skimmer->is_module && starts_module_syntax(lexed, at)) {
            skim_module_syntax(skimmer, scope);
        } else if (summary && summary->braces > 0 && summary->namespaces->len > 0) {
            skim_namespace_macro(skimmer, *scope, summary);
        } else if (summary && summary->ends_statement && !lexed_is(lexed, at, "Q_PROPERTY")) {
            skimmer->at = summary->has_parameters ? lexed_call_end(lexed, at) : at + 1;
        } else {
            skim_statement(skimmer, *scope);
        }
    }
    skimmer->depth--;
}

void skim(Session *session, const Header *header, uint32_t first, uint32_t end, SkimScope *scope) {
    bool is_module = module_declaration(header->lexed) != NO_TOKEN;
    if (is_module)
        scope->access = RECORD_PRIVATE;
    skim_statements(&(Skimmer){session, header, header->lexed, first, end, 0, is_module}, scope, NO_TOKEN);
}
