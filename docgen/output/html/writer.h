/* Writes HTML that can't be injected.
 *
 * No function takes markup. Tags and attribute names are enumerations, every string is escaped for the place that it
 * goes to, an address passes only if it can't run a script, and tags must close in the order in which they opened. */

#pragma once

#include "model/drawing.h"

#include <glib.h>
#include <stdbool.h>

/* clang-format off */
typedef enum {
    TAG_A, TAG_BLOCKQUOTE, TAG_BODY, TAG_BR, TAG_CODE, TAG_DD, TAG_DEL, TAG_DIV, TAG_DL, TAG_DT, TAG_EM,
    TAG_FIGCAPTION, TAG_FIGURE, TAG_FOOTER, TAG_H1, TAG_H2, TAG_H3, TAG_H4, TAG_H5, TAG_H6, TAG_HEAD, TAG_HEADER,
    TAG_HR, TAG_HTML, TAG_IMG, TAG_LI, TAG_LINK, TAG_MAIN, TAG_META, TAG_METER, TAG_NAV, TAG_OL, TAG_P, TAG_PRE,
    TAG_SCRIPT, TAG_SECTION, TAG_SPAN, TAG_STRONG, TAG_SUB, TAG_SUP, TAG_TABLE, TAG_TBODY, TAG_TD, TAG_TH,
    TAG_THEAD, TAG_TITLE, TAG_TR, TAG_UL, TAG_WBR, TAG_NOSCRIPT,
    /* SVG. */
    TAG_ELLIPSE, TAG_G, TAG_PATH, TAG_POLYGON, TAG_POLYLINE, TAG_SVG, TAG_TEXT,
} Tag;

/* Attributes whose values are only text. Addresses and ids have functions of their own. */
typedef enum {
    ATTR_ALT, ATTR_ARIA_CURRENT, ATTR_ARIA_LABEL, ATTR_CHARSET, ATTR_CLASS, ATTR_COLSPAN, ATTR_CONTENT,
    ATTR_DATA_ANCHORS, ATTR_DATA_PROGRAM, ATTR_DATA_ROOT, ATTR_LANG, ATTR_MAX, ATTR_NAME, ATTR_REL, ATTR_ROWSPAN,
    ATTR_START, ATTR_TABINDEX, ATTR_TITLE, ATTR_VALUE,
} Attribute;
/* clang-format on */

typedef struct {
    GString *text;
    const char *url;   /* Of the page, from the site's root. */
    GHashTable *moved; /* A URL -> the one to write for it; may be NULL. */
    GByteArray *open;  /* The tags that are open, outermost first. */
    GHashTable *ids;   /* Those that the page has. */
    bool in_start_tag; /* Attributes may still follow. */
    int links;         /* How many links are open. Only the outermost is written, as they can't nest. */
} Html;

/* Starts the page that has this URL. */
Html html_start(const char *url);

/* Returns the page, all of whose tags must be closed. */
GString *html_finish(Html *out);

/* Opens an element, to which attributes can be added until it has content. The class may be NULL.
 * An element that can have no content, such as an image, is not closed. */
void html_open(Html *out, Tag tag, const char *class);
void html_close(Html *out, Tag tag);

void html_attribute(Html *out, Attribute attribute, const char *value);

void html_shape_setting(Html *out, ShapeSetting setting);

/* Gives the element an id, unless it is NULL or the page already has it. */
void html_id(Html *out, const char *id);

/* Gives the element the id of a line of source, such as L7. */
void html_line_id(Html *out, size_t line);

/* Makes the stylesheet count the lines in the element from this one. */
void html_first_line(Html *out, int line);

/* Sets the element's `href` or `src`. The URL is from the site's root, from the server's if it starts with a slash,
 * or has the scheme http, https, ftp or mailto; with any other scheme, it is taken for the name of a file. */
void html_address(Html *out, const char *url);

/* A <meta> that sends the browser on to a URL, which is as for html_address(). */
void html_refresh(Html *out, const char *url);

/* Whether the URL leads out of the site. */
bool html_is_remote(const char *url);

void html_text(Html *out, const char *text);
void html_text_n(Html *out, const char *text, size_t length);
void html_printf(Html *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* An element with only this text in it. */
void html_element(Html *out, Tag tag, const char *class, const char *text);

/* Opens a link. With no URL, or inside another link, it is a span. */
void html_open_link(Html *out, const char *url, const char *class);
void html_close_link(Html *out);

/* A link with only this text in it. */
void html_link(Html *out, const char *url, const char *text);

/* The way from the page up to the site's root, such as "../../". Free it with g_free(). */
char *html_root(const Html *out);
