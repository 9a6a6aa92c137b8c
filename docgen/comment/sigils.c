/* Reads what kernel-doc and GTK-Doc mark within a sentence: @parameter, %CONSTANT, #Type, &struct name, $VARIABLE. */

#include "comment/openings.h"

static void add_code_until(Reader *reader, const char *start, const char *end, bool may_link) {
    const char *text = arena_strndup(reader->arena, start, (size_t)(end - start));
    reader_add(reader, may_link ? linked_if_name(reader, DOC_CODE, text) : reader_node(reader, DOC_CODE, text));
    reader->at = end;
}

static bool read_parameter_name(Reader *reader) {
    const char *name = reader->at + 1, *end = skip_word(name);
    if (is_unmistakable_command(reader->at) && !names_parameter(reader, name, end))
        return false;
    if (starts_with(name, "..."))
        end = name + strlen("...");
    else if (end == name || g_ascii_isdigit(*name))
        return false;
    end = scan_members(end, true);
    add_code_until(reader, name, starts_with(end, "()") ? end + 2 : end, false);
    return true;
}

/* %NULL, %true, %-EINVAL and %0, but not printf's %s or %lu. */
static bool read_constant(Reader *reader) {
    const char *name = reader->at + 1, *word = name + (*name == '-'), *end = skip_word(word);
    bool is_number = end > word && word + strspn(word, G_CSET_DIGITS) == end && !(*end == '.' && is_word_char(end[1]));
    bool is_name = g_ascii_isupper(*word) || *word == '_' || (g_ascii_islower(*word) && end - word > 3);
    if (!is_number && !is_name)
        return false;
    add_code_until(reader, name, end + (end[-1] == '_' && *end == '*'), true);
    return true;
}

/* &struct grid, &enum side, &grid.rows, &grid->rows, or &grid. */
static bool read_kernel_type(Reader *reader) {
    static const char *const keywords[] = {"struct", "union", "enum", "typedef"};
    const char *start = reader->at + 1, *name = start, *end = skip_word(start);
    bool is_entity =
        *end == ';' && (starts_with(start, "lt;") || starts_with(start, "gt;") || starts_with(start, "amp;"));
    if (end == start || g_ascii_isdigit(*start) || is_entity)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++) {
        const char *next = end + strspn(end, " \t\n");
        if (starts_with(start, keywords[i]) && start + strlen(keywords[i]) == end && is_word_char(*next))
            name = next;
    }
    end = scan_members(skip_word(name), true);
    const char *target = arena_strndup(reader->arena, name, (size_t)(end - name));
    /* With no keyword it may be an address, so the sign stays unless the name is found. */
    const char *text = strip_markup(reader->arena, name > start ? start : reader->at, end);
    reader_add(reader, guessed_link(reader, target, DOC_CODE, text));
    reader_move_to(reader, end);
    return true;
}

/* #Grid, #Grid.rows, #GridClass.resize(), #Grid:a-property or #Grid::a-signal. */
static bool read_gtk_type(Reader *reader) {
    static const char *const directives[] = {"include", "define", "if",     "ifdef", "ifndef",
                                             "else",    "endif",  "pragma", NULL};
    const char *name = reader->at + 1, *end = skip_word(name);
    g_autofree char *word = g_strndup(name, (size_t)(end - name));
    if ((!g_ascii_isalpha(*name) && *name != '_') || g_strv_contains(directives, word))
        return false;
    const char *member = end + strspn(end, ":");
    if (member > end && g_ascii_islower(*member)) {
        for (end = member; is_word_char(*end) || (*end == '-' && is_word_char(end[1]));)
            end++;
    } else {
        end = scan_members(end, true);
        end += starts_with(end, "()") ? 2 : 0;
    }
    const char *target = arena_strndup(reader->arena, name, (size_t)(end - name));
    reader_add(reader, guessed_link(reader, target, DOC_CODE, target));
    reader->at = end;
    return true;
}

static void append_snake_case(GString *out, const char *name) {
    for (const char *at = name; *at; at++) {
        bool starts_word = at > name && g_ascii_isupper(*at) && g_ascii_islower(at[-1]);
        if (*at == '.' || starts_word)
            g_string_append_c(out, '_');
        if (*at != '.')
            g_string_append_c(out, g_ascii_tolower(*at));
    }
}

/* method and Json.Node.ref give json_node_ref; class and Json.Node, JsonNode. */
static char *c_name_of(const char *kind, const char *dotted) {
    static const char *const functions[] = {"method", "ctor", "func", NULL};
    GString *name = g_string_new(NULL);
    if (g_strv_contains(functions, kind) || strcmp(kind, "const") == 0) {
        append_snake_case(name, dotted);
        if (strcmp(kind, "const") == 0)
            g_string_ascii_up(name);
    } else {
        g_string_replace(g_string_append(name, dotted), ".", "", 1);
    }
    return g_string_free(name, FALSE);
}

/* [method@Json.Node.ref], as GTK-Doc's successor gi-docgen writes a link. */
static bool read_introspected_link(Reader *reader) {
    const char *kind = reader->at + 1, *sign = skip_word(kind);
    if (sign == kind || *sign != '@')
        return false;
    const char *end = sign + 1 + strspn(sign + 1, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.:-");
    if (*end != ']' || end[1] == '(' || end == sign + 1)
        return false;
    g_autofree char *kind_name = g_strndup(kind, (size_t)(sign - kind));
    const char *dotted = arena_strndup(reader->arena, sign + 1, (size_t)(end - sign - 1));
    reader_add(reader, guessed_link(reader, arena_take(reader->arena, c_name_of(kind_name, dotted)), DOC_CODE, dotted));
    reader->at = end + 1;
    return true;
}

/* |[<!-- language="C" --> code ]| */
static bool read_gtk_listing(Reader *reader) {
    static const char option[] = "<!-- language=\"";
    const char *end = starts_with(reader->at, "|[") && !reader->has_unclosed_markup ? strstr(reader->at, "]|") : NULL;
    reader->has_unclosed_markup |= !end && starts_with(reader->at, "|[");
    if (!end)
        return false;
    reader->at = skip_spaces(reader->at + strlen("|["));
    const char *language = "", *option_end = g_strstr_len(reader->at, end - reader->at, "-->");
    if (starts_with(reader->at, option) && option_end && option_end > reader->at + strlen(option)) {
        const char *name = reader->at + strlen(option);
        language = arena_strndup(reader->arena, name, strcspn(name, "\" >\n"));
        reader_move_to(reader, option_end + strlen("-->"));
    }
    DocNode *block = take_listing(reader, language, MAX(end, reader->at));
    reader_move_to(reader, MAX(end + strlen("]|"), reader->at));
    if (block)
        reader_add(reader, block);
    return true;
}

bool read_sigil(Reader *reader) {
    bool is_kernels = reader->style == STYLE_KERNEL_DOC;
    if (*reader->at == '|')
        return read_gtk_listing(reader);
    if (reader->at > reader->line_start && (is_word_char(reader->at[-1]) || reader->at[-1] == *reader->at))
        return false;
    switch (*reader->at) {
    case '@':
        return read_parameter_name(reader);
    case '%':
        return read_constant(reader);
    case '&':
        return is_kernels && read_kernel_type(reader);
    case '#':
        return !is_kernels && read_gtk_type(reader);
    case '[':
        return !is_kernels && read_introspected_link(reader);
    case '$':
        if (!is_kernels || !g_ascii_isalpha(reader->at[1]))
            return false;
        add_code_until(reader, reader->at, skip_word(reader->at + 1), false);
        return true;
    default:
        return false;
    }
}
