/* Finds where a name or an address ends in running text, and guesses which words are meant as links. */

#include "comment/reader.h"

enum { MAX_BRACKET_BYTES = 200, MAX_PARAMETERS_BYTES = 1000, MAX_TYPE_WORDS = 8 };

/* The end of the brackets that open at `at` and close soon, on the same line; or `at` itself. */
const char *scan_brackets(const char *at) {
    const char *opener = *at ? strchr("([<", *at) : NULL;
    if (!opener || is_html_tag(at))
        return at;
    char closer = ")]>"[*opener == '(' ? 0 : *opener == '[' ? 1 : 2];
    int depth = 0;
    for (const char *end = at; *end && !strchr("\n\\@`", *end) && end - at < MAX_BRACKET_BYTES; end++) {
        if (is_html_tag(end))
            break;
        depth += (*end == *at) - (*end == closer && !(closer == '>' && end[-1] == '-'));
        bool compares = closer == '>' && at[1] == ' ' && end[-1] != ' '; /* Grid< int > has both spaces. */
        if (depth == 0)
            return compares ? at : end + 1;
    }
    return at;
}

/* The end of the sign of an operator, such as `<=>`, `()` or `new[]`; or `at` itself. */
static const char *scan_operator_sign(const char *at) {
    static const char *const signs[] = {
        "<=>", "<<=", ">>=", "->*", "()", "[]", "->", "<<", ">>",    "<=",       ">=",  "==",     "!=",      "&&", "||",
        "++",  "--",  "+=",  "-=",  "*=", "/=", "%=", "^=", "&=",    "|=",       "+",   "-",      "*",       "/",  "%",
        "^",   "&",   "|",   "~",   "!",  "=",  "<",  ">",  "new[]", "delete[]", "new", "delete", "co_await"};
    if (is_html_tag(at))
        return at;
    if (starts_with(at, "\"\""))
        return skip_word(at + 2 + starts_with(at + 2, " _"));
    if (starts_with(at, ",("))
        return at + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        const char *end = at + strlen(signs[i]);
        if (starts_with(at, signs[i]) && !(is_word_char(end[-1]) && is_word_char(*end)))
            return end;
    }
    return at;
}

static bool is_type_keyword(const char *start, const char *end) {
    static const char *const keywords[] = {"bool", "char",   "short",    "int",   "long",     "float", "double",
                                           "void", "signed", "unsigned", "const", "volatile", NULL};
    g_autofree char *word = g_strndup(start, (size_t)(end - start));
    return g_strv_contains(keywords, word);
}

/* The end of a conversion's type: all of `const std::string &` if parentheses follow, else one word with the keywords
 * before it, as in "operator unsigned int". With `is_sure` unset, "operator overloading" is no conversion. */
static const char *scan_conversion(const char *start, bool is_sure) {
    const char *end = start, *shortest = start;
    bool takes_more = true;
    for (int i = 0; i < MAX_TYPE_WORDS; i++) {
        const char *word = skip_spaces(end), *word_end = word;
        while (is_word_char(*word_end) || (starts_with(word_end, "::") && is_word_char(word_end[2])))
            word_end += *word_end == ':' ? 2 : 1;
        if (word_end == word)
            break;
        bool is_keyword = is_type_keyword(word, word_end);
        bool follows_qualifier = end == start || starts_with(end - strlen("const"), "const");
        takes_more &= is_keyword || (is_sure && follows_qualifier);
        if (!takes_more && !follows_qualifier)
            break;
        end = *word_end == '<' ? scan_brackets(word_end) : word_end;
        const char *stars = skip_spaces(end);
        end = *stars == '*' || *stars == '&' ? stars + strspn(stars, "*&") : end;
        if (*end == '(')
            return end;
        shortest = takes_more ? end : shortest;
    }
    return shortest;
}

/* In running text, "the operator - if any" names none. After @ref or a scope, which `is_sure` says, it does. */
static const char *scan_identifier(const char *at, bool is_sure) {
    if (!is_name_char(*at) || g_ascii_isdigit(*at) || (!is_sure && !is_word_char(*at)))
        return at;
    const char *end = at;
    while (is_word_char(*end) || (is_sure && (*end & 0x80) && g_unichar_isalpha(g_utf8_get_char(end))))
        end = g_utf8_next_char(end);
    if (end - at != (ptrdiff_t)strlen("operator") || !starts_with(at, "operator"))
        return end;
    const char *sign = is_sure ? skip_spaces(end) : end, *sign_end = scan_operator_sign(sign);
    if (sign_end > sign)
        return sign_end;
    return *end == ' ' && is_sure ? scan_conversion(end, at[-1] == ':' || at[-1] == '#') : end;
}

/* The end of a::b::~c or a#b, with any leading "::" or "#". */
static const char *scan_qualified(const char *at, bool is_sure) {
    for (const char *start = at;;) {
        const char *part = at;
        if (starts_with(at, "::") || *at == '#')
            part += *at == '#' ? 1 : 2;
        else if (at > start)
            return at;
        part += *part == '~' && (is_sure || part > at);
        bool is_operator = part > at && starts_with(part, "operator");
        const char *end = scan_identifier(part, is_sure || is_operator);
        if (end == part)
            return at;
        at = end;
    }
}

/* Those after a function's parameters. A lone `&` counts only where the name can end: "f() & g()" names f(). */
static const char *scan_qualifiers(const char *at) {
    static const char *const qualifiers[] = {"const", "volatile", "&&", "&", "noexcept"};
    for (size_t i = 0; i < G_N_ELEMENTS(qualifiers); i++) {
        const char *start = skip_spaces(at), *end = start + strlen(qualifiers[i]);
        if (!starts_with(start, qualifiers[i]) || is_word_char(*end))
            continue;
        const char *next = skip_spaces(end);
        bool joins_names =
            *start == '&' && start > at && at[-1] == ')' && (is_word_char(*next) || is_command_sign(*next));
        if (!joins_names || starts_with(next, "noexcept"))
            at = end;
    }
    return at;
}

/* A list of parameters may be wrapped. */
static const char *scan_parameters(const char *at) {
    int depth = 0;
    for (const char *end = at; *end && !strchr("\\@`", *end) && end - at < MAX_PARAMETERS_BYTES; end++) {
        if (*end == '\n' && is_blank_line(end + 1))
            break;
        depth += (*end == '(') - (*end == ')');
        if (depth == 0)
            return scan_qualifiers(end + 1);
    }
    return at;
}

/* The end of what @ref names: a symbol with any arguments and qualifiers, a member after a dot, a file or a label. */
const char *scan_reference(const char *at) {
    for (;;) {
        const char *end = g_ascii_isdigit(*at) ? skip_word(at) : scan_qualified(at, true);
        if (end == at)
            return at;
        end = *end == '<' ? scan_brackets(end) : end;
        if (starts_with(end, "::") && end[-1] == '>')
            at = end;
        else if (starts_with(end, "->") && is_word_char(end[2]))
            at = end + 2;
        else if ((*end == '-' || *end == '.' || *end == '/') && is_word_char(end[1]))
            at = end + 1;
        else
            return *end == '(' ? scan_parameters(end) : end;
    }
}

/* The end of any .member and ->member. With `is_sure` unset, "e.g" and "3.x" have none. */
const char *scan_members(const char *at, bool is_sure) {
    for (;;) {
        const char *name = starts_with(at, "->") ? at + 2 : at + (*at == '.');
        bool is_name = name > at && (g_ascii_isalpha(*name) || *name == '_');
        if (!is_name || (!is_sure && !is_word_char(name[1])))
            return at;
        at = skip_word(name);
    }
}

/* The end of the word that @c or @b takes: brackets may hold spaces, and the sentence's punctuation stays outside. */
const char *scan_styled_word(const char *at) {
    if (*at == '"' && at[1 + strcspn(at + 1, "\"\n")] == '"')
        return strchr(at + 1, '"') + 1;
    const char *end = at;
    while (*end && !strchr(" \t\n\\@,;)]`", *end) && !is_html_tag(end) && !(*end == '|' && end > at)) {
        const char *closed = *end == 'o' ? scan_identifier(end, false) : scan_brackets(end);
        end = MAX(closed, end + 1);
    }
    const char *quote = memchr(at, '"', (size_t)(end - at));
    if (quote && quote > at && !memchr(quote + 1, '"', (size_t)(end - quote - 1)) && !is_word_char(quote[1]))
        end = quote; /* It closes a quotation that the word is in. */
    while (end > at + 1 && strchr(".:!?", end[-1]) && !starts_with(end - 1 - (end - at > 2) * 2, "..."))
        end--;
    if (end - at > 2 && starts_with(end - 2, "'s"))
        end -= 2;
    return end;
}

DocNode *guessed_link(Reader *reader, const char *target, DocKind kind, const char *text) {
    DocNode *link = reader_node(reader, DOC_LINK, NULL);
    link->number = LINK_GUESSED;
    link->target = target;
    doc_append(link, reader_node(reader, kind, text));
    return link;
}

static const char *scan_file_ending(const char *at) {
    static const char *const endings[] = {".h", ".hh", ".hpp", ".hxx", ".cuh"};
    for (size_t i = 0; *at == '.' && i < G_N_ELEMENTS(endings); i++)
        if (starts_with(at, endings[i]) && !is_word_char(at[strlen(endings[i])]))
            return at + strlen(endings[i]);
    return at;
}

/* A node of text or code, inside a link if the whole of it could name something. */
DocNode *linked_if_name(Reader *reader, DocKind kind, const char *text) {
    bool may_be_name = is_word_char(*text) ? !g_ascii_isdigit(*text) : *text && strchr("#:~", *text);
    if (!may_be_name || *scan_reference(text))
        return reader_node(reader, kind, text);
    return guessed_link(reader, text, kind, text);
}

/* Whether a lone word looks like code rather than like English: snake_case or CamelCase. */
static bool looks_like_code(const char *start, const char *end) {
    bool has_lower = false, has_inner_upper = false;
    for (const char *at = start; at < end; at++) {
        if (*at == '_' || *at == ':' || *at == '#')
            return true;
        has_lower |= g_ascii_islower(*at);
        has_inner_upper |= at > start && g_ascii_isupper(*at);
    }
    return has_lower && has_inner_upper;
}

static bool read_url(Reader *reader) {
    const char *start = reader->at, *end = start;
    bool lacks_scheme = starts_with(start, "www.") && is_word_char(start[strlen("www.")]);
    if (!starts_with(start, "http://") && !starts_with(start, "https://") && !lacks_scheme)
        return false;
    for (int depth = 0; *end && !strchr(" \t\n<>\"`]|\\", *end) && (*end != ')' || depth > 0); end++)
        depth += (*end == '(') - (*end == ')');
    while (strchr(".,:;!?*'", end[-1]))
        end--;
    DocNode *link = reader_node(reader, DOC_LINK, NULL);
    const char *text = reader_take(reader, end);
    link->url = lacks_scheme ? arena_printf(reader->arena, "http://%s", text) : text;
    doc_append(link, reader_node(reader, DOC_TEXT, text));
    reader_add(reader, link);
    return true;
}

/* Whether parentheses hold only what types are made of, and so nothing that Markdown should read. */
static bool is_plain_list(const char *open) {
    const char *end = open + 1 + strspn(open + 1, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_:,&* ");
    return *end == ')' && !starts_with(open, "(s)");
}

bool read_name(Reader *reader) {
    const char *start = reader->at, *name_end = scan_qualified(start, false);
    if (name_end == start || read_url(reader))
        return name_end != start;
    bool in_see_also = reader->part.kind == PART_SEE_ALSO;
    const char *end = scan_file_ending(name_end);
    if (end == name_end && name_end - start > 1)
        end = scan_members(name_end, false);
    bool is_qualified = memchr(start, ':', (size_t)(end - start)) || *start == '#';
    if (starts_with(end, "()") || (*end == '(' && (in_see_also || (is_qualified && is_plain_list(end)))))
        end = scan_brackets(end);
    if (end == name_end && !in_see_also && !looks_like_code(start, end))
        return false;

    const char *target = arena_strndup(reader->arena, start, (size_t)(end - start));
    bool follows_template = start > reader->line_start && start[-1] == '>';
    reader_add(reader, follows_template && *target == ':'
                           ? reader_node(reader, DOC_TEXT, target)
                           : guessed_link(reader, target, DOC_TEXT, target + (*target == ':' ? 2 : 0)));
    reader->at = end;
    return true;
}
