/* What releases changed: a line under each symbol, and the page that lists it all. */

#include "output/layout/compose.h"

#include <string.h>

#define CHANGES_PATH "api-changes"

static const char *const verbs[EVENT_KINDS] = {[EVENT_REMOVED] = "Removed",
                                               [EVENT_CHANGED] = "Changed",
                                               [EVENT_DEPRECATED] = "Deprecated",
                                               [EVENT_ADDED] = "Added"};

/* ---- Under a symbol ---- */

/* Its history runs from the newest event to the one that added it. */
static const Release *release_that_added(const Symbol *symbol) {
    return symbol && symbol->history.count > 0 ? symbol->history.items[symbol->history.count - 1]->release : NULL;
}

bool is_new(const Symbol *symbol) {
    const Release *release = release_that_added(symbol);
    return release && release->is_current && release != release_that_added(symbol->parent);
}

/* A reason has its code between backticks: "parameter 1 is `long`, and was `int`". */
static char **split_at_code(const char *reason) {
    return g_strsplit(reason, "`", -1);
}

static Link link_to_event(const Event *event, Arena *arena) {
    const Release *release = event->release;
    const char *text = arena_printf(arena, "%s in %s", verbs[event->kind], release->name);
    if (!release->previous)
        return (Link){arena_printf(arena, "%s or earlier", text), NULL};
    if (event->kind == EVENT_CHANGED && event->reason) {
        g_auto(GStrv) runs = split_at_code(event->reason);
        text = arena_printf(arena, "%s (%s)", text, arena_take(arena, g_strjoinv("", runs)));
    }
    return (Link){text,
                  arena_printf(arena, CHANGES_PATH ".html#%s", make_anchor(arena, "release", release->name, true))};
}

BlockList layout_history(const Symbol *symbol, Arena *arena) {
    PageDraft draft = {.arena = arena};
    bool came_with_enum =
        symbol->kind == KIND_ENUMERATOR && release_that_added(symbol) == release_that_added(symbol->parent);
    Block line = {.kind = BLOCK_TEXT};
    for (size_t i = symbol->history.count; i > 0; i--)
        if (!came_with_enum || symbol->history.items[i - 1]->kind != EVENT_ADDED)
            LIST_PUSH(arena, line.links, link_to_event(symbol->history.items[i - 1], arena));
    if (line.links.count > 0)
        add_block(&draft, line);
    return draft.blocks;
}

/* ---- The page ---- */

static void add_line(Arena *arena, DocNode *paragraph, const char *words, const char *code) {
    if (paragraph->first)
        doc_append(paragraph, doc_node_new(arena, DOC_BREAK, paragraph->location));
    doc_append(paragraph, doc_node_new(arena, DOC_TEXT, paragraph->location))->text = words;
    if (code)
        doc_append(paragraph, doc_node_new(arena, DOC_CODE, paragraph->location))->text = code;
}

static void add_reason(Arena *arena, DocNode *paragraph, const char *reason) {
    g_auto(GStrv) runs = split_at_code(reason);
    for (size_t i = 0; runs[i]; i++) {
        DocNode *run = doc_append(paragraph, doc_node_new(arena, i % 2 ? DOC_CODE : DOC_TEXT, paragraph->location));
        run->text = arena_strdup(arena, runs[i]);
    }
}

static Cell describe_event(Arena *arena, const Event *event) {
    DocNode *paragraph = doc_node_new(arena, DOC_PARAGRAPH, (Location){0});
    bool is_rewritten =
        event->kind == EVENT_CHANGED && *event->before && *event->after && strcmp(event->before, event->after) != 0;
    const char *signature = *event->after ? event->after : event->before;
    if (event->reason)
        add_reason(arena, paragraph, event->reason);
    if (is_rewritten)
        add_line(arena, paragraph, "Was ", event->before);
    if (*signature)
        add_line(arena, paragraph, is_rewritten ? "Now " : "", signature);
    if (!paragraph->first)
        add_line(arena, paragraph, event->what, NULL);
    return (Cell){.doc = paragraph};
}

static void add_events(PageDraft *draft, const Release *release, EventKind kind, const char *anchor) {
    static const char *const columns[] = {"Name", "Declaration", "For callers", NULL};
    Block table = {BLOCK_TABLE, .columns = columns};
    for (size_t i = 0; i < release->events.count; i++) {
        const Event *event = release->events.items[i];
        if (event->kind != kind)
            continue;
        Cell name = {CELL_CODE, .text = event->name, .url = event->symbol ? event->symbol->url : NULL};
        Cell harm = {CELL_LABEL, TONE_BAD, .text = "breaking"}, no_harm = {CELL_LABEL, .text = "compatible"};
        ADD_ROW(draft->arena, &table.rows, 0, name, describe_event(draft->arena, event),
                event->breaks ? harm : no_harm);
    }
    if (table.rows.count == 0)
        return;
    add_heading(draft, 3, anchor, verbs[kind], NULL);
    add_block(draft, table);
}

static void add_release(PageDraft *draft, const Release *release) {
    const char *anchor = make_anchor(draft->arena, "release", release->name, true);
    const char *title = arena_printf(draft->arena, "From %s to %s", release->previous->name, release->name);
    add_block(draft, (Block){BLOCK_HEADING, .level = 2, .text = title, .anchor = anchor});
    if (release->events.count == 0)
        add_block(draft, (Block){BLOCK_TEXT, .text = "No declaration changed."});
    for (EventKind kind = 0; kind < EVENT_KINDS; kind++)
        add_events(draft, release, kind, anchor);
}

Page *plan_changes(Site *site) {
    const ReleaseList *releases = &site->model->releases;
    if (releases->count == 0)
        return NULL;
    PageDraft draft = {site, site->arena, {0}};
    for (size_t i = 0; i < releases->count && releases->items[i]->previous; i++)
        add_release(&draft, releases->items[i]);
    Page *page = add_page(site, PAGE_LIST, CHANGES_PATH, "API changes");
    page->blocks = draft.blocks;
    return page;
}
