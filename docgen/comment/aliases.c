/* Expands a project's own commands, as Doxygen's ALIASES defines them. */

#include "comment/text.h"

enum { MAX_ARGUMENTS = 9, MAX_NAME = 100, MAX_ARGUMENT_BYTES = 4096, MAX_EXPANSIONS = 100000 };

typedef struct {
    GHashTable *aliases;
    const char *signs;
    const Text *in;
    Text out;
    size_t line;        /* Of `in`. */
    Location origin;    /* Of the line that is being written. */
    size_t expansions;  /* So far: aliases that stand for nothing could otherwise multiply without limit. */
    char *failed_alias; /* The one that passed a limit. */
} Expander;

typedef struct {
    const char *definition;
    const char *end;                       /* Of the use, arguments included. */
    const char *bounds[MAX_ARGUMENTS + 1]; /* The brace or comma before each argument, then the closing brace. */
    int count;
} AliasUse;

static const char *find_definition(const Expander *expander, const char *name, const char *end, int count) {
    char key[MAX_NAME + 16];
    int length = (int)MIN(end - name, MAX_NAME);
    *(char *)mempcpy(key, name, (size_t)length) = '\0';
    if (count)
        g_snprintf(key + length, sizeof key - (size_t)length, "{%d}", count);
    return g_hash_table_lookup(expander->aliases, key);
}

static bool split_arguments(const char *brace, AliasUse *use) {
    use->bounds[0] = brace;
    int depth = 0;
    for (const char *at = brace + 1; *at && at - brace < MAX_ARGUMENT_BYTES; at++) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (*at == '}' && depth == 0) {
            use->bounds[++use->count] = at;
            use->end = at + 1;
            return true;
        } else if (*at == ',' && depth == 0 && use->count + 1 < MAX_ARGUMENTS) {
            use->bounds[++use->count] = at;
        } else {
            depth += (*at == '{') - (*at == '}');
        }
    }
    return false;
}

static bool find_use(const Expander *expander, const char *sign, AliasUse *use) {
    const char *name = sign + 1, *end = skip_word(name);
    /* Projects define these two in order to smuggle reStructuredText through Doxygen. */
    if (end == name || is_command(sign, "rst") || is_command(sign, "endrst"))
        return false;
    *use = (AliasUse){0};
    if (*end == '{' && split_arguments(end, use)) {
        if ((use->definition = find_definition(expander, name, end, use->count)))
            return true;
        use->bounds[1] = use->bounds[use->count];
        use->count = 1;
        if ((use->definition = find_definition(expander, name, end, 1)))
            return true;
    }
    *use = (AliasUse){.definition = find_definition(expander, name, end, 0), .end = end};
    return use->definition;
}

static void append_argument(GString *out, const char *start, const char *end) {
    for (const char *at = start; at < end; at++)
        if (!starts_with(at, "\\,"))
            g_string_append_c(out, *at);
}

static char *substitute(const AliasUse *use) {
    GString *out = g_string_new(NULL);
    for (const char *at = use->definition; *at; at++) {
        int number = *at == '\\' ? g_ascii_digit_value(at[1]) : -1;
        if (number >= 1 && number <= use->count) {
            append_argument(out, use->bounds[number - 1] + 1, use->bounds[number]);
            at++;
        } else if (starts_with(at, "^^")) {
            g_string_append_c(out, '\n');
            at++;
        } else {
            g_string_append_c(out, g_ascii_iscntrl(*at) && *at != '\n' ? ' ' : *at);
        }
    }
    return g_string_free(out, FALSE);
}

static void pass_line(Expander *expander) {
    expander->origin = text_origin(expander->in, ++expander->line);
}

static void copy(Expander *expander, const char *start, const char *end, int depth) {
    for (const char *newline; (newline = memchr(start, '\n', (size_t)(end - start))); start = newline + 1) {
        g_string_append_len(expander->out.chars, start, newline - start);
        text_end_line(&expander->out, expander->origin);
        if (depth == 0)
            pass_line(expander);
    }
    g_string_append_len(expander->out.chars, start, end - start);
}

static void expand(Expander *expander, const char *text, int depth);

static void expand_use(Expander *expander, const char *sign, const AliasUse *use, int depth) {
    if (depth == COMMENT_MAX_ALIAS_DEPTH || expander->out.chars->len > COMMENT_MAX_BYTES ||
        ++expander->expansions > MAX_EXPANSIONS) {
        expander->failed_alias = g_strndup(sign + 1, (size_t)(skip_word(sign + 1) - sign - 1));
        return;
    }
    g_autofree char *replacement = substitute(use);
    expand(expander, replacement, depth + 1);
    for (const char *at = sign; depth == 0 && at < use->end; at++)
        if (*at == '\n')
            pass_line(expander);
}

static void expand(Expander *expander, const char *text, int depth) {
    for (const char *at = text; *at && !expander->failed_alias;) {
        AliasUse use;
        bool is_in_word = at > text && is_name_char(at[-1]);
        const char *end = depth == 0 ? skip_code(at) : at;
        if (end == at && !is_in_word)
            end = skip_literal(at);
        bool is_sign = strchr(expander->signs, *at) && !(*at == '@' && is_in_word);
        if (end == at && is_sign && find_use(expander, at, &use)) {
            expand_use(expander, at, &use, depth);
            at = use.end;
            continue;
        }
        if (end == at)
            end = at + 1 + strcspn(at + 1, "\\@`\":");
        copy(expander, at, end, depth);
        at = end;
    }
}

void text_expand_aliases(Text *text, GHashTable *aliases, const char *signs, Arena *arena, ParsedComment *parsed) {
    if (!aliases || g_hash_table_size(aliases) == 0)
        return;
    Expander expander = {
        .aliases = aliases, .signs = signs, .in = text, .out = text_new(), .origin = text_origin(text, 0)};
    expand(&expander, text->chars->str, 0);
    if (!expander.failed_alias) {
        text_clear(text);
        *text = expander.out;
        return;
    }
    const char *message =
        arena_printf(arena, "the alias '%s' refers to itself, nests over %d deep or grows past %d bytes",
                     expander.failed_alias, COMMENT_MAX_ALIAS_DEPTH, COMMENT_MAX_BYTES);
    LIST_PUSH(arena, parsed->flaws, ((Flaw){FLAW_LIMIT, message, expander.origin}));
    g_free(expander.failed_alias);
    text_clear(&expander.out);
}
