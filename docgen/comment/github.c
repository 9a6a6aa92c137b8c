/* What GitHub adds to Markdown, and cmark-gfm doesn't read for us: alerts, task lists, footnotes, formulas, emoji. */

#include "comment/reader.h"

enum { MAX_FOOTNOTE_LABEL_BYTES = 100, MAX_EMOJI_NAME_BYTES = 30, MAX_FORMULA_BYTES = 10000 };

/* The [!NOTE] that opens a quotation. */
void read_alert(Reader *reader) {
    static const struct {
        const char *marker, *title, *key;
        DocAside style;
    } alerts[] = {{"[!note]", "Note", "note", ASIDE_NOTE},
                  {"[!tip]", "Tip", "remark", ASIDE_TIP},
                  {"[!important]", "Important", "important", ASIDE_WARNING},
                  {"[!warning]", "Warning", "warning", ASIDE_WARNING},
                  {"[!caution]", "Caution", "attention", ASIDE_DANGER}};
    for (size_t i = 0; i < G_N_ELEMENTS(alerts); i++) {
        if (g_ascii_strncasecmp(reader->at, alerts[i].marker, strlen(alerts[i].marker)) != 0)
            continue;
        DocNode *aside = reader_node(reader, DOC_ASIDE, alerts[i].title);
        aside->number = (int)alerts[i].style;
        doc_set_origin(reader->arena, aside, (DocAsideOrigin){.key = alerts[i].key});
        reader_step(reader, STEP_MAKE_ALERT, aside, NULL);
        reader->at += strlen(alerts[i].marker);
        return;
    }
}

/* The [ ] or [x] that opens an item. */
void read_task_box(Reader *reader) {
    bool is_done = starts_with(reader->at, "[x] ") || starts_with(reader->at, "[X] ");
    if (!is_done && !starts_with(reader->at, "[ ] "))
        return;
    reader_add(reader, reader_node(reader, DOC_TEXT, is_done ? "☑" : "☐"));
    reader->at += strlen("[x]");
}

/* The label of the [^label] at `at`, or NULL. */
static char *footnote_label(const char *at) {
    if (!starts_with(at, "[^"))
        return NULL;
    const char *end = at + 2;
    while ((is_name_char(*end) || *end == '-') && end - at < MAX_FOOTNOTE_LABEL_BYTES)
        end++;
    return *end == ']' && end > at + 2 ? g_strndup(at + 2, (size_t)(end - at - 2)) : NULL;
}

/* [^a-z] is a footnote only where a line defines it. */
static bool is_defined(Reader *reader, const char *label) {
    if (!reader->footnotes) {
        reader->footnotes = arena_table(reader->arena);
        for (const char *line = reader->text->chars->str; *line; line = next_line(line)) {
            g_autofree char *defined = footnote_label(skip_spaces(line));
            if (defined && strchr(line, ']')[1] == ':')
                g_hash_table_add(reader->footnotes, arena_strdup(reader->arena, defined));
        }
    }
    return g_hash_table_contains(reader->footnotes, label);
}

/* A footnote's text stays where it is written, as a paragraph that its marks link to. */
bool read_footnote(Reader *reader) {
    g_autofree char *label = footnote_label(reader->at);
    if (!label || !is_defined(reader, label))
        return false;
    const char *end = strchr(reader->at, ']') + 1, *link = arena_printf(reader->arena, "#footnote-%s", label);
    DocNode *mark = reader_node(reader, DOC_SUPERSCRIPT, NULL), *holder = mark;
    if (*end == ':' && reader->at == skip_spaces(reader->line_start)) {
        reader_step(reader, STEP_END_PARAGRAPH, NULL, NULL);
        doc_append(mark, reader_node(reader, DOC_ANCHOR, NULL))->target = link + 1;
        end++;
    } else {
        holder = doc_append(mark, link_to_destination(reader->arena, link, mark->location));
    }
    doc_append(holder, reader_node(reader, DOC_TEXT, arena_strdup(reader->arena, label)));
    reader_add(reader, mark);
    reader->at = end;
    return true;
}

/* The dollar that closes $x^2$. In "$5 or $6" and "$HOME/$USER" there is none. */
static const char *find_closing_dollar(const char *start) {
    const char *end = start + strcspn(start, "$\n`");
    bool is_closed = *end == '$' && end > start && end[-1] != ' ' && *start != ' ';
    return is_closed && (!end[1] || strchr(" \n.,;:!?)|", end[1])) ? end : NULL;
}

/* $x$, $`x`$ and $$x$$, in a Markdown file. In a comment, dollars are far more often a shell's. */
bool read_dollar_formula(Reader *reader) {
    const char *at = reader->at;
    if (reader->syntax != SYNTAX_PAGE || (at > reader->line_start && !strchr(" (|", at[-1])))
        return false;
    size_t width = at[1] == '$' || at[1] == '`' ? 2 : 1;
    const char *start = at + width;
    const char *end =
        width == 1 ? find_closing_dollar(start) : g_strstr_len(start, MAX_FORMULA_BYTES, at[1] == '$' ? "$$" : "`$");
    if (!end || end == start || g_strstr_len(start, end - start, "\n\n"))
        return false;
    DocNode *formula = reader_node(reader, at[1] == '$' ? DOC_MATH_BLOCK : DOC_MATH, NULL);
    reader->at = start;
    formula->text = reader_take(reader, end);
    reader->at += width;
    reader_add(reader, formula);
    return true;
}

/* Those that libraries' documentation uses most. */
static const char *find_emoji(const char *start, const char *end) {
    static const char *const emoji[][2] = {
        {"+1", "👍"},
        {"-1", "👎"},
        {"arrow_right", "➡️"},
        {"bangbang", "‼️"},
        {"book", "📖"},
        {"books", "📚"},
        {"boom", "💥"},
        {"bug", "🐛"},
        {"bulb", "💡"},
        {"construction", "🚧"},
        {"exclamation", "❗"},
        {"fire", "🔥"},
        {"gear", "⚙️"},
        {"hammer", "🔨"},
        {"heart", "❤️"},
        {"heavy_check_mark", "✔️"},
        {"heavy_minus_sign", "➖"},
        {"heavy_multiplication_x", "✖️"},
        {"heavy_plus_sign", "➕"},
        {"information_source", "ℹ️"},
        {"link", "🔗"},
        {"lock", "🔒"},
        {"memo", "📝"},
        {"no_entry", "⛔"},
        {"no_entry_sign", "🚫"},
        {"package", "📦"},
        {"point_right", "👉"},
        {"question", "❓"},
        {"rocket", "🚀"},
        {"smile", "😄"},
        {"smiley", "😃"},
        {"sparkles", "✨"},
        {"star", "⭐"},
        {"tada", "🎉"},
        {"thumbsdown", "👎"},
        {"thumbsup", "👍"},
        {"warning", "⚠️"},
        {"white_check_mark", "✅"},
        {"wink", "😉"},
        {"wrench", "🔧"},
        {"x", "❌"},
        {"zap", "⚡"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(emoji); i++)
        if (strlen(emoji[i][0]) == (size_t)(end - start) && starts_with(start, emoji[i][0]))
            return emoji[i][1];
    return NULL;
}

static const char *skip_emoji_name(const char *start) {
    const char *end = start;
    while ((is_word_char(*end) || *end == '+' || *end == '-') && end - start < MAX_EMOJI_NAME_BYTES)
        end++;
    return end;
}

/* :rocket: as a word of its own. */
bool read_emoji_name(Reader *reader) {
    const char *start = reader->at + 1, *end = skip_emoji_name(start);
    bool is_word = (reader->at == reader->line_start || strchr(" |(", reader->at[-1])) && *end == ':' &&
                   !is_word_char(end[1]) && end[1] != ':' && end[1] != '`';
    const char *emoji = is_word ? find_emoji(start, end) : NULL;
    if (!emoji)
        return false;
    reader_add(reader, reader_node(reader, DOC_TEXT, emoji));
    reader->at = end + 1;
    return true;
}

void read_emoji(Reader *reader, const Command *command) {
    const char *sign = reader->at - strlen(command->name) - 1, *start = skip_spaces(reader->at);
    start += *start == ':' || *start == '"';
    const char *end = skip_emoji_name(start), *emoji = find_emoji(start, end);
    reader->at = end + (*end == ':' || *end == '"');
    if (emoji) {
        reader_add(reader, reader_node(reader, DOC_TEXT, emoji));
        return;
    }
    reader_flaw(reader, FLAW_UNSUPPORTED, reader->command, "@emoji %.*s", (int)(end - start), start);
    add_gap(reader, sign);
}
