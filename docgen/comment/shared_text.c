/* Puts text that several comments share, in a file of its own, in the place of @includedoc, @snippetdoc, their forms
 * with {doc}, and @htmlinclude. */

#include "comment/text.h"

enum { MAX_INCLUSIONS = 1000 };

typedef struct {
    const CommentDialect *dialect;
    Arena *arena;
    ParsedComment *parsed;
    Text out;
    int count;
    bool failed;
} Includer;

static void add_flaw(Includer *includer, FlawKind kind, const char *text, Location location) {
    LIST_PUSH(includer->arena, includer->parsed->flaws, ((Flaw){kind, text, location}));
}

static bool has_option(const char *options, const char *name) {
    if (*options != '{')
        return false;
    g_autofree char *list = g_strndup(options + 1, strcspn(options + 1, "}\n"));
    g_auto(GStrv) words = g_strsplit_set(list, ", =", -1);
    return g_strv_contains((const char *const *)words, name);
}

static bool is_inclusion(const char *at) {
    if (is_command(at, "include") || is_command(at, "snippet"))
        return has_option(skip_word(at + 1), "doc");
    return is_command(at, "includedoc") || is_command(at, "snippetdoc") || is_command(at, "htmlinclude");
}

/* Fills in what the command at `sign` names, and returns the end of its arguments. */
static const char *read_inclusion(Includer *includer, const char *sign, Inclusion *inclusion) {
    const char *at = skip_word(sign + 1);
    if (has_option(at, "raise") || has_option(at, "prefix"))
        add_flaw(includer, FLAW_UNSUPPORTED, "@include{doc} with raise or prefix", inclusion->location);
    if (*at == '{' || *at == '[')
        at += strcspn(at, "}]\n");
    at = skip_spaces(at + (*at == '}' || *at == ']'));
    bool is_quoted = *at == '"';
    at += is_quoted;
    size_t length = strcspn(at, is_quoted ? "\"\n" : " \t\n");
    inclusion->path = arena_strndup(includer->arena, at, length);
    at += length + (at[length] == '"');
    if (!starts_with(sign + 1, "snippet"))
        return at;
    g_autofree char *label = g_strstrip(g_strndup(at, (size_t)(line_end(at) - at)));
    inclusion->after = inclusion->before = arena_printf(includer->arena, "[%s]", label);
    return line_end(at);
}

/* The text may itself stand in a comment, with a star or slashes before each line. */
static Text text_of_file(const char *source, Location start) {
    const char *first = skip_spaces(source);
    if (starts_with(first, "//"))
        return text_from_source(source, strlen(source), start, SYNTAX_COMMENT);
    bool has_stars = true, has_lone_star = false;
    for (const char *line = source; *line; line = next_line(line)) {
        has_stars &= *skip_spaces(line) == '*';
        has_lone_star |= *skip_spaces(line) == '*' && is_blank_line(skip_spaces(line) + 1);
    }
    if (!has_stars || !(has_lone_star || !*next_line(source)))
        return text_from_source(source, strlen(source), start, SYNTAX_PAGE);
    g_autofree char *comment = g_strconcat("/**\n", source, "*/", NULL);
    start.line--;
    return text_from_source(comment, strlen(comment), start, SYNTAX_COMMENT);
}

static void append_text(Includer *includer, const Text *text, int depth);

static void append_file(Includer *includer, const Inclusion *inclusion, int depth) {
    if (depth == COMMENT_MAX_INCLUDE_DEPTH || ++includer->count > MAX_INCLUSIONS ||
        includer->out.chars->len > COMMENT_MAX_BYTES) {
        const char *message = arena_printf(
            includer->arena, "'%s' includes itself, nests over %d deep or makes a comment of over %d bytes",
            inclusion->path, COMMENT_MAX_INCLUDE_DEPTH, COMMENT_MAX_BYTES);
        add_flaw(includer, FLAW_SYNTAX, message, inclusion->location);
        includer->failed = true;
        return;
    }
    Location start;
    const char *source = includer->dialect->load(inclusion, &start, includer->dialect->context);
    if (!source) {
        g_string_append_printf(includer->out.chars, "`%s` (not available)", inclusion->path);
        return;
    }
    g_auto(Text) text = text_of_file(source, start);
    text_expand_aliases(&text, includer->dialect->aliases, "\\@", includer->arena, includer->parsed);
    append_text(includer, &text, depth + 1);
}

/* An included text's last line is left open, for what follows the command. */
static void append_text(Includer *includer, const Text *text, int depth) {
    size_t line = 0;
    for (const char *at = text->chars->str; *at;) {
        bool is_in_word = at > text->chars->str && is_name_char(at[-1]);
        if (is_inclusion(at) && !is_in_word) {
            Inclusion inclusion = {.location = text_origin(text, line)};
            at = read_inclusion(includer, at, &inclusion);
            if (!includer->failed)
                append_file(includer, &inclusion, depth);
            continue;
        }
        const char *code_end = skip_code(at), *end = MAX(code_end, at + 1);
        for (; at < end; at++) {
            if (*at != '\n')
                g_string_append_c(includer->out.chars, *at);
            else if (at[1] || depth == 0)
                text_end_line(&includer->out, text_origin(text, line++));
        }
    }
}

static bool has_inclusion(const char *at) {
    while (*(at += strcspn(at, "\\@")) && !is_inclusion(at))
        at++;
    return *at;
}

void text_include_shared(Text *text, const CommentDialect *dialect, Arena *arena, ParsedComment *parsed) {
    if (!has_inclusion(text->chars->str))
        return;
    if (!dialect->load) {
        parsed->needs_loader = true;
        return;
    }
    Includer includer = {.dialect = dialect, .arena = arena, .parsed = parsed, .out = text_new()};
    append_text(&includer, text, 0);
    text_clear(text);
    *text = includer.out;
}
