/* Lays out a file's directives and branches, and walks its code as one configuration of them would see it. */

#include "lex/lexed.h"

#include <string.h>

static const struct {
    const char *name;
    DirectiveKind kind;
} directive_names[] = {
    {"include", DIRECTIVE_INCLUDE}, {"define", DIRECTIVE_DEFINE}, {"if", DIRECTIVE_IF},
    {"ifdef", DIRECTIVE_IF},        {"ifndef", DIRECTIVE_IF},     {"elif", DIRECTIVE_ELIF},
    {"elifdef", DIRECTIVE_ELIF},    {"elifndef", DIRECTIVE_ELIF}, {"else", DIRECTIVE_ELSE},
    {"endif", DIRECTIVE_ENDIF},
};

static void *finish_array(GArray *array, uint32_t *count) {
    *count = array->len;
    size_t size = (size_t)array->len * g_array_get_element_size(array);
    return g_realloc(g_array_free(array, FALSE), size);
}

static void split_tokens(Lexed *lexed) {
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    GArray *comments = g_array_new(FALSE, FALSE, sizeof(Token));
    Lexer lexer = lex_start(lexed->text, lexed->length);
    for (Token token; lex_next(&lexer, &token);)
        g_array_append_val(token.kind == TOKEN_COMMENT ? comments : tokens, token);
    lexed->tokens = finish_array(tokens, &lexed->token_count);
    lexed->comments = finish_array(comments, &lexed->comment_count);
}

static Directive read_directive(const Lexed *lexed, uint32_t first) {
    Directive directive = {.first = first, .end = first + 1};
    while (directive.end < lexed->token_count && !lexed->tokens[directive.end].starts_line)
        directive.end++;
    for (size_t i = 0; i < G_N_ELEMENTS(directive_names) && first + 1 < directive.end; i++)
        if (lexed_is(lexed, first + 1, directive_names[i].name))
            directive.kind = directive_names[i].kind;
    return directive;
}

/* Returns the branch that holds the code after the directive. */
static uint32_t follow_directive(GArray *branches, uint32_t current, Directive directive, uint32_t token_count) {
    Branch *open = &g_array_index(branches, Branch, current);
    Branch branch = {.opener = directive, .end = token_count};
    if (directive.kind == DIRECTIVE_IF) {
        branch.parent = current;
        branch.leader = branches->len;
        branch.depth = open->depth + 1;
        branch.is_chosen = true;
    } else if (directive.kind < DIRECTIVE_IF || current == 0) {
        return current;
    } else {
        open->end = directive.first;
        if (directive.kind == DIRECTIVE_ENDIF)
            return open->parent;
        open->next = branches->len;
        branch.previous = current;
        branch.parent = open->parent;
        branch.leader = open->leader;
        branch.depth = open->depth;
    }
    g_array_append_val(branches, branch);
    return branches->len - 1;
}

static void lay_out_directives(Lexed *lexed) {
    GArray *directives = g_array_new(FALSE, FALSE, sizeof(Directive));
    GArray *branches = g_array_new(FALSE, FALSE, sizeof(Branch));
    g_array_append_vals(branches, &(Branch){.end = lexed->token_count, .is_chosen = true}, 1);
    lexed->branch_of = g_new(uint32_t, lexed->token_count);
    for (uint32_t i = 0, current = 0; i < lexed->token_count; i++) {
        if (lexed->tokens[i].in_directive && lexed->tokens[i].starts_line) {
            Directive directive = read_directive(lexed, i);
            g_array_append_val(directives, directive);
            current = follow_directive(branches, current, directive, lexed->token_count);
        }
        lexed->branch_of[i] = current;
    }
    lexed->directives = finish_array(directives, &lexed->directive_count);
    lexed->branches = finish_array(branches, &lexed->branch_count);
}

static bool same_spelling(const Lexed *lexed, uint32_t a, uint32_t b) {
    const Token *first = &lexed->tokens[a];
    const Token *second = &lexed->tokens[b];
    return first->length == second->length &&
           memcmp(lexed->text + first->offset, lexed->text + second->offset, first->length) == 0;
}

/* The name in `#ifndef NAME` or `#if !defined(NAME)`, or NO_TOKEN. */
static uint32_t negated_name(const Lexed *lexed, Directive directive) {
    uint32_t first = directive.first;
    if (directive.end == first + 3 && lexed_is(lexed, first + 1, "ifndef"))
        return first + 2;
    if (!lexed_is(lexed, first + 2, "!") || !lexed_is(lexed, first + 3, "defined"))
        return NO_TOKEN;
    return directive.end == first + 5 ? first + 4 : directive.end == first + 7 ? first + 5 : NO_TOKEN;
}

static bool has_code_before(const Lexed *lexed, uint32_t token) {
    for (uint32_t i = 0; i < token; i++)
        if (!lexed->tokens[i].in_directive)
            return true;
    return false;
}

/* A guard opens before any code and defines the name that it tests. What tells it from a macro's default is that it
 * holds more than that definition, which has no real value. */
static uint32_t guard_name(const Lexed *lexed, const Branch *branch) {
    uint32_t tested = negated_name(lexed, branch->opener);
    if (tested == NO_TOKEN || branch->parent != 0 || branch->opener.end >= branch->end)
        return NO_TOKEN;
    Directive define = read_directive(lexed, branch->opener.end);
    uint32_t name = define.first + 2;
    if (define.kind != DIRECTIVE_DEFINE || name >= define.end || !same_spelling(lexed, name, tested))
        return NO_TOKEN;
    bool is_flag = define.end == name + 1 || (define.end == name + 2 && lexed_is(lexed, name + 1, "1"));
    bool wraps_file = branch->end + 2 >= lexed->token_count && branch->opener.first == 0;
    bool holds_more = define.end < branch->end;
    return (is_flag + wraps_file + holds_more) >= 2 ? name : NO_TOKEN;
}

static void find_guard(Lexed *lexed) {
    lexed->guard_name = NO_TOKEN;
    for (uint32_t i = 1; i < lexed->branch_count; i++) {
        uint32_t name = guard_name(lexed, &lexed->branches[i]);
        if (name == NO_TOKEN)
            continue;
        if (!has_code_before(lexed, name)) {
            lexed->guard_name = name;
            lexed->branches[i].is_guard = true;
        }
        return;
    }
}

/* FNV-1a. */
static uint64_t hash_tokens(const Lexed *lexed) {
    const uint64_t prime = 0x100000001b3;
    uint64_t hash = 0xcbf29ce484222325;
    for (uint32_t i = 0; i < lexed->token_count; i++) {
        const Token *token = &lexed->tokens[i];
        hash = (hash ^ (0x100 + token->after_space + 2 * token->in_directive + 4 * token->starts_line)) * prime;
        for (uint32_t j = 0; j < token->length; j++)
            hash = (hash ^ (unsigned char)lexed->text[token->offset + j]) * prime;
    }
    return hash;
}

Lexed *lexed_new(const char *text, size_t length) {
    Lexed *lexed = g_new(Lexed, 1);
    *lexed = (Lexed){.text = text, .length = length};
    split_tokens(lexed);
    lay_out_directives(lexed);
    find_guard(lexed);
    lexed->hash = hash_tokens(lexed);
    return lexed;
}

void lexed_free(Lexed *lexed) {
    g_free(lexed->tokens);
    g_free(lexed->comments);
    g_free(lexed->directives);
    g_free(lexed->branches);
    g_free(lexed->branch_of);
    g_free(lexed);
}

char *lexed_spelling(const Lexed *lexed, uint32_t token) {
    return g_strndup(lexed->text + lexed->tokens[token].offset, lexed->tokens[token].length);
}

uint32_t lexed_token_at(const Lexed *lexed, size_t offset) {
    return tokens_search(lexed->tokens, lexed->token_count, offset);
}

bool lexed_is_conditional(const Lexed *lexed, uint32_t token) {
    uint32_t branch = lexed->branch_of[token];
    return branch != 0 && !lexed->branches[branch].is_guard;
}

void lexed_choose_branches(Lexed *lexed) {
    for (uint32_t i = 1; i < lexed->branch_count; i++) {
        Branch *branch = &lexed->branches[i];
        bool is_unseen = lexed->branches[branch->parent].is_skipped;
        branch->is_skipped |= is_unseen;
        const Branch *previous = branch->previous ? &lexed->branches[branch->previous] : NULL;
        branch->follows_chosen = previous && (previous->is_chosen || previous->follows_chosen);
        branch->is_chosen = !branch->follows_chosen && (is_unseen || !branch->is_skipped);
    }
}

bool lexed_is_visible(const Lexed *lexed, uint32_t token, uint32_t view) {
    if (lexed->tokens[token].in_directive)
        return false;
    const Branch *branches = lexed->branches;
    for (uint32_t own = lexed->branch_of[token]; own != view;) {
        if (branches[view].depth > branches[own].depth)
            view = branches[view].parent;
        else if (branches[own].leader == branches[view].leader || !branches[own].is_chosen)
            return false;
        else
            own = branches[own].parent;
    }
    return true;
}

bool lexed_are_rivals(const Lexed *lexed, uint32_t a, uint32_t b) {
    const Branch *branches = lexed->branches;
    while (branches[a].leader != branches[b].leader) {
        uint32_t *deeper = branches[a].depth > branches[b].depth ? &a : &b;
        *deeper = branches[*deeper].parent;
    }
    return a != b;
}

uint32_t lexed_next_visible(const Lexed *lexed, uint32_t token, uint32_t view) {
    while (token < lexed->token_count && !lexed_is_visible(lexed, token, view))
        token++;
    return MIN(token, lexed->token_count);
}

/* After braces, punctuation goes on with the statement (`a{1}, b{2} {}`), unless it can start another. */
static bool goes_on_after_braces(const Lexed *lexed, uint32_t next) {
    return next < lexed->token_count && lexed->tokens[next].kind == TOKEN_PUNCTUATION &&
           !strchr("}[~:", lexed->text[lexed->tokens[next].offset]);
}

bool lexed_is_operand(const Lexed *lexed, uint32_t token) {
    uint32_t before = token - 1;
    return lexed_is(lexed, before, "requires") || lexed_is(lexed, before, "&&") || lexed_is(lexed, before, "||");
}

uint32_t lexed_statement_end(const Lexed *lexed, uint32_t first, uint32_t limit, uint32_t view) {
    uint32_t end = first;
    uint32_t depth = 0;
    bool in_clause = false;      /* After the `requires` that starts a clause. */
    bool in_requirement = false; /* After one that starts an expression. */
    for (uint32_t i = first; (i = lexed_next_visible(lexed, i, view)) < limit; end = ++i) {
        char byte = lexed->tokens[i].kind == TOKEN_PUNCTUATION ? lexed->text[lexed->tokens[i].offset] : '\0';
        if (depth == 0 && lexed_is(lexed, i, "requires")) {
            in_requirement = in_clause && lexed_is_operand(lexed, i);
            in_clause = true;
        } else if (byte == '(' || byte == '[' || byte == '{') {
            depth++;
        } else if (byte == ';' && depth == 0) {
            return i + 1;
        } else if (byte == ')' || byte == ']' || byte == '}') {
            if (depth-- == 0)
                return end;
            if (depth > 0 || byte != '}')
                continue;
            if (!in_requirement && !goes_on_after_braces(lexed, lexed_next_visible(lexed, i + 1, view)))
                return i + 1;
            in_requirement = false;
        }
    }
    return end;
}

/* Statements may stand in the arguments, so only parentheses count. */
uint32_t lexed_call_end(const Lexed *lexed, uint32_t name) {
    uint32_t end = name + 1;
    for (int depth = 0; end < lexed->token_count && (depth > 0 || (end == name + 1 && lexed_is(lexed, end, "(")));
         end++)
        depth += lexed_is(lexed, end, "(") - lexed_is(lexed, end, ")");
    return end;
}
