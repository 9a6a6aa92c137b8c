/* Sorts the constructs of an example into the parts of a program. */

#include "examples/fragment.h"

#include <string.h>

/* ---- Tokens ---- */

/* A kernel can't take variable arguments, so in `__global__ void k(...)` its parameters were left out. */
static bool opens_kernel_parameters(const Phrase *code) {
    if (code->count == 0 || !phrase_is(code, code->count - 1, "("))
        return false;
    for (uint32_t end = code->count; end > 0 && !phrase_is_any(code, end - 1, "; { } ..."); end--)
        if (phrase_is(code, end - 1, "__global__"))
            return true;
    return false;
}

/* Whether a `...` stands for code that was left out, and not for a pack or for variable arguments. */
static bool is_lone_ellipsis(const Phrase *code, const Token *token, const GString *open_brackets) {
    if (!token_is(code->text, token, "..."))
        return false;
    if (open_brackets->len && open_brackets->str[open_brackets->len - 1] != '{')
        return opens_kernel_parameters(code);
    const char *rest = code->text + token->offset + token->length;
    rest += strspn(rest, " \t");
    return code->count == 0 || code->tokens[code->count - 1].in_directive ||
           phrase_is_any(code, code->count - 1, "; { }") || (token->starts_line && strchr("\n/", *rest));
}

static void track_brackets(GString *open_brackets, const char *text, const Token *token) {
    char c = text[token->offset];
    if (token->kind == TOKEN_PUNCTUATION && strchr("([{", c))
        g_string_append_c(open_brackets, c);
    else if (token->kind == TOKEN_PUNCTUATION && strchr(")]}", c) && open_brackets->len)
        g_string_truncate(open_brackets, open_brackets->len - 1);
}

/* Leaves out comments, makes each directive one token, and blanks out each lone `...`. */
static Phrase read_tokens(Arena *arena, char *text) {
    Phrase code = {.text = text};
    g_autoptr(GString) open_brackets = g_string_new(NULL);
    Lexer lexer = lex_start(text, strlen(text));
    for (Token token; lex_next(&lexer, &token);) {
        if (token.kind == TOKEN_COMMENT)
            continue;
        if (token.in_directive && !token.starts_line && code.count) {
            Token *directive = &code.tokens[code.count - 1];
            directive->length = token.offset + token.length - directive->offset;
        } else if (is_lone_ellipsis(&code, &token, open_brackets)) {
            memset(text + token.offset, ' ', token.length);
        } else {
            track_brackets(open_brackets, text, &token);
            phrase_append(&code, token);
        }
    }
    arena_own(arena, code.tokens, g_free);
    return code;
}

bool fragment_has(const Fragment *fragment, const char *spellings) {
    return construct_has(&(Construct){.end = fragment->code.count}, &fragment->code, spellings);
}

/* ---- Constructs ---- */

/* A construct takes the rest of its last line, unless the next one starts there. The last takes all that is left. */
static size_t end_of_text(const Phrase *code, const Construct *construct) {
    if (construct->end == code->count)
        return strlen(code->text);
    const Token *last = &code->tokens[construct->end - 1];
    size_t end = last->offset + last->length;
    const char *gap = code->text + end, *newline = memchr(gap, '\n', code->tokens[construct->end].offset - end);
    if (!newline)
        return end;
    const char *comment = g_strrstr_len(gap, newline - gap, "/*");
    bool comment_goes_on = comment && !g_strstr_len(comment, newline - comment, "*/");
    return comment_goes_on ? end : (size_t)(newline + 1 - code->text);
}

static void read_constructs(Arena *arena, Fragment *fragment) {
    const Phrase *code = &fragment->code;
    size_t offset = 0, line = 0;
    for (uint32_t at = 0; at < code->count;) {
        Construct construct = construct_read(arena, code, at);
        construct.start = offset;
        construct.stop = end_of_text(code, &construct);
        construct.line = line;
        for (; offset < construct.stop; offset++)
            line += code->text[offset] == '\n';
        fragment->has_main |= construct.kind == CONSTRUCT_FUNCTION && string_list_contains(&construct.names, "main");
        if (construct.kind == CONSTRUCT_INCLUDE)
            LIST_PUSH(arena, fragment->includes, construct.names.items[0]);
        LIST_PUSH(arena, fragment->constructs, construct);
        at = construct.end;
    }
}

/* ---- Parts ---- */

/* The head is the directives that come first, as far as their conditionals are closed. */
static size_t head_length(const Fragment *fragment) {
    size_t length = 0;
    int depth = 0;
    for (size_t i = 0; i < fragment->constructs.count && fragment->constructs.items[i].kind < CONSTRUCT_PRAGMA; i++)
        if ((depth += fragment->constructs.items[i].nesting) == 0)
            length = i + 1;
    return length;
}

static void place_by_kind(Fragment *fragment) {
    size_t head = head_length(fragment);
    bool has_begun = false;
    for (size_t i = 0; i < fragment->constructs.count; i++) {
        Construct *construct = &fragment->constructs.items[i];
        if (i < head)
            construct->parts = PART_HEAD;
        else if (construct->kind == CONSTRUCT_CONDITIONAL && !fragment->has_main)
            construct->parts = PART_DEFINITIONS | PART_STATEMENTS;
        else if (fragment->has_main || construct->kind < CONSTRUCT_ALIAS ||
                 (construct->kind == CONSTRUCT_ALIAS && !has_begun))
            construct->parts = PART_DEFINITIONS;
        else
            construct->parts = PART_STATEMENTS;
        has_begun |= construct->parts == PART_STATEMENTS;
    }
}

/* Whether the name is being declared here, as a parameter, a local or a member. */
static bool is_declared_at(const Phrase *code, uint32_t at) {
    uint32_t type = at - 1;
    while (phrase_is_any(code, type, "* & &&"))
        type--;
    if (type >= code->count || code->tokens[type].kind != TOKEN_IDENTIFIER)
        return phrase_is(code, type, ">") && type < at - 1;
    if (phrase_is_any(code, type,
                      "return case else do sizeof new delete throw struct class union enum const typename "
                      "static constexpr inline typedef __host__ __device__"))
        return false;
    /* `a * b` declares b only if `a` is a built-in type, or starts a declaration. */
    return type == at - 1 || !phrase_is_name(code, type) ||
           (phrase_is_any(code, type - 1, "; { ( , const struct") && !code->tokens[at].after_space);
}

/* Adds the names that the construct uses and doesn't declare for itself. */
static void add_free_names(Arena *arena, const Phrase *code, const Construct *construct, GHashTable *wanted) {
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    uint32_t last_declared = NO_TOKEN;
    for (uint32_t at = construct->first; at < construct->end; at++) {
        if (!phrase_is_name(code, at) || phrase_is_any(code, at - 1, ". -> ::"))
            continue;
        char *name = (char *)token_text(arena, code, at);
        bool continues_list =
            last_declared == at - 2 && phrase_is(code, at - 1, ",") && phrase_is_any(code, at + 1, ", ;");
        if (continues_list || (at > construct->first && is_declared_at(code, at))) {
            g_hash_table_add(own, name);
            last_declared = at;
        } else if (!g_hash_table_contains(own, name)) {
            g_hash_table_add(wanted, name);
        }
    }
}

static bool is_wanted(const Construct *construct, GHashTable *wanted) {
    for (size_t i = 0; i < construct->names.count; i++)
        if (g_hash_table_contains(wanted, construct->names.items[i]))
            return true;
    bool is_using_directive = construct->kind == CONSTRUCT_ALIAS && construct->names.count == 0;
    return is_using_directive && g_hash_table_size(wanted) > 0;
}

/* Lifts to file scope the variables and aliases that a later definition uses. A pragma goes with what follows it. */
static void place_by_use(Arena *arena, Fragment *fragment) {
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    unsigned following = PART_STATEMENTS;
    for (size_t i = fragment->constructs.count; i-- > 0;) {
        Construct *construct = &fragment->constructs.items[i];
        if (construct->kind == CONSTRUCT_PRAGMA)
            construct->parts = following;
        if (construct_is_directive(construct))
            continue;
        if (is_wanted(construct, wanted))
            construct->parts = PART_DEFINITIONS;
        if (construct->parts == PART_DEFINITIONS)
            add_free_names(arena, &fragment->code, construct, wanted);
        following = construct->parts;
    }
}

Fragment fragment_split(Arena *arena, const char *text) {
    Fragment fragment = {.code = read_tokens(arena, arena_strdup(arena, text))};
    read_constructs(arena, &fragment);
    place_by_kind(&fragment);
    if (!fragment.has_main)
        place_by_use(arena, &fragment);
    return fragment;
}
