/* Plans a page for each address of the site that Doxygen made, which leads on to the same thing in this one. */
#include "base/error.h"
#include "base/files.h"
#include "passes/passes.h"
#include "passes/redirects/matching.h"
#include "settings/inventory.h"

#include <string.h>

enum { MOST_LOST_NAMED = 5 };

/* Doxygen's own lists, which no tag file names. */
static const struct {
    const char *page, *name, *url;
} lists[] = {
    {"annotated.html", "Classes", "classes.html"},
    {"hierarchy.html", "Class tree", "classes/tree.html"},
    {"inherits.html", "Class tree", "classes/tree.html"},
    {"modules.html", "Groups", "groups.html"},
    {"topics.html", "Groups", "groups.html"},
    {"pages.html", "Manual", "index.html"},
    {"functions.html", "Index", "symbols.html"},
    {"globals.html", "Index", "symbols.html"},
    {"namespacemembers.html", "Index", "symbols.html"},
    {"concepts.html", "Index", "symbols.html"},
    {"citelist.html", "Bibliography", BIBLIOGRAPHY_PAGE ".html"},
};

typedef struct {
    Model *model;
    Matcher matcher;
    GHashTable *by_page;   /* -> Redirect */
    GHashTable *addresses; /* "page#anchor" -> the entry, until one with that address has been matched; then NULL */
    TagEntryList seen;     /* The first entry for each address. */
} Redirector;

/* Relative, with no part that starts with a dot. */
static bool is_page_path(const char *path) {
    bool stays_inside = !strchr("/.", path[0]) && !strstr(path, "/.") && !strstr(path, "//");
    return stays_inside && (g_str_has_suffix(path, ".html") || g_str_has_suffix(path, ".xhtml"));
}

static Redirect *add_redirect(Redirector *redirector, const char *page, const char *name, const char *url) {
    Arena *arena = redirector->model->arena;
    Redirect *redirect = g_hash_table_lookup(redirector->by_page, page);
    if (redirect)
        return redirect;
    redirect = ARENA_NEW(arena, Redirect);
    *redirect = (Redirect){arena_strdup(arena, page), arena_strdup(arena, name), .url = url};
    g_hash_table_insert(redirector->by_page, (char *)redirect->path, redirect);
    LIST_PUSH(arena, redirector->model->appendix.redirects, redirect);
    return redirect;
}

/* The page beside this one whose name has a suffix: classGrid.html and "-members" give classGrid-members.html. */
static const char *with_suffix(Arena *arena, const char *page, const char *suffix) {
    const char *dot = strrchr(page, '.');
    return arena_printf(arena, "%.*s%s%s", (int)(dot - page), page, suffix, dot);
}

static void add_compound(Redirector *redirector, const TagEntry *entry, const char *url) {
    Arena *arena = redirector->model->arena;
    const char *name = *entry->title ? entry->title : entry->name;
    add_redirect(redirector, entry->page, name, url);
    const Symbol *symbol = matcher_compound(&redirector->matcher, entry);
    if (symbol && symbol_is_record(symbol))
        add_redirect(redirector, with_suffix(arena, entry->page, "-members"), name, url);
    if (symbol && symbol->kind == KIND_FILE) {
        const char *source = arena_printf(arena, "source%s", strchr(symbol->url, '/'));
        add_redirect(redirector, with_suffix(arena, entry->page, "_source"), name, source)->has_lines = true;
    }
}

static void add_anchor(Redirector *redirector, const TagEntry *entry, const char *url) {
    Arena *arena = redirector->model->arena;
    Redirect *redirect = add_redirect(redirector, entry->page, entry->parent->name, NULL);
    MovedAnchor anchor = {arena_strdup(arena, entry->anchor), arena_strdup(arena, entry->name), url};
    LIST_PUSH(arena, redirect->anchors, anchor);
}

/* The site has a page of its own there, such as index.html, so no redirect can be written. */
static bool is_taken(const char *page) {
    g_autofree char *stem = g_strndup(page, strcspn(page, "."));
    return address_is_reserved(stem);
}

static void place_entry(Redirector *redirector, const TagEntry *entry) {
    const char *address = arena_printf(redirector->matcher.arena, "%s#%s", entry->page, entry->anchor);
    void *unmatched = NULL;
    if (!g_hash_table_lookup_extended(redirector->addresses, address, NULL, &unmatched))
        LIST_PUSH(redirector->matcher.arena, redirector->seen, (TagEntry *)entry);
    else if (!unmatched)
        return;

    const char *url = matcher_url(&redirector->matcher, entry);
    bool is_same_page = is_taken(entry->page) && (!url || g_str_has_prefix(url, entry->page));
    if (entry->parent && url)
        add_anchor(redirector, entry, url);
    else if (!entry->parent)
        add_compound(redirector, entry, url);
    bool leads_there = is_taken(entry->page) ? is_same_page : url != NULL;
    g_hash_table_insert(redirector->addresses, (char *)address, leads_there ? NULL : (void *)entry);
}

/* Doxygen names the page of todos, and each like it, by its key. */
static void add_lists(Redirector *redirector) {
    const Model *model = redirector->model;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        add_redirect(redirector, lists[i].page, lists[i].name, lists[i].url);
    for (size_t i = 0; i < model->appendix.lists.count; i++) {
        const ItemList *list = model->appendix.lists.items[i];
        g_autofree char *page = g_strconcat(list->key, ".html", NULL);
        if (is_page_path(page))
            add_redirect(redirector, page, list->title, arena_printf(model->arena, "%s.html", list->page));
    }
}

static void report_lost(const Redirector *redirector, const char *path) {
    g_autoptr(GString) names = g_string_new(NULL);
    size_t count = 0;
    for (size_t i = 0; i < redirector->seen.count; i++) {
        const TagEntry *entry = redirector->seen.items[i];
        g_autofree char *address = g_strconcat(entry->page, "#", entry->anchor, NULL);
        if (g_hash_table_lookup(redirector->addresses, address) && count++ < MOST_LOST_NAMED)
            g_string_append_printf(names, "%s'%s' in %s", count > 1 ? ", " : "", entry->name, entry->page);
    }
    if (count > 0)
        model_warn(redirector->model, (Location){0}, "redirect",
                   "%zu of the %u addresses in %s can't lead to the same thing in this site: %s%s", count,
                   redirector->seen.count, path_relative(redirector->matcher.arena, redirector->model->root, path),
                   names->str, count > MOST_LOST_NAMED ? " and others" : "");
}

static bool read_entries(Arena *arena, const char *path, TagEntryList *entries, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, INVENTORY_SIZE_LIMIT, &size, error);
    if (!bytes || !tagfile_parse(arena, bytes, size, entries, error))
        return false;
    for (size_t i = 0; i < entries->count; i++) {
        const char *page = entries->items[i]->page;
        if (!is_page_path(page))
            return fail(error, "'%s' is not the path of a page inside a site", page);
    }
    return true;
}

bool pass_redirects(Model *model, const Settings *settings, GError **error) {
    const char *path = settings->output.redirects;
    if (!path)
        return true;
    g_autoptr(Arena) scratch = arena_new();
    TagEntryList entries = {0};
    if (!read_entries(scratch, path, &entries, error)) {
        g_prefix_error(error, "can't make redirects from %s: ", path);
        return false;
    }

    Redirector redirector = {model, matcher_new(model, scratch), arena_table(scratch),
                             .addresses = arena_table(scratch)};
    for (size_t i = 0; i < entries.count; i++)
        if (!entries.items[i]->parent)
            place_entry(&redirector, entries.items[i]);
    for (size_t i = 0; i < entries.count; i++)
        if (entries.items[i]->parent)
            place_entry(&redirector, entries.items[i]);
    add_lists(&redirector);
    report_lost(&redirector, path);
    return true;
}
