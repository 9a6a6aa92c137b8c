/* Names the headings, anchors and listed asides of every comment. */

#include "passes/docs/anchors.h"

#include "model/walk.h"

#include <string.h>

typedef struct {
    Model *model;
    Arena *scratch;
    Anchors anchors;
    GHashTable *repeats;        /* A URL -> how many places have wanted it */
    GHashTable *former_repeats; /* The same, for the anchors that ascii_slug() gives */
    Symbol *symbol;
} Naming;

typedef char *Slugger(const char *text);

/* GitHub's rule, so that links to a heading work both there and here: "Über — What’s new?" gives "über--whats-new". */
static char *github_slug(const char *text) {
    g_autofree char *lower = g_utf8_strdown(text, -1);
    GString *slug = g_string_new(NULL);
    for (const char *at = lower; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(c);
        bool is_word_part = g_unichar_isalpha(c) || g_unichar_ismark(c) || type == G_UNICODE_DECIMAL_NUMBER ||
                            type == G_UNICODE_LETTER_NUMBER || type == G_UNICODE_CONNECT_PUNCTUATION;
        if (is_word_part || c == '-')
            g_string_append_unichar(slug, c);
        else if (c == ' ')
            g_string_append_c(slug, '-');
    }
    return g_string_free(slug, FALSE);
}

/* The same rule for ASCII alone, which published links rely on: "Über — What’s new?" gives "Über-—-what’s-new". */
static char *ascii_slug(const char *text) {
    GString *slug = g_string_new(NULL);
    for (const char *c = text; *c; c++) {
        if (g_ascii_isalnum(*c) || *c == '_' || *c == '-' || (*c & 0x80))
            g_string_append_c(slug, g_ascii_tolower(*c));
        else if (*c == ' ')
            g_string_append_c(slug, '-');
    }
    return g_string_free(slug, FALSE);
}

/* A name that the author gave keeps its case: "a::B" gives "a--B". */
static char *label_slug(const char *label) {
    char *slug = g_strdup(label);
    for (char *c = slug; *c; c++)
        if (!g_ascii_isalnum(*c) && *c != '_' && !(*c & 0x80))
            *c = '-';
    return slug;
}

/* On a page of many symbols, each one's anchor comes first. */
static char *url_for(const Naming *naming, const char *prefix, Slugger *slugger, const char *text) {
    g_autofree char *slug = slugger(text);
    return arena_printf(naming->model->arena, "%s.html#%s%s%s", naming->symbol->page, prefix ? prefix : "",
                        prefix ? "-" : "", *slug ? slug : "section");
}

static Place *new_place(const Naming *naming, const DocNode *node) {
    Place *place = ARENA_NEW(naming->scratch, Place);
    *place = (Place){.symbol = naming->symbol, .node = node};
    return place;
}

/* Takes `wanted`, or else the first of wanted-1, wanted-2... that is free, and returns its anchor. */
static const char *claim(Naming *naming, char *wanted, Place *place) {
    char *url = wanted;
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(naming->repeats, wanted));
    while (g_hash_table_contains(naming->anchors.by_url, url))
        url = arena_printf(naming->model->arena, "%s-%u", wanted, ++number);
    g_hash_table_insert(naming->repeats, wanted, GUINT_TO_POINTER(number));
    g_hash_table_insert(naming->anchors.by_url, url, place);
    return strchr(url, '#') + 1;
}

static void name_place(Symbol *owner, DocNode *node, void *context) {
    Naming *naming = context;
    naming->symbol = owner;
    if (node->kind != DOC_HEADING && node->kind != DOC_ANCHOR)
        return;
    Place *place = new_place(naming, node);
    if (node->target) {
        if (!g_hash_table_contains(naming->anchors.by_label, node->target))
            g_hash_table_insert(naming->anchors.by_label, (char *)node->target, place);
        node->target = claim(naming, url_for(naming, NULL, label_slug, node->target), place);
        return;
    }
    g_autofree char *title = doc_plain_text(node);
    node->target = claim(naming, url_for(naming, naming->symbol->anchor, github_slug, title), place);
    place->is_named_by_title = true;
}

/* Gives a heading the anchor of ascii_slug() too, if that is another and is free. */
static void add_ascii_anchor(Naming *naming, DocNode *heading) {
    g_autofree char *own_url = g_strconcat(naming->symbol->page, ".html#", heading->target, NULL);
    Place *place = g_hash_table_lookup(naming->anchors.by_url, own_url);
    if (!place->is_named_by_title)
        return;
    g_autofree char *title = doc_plain_text(heading);
    char *url = url_for(naming, naming->symbol->anchor, ascii_slug, title);
    unsigned earlier = GPOINTER_TO_UINT(g_hash_table_lookup(naming->former_repeats, url));
    g_hash_table_insert(naming->former_repeats, url, GUINT_TO_POINTER(earlier + 1));
    if (earlier > 0)
        url = arena_printf(naming->model->arena, "%s-%u", url, earlier);
    if (!g_hash_table_contains(naming->anchors.by_url, url))
        doc_append(heading, doc_node_new(naming->model->arena, DOC_ANCHOR, heading->location))->target =
            claim(naming, url, place);
}

/* These come after all others, so as to take no anchor from them. */
static void name_lesser_place(Symbol *owner, DocNode *node, void *context) {
    Naming *naming = context;
    naming->symbol = owner;
    if (node->kind == DOC_HEADING)
        add_ascii_anchor(naming, node);
    else if (node->kind == DOC_ASIDE && node->aside->list_title)
        node->target = claim(naming, url_for(naming, naming->symbol->anchor, label_slug, node->aside->key),
                             new_place(naming, node));
}

Anchors anchors_assign(Model *model, Arena *scratch) {
    Naming naming = {.model = model,
                     .scratch = scratch,
                     .anchors = {arena_table(scratch), arena_table(scratch)},
                     .repeats = arena_table(scratch),
                     .former_repeats = arena_table(scratch)};
    for (size_t i = 0; i < model->symbols.count; i++)
        g_hash_table_insert(naming.anchors.by_url, (char *)model->symbols.items[i]->url, NULL);
    model_walk_comments(model, name_place, &naming);
    model_walk_blocks(model, name_lesser_place, &naming);
    return naming.anchors;
}
