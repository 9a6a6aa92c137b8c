/* Turns the TeX of a bibliography's fields into text. */
#include "passes/appendix/bibtex.h"

#include <string.h>

typedef struct {
    const char *tex, *text;
} TexMeaning;

/* Each combines with the letter that follows it in TeX. */
static const TexMeaning accents[] = {
    {"`", "\u0300"}, {"'", "\u0301"}, {"^", "\u0302"},  {"~", "\u0303"}, {"=", "\u0304"},
    {"u", "\u0306"}, {".", "\u0307"}, {"\"", "\u0308"}, {"r", "\u030a"}, {"H", "\u030b"},
    {"v", "\u030c"}, {"c", "\u0327"}, {"k", "\u0328"},  {NULL, NULL},
};

/* Any other command that is a word stays as it is written, and any that is a sign stands for that sign. */
static const TexMeaning commands[] = {
    {"ss", "ß"},    {"o", "ø"},  {"O", "Ø"},  {"l", "ł"},     {"L", "Ł"},     {"aa", "å"},
    {"AA", "Å"},    {"ae", "æ"}, {"oe", "œ"}, {"i", "i"},     {"TeX", "TeX"}, {"LaTeX", "LaTeX"},
    {"emph", ""},   {"em", ""},  {"it", ""},  {"textit", ""}, {"textbf", ""}, {"texttt", ""},
    {"textsc", ""}, {"url", ""}, {"-", ""},   {NULL, NULL},
};

static const TexMeaning ligatures[] = {
    {"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"~", " "}, {"{", ""}, {"}", ""}, {NULL, NULL},
};

static const char *meaning_of(const TexMeaning *table, const char *name, size_t length) {
    for (; table->tex; table++)
        if (strlen(table->tex) == length && strncmp(table->tex, name, length) == 0)
            return table->text;
    return NULL;
}

/* Appends what the command after a backslash stands for, and returns where it ends. */
static const char *append_command(GString *text, const char *name) {
    size_t letters = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z);
    const char *end = letters > 0 ? name + letters : g_utf8_next_char(name);
    const char *accent = meaning_of(accents, name, (size_t)(end - name));
    const char *meaning = meaning_of(commands, name, (size_t)(end - name));
    if (accent) {
        const char *letter = end + strspn(end, "{ \\");
        end = *letter ? g_utf8_next_char(letter) : letter;
        g_string_append(g_string_append_len(text, letter, end - letter), accent);
    } else if (meaning) {
        g_string_append(text, meaning);
        end += letters > 0 && *end == ' ';
    } else {
        g_string_append_len(g_string_append(text, letters > 0 ? "\\" : ""), name, end - name);
    }
    return end;
}

static const char *append_next(GString *text, const char *tex) {
    if (*tex == '\\' && tex[1])
        return append_command(text, tex + 1);
    if (g_ascii_isspace(*tex)) {
        g_string_append_c(text, ' ');
        return tex + strspn(tex + 1, " \t\n") + 1;
    }
    for (const TexMeaning *ligature = ligatures; ligature->tex; ligature++) {
        if (g_str_has_prefix(tex, ligature->tex)) {
            g_string_append(text, ligature->text);
            return tex + strlen(ligature->tex);
        }
    }
    g_string_append_c(text, *tex);
    return tex + 1;
}

char *tex_to_text(const char *tex) {
    g_autoptr(GString) text = g_string_new(NULL);
    while (*tex)
        tex = append_next(text, tex);
    return g_strstrip(g_utf8_normalize(text->str, -1, G_NORMALIZE_NFC));
}
