/* The one place where markup is spelt and text is escaped. */

#include "output/html/writer.h"

#include <string.h>

typedef enum { INLINE = 0, BLOCK = 1, EMPTY = 2 } TagTraits;

/* A few bytes of markup, padded so that they can be copied at one go. A site is mostly made of these. */
typedef struct {
    char text[23];
    unsigned char length;
} Markup;

#define MARKUP(text) {text, sizeof(text) - 1}
#define TAGS(name) MARKUP("<" name), MARKUP("</" name ">")
#define ATTRIBUTE(name) MARKUP(" " name "=\"")

static const struct {
    Markup start, end;
    int traits;
} tags[] = {
    [TAG_A] = {TAGS("a"), INLINE},
    [TAG_BLOCKQUOTE] = {TAGS("blockquote"), BLOCK},
    [TAG_BODY] = {TAGS("body"), BLOCK},
    [TAG_BR] = {TAGS("br"), EMPTY},
    [TAG_CODE] = {TAGS("code"), INLINE},
    [TAG_DD] = {TAGS("dd"), BLOCK},
    [TAG_DEL] = {TAGS("del"), INLINE},
    [TAG_DIV] = {TAGS("div"), BLOCK},
    [TAG_DL] = {TAGS("dl"), BLOCK},
    [TAG_DT] = {TAGS("dt"), INLINE},
    [TAG_EM] = {TAGS("em"), INLINE},
    [TAG_FIGCAPTION] = {TAGS("figcaption"), BLOCK},
    [TAG_FIGURE] = {TAGS("figure"), BLOCK},
    [TAG_FOOTER] = {TAGS("footer"), BLOCK},
    [TAG_H1] = {TAGS("h1"), BLOCK},
    [TAG_H2] = {TAGS("h2"), BLOCK},
    [TAG_H3] = {TAGS("h3"), BLOCK},
    [TAG_H4] = {TAGS("h4"), BLOCK},
    [TAG_H5] = {TAGS("h5"), BLOCK},
    [TAG_H6] = {TAGS("h6"), BLOCK},
    [TAG_HEAD] = {TAGS("head"), BLOCK},
    [TAG_HEADER] = {TAGS("header"), BLOCK},
    [TAG_HR] = {TAGS("hr"), EMPTY},
    [TAG_HTML] = {TAGS("html"), BLOCK},
    [TAG_IMG] = {TAGS("img"), EMPTY},
    [TAG_LI] = {TAGS("li"), BLOCK},
    [TAG_LINK] = {TAGS("link"), EMPTY},
    [TAG_MAIN] = {TAGS("main"), BLOCK},
    [TAG_META] = {TAGS("meta"), EMPTY},
    [TAG_METER] = {TAGS("meter"), INLINE},
    [TAG_NAV] = {TAGS("nav"), BLOCK},
    [TAG_OL] = {TAGS("ol"), BLOCK},
    [TAG_P] = {TAGS("p"), BLOCK},
    [TAG_PRE] = {TAGS("pre"), INLINE},
    [TAG_SCRIPT] = {TAGS("script"), INLINE},
    [TAG_SECTION] = {TAGS("section"), BLOCK},
    [TAG_SPAN] = {TAGS("span"), INLINE},
    [TAG_STRONG] = {TAGS("strong"), INLINE},
    [TAG_SUB] = {TAGS("sub"), INLINE},
    [TAG_SUP] = {TAGS("sup"), INLINE},
    [TAG_TABLE] = {TAGS("table"), BLOCK},
    [TAG_TBODY] = {TAGS("tbody"), BLOCK},
    [TAG_TD] = {TAGS("td"), INLINE},
    [TAG_TH] = {TAGS("th"), INLINE},
    [TAG_THEAD] = {TAGS("thead"), BLOCK},
    [TAG_TITLE] = {TAGS("title"), BLOCK},
    [TAG_TR] = {TAGS("tr"), BLOCK},
    [TAG_UL] = {TAGS("ul"), BLOCK},
    [TAG_WBR] = {TAGS("wbr"), EMPTY},
    [TAG_NOSCRIPT] = {TAGS("noscript"), BLOCK},
    [TAG_ELLIPSE] = {TAGS("ellipse"), INLINE},
    [TAG_G] = {TAGS("g"), INLINE},
    [TAG_PATH] = {TAGS("path"), INLINE},
    [TAG_POLYGON] = {TAGS("polygon"), INLINE},
    [TAG_POLYLINE] = {TAGS("polyline"), INLINE},
    [TAG_SVG] = {TAGS("svg"), INLINE},
    [TAG_TEXT] = {TAGS("text"), INLINE},
};

static const Markup attributes[] = {
    [ATTR_ALT] = ATTRIBUTE("alt"),
    [ATTR_ARIA_CURRENT] = ATTRIBUTE("aria-current"),
    [ATTR_ARIA_LABEL] = ATTRIBUTE("aria-label"),
    [ATTR_CHARSET] = ATTRIBUTE("charset"),
    [ATTR_CLASS] = ATTRIBUTE("class"),
    [ATTR_COLSPAN] = ATTRIBUTE("colspan"),
    [ATTR_CONTENT] = ATTRIBUTE("content"),
    [ATTR_DATA_ANCHORS] = ATTRIBUTE("data-anchors"),
    [ATTR_DATA_PROGRAM] = ATTRIBUTE("data-program"),
    [ATTR_DATA_ROOT] = ATTRIBUTE("data-root"),
    [ATTR_LANG] = ATTRIBUTE("lang"),
    [ATTR_MAX] = ATTRIBUTE("max"),
    [ATTR_NAME] = ATTRIBUTE("name"),
    [ATTR_REL] = ATTRIBUTE("rel"),
    [ATTR_ROWSPAN] = ATTRIBUTE("rowspan"),
    [ATTR_START] = ATTRIBUTE("start"),
    [ATTR_TABINDEX] = ATTRIBUTE("tabindex"),
    [ATTR_TITLE] = ATTRIBUTE("title"),
    [ATTR_VALUE] = ATTRIBUTE("value"),
};

/* Good for text, and for an attribute's value in double quotes. */
static const char *const escapes[256] = {
    ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\r'] = "", ['\0'] = "",
};

/* A site is made of millions of short appends, and GLib before 2.76 has no quick path for them. */
static inline void append_n(GString *to, const char *text, size_t length) {
    if (to->len + length >= to->allocated_len) {
        g_string_append_len(to, text, (gssize)length);
        return;
    }
    memcpy(to->str + to->len, text, length);
    to->len += length;
    to->str[to->len] = '\0';
}

static inline void append(GString *to, const char *text) {
    append_n(to, text, strlen(text));
}

static inline void append_markup(GString *to, const Markup *markup) {
    if (to->len + sizeof markup->text > to->allocated_len) {
        g_string_append_len(to, markup->text, markup->length);
        return;
    }
    memcpy(to->str + to->len, markup->text, sizeof markup->text);
    to->len += markup->length;
}

static void escape(GString *to, const char *text, size_t length) {
    const char *end = text + length, *plain = text;
    for (const char *at = text; at < end; at++) {
        const char *escaped = escapes[(unsigned char)*at];
        if (escaped) {
            append_n(to, plain, at - plain);
            append(to, escaped);
            plain = at + 1;
        }
    }
    append_n(to, plain, end - plain);
}

static void end_start_tag(Html *out) {
    if (!out->in_start_tag)
        return;
    g_string_append_c(out->text, '>');
    out->in_start_tag = false;
    if (tags[out->open->data[out->open->len - 1]].traits == EMPTY)
        out->open->len--;
}

static Tag innermost(const Html *out) {
    g_assert(out->open->len > 0);
    return out->open->data[out->open->len - 1];
}

Html html_start(const char *url) {
    GString *text = g_string_append(g_string_sized_new(1 << 15), "<!doctype html>\n");
    return (Html){.text = text,
                  .url = url,
                  .open = g_byte_array_new(),
                  .ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

GString *html_finish(Html *out) {
    end_start_tag(out);
    g_assert(out->open->len == 0);
    g_byte_array_unref(out->open);
    g_hash_table_unref(out->ids);
    return out->text;
}

void html_open(Html *out, Tag tag, const char *class) {
    end_start_tag(out);
    append_markup(out->text, &tags[tag].start);
    g_byte_array_append(out->open, &(guint8){(guint8)tag}, 1);
    out->in_start_tag = true;
    if (class)
        html_attribute(out, ATTR_CLASS, class);
}

void html_close(Html *out, Tag tag) {
    end_start_tag(out);
    g_assert(innermost(out) == tag);
    out->open->len--;
    append_markup(out->text, &tags[tag].end);
    if (tags[tag].traits == BLOCK)
        g_string_append_c(out->text, '\n');
}

static void start_attribute(Html *out, const Markup *name) {
    g_assert(out->in_start_tag);
    append_markup(out->text, name);
}

static void end_attribute(Html *out, const char *value) {
    escape(out->text, value, strlen(value));
    g_string_append_c(out->text, '"');
}

static void put_attribute(Html *out, const Markup *name, const char *value) {
    start_attribute(out, name);
    end_attribute(out, value);
}

void html_attribute(Html *out, Attribute attribute, const char *value) {
    put_attribute(out, &attributes[attribute], value);
}

void html_shape_setting(Html *out, ShapeSetting setting) {
    g_assert(out->in_start_tag);
    g_string_append_printf(out->text, " %s=\"", drawing_property_name(setting.property));
    end_attribute(out, setting.value);
}

void html_id(Html *out, const char *id) {
    if (id && g_hash_table_add(out->ids, g_strdup(id)))
        put_attribute(out, &(Markup)ATTRIBUTE("id"), id);
}

void html_line_id(Html *out, size_t line) {
    char digits[24], *first = digits + sizeof digits - 1;
    *first = 0;
    for (; line > 0; line /= 10)
        *--first = (char)('0' + line % 10);
    *--first = 'L';
    put_attribute(out, &(Markup)ATTRIBUTE("id"), first);
}

void html_first_line(Html *out, int line) {
    g_autofree char *style = g_strdup_printf("counter-reset:line %d", line - 1);
    put_attribute(out, &(Markup)ATTRIBUTE("style"), style);
}

bool html_is_remote(const char *url) {
    static const char *const schemes[] = {"https://", "http://", "ftp://", "mailto:"};
    if (!strchr(url, ':'))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(schemes); i++)
        if (g_ascii_strncasecmp(url, schemes[i], strlen(schemes[i])) == 0)
            return true;
    return false;
}

/* Writes the way up from the page to the folder that it shares with the URL, and returns the rest of the URL. */
static const char *climb_towards(Html *out, const char *url) {
    size_t shared = 0, same = 0;
    for (; url[same] && url[same] == out->url[same]; same++)
        if (url[same] == '/')
            shared = same + 1;
    if (!out->url[same] && url[same] == '#')
        return url + same;
    for (const char *at = out->url + shared; *at; at++)
        if (*at == '/')
            append(out->text, "../");
    return url + shared;
}

static bool is_plain_in_url(char c) {
    static const bool signs[256] = {['_'] = true, ['-'] = true, ['.'] = true, ['/'] = true, ['#'] = true};
    return g_ascii_isalnum(c) | signs[(unsigned char)c]; /* With ||, each sign is a branch that is guessed wrong. */
}

/* With colons and backslashes encoded, and never two slashes first, no browser can find a scheme or a host in it. */
static void put_local(Html *out, const char *url) {
    if (url[0] == '/')
        append(out->text, "/");
    else if (url[0] != '#')
        url = climb_towards(out, url);
    while (*url == '/')
        url++;
    const char *end = url;
    while (is_plain_in_url(*end))
        end++;
    if (*end == '\0')
        append_n(out->text, url, end - url);
    else
        g_string_append_uri_escaped(out->text, url, "/#%", FALSE);
}

static void put_url(Html *out, const char *url) {
    bool may_have_moved = out->moved && url[0] != '#' && strchr(url, '#');
    const char *moved = may_have_moved ? g_hash_table_lookup(out->moved, url) : NULL;
    if (html_is_remote(url))
        escape(out->text, url, strlen(url));
    else
        put_local(out, moved ? moved : url);
}

void html_address(Html *out, const char *url) {
    Tag tag = innermost(out);
    static const Markup source = ATTRIBUTE("src"), destination = ATTRIBUTE("href");
    start_attribute(out, tag == TAG_IMG || tag == TAG_SCRIPT ? &source : &destination);
    put_url(out, url);
    g_string_append_c(out->text, '"');
}

void html_refresh(Html *out, const char *url) {
    html_open(out, TAG_META, NULL);
    put_attribute(out, &(Markup)ATTRIBUTE("http-equiv"), "refresh");
    start_attribute(out, &attributes[ATTR_CONTENT]);
    append(out->text, "0; url=");
    put_url(out, url);
    g_string_append_c(out->text, '"');
}

void html_text_n(Html *out, const char *text, size_t length) {
    end_start_tag(out);
    g_assert(innermost(out) != TAG_SCRIPT);
    escape(out->text, text, length);
}

void html_text(Html *out, const char *text) {
    html_text_n(out, text, strlen(text));
}

void html_printf(Html *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    html_text(out, text);
}

void html_element(Html *out, Tag tag, const char *class, const char *text) {
    html_open(out, tag, class);
    html_text(out, text);
    html_close(out, tag);
}

void html_open_link(Html *out, const char *url, const char *class) {
    bool is_link = out->links++ == 0 && url;
    html_open(out, is_link ? TAG_A : TAG_SPAN, class);
    if (is_link)
        html_address(out, url);
}

void html_close_link(Html *out) {
    end_start_tag(out);
    out->links--;
    html_close(out, innermost(out) == TAG_A ? TAG_A : TAG_SPAN);
}

void html_link(Html *out, const char *url, const char *text) {
    html_open_link(out, url, NULL);
    html_text(out, text);
    html_close_link(out);
}

char *html_root(const Html *out) {
    GString *root = g_string_new(NULL);
    for (const char *at = out->url; *at; at++)
        if (*at == '/')
            g_string_append(root, "../");
    return g_string_free(root, FALSE);
}
