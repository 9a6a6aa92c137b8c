/* Escapes text, and keeps track of lines, margins and links. */

#include "output/markdown/writer.h"

#include <string.h>

enum { LOWEST_HEADING = 6, MIN_FENCE = 3 };

/* Python-Markdown knows a backslash before only some characters; the others become entities. */
void md_escape(GString *out, const char *text, size_t length) {
    for (const char *at = text; at < text + length; at++) {
        bool inside_word = at > text && at + 1 < text + length && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("\\`*[]{}#", *at) || (*at == '_' && !inside_word))
            g_string_append_c(g_string_append_c(out, '\\'), *at);
        else if (*at == '<' || *at == '>' || *at == '&')
            g_string_append(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else if (strchr("|~$!", *at) && (*at != '!' || at + 1 == text + length))
            g_string_append_printf(out, "&#%d;", *at);
        else
            g_string_append_c(out, g_ascii_iscntrl(*at) ? ' ' : *at);
    }
}

void md_markup(MarkdownPage *sheet, const char *markup) {
    g_string_append(sheet->out, markup);
    sheet->at_block = false;
}

void md_text(MarkdownPage *sheet, const char *text) {
    if (sheet->at_block) {
        text += strspn(text, " \t\n");
        size_t digits = strspn(text, "0123456789");
        if (text[digits] && strchr(digits ? ".)" : "-+=:", text[digits]) &&
            !g_ascii_isalnum(text[digits + 1])) { /* Would start a list, or underline. */
            g_string_append_printf(sheet->out, "%.*s&#%d;", (int)digits, text, text[digits]);
            sheet->at_block = false;
            text += digits + 1;
        }
    }
    md_escape(sheet->out, text, strlen(text));
    sheet->at_block &= !*text;
}

void md_code(MarkdownPage *sheet, const char *text) {
    const GString *out = sheet->out;
    bool is_simple =
        !strpbrk(text, "`|\n") && !g_str_has_suffix(text, "\\") && !(out->len && out->str[out->len - 1] == '`');
    if (!*text)
        return;
    md_markup(sheet, is_simple ? "`" : "<code>");
    (is_simple ? md_markup : md_text)(sheet, text);
    md_markup(sheet, is_simple ? "`" : "</code>");
}

void md_anchor(MarkdownPage *sheet, const char *anchor) {
    if (anchor)
        md_markup(sheet, arena_take(sheet->arena, g_markup_printf_escaped("<a id=\"%s\"></a>", anchor)));
}

static const char *relative_url(MarkdownPage *sheet, const char *url) {
    size_t shared = 0;
    for (size_t i = 0; sheet->page[i] && sheet->page[i] == url[i]; i++)
        if (url[i] == '/')
            shared = i + 1;
    GString *path = g_string_new(NULL);
    for (const char *at = sheet->page + shared; (at = strchr(at, '/')); at++)
        g_string_append(path, "../");
    const char *anchor = strchrnul(url, '#');
    g_string_append_len(path, url + shared, anchor - url - (ptrdiff_t)shared);
    if (g_str_has_suffix(path->str, ".html"))
        g_string_append(g_string_truncate(path, path->len - strlen("html")), "md");
    return arena_take(sheet->arena, g_string_free(g_string_append(path, anchor), FALSE));
}

void md_destination(MarkdownPage *sheet, const char *url) {
    bool is_elsewhere = g_uri_peek_scheme(url) || *url == '/' || *url == '.';
    g_string_append_c(sheet->out, '(');
    g_string_append_uri_escaped(sheet->out, is_elsewhere ? url : relative_url(sheet, site_locate(sheet->site, url)),
                                "/:#?&=%+,;@!$", FALSE);
    md_markup(sheet, ")");
}

bool md_open_link(MarkdownPage *sheet, const char *url) {
    if (!url || sheet->in_link)
        return false;
    md_markup(sheet, "[");
    return sheet->in_link = true;
}

void md_close_link(MarkdownPage *sheet, bool opened, const char *url) {
    if (!opened)
        return;
    md_markup(sheet, "]");
    md_destination(sheet, url);
    sheet->in_link = false;
}

void md_link(MarkdownPage *sheet, const char *url, const char *text) {
    bool opened = md_open_link(sheet, url);
    md_text(sheet, text);
    md_close_link(sheet, opened, url);
}

void md_line(MarkdownPage *sheet) {
    GString *out = sheet->out;
    while (out->len && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append(g_string_append_c(out, '\n'), sheet->margin->str);
}

void md_block(MarkdownPage *sheet) {
    if (!sheet->at_block && sheet->in_cell) {
        md_markup(sheet, "<br>");
    } else if (!sheet->at_block) {
        md_line(sheet);
        md_line(sheet);
    }
    sheet->at_block = true;
}

void md_heading(MarkdownPage *sheet, int level, const char *anchor) {
    md_block(sheet);
    if (!sheet->in_cell) {
        sheet->level = CLAMP(level, 1, MIN(sheet->level + 1, LOWEST_HEADING));
        md_markup(sheet, &"###### "[LOWEST_HEADING - sheet->level]);
    }
    md_anchor(sheet, anchor);
}

void md_title(MarkdownPage *sheet, const char *title) {
    md_block(sheet);
    md_markup(sheet, "**");
    md_text(sheet, title);
    md_markup(sheet, "**");
}

static size_t longest_backticks(const char *text) {
    size_t longest = 0;
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = MAX(longest, strspn(at, "`"));
    return longest;
}

/* Python-Markdown has no fences inside lists and quotations, so there the code is one paragraph with breaks. */
static void put_nested_listing(MarkdownPage *sheet, const char *text) {
    md_markup(sheet, "<code>");
    for (const char *line = text; *line;) {
        const char *end = strchrnul(line, '\n');
        for (; *line == ' '; line++)
            md_markup(sheet, "&nbsp;");
        md_escape(sheet->out, line, (size_t)(end - line));
        line = end + (*end != '\0');
        md_markup(sheet, *line ? "<br>" : "");
    }
    md_markup(sheet, "</code>");
}

void md_listing(MarkdownPage *sheet, const char *language, const char *text) {
    md_block(sheet);
    if (sheet->margin->len > 0 || sheet->in_cell) {
        put_nested_listing(sheet, text);
        return;
    }
    size_t length = longest_backticks(text) + 1;
    g_autofree char *fence = g_strnfill(MAX(length, MIN_FENCE), '`');
    bool is_word = !language[strspn(language, G_CSET_a_2_z G_CSET_DIGITS)];
    g_string_append_printf(sheet->out, "%s%s\n%s%s", fence, is_word ? language : "", text,
                           g_str_has_suffix(text, "\n") ? "" : "\n");
    md_markup(sheet, fence);
}

size_t md_enter(MarkdownPage *sheet, const char *marker, const char *margin) {
    size_t outer = sheet->margin->len;
    g_string_append(sheet->out, sheet->in_cell && *marker == '>' ? "" : marker);
    g_string_append(sheet->margin, margin);
    sheet->at_block = true;
    return outer;
}

void md_leave(MarkdownPage *sheet, size_t outer) {
    g_string_truncate(sheet->margin, outer);
    sheet->at_block = false;
}

void md_table_head(MarkdownPage *sheet, const char *const *columns) {
    md_block(sheet);
    md_markup(sheet, "|");
    for (const char *const *column = columns; *column; column++) {
        md_markup(sheet, " ");
        md_text(sheet, *column);
        md_markup(sheet, " |");
    }
    md_line(sheet);
    md_markup(sheet, "|");
    for (const char *const *column = columns; *column; column++)
        md_markup(sheet, " --- |");
}
