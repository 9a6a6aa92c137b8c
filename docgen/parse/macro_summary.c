/* Sums up what a macro expands to: execution spaces, namespaces and braces. */

#include "lex/phrase.h"
#include "parse/session.h"

enum { MAX_MACRO_DEPTH = 32 };

static const MacroSummary *summary_at_depth(Session *session, const char *text, const Token *token, int depth);

static uint16_t keyword_space(const char *text, const Token *token) {
    if (token_is(text, token, "__host__"))
        return RECORD_HOST;
    if (token_is(text, token, "__device__"))
        return RECORD_DEVICE;
    return token_is(text, token, "__global__") ? RECORD_KERNEL : 0;
}

/* A macro that ends in `namespace a` leaves the `{` to its user. */
static void add_namespaces(MacroSummary *summary, const Phrase *body, uint32_t keyword) {
    uint32_t open = phrase_find(body, keyword, body->count, "{ = ;");
    if (phrase_is_any(body, open, "= ;") || phrase_is(body, keyword - 1, "using"))
        return;
    bool is_named = !phrase_is(body, keyword - 1, "inline") && phrase_is_name(body, open - 1);
    const Token *name = &body->tokens[open - 1];
    g_ptr_array_add(summary->namespaces, g_strndup(body->text + name->offset, is_named ? name->length : 0));
}

static void add_token(Session *session, MacroSummary *summary, const Phrase *body, uint32_t at, int depth) {
    const Token *token = &body->tokens[at];
    summary->braces += phrase_is(body, at, "{") - phrase_is(body, at, "}");
    summary->spaces |= keyword_space(body->text, token);
    summary->uses_line |= phrase_is(body, at, "__LINE__");
    if (phrase_is(body, at, "namespace"))
        add_namespaces(summary, body, at);
    const MacroSummary *inner =
        phrase_is_name(body, at) ? summary_at_depth(session, body->text, token, depth + 1) : NULL;
    if (!inner || inner == summary)
        return;
    summary->spaces |= inner->spaces;
    summary->uses_line |= inner->uses_line;
    summary->ends_statement |=
        inner->ends_statement && phrase_skip(body, at + phrase_is(body, at + 1, "(")) >= body->count;
    if (inner->braces != 0 && summary->namespaces->len < MAX_MACRO_DEPTH)
        g_ptr_array_extend(summary->namespaces, inner->namespaces, NULL, NULL);
    summary->braces = CLAMP(summary->braces + inner->braces, -MAX_MACRO_DEPTH, MAX_MACRO_DEPTH);
}

static const MacroSummary *summary_at_depth(Session *session, const char *text, const Token *token, int depth) {
    g_autofree char *name = g_strndup(text + token->offset, token->length);
    MacroSummary *summary = g_hash_table_lookup(session->summaries, name);
    g_autofree char *written = summary || depth > MAX_MACRO_DEPTH ? NULL : macro_definition(session, name);
    if (!written)
        return summary;
    summary = g_new(MacroSummary, 1);
    *summary = (MacroSummary){.namespaces = g_ptr_array_new()};
    g_hash_table_insert(session->summaries, g_steal_pointer(&name), summary);

    g_auto(Phrase) body = {0};
    phrase_lex(&body, written);
    summary->has_parameters = phrase_is(&body, 1, "(") && !body.tokens[1].after_space;
    summary->ends_statement = phrase_is_any(&body, body.count - 1, "; }");
    for (uint32_t i = 1; i < body.count; i++)
        add_token(session, summary, &body, i, depth);
    return summary;
}

const MacroSummary *macro_summary(Session *session, const char *text, const Token *token) {
    return token->kind == TOKEN_IDENTIFIER ? summary_at_depth(session, text, token, 0) : NULL;
}

bool macro_is_object_like(Session *session, const char *text, const Token *token) {
    const MacroSummary *summary = macro_summary(session, text, token);
    return summary && !summary->has_parameters;
}

uint16_t spaces_given_by(Session *session, const char *text, const Token *token) {
    uint16_t space = keyword_space(text, token);
    const MacroSummary *summary = space ? NULL : macro_summary(session, text, token);
    return summary ? summary->spaces : space;
}

uint32_t end_at_macro(Session *session, const Lexed *lexed, uint32_t first, uint32_t end) {
    for (uint32_t i = first + 1; i < end && !lexed_is(lexed, i, "{"); i++) {
        bool may_end =
            !lexed->tokens[i].in_directive && (lexed_is(lexed, i - 1, ")") || lexed_is(lexed, i - 1, "const"));
        const MacroSummary *summary = may_end ? macro_summary(session, lexed->text, &lexed->tokens[i]) : NULL;
        if (summary && summary->ends_statement)
            return MIN(lexed_call_end(lexed, i), end);
    }
    return end;
}
