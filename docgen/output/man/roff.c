/* Escapes text for roff, and breaks it into lines. */

#include "output/man/roff.h"

#include <string.h>

enum { LINE_WIDTH = 78 };

static void escape(GString *out, const char *text, const char *end) {
    static const char *const escapes[128] = {['\\'] = "\\e",  ['-'] = "\\-",   ['"'] = "\\(dq", ['\''] = "\\(aq",
                                             ['`'] = "\\(ga", ['~'] = "\\(ti", ['^'] = "\\(ha", ['\t'] = "    "};
    for (const char *at = text; at < end; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c < G_N_ELEMENTS(escapes) && escapes[c])
            g_string_append(out, escapes[c]);
        else if (g_unichar_iscntrl(c))
            g_string_append(out, c == '\n' ? " " : "\\&");
        else if (c < G_N_ELEMENTS(escapes))
            g_string_append_c(out, *at);
        else
            g_string_append_printf(out, "\\[u%04X]", c);
    }
}

static void end_line(Roff *roff) {
    if (roff->out->len > roff->line_start)
        g_string_append_c(roff->out, '\n');
    roff->line_start = roff->out->len;
    roff->wants_space = false;
}

void roff_macro(Roff *roff, const char *macro) {
    end_line(roff);
    g_string_append(roff->out, macro);
    end_line(roff);
    roff->pending = NULL;
}

void roff_opening(Roff *roff, const char *macro, ...) {
    end_line(roff);
    g_string_append(roff->out, macro);
    va_list arguments;
    va_start(arguments, macro);
    for (const char *argument; (argument = va_arg(arguments, const char *));) {
        g_string_append(roff->out, " \"");
        escape(roff->out, argument, argument + strlen(argument));
        g_string_append_c(roff->out, '"');
    }
    va_end(arguments);
    roff_macro(roff, "");
    roff->has_text = false;
}

void roff_paragraph(Roff *roff) {
    if (roff->has_text)
        roff->pending = ".PP";
}

void roff_break(Roff *roff) {
    if (roff->has_text && !roff->pending)
        roff->pending = ".br";
}

/* A line that has grown too long is broken at its last space, which may lie before earlier pieces of this word. */
static void wrap(Roff *roff) {
    GString *out = roff->out;
    const char *space = out->len - roff->line_start > LINE_WIDTH ? strrchr(out->str + roff->line_start, ' ') : NULL;
    if (!space)
        return;
    roff->line_start = (size_t)(space - out->str) + 1;
    out->str[roff->line_start - 1] = '\n';
    if (out->str[roff->line_start] == '.')
        g_string_insert(out, (gssize)roff->line_start, "\\&");
}

static void put_word(Roff *roff, const char *word, const char *end) {
    if (roff->pending)
        roff_macro(roff, roff->pending);
    if (roff->out->len == roff->line_start)
        g_string_append(roff->out, *word == '.' ? "\\&" : "");
    else if (roff->wants_space)
        g_string_append_c(roff->out, ' ');
    if (roff->font != FONT_ROMAN)
        g_string_append_printf(roff->out, "\\f%c", roff->font);
    escape(roff->out, word, end);
    g_string_append(roff->out, roff->font != FONT_ROMAN ? "\\fR" : "");
    roff->has_text = true;
    roff->wants_space = false;
    wrap(roff);
}

void roff_text(Roff *roff, const char *text) {
    while (*text) {
        size_t length = strcspn(text, " \t\n");
        if (length > 0)
            put_word(roff, text, text + length);
        else
            roff->wants_space = true;
        text += MAX(length, 1);
    }
}

void roff_styled(Roff *roff, Font font, const char *text) {
    Font outer = roff->font;
    roff->font = font;
    roff_text(roff, text);
    roff->font = outer;
}

void roff_term(Roff *roff, const char *term) {
    roff_macro(roff, ".TP");
    roff_opening(roff, ".B", term, NULL);
}

void roff_listing(Roff *roff, const char *text) {
    if (roff->has_text)
        roff_macro(roff, ".PP");
    roff_macro(roff, ".EX");
    for (const char *line = text; *line;) {
        const char *end = strchrnul(line, '\n'), *last = end;
        while (last > line && g_ascii_isspace(last[-1]))
            last--;
        g_string_append(roff->out, *line == '.' || last == line ? "\\&" : "");
        escape(roff->out, line, last);
        end_line(roff);
        line = end + (*end != '\0');
    }
    roff_macro(roff, ".EE");
    roff->has_text = true;
}
