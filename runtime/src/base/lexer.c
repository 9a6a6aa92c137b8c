/* The runtime's one lexer. */
#include "lexer.h"

#include <string.h>

bool gt_span_is(GtSpan span, const char *text) {
    return gt_span_equals(span, (GtSpan){text, strlen(text)});
}

bool gt_span_equals(GtSpan a, GtSpan b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.start, b.start, a.length) == 0);
}

bool gt_span_is_one_of(GtSpan span, const char *const *texts) {
    while (*texts && !gt_span_is(span, *texts))
        texts++;
    return *texts != NULL;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool gt_is_word_character(char c) {
    bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    bool is_utf8 = (c & 0x80) != 0;
    return is_letter || is_digit(c) || is_utf8 || c == '_' || c == '$';
}

static const char *skip_past(const char *text, const char *closing) {
    const char *found = strstr(text, closing);
    return found ? found + strlen(closing) : text + strlen(text);
}

/* A backslash joins the next line to this one. */
static const char *end_of_line(const char *c) {
    for (; *c && *c != '\n'; c++)
        if (c[0] == '\\' && c[1])
            c += c[1] == '\r' && c[2] ? 2 : 1;
    return c;
}

const char *gt_skip_space(const char *text) {
    for (;;) {
        text += strspn(text, " \t\r\n\f\v");
        if (text[0] == '/' && text[1] == '/')
            text = end_of_line(text);
        else if (text[0] == '/' && text[1] == '*')
            text = skip_past(text + 2, "*/");
        else
            return text;
    }
}

static const char *skip_quoted(const char *c) {
    char quote = *c++;
    for (; *c && *c != quote && *c != '\n'; c++)
        if (c[0] == '\\' && c[1])
            c++;
    return *c == quote ? c + 1 : c;
}

/* From the quote of R"delimiter( ... )delimiter". */
static const char *skip_raw_string(const char *quote) {
    const char *delimiter = quote + 1;
    size_t length = strcspn(delimiter, "(");
    for (const char *c = delimiter + length; (c = strchr(c, ')')); c++)
        if (strncmp(c + 1, delimiter, length) == 0 && c[1 + length] == '"')
            return c + length + 2;
    return quote + strlen(quote);
}

static const char *skip_word(const char *start) {
    static const char *const raw_prefixes[] = {"R", "LR", "uR", "UR", "u8R", NULL};
    const char *c = start;
    while (gt_is_word_character(*c) || (*c == '\'' && is_digit(*start)))
        c++;
    if (*c == '"' && gt_span_is_one_of((GtSpan){start, (size_t)(c - start)}, raw_prefixes))
        return skip_raw_string(c);
    return c;
}

GtSpan gt_next_token(const char **cursor) {
    const char *start = gt_skip_space(*cursor), *end = start;
    if (*start == '#')
        end = end_of_line(start);
    else if (*start == '"' || *start == '\'')
        end = skip_quoted(start);
    else if (gt_is_word_character(*start))
        end = skip_word(start);
    else if (*start)
        end++;
    *cursor = end;
    return (GtSpan){start, (size_t)(end - start)};
}
