/* Converts text to UTF-8, with iconv. */
#include "base/encoding.h"

#include "base/error.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdint.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"
#define NO_CONVERTER ((GIConv)(-1)) /* NOLINT(performance-no-int-to-ptr): iconv's sign of failure */

typedef struct {
    const char *bytes;
    size_t length;
    const char *encoding;
    size_t unit; /* the bytes of one code unit */
} ByteOrderMark;

/* The mark of UTF-32LE starts with that of UTF-16LE, so it comes first. */
static const ByteOrderMark marks[] = {
    {"\xFF\xFE\0\0", 4, "UTF-32LE", 4}, {"\0\0\xFE\xFF", 4, "UTF-32BE", 4}, {"\xFF\xFE", 2, "UTF-16LE", 2},
    {"\xFE\xFF", 2, "UTF-16BE", 2},     {"\xEF\xBB\xBF", 3, "UTF-8", 1},
};

static ByteOrderMark find_mark(const char *bytes, size_t size, const char *declared) {
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (size >= marks[i].length && memcmp(bytes, marks[i].bytes, marks[i].length) == 0)
            return marks[i];
    return (ByteOrderMark){.encoding = declared ? declared : "UTF-8", .unit = 1};
}

const char *encoding_of(const EncodingRuleList *rules, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    const char *general = NULL;
    for (size_t i = 0; i < rules->count; i++) {
        EncodingRule rule = rules->items[i];
        if (!rule.pattern)
            general = rule.encoding;
        else if (fnmatch(rule.pattern, name, 0) == 0 || fnmatch(rule.pattern, path, 0) == 0)
            return rule.encoding;
    }
    return general;
}

bool encoding_check(const char *name, GError **error) {
    /* To iconv, an empty name is the locale's encoding, and a slash starts options such as //IGNORE. */
    GIConv converter = *name && !strchr(name, '/') ? g_iconv_open("UTF-8", name) : NO_CONVERTER;
    if (converter == NO_CONVERTER)
        return fail(error, "'%s' is not an encoding that this system knows; `iconv --list` names them", name);
    g_iconv_close(converter);
    return true;
}

/* Appends the text to `out`. Returns the offset there of the first replacement character, or SIZE_MAX. */
static size_t convert(GIConv converter, const char *bytes, size_t size, size_t unit, GString *out) {
    size_t first_bad = SIZE_MAX;
    char *from = (char *)bytes;
    for (bool is_flushed = false; !is_flushed;) {
        char buffer[1 << 14], *to = buffer;
        size_t room = sizeof buffer;
        /* With no input, iconv gives up a letter that it held back in case an accent followed. */
        is_flushed = size == 0;
        bool is_stuck = g_iconv(converter, is_flushed ? NULL : &from, &size, &to, &room) == (gsize)-1 && errno != E2BIG;
        g_string_append_len(out, buffer, to - buffer);
        if (is_stuck) {
            first_bad = MIN(first_bad, out->len);
            g_string_append(out, REPLACEMENT_CHARACTER);
            from += MIN(unit, size);
            size -= MIN(unit, size);
        }
    }
    return first_bad;
}

static int line_at(const char *text, size_t offset) {
    int line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    return line;
}

/*   a\r\nb\rc  ->  a\nb\nc */
static void unify_line_ends(char *text) {
    char *to = strchr(text, '\r');
    if (!to)
        return;
    for (const char *from = to; *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
}

/* glibc's Shift_JIS has ¥ and ‾ at the bytes of \ and ~, as the standard says. In source code they mean the latter. */
static void restore_ascii(GIConv converter, GString *text) {
    for (const char *ascii = "\\~"; *ascii; ascii++) {
        g_autoptr(GString) converted = g_string_new(NULL);
        if (convert(converter, ascii, 1, 1, converted) == SIZE_MAX && converted->len > 1)
            g_string_replace(text, converted->str, (char[]){*ascii, '\0'}, 0);
    }
}

/* Each of these appends the text, and returns the line of the first bytes that don't fit, or 0. */

/* GLib is stricter about UTF-8 than iconv, which lets through U+110000. */
static int append_utf8(GString *out, const char *bytes, size_t size) {
    const char *first_bad = NULL;
    if (g_utf8_validate_len(bytes, size, &first_bad)) {
        g_string_append_len(out, bytes, (gssize)size);
        return 0;
    }
    g_autofree char *mended = g_utf8_make_valid(bytes, (gssize)size);
    g_string_append(out, mended);
    return line_at(bytes, (size_t)(first_bad - bytes));
}

static int append_converted(GString *out, const char *bytes, size_t size, ByteOrderMark mark) {
    GIConv converter = g_iconv_open("UTF-8", mark.encoding);
    size_t first_bad = convert(converter, bytes, size, mark.unit, out);
    int line = first_bad == SIZE_MAX ? 0 : line_at(out->str, first_bad);
    restore_ascii(converter, out);
    g_iconv_close(converter);
    return line;
}

static bool fail_on_nul(const char *path, const char *encoding, GError **error) {
    return fail(error,
                "%s is not %s text: it holds a NUL byte, as a binary file does, or UTF-16 with no byte-order mark",
                path, encoding);
}

bool encoding_decode(const char *bytes, size_t size, const char *declared, const char *path, DecodedText *decoded,
                     GError **error) {
    ByteOrderMark mark = find_mark(bytes, size, declared);
    bool is_utf8 = g_ascii_strcasecmp(mark.encoding, "UTF-8") == 0 || g_ascii_strcasecmp(mark.encoding, "UTF8") == 0;
    if (is_utf8 && memchr(bytes, '\0', size))
        return fail_on_nul(path, mark.encoding, error);
    if (!is_utf8 && !encoding_check(mark.encoding, error))
        return false;

    g_autoptr(GString) text = g_string_sized_new(size);
    const char *body = bytes + mark.length;
    size_t body_size = size - mark.length;
    int first_bad_line = is_utf8 ? append_utf8(text, body, body_size) : append_converted(text, body, body_size, mark);
    if (!is_utf8 && memchr(text->str, '\0', text->len))
        return fail_on_nul(path, mark.encoding, error);
    bool is_converted = !is_utf8 && (text->len != size || memcmp(text->str, bytes, size) != 0);

    unify_line_ends(text->str);
    *decoded = (DecodedText){.size = strlen(text->str),
                             .encoding = mark.encoding,
                             .has_mark = mark.length > 0,
                             .is_converted = is_converted,
                             .first_bad_line = first_bad_line};
    decoded->text = g_string_free(g_steal_pointer(&text), false);
    return true;
}
