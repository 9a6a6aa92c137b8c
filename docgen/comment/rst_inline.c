/* Rewrites the roles and links within reStructuredText's sentences. */

#include "comment/text.h"

enum { MAX_ROLE_BYTES = 30 };

/* The `text <target>` between backticks; without angle brackets, both are the whole. */
typedef struct {
    const char *text, *text_end, *target, *target_end;
} Phrase;

static Phrase split_phrase(const char *start, const char *end) {
    const char *angle = end[-1] == '>' ? memrchr(start, '<', (size_t)(end - start)) : NULL;
    if (!angle || (angle > start && !g_ascii_isspace(angle[-1])))
        return (Phrase){start, end, start, end};
    Phrase phrase = {start, angle, angle + 1, end - 1};
    while (phrase.text_end > start && g_ascii_isspace(phrase.text_end[-1]))
        phrase.text_end--;
    return phrase;
}

static void append(GString *out, const char *before, const char *start, const char *end, const char *after) {
    g_string_append(out, before);
    g_string_append_len(out, start, end - start);
    g_string_append(out, after);
}

static size_t count_newlines(const char *start, const char *end) {
    size_t count = 0;
    for (; start < end; start++)
        count += *start == '\n';
    return count;
}

static void append_link(GString *out, Phrase phrase, const char *scheme) {
    if (phrase.target == phrase.text || count_newlines(phrase.target, phrase.target_end)) {
        append(out, "", phrase.text, phrase.target_end, "");
        return;
    }
    bool has_text = phrase.text_end > phrase.text;
    append(out, "[", has_text ? phrase.text : phrase.target, has_text ? phrase.text_end : phrase.target_end, "](");
    append(out, scheme, phrase.target, phrase.target_end, ")");
    for (size_t i = count_newlines(phrase.text_end, phrase.target); i > 0; i--)
        g_string_append_c(out, '\n');
}

static void append_role(GString *out, const char *role, const char *start, const char *end) {
    Phrase phrase = split_phrase(start, end);
    if (starts_with(role, ":sub:") || starts_with(role, ":subscript:"))
        append(out, "<sub>", start, end, "</sub>");
    else if (starts_with(role, ":sup:") || starts_with(role, ":superscript:"))
        append(out, "<sup>", start, end, "</sup>");
    else if (starts_with(role, ":math:"))
        append(out, "\\f$", start, end, "\\f$");
    else if (starts_with(role, ":ref:") || starts_with(role, ":doc:") || phrase.target != phrase.text)
        append_link(out, phrase, "#");
    else
        append(out, "``", start + (*start == '~'), end, "``");
}

/* The backtick that follows a role such as ":cpp:class:", or NULL. */
static const char *scan_role(const char *at) {
    const char *end = at + 1;
    while (end - at < MAX_ROLE_BYTES && (g_ascii_isalpha(*end) || *end == ':' || *end == '-'))
        end++;
    return end - at > 2 && end[-1] == ':' && end[0] == '`' && end[1] != '`' ? end : NULL;
}

/* Rewrites the construct at `at`, and returns its end. */
static const char *rewrite_one(GString *out, const char *at, const char *end) {
    if (starts_with(at, "\\ "))
        return at + 2;
    if (starts_with(at, "``")) {
        const char *close = memmem(at + 2, (size_t)(end - at - 1) - (at + 1 < end), "``", 2);
        append(out, "", at, close ? close + 2 : end, "");
        return close ? close + 2 : end;
    }
    const char *open = *at == ':' ? scan_role(at) : *at == '`' ? at : NULL;
    const char *close = open && open + 2 < end ? memchr(open + 2, '`', (size_t)(end - open - 2)) : NULL;
    if (!close) {
        g_string_append_c(out, *at);
        return at + 1;
    }
    if (open > at)
        append_role(out, at, open + 1, close);
    else if (close[1] == '_')
        append_link(out, split_phrase(open + 1, close), "");
    else
        append(out, "", open, close + 1, "");
    return close + 1 + (open == at ? strspn(close + 1, "_") : 0);
}

void rst_rewrite_inlines(GString *out, const char *start, const char *end) {
    for (const char *at = start; at < end;) {
        size_t plain = strcspn(at, "\\`:\n");
        plain = MIN(plain, (size_t)(end - at));
        g_string_append_len(out, at, (gssize)plain);
        at += plain;
        if (at < end)
            at = rewrite_one(out, at, end);
    }
}
