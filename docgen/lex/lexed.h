/* A whole file as tokens, with its preprocessor lines and the branches of its conditionals laid out.
 *
 * Places in a file are indexes into `tokens`, which holds no comments, so an edit to a comment moves none of them.
 */
#pragma once

#include "lex/lex.h"

#define NO_TOKEN UINT32_MAX

typedef enum {
    DIRECTIVE_OTHER,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_DEFINE,
    DIRECTIVE_IF, /* #ifdef and #ifndef too. */
    DIRECTIVE_ELIF,
    DIRECTIVE_ELSE,
    DIRECTIVE_ENDIF,
} DirectiveKind;

typedef struct {
    DirectiveKind kind;
    uint32_t first, end; /* Its `#`, and the token after its line. */
} Directive;

/* One arm of a conditional. Branch 0 is the file itself, so 0 also serves as "none". */
typedef struct {
    Directive opener;
    uint32_t end;            /* The `#` of the directive that ends it. */
    uint32_t parent;         /* The branch that holds the conditional. */
    uint32_t leader;         /* The first arm of the conditional. */
    uint32_t previous, next; /* The neighbouring arms. */
    uint32_t depth;
    bool is_guard;   /* The include guard. */
    bool is_skipped; /* The compiler passed over it. */
    bool is_chosen;  /* The arm that is read where a declaration runs through the conditional. */
    bool follows_chosen;
} Branch;

typedef struct Lexed {
    const char *text;
    size_t length;
    Token *tokens, *comments;
    Directive *directives;
    Branch *branches;
    uint32_t *branch_of; /* For each token, the innermost branch that holds it. */
    uint32_t token_count, comment_count, directive_count, branch_count;
    uint32_t guard_name; /* The name in the include guard's #define, or NO_TOKEN. */
    uint64_t hash;       /* Of everything but comments and the amount of white space. */
} Lexed;

/* Lexes the text, which must outlive the result. Until lexed_choose_branches(), first arms are the chosen ones. */
Lexed *lexed_new(const char *text, size_t length);
void lexed_free(Lexed *lexed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lexed, lexed_free)

/* Whether there is such a token and it is spelt this way. */
static inline bool lexed_is(const Lexed *lexed, uint32_t token, const char *spelling) {
    return token < lexed->token_count && token_is(lexed->text, &lexed->tokens[token], spelling);
}

/* A token's spelling, to be freed with g_free(). */
char *lexed_spelling(const Lexed *lexed, uint32_t token);

/* The first token that starts at or after the offset; token_count if there is none. */
uint32_t lexed_token_at(const Lexed *lexed, size_t offset);

/* Whether the token is within a conditional other than the include guard. */
bool lexed_is_conditional(const Lexed *lexed, uint32_t token);

/* Sets is_chosen from is_skipped: the arm that the compiler took, or the first where it took none of the code around. */
void lexed_choose_branches(Lexed *lexed);

/* Whether a token is code that belongs with the code in branch `view`: not in a directive, nor in a rival arm. */
bool lexed_is_visible(const Lexed *lexed, uint32_t token, uint32_t view);

/* Whether no configuration takes both branches, since they lie in different arms of one conditional. */
bool lexed_are_rivals(const Lexed *lexed, uint32_t a, uint32_t b);

/* The first visible token at or after this one, or token_count. */
uint32_t lexed_next_visible(const Lexed *lexed, uint32_t token, uint32_t view);

/* Whether the token is an operand in a constraint. A `requires` there starts an expression, whose braces are no
 * function body; any other starts a clause. */
bool lexed_is_operand(const Lexed *lexed, uint32_t token);

/* The token after the `;` or the function body that ends the statement which starts at `first`. A statement that
 * meets `limit`, or a bracket that it did not open, ends there. */
uint32_t lexed_statement_end(const Lexed *lexed, uint32_t first, uint32_t limit, uint32_t view);

/* The token after the name of a macro and, if it has any, its arguments. */
uint32_t lexed_call_end(const Lexed *lexed, uint32_t name);
