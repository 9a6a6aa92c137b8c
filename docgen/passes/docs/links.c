/* Gives each link in a comment or page its destination, and tells symbols which pages of the manual mention them. */

#include "base/files.h"
#include "passes/docs/anchors.h"
#include "passes/docs/images.h"
#include "passes/docs/lookup.h"
#include "passes/docs/nearby.h"

#include <string.h>

typedef struct {
    Model *model;
    const Settings *settings;
    Anchors anchors;
    GHashTable *resolved;    /* The Docs that are done. */
    GHashTable *short_names; /* The name of something in a namespace -> its symbol; NULL if several have it. */
    GHashTable *pages;       /* The absolute path of a Markdown file -> its page */
    SymbolList copied;       /* Hidden symbols whose comments @copydoc will show. */
    GHashTable *hints;
    Symbol *owner;       /* Of the comment. */
    const Symbol *scope; /* In which it was written. */
} Linker;

static bool names_parameter(const Symbol *symbol, const char *name) {
    for (; symbol; symbol = symbol->parent)
        if (parameter_find(&symbol->params, name) || parameter_find(&symbol->template_params, name))
            return true;
    return false;
}

static bool is_outside_code(const Symbol *symbol) {
    return symbol->kind == KIND_PAGE || symbol->kind == KIND_GROUP || symbol->kind == KIND_FILE;
}

/* Pages, groups and files are in no namespace, yet speak of `Grid` for `geo::Grid`. */
static Symbol *find_by_short_name(const Linker *linker, const char *name) {
    name += *name == '#';
    g_autofree char *first = g_strndup(name, strcspn(name, ":(<#."));
    const Symbol *symbol = g_hash_table_lookup(linker->short_names, first);
    return symbol ? lookup_symbol(linker->model, name, symbol->parent, NULL) : NULL;
}

static bool link_to_place(DocNode *link, const Place *place) {
    if (!place)
        return false;
    link->symbol = place->symbol;
    link->text = place->node->target;
    return true;
}

/* `vector` and `vector<int>` are, and may as well be English or another library's; `vector()` and `Vector` aren't. */
static bool is_plain_word(const char *name) {
    const char *end = name + strspn(name, G_CSET_a_2_z);
    return !*end || (*end == '<' && g_str_has_suffix(end, ">"));
}

static bool link_to_name(const Linker *linker, DocNode *link, const char *name, bool is_sure) {
    bool is_doubtful = !is_sure && is_plain_word(name);
    link->symbol = strchr(name, '.') ? lookup_file(linker->model, name) : NULL;
    if (!link->symbol)
        link->symbol = lookup_symbol(linker->model, name, linker->scope, NULL);
    /* A project's name is also that of its folder, its command and its package. */
    if (is_doubtful && link->symbol && link->symbol->kind == KIND_NAMESPACE)
        link->symbol = NULL;
    if (!link->symbol && (is_sure || (is_outside_code(linker->owner) && !is_doubtful)))
        link->symbol = find_by_short_name(linker, name);
    if (!link->symbol && !is_doubtful)
        link->url = lookup_outside(linker->model, name, linker->scope);
    return link->symbol || link->url;
}

static bool link_to_anything(const Linker *linker, DocNode *link, const char *name) {
    if (link_to_place(link, g_hash_table_lookup(linker->anchors.by_label, name)))
        return true;
    link->symbol = lookup_label(linker->model, name);
    return link->symbol || link_to_name(linker, link, name, true);
}

static void report_broken(Linker *linker, const DocNode *node, const char *what) {
    if (linker->owner->hidden)
        return;
    const char *hint = lookup_hint(linker->model, linker->hints, node->target);
    model_warn(linker->model, node->location, "broken-link", "%s '%s', which is not in the reference%s", what,
               node->target, hint);
}

/* Where `Grid.size` names nothing, `Grid` may. */
static void guess_shorter(Arena *arena, DocNode *link) {
    DocNode *text = link->first;
    const char *dot = strrchr(link->target, '.');
    if (!dot || !text || text->kind != DOC_TEXT || !g_str_has_suffix(text->text, dot) ||
        !strpbrk(text->text, G_CSET_A_2_Z "_#:"))
        return;
    DocNode *inner = doc_node_new(arena, DOC_LINK, link->location);
    inner->number = LINK_GUESSED;
    inner->target = arena_strndup(arena, link->target, (size_t)(dot - link->target));
    text->text = arena_strndup(arena, text->text, strlen(text->text) - strlen(dot));
    link->first = link->last = NULL;
    doc_append(doc_append(link, inner), text);
    doc_append(link, doc_node_new(arena, DOC_TEXT, link->location))->text = dot;
}

/* `#Grid` and `&grid` are shown without the sign that makes them links. */
static void drop_sigil(DocNode *text) {
    if (text && text->text && (text->text[0] == '#' || text->text[0] == '&'))
        text->text++;
}

/* A comment doesn't link to its own symbol, nor to an overload of it unless parameters say which. */
static bool leads_to_owner(const Linker *linker, const DocNode *link) {
    if (!link->symbol || strcmp(link->symbol->qualified_name, linker->owner->qualified_name) != 0)
        return false;
    return link->symbol == linker->owner || !strchr(link->target, '(');
}

static void resolve_guess(const Linker *linker, DocNode *link) {
    g_autofree char *first = g_strndup(link->target, strcspn(link->target, ".-"));
    bool is_marked = link->target[0] == '#' || link->target[0] == ':';
    if (names_parameter(linker->owner, first) || !(is_marked || linker->settings->input.guess_links))
        return;
    /* GTK-Doc's Type::signal and Type:property are labels. */
    const Place *place = strchr(link->target, ':') ? g_hash_table_lookup(linker->anchors.by_label, link->target) : NULL;
    if (!link_to_name(linker, link, link->target, false)) {
        if (!link_to_place(link, place))
            guess_shorter(linker->model->arena, link);
        return;
    }
    drop_sigil(link->first);
    if (leads_to_owner(linker, link))
        link->symbol = NULL;
}

/* A link that has no text of its own shows the title of what it leads to. */
static void resolve_explicit(Linker *linker, DocNode *link) {
    if (!link_to_anything(linker, link, link->target)) {
        report_broken(linker, link, "this links to");
        return;
    }
    if (!link->first || link->first->text != link->target)
        return;
    const Place *place = g_hash_table_lookup(linker->anchors.by_label, link->target);
    if (place && place->node->first)
        link->first->text = arena_take(linker->model->arena, doc_plain_text(place->node));
    else if (!place && link->symbol && link->symbol->title)
        link->first->text = link->symbol->title;
    else
        link->first->text += strspn(link->target, "#:");
}

static bool link_to_heading(const Linker *linker, DocNode *link, const Symbol *page, const char *anchor) {
    g_autofree char *url = g_strconcat(page->page, ".html#", anchor, NULL);
    return link_to_place(link, g_hash_table_lookup(linker->anchors.by_url, url));
}

/* other.md, other.md#heading, #heading, or #symbol. */
static bool link_to_path(const Linker *linker, DocNode *link) {
    g_autofree char *path = g_uri_unescape_string(link->target, NULL);
    if (!path)
        return false;
    char *hash = strchr(path, '#');
    if (hash == path)
        return link_to_heading(linker, link, linker->owner, hash + 1) || link_to_anything(linker, link, hash + 1);
    if (hash)
        *hash = '\0';
    g_autofree char *folder = g_path_get_dirname(link->location.file->absolute);
    g_autofree char *absolute = g_canonicalize_filename(path, folder);
    link->symbol = g_hash_table_lookup(linker->pages, absolute);
    if (link->symbol)
        return !hash || link_to_heading(linker, link, link->symbol, hash + 1);
    const char *extra = find_extra_file(linker->settings, path);
    if (extra)
        link->url = arena_take(linker->model->arena, g_uri_escape_string(strrchr(extra, '/') + 1, NULL, true));
    if (extra || link_to_name(linker, link, path, true))
        return true;
    /* The site has no copy of the project's other files, such as its licence, so the link is only text. */
    return file_exists(absolute);
}

/* In a comment, such a path was written for some other site's layout, so only `check` speaks of it. */
static void resolve_path(Linker *linker, DocNode *link) {
    if (link_to_path(linker, link) || linker->owner->hidden)
        return;
    g_autofree char *text = g_strdup_printf("this links to '%s', which is not in the site", link->target);
    if (linker->owner->kind == KIND_PAGE)
        model_warn(linker->model, link->location, "broken-link", "%s", text);
    else
        model_lint(linker->model, link->location, "broken-link", "%s", text);
}

static void resolve_embed(Linker *linker, DocNode *embed) {
    embed->symbol = lookup_label(linker->model, embed->target);
    if (!embed->symbol || embed->symbol->kind == KIND_PAGE)
        link_to_name(linker, embed, embed->target, true);
    if (!embed->symbol)
        report_broken(linker, embed, "@embed names");
}

static void note_mention(const Linker *linker, Symbol *symbol) {
    SymbolList *pages = &symbol->mentioned_in;
    if (linker->owner->kind == KIND_PAGE && symbol->kind != KIND_PAGE &&
        (pages->count == 0 || pages->items[pages->count - 1] != linker->owner))
        LIST_PUSH(linker->model->arena, *pages, linker->owner);
}

static void resolve_node(DocNode *node, void *context) {
    Linker *linker = context;
    if (node->kind == DOC_IMAGE)
        image_resolve(linker->model, linker->settings, node);
    else if (node->kind == DOC_COPY && node->symbol && node->symbol->hidden)
        LIST_PUSH(linker->model->arena, linker->copied, node->symbol);
    else if (node->kind == DOC_EMBED)
        resolve_embed(linker, node);
    else if (node->kind != DOC_LINK || node->number == LINK_URL)
        return;
    else if (node->number == LINK_GUESSED)
        resolve_guess(linker, node);
    else if (node->number == LINK_FILE)
        resolve_path(linker, node);
    else
        resolve_explicit(linker, node);
    if (node->symbol && node->kind != DOC_COPY)
        note_mention(linker, node->symbol);
}

static void resolve_entries(const Linker *linker, DocEntryList *entries) {
    for (size_t i = 0; i < entries->count; i++)
        entries->items[i].symbol = lookup_symbol(linker->model, entries->items[i].name, linker->scope, NULL);
}

static void resolve_doc(Linker *linker, Symbol *owner, Doc *doc) {
    if (!doc || !g_hash_table_add(linker->resolved, doc))
        return;
    linker->owner = owner;
    linker->scope = is_outside_code(owner) ? NULL : owner;
    doc_walk(doc, resolve_node, linker);
    resolve_entries(linker, &doc->return_values);
    resolve_entries(linker, &doc->throws);
}

static void index_symbol(Linker *linker, Symbol *symbol) {
    if (symbol->kind == KIND_PAGE && symbol->location.file->symbol == symbol)
        g_hash_table_insert(linker->pages, (char *)symbol->location.file->absolute, symbol);
    if (!symbol->parent || symbol->parent->kind != KIND_NAMESPACE || symbol->is_detail)
        return;
    const Symbol *other = g_hash_table_lookup(linker->short_names, symbol->name);
    bool is_unique =
        other ? other->parent == symbol->parent : !g_hash_table_contains(linker->short_names, symbol->name);
    g_hash_table_insert(linker->short_names, (char *)symbol->name, is_unique ? symbol : NULL);
}

bool pass_links(Model *model, const Settings *settings, GError **error) {
    (void)error;
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) resolved = g_hash_table_new(NULL, NULL);
    Linker linker = {.model = model,
                     .settings = settings,
                     .anchors = anchors_assign(model, scratch),
                     .resolved = resolved,
                     .short_names = arena_table(scratch),
                     .hints = arena_table(scratch),
                     .pages = arena_table(scratch)};
    for (size_t i = 0; i < model->symbols.count; i++)
        index_symbol(&linker, model->symbols.items[i]);
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        resolve_doc(&linker, symbol, symbol->doc);
        resolve_doc(&linker, symbol, symbol->section_doc);
    }
    for (size_t i = 0; i < linker.copied.count; i++)
        resolve_doc(&linker, linker.copied.items[i], linker.copied.items[i]->doc);
    return true;
}
