/* Rewrites a comment in the style of GTK-Doc or the Linux kernel's kernel-doc with Doxygen's commands, line for line.
 *
 *     name:                       name() - The brief.
 *     @size: (nullable): Text.    @size: Text.
 */

#include "comment/reader.h"

typedef struct {
    const char *name, *name_end;
    const char *brief; /* NULL in GTK-Doc. */
} Heading;

/* The colon of `@name:`, or NULL. */
static const char *entry_colon(const char *line) {
    line = skip_spaces(line);
    if (*line != '@')
        return NULL;
    const char *end = starts_with(line, "@...") ? line + strlen("@...") : skip_word(line + 1);
    return end > line + 1 && *end == ':' && end[1] != ':' ? end : NULL;
}

static const char *skip_keyword(const char *at) {
    static const char *const keywords[] = {"struct ", "union ", "enum ", "typedef ", "define "};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (starts_with(at, keywords[i]))
            return skip_spaces(at + strlen(keywords[i]));
    return at;
}

/* GTK-Doc's `(nullable) (transfer full):` is meant for bindings. */
static const char *skip_annotations(const char *start) {
    const char *at = start = skip_spaces(start);
    while (*at == '(' && at[strcspn(at, ")\n")] == ')')
        at = skip_spaces(at + strcspn(at, ")") + 1);
    return at > start && (*at == ':' || *at == '\n') ? skip_spaces(at + (*at == ':')) : start;
}

/* Doxygen's users write `@note:` and `@return:` too, so a name that is a command proves nothing. */
static bool has_entry(const char *line, bool any_name) {
    for (; *line; line = next_line(line))
        if (entry_colon(line) && (any_name || !find_command(skip_spaces(line) + 1, entry_colon(line))))
            return true;
    return false;
}

/* Only commands that are unlikely names of parameters count. */
static bool uses_doxygen(const char *text) {
    static const char *const commands[] = {"brief",   "param",    "tparam",  "return",  "returns",    "retval",
                                           "see",     "sa",       "note",    "warning", "deprecated", "endcode",
                                           "ingroup", "internal", "copydoc", "throws"};
    for (const char *at = text; *(at += strcspn(at, "\\@")); at++)
        for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
            if (is_command(at, commands[i]) && !entry_colon(at))
                return true;
    return false;
}

static bool read_opening(const char *line, Heading *heading) {
    const char *name = skip_keyword(line), *end = skip_word(name);
    const char *sign = skip_spaces(end + (starts_with(end, "()") ? 2 : 0));
    if (end == name ||
        !(*sign == ':' ? sign[1] != ':' : sign > end && (starts_with(sign, "- ") || starts_with(sign, "-- "))))
        return false;
    const char *rest = skip_annotations(sign + 1 + (sign[1] == '-'));
    *heading = (Heading){name, end, is_blank_line(rest) ? NULL : rest};
    bool is_code = name > line || *end == '(' || memchr(name, '_', (size_t)(end - name));
    return ((is_code && (!heading->brief || name > line || *end == '(')) || has_entry(next_line(line), is_code)) &&
           !uses_doxygen(line);
}

/* `@size` is a parameter, and `%NULL` a constant. */
static void put_prose(GString *out, const char *start) {
    bool in_code = false;
    for (const char *at = start; *at && *at != '\n'; at++) {
        in_code ^= *at == '`';
        bool is_sign = *at == '@' ? g_ascii_isalpha(at[1]) || at[1] == '_' : *at == '%' && g_ascii_isupper(at[1]);
        if (is_sign && !in_code && (at == start || !(is_word_char(at[-1]) || at[-1] == '@')))
            g_string_append(out, *at == '@' ? "@p " : "@c ");
        else
            g_string_append_c(out, *at);
    }
}

static void put_line(GString *out, const char *line) {
    static const char *const labels[][2] = {{"Returns:", "@return "},
                                            {"Return:", "@return "},
                                            {"Return value:", "@return "},
                                            {"Since:", "@since "},
                                            {"Deprecated:", "@deprecated "}};
    const char *start = skip_spaces(line), *colon = entry_colon(line);
    if (colon) {
        g_string_append_printf(out, "@param %.*s ", (int)(colon - start - 1), start + 1);
        line = skip_annotations(colon + 1);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (g_ascii_strncasecmp(start, labels[i][0], strlen(labels[i][0])) == 0) {
            g_string_append(out, labels[i][1]);
            line = skip_annotations(start + strlen(labels[i][0]));
        }
    put_prose(out, line);
}

static void put_heading(GString *out, const Heading *heading) {
    g_string_append_printf(out, "@fn %.*s", (int)(heading->name_end - heading->name), heading->name);
    if (heading->brief)
        put_prose(g_string_append(out, " @brief "), heading->brief);
}

bool text_rewrite_gtkdoc(Text *text) {
    const char *first = text->chars->str + strspn(text->chars->str, " \t\n");
    Heading heading;
    if (!read_opening(first, &heading))
        return false;
    GString *out = g_string_sized_new(text->chars->len);
    bool fenced = false;
    for (const char *line = text->chars->str; *line; line = next_line(line)) {
        const char *start = skip_spaces(line);
        bool is_bracket = starts_with(start, fenced ? "]|" : "|[");
        fenced ^= is_bracket || starts_with(start, "```");
        if (start == first)
            put_heading(out, &heading);
        else if (is_bracket)
            g_string_append(out, "```");
        else if (fenced)
            g_string_append_len(out, line, line_end(line) - line);
        else
            put_line(out, line);
        g_string_append_c(out, '\n');
    }
    g_string_free(text->chars, TRUE);
    text->chars = out;
    return true;
}
