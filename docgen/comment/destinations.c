/* Makes links and images from the addresses that comments give. */

#include "comment/markdown.h"
#include "comment/text.h"

/* Stands for "@ref " in the destination of a Markdown link, which can't hold a space. */
#define REFERENCE_SCHEME "ref:"

void markdown_add_reference(GString *text, const char *start, const char *end) {
    g_string_append(text, "<" REFERENCE_SCHEME);
    for (const char *at = start; at < end; at++) {
        if (strchr("<>&\\|", *at))
            g_string_append_printf(text, "&#%d;", *at);
        else
            g_string_append_c(text, *at == '\n' ? ' ' : *at);
    }
    g_string_append_c(text, '>');
}

static bool is_harmless_url(const char *url) {
    static const char *const schemes[] = {"https", "http", "mailto", "ftp", NULL};
    const char *scheme = g_uri_peek_scheme(url);
    return scheme && g_strv_contains(schemes, scheme);
}

DocNode *link_to_destination(Arena *arena, const char *destination, Location location) {
    DocNode *link = doc_node_new(arena, DOC_LINK, location);
    if (starts_with(destination, REFERENCE_SCHEME)) {
        link->number = LINK_EXPLICIT;
        link->target = arena_strdup(arena, destination + strlen(REFERENCE_SCHEME));
    } else if (is_harmless_url(destination)) {
        link->url = arena_strdup(arena, destination);
    } else {
        link->number = LINK_FILE;
        link->target = arena_strdup(arena, destination);
    }
    return link;
}

DocNode *image_from_destination(Arena *arena, const char *destination, const char *description, Location location) {
    DocNode *node = link_to_destination(arena, destination, location);
    if (node->url) {
        DocNode *label = doc_append(node, doc_node_new(arena, DOC_TEXT, location));
        label->text = *description ? arena_strdup(arena, description) : node->url;
    } else {
        node->kind = DOC_IMAGE;
        node->number = IMAGE_PLAIN;
        node->text = arena_strdup(arena, description);
    }
    return node;
}
