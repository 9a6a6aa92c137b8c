/* The pages of the project's folders, and the home page of a project that has written none. */

#include "output/layout/compose.h"

#include <string.h>

/* What keeps these pages from growing with the whole project. */
enum { MOST_MEMBERS = 600, MOST_ENTRIES = 500, MOST_IN_OVERVIEW = 100 };

static const char *const entry_columns[] = {"Name", "Brief", NULL};

/* The length of the folder, with its slash, that holds every header's page. */
static size_t shared_folder(const SymbolList *headers) {
    const char *first = headers->items[0]->page;
    size_t length = strlen(first);
    for (size_t i = 1; i < headers->count; i++) {
        size_t same = 0;
        while (same < length && first[same] == headers->items[i]->page[same])
            same++;
        length = same;
    }
    while (first[length - 1] != '/')
        length--;
    return length;
}

static const char *folder_of(Arena *arena, const char *path) {
    return arena_take(arena, g_path_get_dirname(path));
}

typedef struct {
    Site *site;
    Page *root;
    size_t root_length;
    GHashTable *by_path; /* In lower case, so that no two folders' pages differ only in case. */
} Folders;

/* A folder that @dir describes has its page already. */
static Page *add_folder(Site *site, const char *path, const char *title) {
    Page *page = NULL;
    for (size_t i = 0; i < site->described_folders.count; i++)
        if (strcmp(site->described_folders.items[i]->path, path) == 0)
            page = site->described_folders.items[i];
    if (!page)
        return add_page(site, PAGE_FOLDER, path, title);
    page->kind = PAGE_FOLDER;
    page->title = page->name = title;
    return page;
}

/* Puts the page under its folder, which is made if it is the first there. */
static void place(Folders *folders, Page *page, const char *path) {
    Site *site = folders->site;
    const char *folder_path = folder_of(site->arena, path);
    const char *key = arena_take(site->arena, g_ascii_strdown(folder_path, -1));
    Page *folder = strlen(key) < folders->root_length ? folders->root : g_hash_table_lookup(folders->by_path, key);
    if (!folder) {
        /* No header's page can have two dashes together in its name. */
        const char *own_path = arena_printf(site->arena, "%s--folder", folder_path);
        folder = add_folder(site, own_path, folder_of(site->arena, page->title));
        folder->genre = "Folder";
        g_hash_table_insert(folders->by_path, (char *)key, folder);
        place(folders, folder, folder_path);
    }
    page->name = arena_take(site->arena, g_path_get_basename(page->title));
    add_child(site, folder, page);
}

static int compare_entries(const void *first, const void *second) {
    return ((*(Page *const *)first)->kind == PAGE_HEADER) - ((*(Page *const *)second)->kind == PAGE_HEADER);
}

static void put_folders_first(Page *folder) {
    LIST_SORT(folder->children, compare_entries);
    for (size_t i = 0; i < folder->children.count; i++) {
        folder->children.items[i]->position = i;
        put_folders_first(folder->children.items[i]);
    }
}

static size_t count_headers(const Page *page) {
    size_t count = page->kind == PAGE_HEADER;
    for (size_t i = 0; i < page->children.count; i++)
        count += count_headers(page->children.items[i]);
    return count;
}

static void add_entry(Arena *arena, RowList *rows, const Page *entry) {
    Cell name = {CELL_CODE, .text = entry->name, .url = entry->url};
    Cell brief = brief_cell(entry->symbol);
    if (entry->kind == PAGE_FOLDER) {
        size_t count = count_headers(entry);
        name.text = arena_printf(arena, "%s/", entry->name);
        if (!brief.doc)
            brief.text = arena_printf(arena, "%zu header%s", count, count == 1 ? "" : "s");
    }
    ADD_ROW(arena, rows, 0, name, brief);
}

static void add_folder_comment(PageDraft *draft, const Page *folder) {
    if (folder->symbol)
        add_block(draft, (Block){BLOCK_COMMENT, .symbol = folder->symbol, .level = 1});
}

/* A folder with very many entries is a list, in parts. */
static void split_large(Site *site, Page *folder) {
    for (size_t i = 0; i < folder->children.count; i++)
        split_large(site, folder->children.items[i]);
    if (folder->children.count <= MOST_ENTRIES)
        return;
    Block list = {BLOCK_TABLE, .columns = entry_columns};
    for (size_t i = 0; i < folder->children.count; i++)
        add_entry(site->arena, &list.rows, folder->children.items[i]);
    PageDraft lead = {site, site->arena, {0}};
    add_folder_comment(&lead, folder);
    fill_list(site, folder, &lead.blocks, list);
}

/* A folder that @dir describes, though it is no part of its headers' addresses, is listed at the top with them. */
static void add_unplaced_folder(Site *site, Page *root, Page *folder, const SymbolList *headers) {
    const char *inside = arena_printf(site->arena, "%s/", folder->symbol->folder);
    Block list = {BLOCK_TABLE, .columns = entry_columns};
    for (size_t i = 0; i < headers->count; i++)
        if (g_str_has_prefix(headers->items[i]->location.file->absolute, inside))
            ADD_ROW(site->arena, &list.rows, 0, name_cell(headers->items[i]), brief_cell(headers->items[i]));
    if (list.rows.count == 0)
        return;
    folder->kind = PAGE_FOLDER;
    folder->genre = "Folder";
    folder->title = folder->name = arena_strndup(site->arena, folder->title, strlen(folder->title) - 1);
    add_child(site, root, folder);
    PageDraft lead = {site, site->arena, {0}};
    add_folder_comment(&lead, folder);
    fill_list(site, folder, &lead.blocks, list);
}

Page *plan_folders(Site *site) {
    SymbolList headers = symbols_of_kind(site, 1U << KIND_FILE);
    if (headers.count == 0)
        return NULL;
    LIST_SORT(headers, compare_titles);
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    Folders folders = {site, add_folder(site, "files", "Headers"), shared_folder(&headers), by_path};
    for (size_t i = 0; i < headers.count; i++)
        place(&folders, own_page(site, headers.items[i]), headers.items[i]->page);
    for (size_t i = 0; i < site->described_folders.count; i++)
        if (site->described_folders.items[i]->kind != PAGE_FOLDER)
            add_unplaced_folder(site, folders.root, site->described_folders.items[i], &headers);
    put_folders_first(folders.root);
    split_large(site, folders.root);
    return folders.root;
}

static void add_header_members(PageDraft *draft, const Page *header) {
    add_heading(draft, 2, "list", header->name, header->url);
    if (brief_cell(header->symbol).doc)
        add_block(draft, (Block){BLOCK_PROSE, .doc = brief_cell(header->symbol).doc});
    SymbolList members = {0};
    CategoryList categories = categorise(draft->arena, header->symbol, &header->symbol->members);
    for (size_t i = 0; i < categories.count; i++)
        for (size_t j = 0; j < categories.items[i].symbols.count; j++)
            if (categories.items[i].symbols.items[j]->kind != KIND_NAMESPACE)
                LIST_PUSH(draft->arena, members, categories.items[i].symbols.items[j]);
    add_summary(draft, NULL, &members);
}

void compose_folder(PageDraft *draft, const Page *page) {
    add_folder_comment(draft, page);
    size_t members = 0;
    for (size_t i = 0; i < page->children.count; i++)
        members += page->children.items[i]->symbol ? page->children.items[i]->symbol->members.count : 0;

    Block entries = {BLOCK_TABLE, .columns = entry_columns};
    for (size_t i = 0; i < page->children.count; i++)
        if (page->children.items[i]->kind == PAGE_FOLDER || members > MOST_MEMBERS)
            add_entry(draft->arena, &entries.rows, page->children.items[i]);
    if (entries.rows.count > 0)
        add_block(draft, entries);
    for (size_t i = 0; i < page->children.count && members <= MOST_MEMBERS; i++)
        if (page->children.items[i]->kind == PAGE_HEADER)
            add_header_members(draft, page->children.items[i]);
}

/* The top of one part of the menu, as a table. */
static void add_overview_of(PageDraft *draft, const Page *list) {
    Block table = {BLOCK_TABLE, .columns = entry_columns};
    size_t count = 0;
    for (size_t i = 0; i < list->children.count; i++) {
        const Page *entry = list->children.items[i];
        if (entry->parent != list || ++count > MOST_IN_OVERVIEW)
            continue;
        if (list->kind == PAGE_FOLDER)
            add_entry(draft->arena, &table.rows, entry);
        else
            ADD_ROW(draft->arena, &table.rows, 0, name_cell(entry->symbol), brief_cell(entry->symbol));
    }
    if (count == 0)
        return;
    add_heading(draft, 2, "list", list->title, list->url);
    add_block(draft, table);
    if (count > MOST_IN_OVERVIEW) {
        Block more = {.kind = BLOCK_TEXT};
        LIST_PUSH(draft->arena, more.links, (Link){arena_printf(draft->arena, "All %zu", count), list->url});
        add_block(draft, more);
    }
}

void compose_overview(PageDraft *draft) {
    const Site *site = draft->site;
    SymbolList chapters = site->model->pages;
    chapters.count = MIN(chapters.count, MOST_IN_OVERVIEW);
    if (chapters.count > 0) {
        add_heading(draft, 2, "list", "Manual", NULL);
        add_summary(draft, NULL, &chapters);
    }
    for (size_t i = 0; i < site->reference.count; i++)
        add_overview_of(draft, site->reference.items[i]);
}
