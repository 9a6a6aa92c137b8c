/* Puts the manual's chapters in the menu, under the parts that the settings name. */

#include "output/layout/compose.h"

#include "comment/comment.h"

#include <stdint.h>
#include <string.h>

static bool is_placed(const Page *page) {
    return page->position != SIZE_MAX;
}

static void add_subpages(Site *site, Page *page) {
    for (size_t i = 0; page->symbol && i < page->symbol->members.count; i++) {
        Page *child = own_page(site, page->symbol->members.items[i]);
        if (child && child->kind == PAGE_MANUAL && !is_placed(child)) {
            add_child(site, page, child);
            add_subpages(site, child);
        }
    }
}

/* Whether the chapter is written in the file at `path`, or in a file below that folder. */
static bool is_written_in(const Symbol *chapter, const char *path) {
    const char *file = chapter->location.file ? chapter->location.file->absolute : "";
    return g_str_has_prefix(file, path) && (file[strlen(path)] == '\0' || file[strlen(path)] == '/');
}

static Page *new_part(Site *site, const char *title, size_t number) {
    /* No chapter has two dashes together in its path. A title such as "入门" leaves nothing of itself in one. */
    const char *name = make_anchor(site->arena, "", title, true);
    const char *path = arena_printf(site->arena, "manual/part--%s", name);
    for (size_t i = 0; i < site->pages.count; i++)
        if (!*name || strcmp(site->pages.items[i]->path, path) == 0)
            return add_page(site, PAGE_MANUAL, arena_printf(site->arena, "%s--%zu", path, number), title);
    return add_page(site, PAGE_MANUAL, path, title);
}

static Cell opening_sentence(Arena *arena, const Symbol *chapter) {
    if (!chapter->doc || chapter->doc->brief)
        return brief_cell(chapter);
    return (Cell){.doc = comment_first_sentence(arena, chapter->doc->body)};
}

static void list_chapters(Site *site, Page *part) {
    static const char *const columns[] = {"Chapter", "Begins", NULL};
    Block list = {BLOCK_TABLE, .columns = columns};
    for (size_t i = 0; i < part->children.count; i++) {
        const Symbol *chapter = part->children.items[i]->symbol;
        ADD_ROW(site->arena, &list.rows, 0, name_cell(chapter), opening_sentence(site->arena, chapter));
    }
    fill_list(site, part, NULL, list);
}

/* A part that has no chapter gets no page. */
static PageList gather_parts(Site *site) {
    PageList parts = {0};
    Page *part = NULL;
    for (size_t i = 0; i < site->settings->parts.count; i++) {
        Pair entry = site->settings->parts.items[i];
        for (size_t j = 0; *entry.value && j < site->model->pages.count; j++) {
            Page *chapter = own_page(site, site->model->pages.items[j]);
            if (is_placed(chapter) || !is_written_in(chapter->symbol, entry.value))
                continue;
            if (!part || strcmp(part->title, entry.name) != 0) {
                part = new_part(site, entry.name, parts.count + 1);
                LIST_PUSH(site->arena, parts, part);
            }
            add_child(site, part, chapter);
        }
    }
    return parts;
}

void plan_manual(Site *site) {
    const SymbolList *chapters = &site->model->pages;
    PageList parts = gather_parts(site);
    add_top(site, &site->manual, site->home);
    for (size_t i = 0; i < chapters->count; i++)
        add_top(site, &site->manual, own_page(site, chapters->items[i]));
    for (size_t i = 0; i < parts.count; i++) {
        add_top(site, &site->manual, parts.items[i]);
        list_chapters(site, parts.items[i]);
    }
    add_subpages(site, site->home);
    for (size_t i = 0; i < chapters->count; i++)
        add_subpages(site, own_page(site, chapters->items[i]));
}
