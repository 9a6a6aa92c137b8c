/* Writes a model as Markdown pages for MkDocs: the same pages as the HTML, and their menu. */

#include "output/markdown/writer.h"
#include "output/outputs.h"

#include <jansson.h>

/* MkDocs would take the HTML pages for pages of its own. */
const char *md_folder(const Settings *settings) {
    return settings->output.formats & FORMAT_HTML ? "markdown/" : "";
}

static void put_title(MarkdownPage *sheet, const Page *page) {
    md_heading(sheet, 1, NULL);
    md_text(sheet, page->genre ? arena_printf(sheet->arena, "%s %s", page->genre, page->title) : page->title);

    PageList trail = layout_trail(sheet->site, page, sheet->arena);
    LinkList crumbs = {0}, actions = layout_actions(sheet->site, page, sheet->arena);
    for (size_t i = 0; i + 1 < trail.count; i++)
        LIST_PUSH(sheet->arena, crumbs, (Link){trail.items[i]->name, trail.items[i]->url});
    md_block(sheet);
    md_links(sheet, &crumbs, " › ");
    md_text(sheet, crumbs.count > 0 && actions.count > 0 ? " ·" : "");
    md_links(sheet, &actions, " · ");
}

/* A reader who has no menu still needs a way to each list. */
static void put_lists(MarkdownPage *sheet) {
    const PageList *parts[] = {&sheet->site->reference, &sheet->site->appendix};
    LinkList links = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        for (size_t j = 0; j < parts[i]->count; j++)
            LIST_PUSH(sheet->arena, links, (Link){parts[i]->items[j]->name, parts[i]->items[j]->url});
    md_block(sheet);
    md_links(sheet, &links, " · ");
}

static void write_page(const Site *site, const Page *page, Arena *arena, void *folder) {
    g_autoptr(GString) out = g_string_sized_new(4096), margin = g_string_new(NULL);
    MarkdownPage sheet = {
        .out = out, .margin = margin, .at_block = true, .site = site, .page = page->path, .arena = arena};
    put_title(&sheet, page);
    BlockList blocks = layout_page(site, page, arena);
    md_blocks(&sheet, &blocks);
    if (page == site->home)
        put_lists(&sheet);
    if (!sheet.at_block)
        md_line(&sheet);
    folder_write(folder, arena_printf(arena, "%s%s.md", md_folder(site->settings), page->path), out->str, out->len);
}

/* MkDocs puts a title into its pages as it stands, so it is escaped for HTML; and a JSON string is a YAML one. */
static void put_menu_entry(GString *out, int depth, const char *title, const char *path) {
    g_autofree char *escaped = g_markup_escape_text(title, -1);
    json_t *string = json_string(escaped);
    g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    json_decref(string);
    g_string_append_printf(out, "%*s- %s:", 4 * depth + 2, "", quoted);
    if (path)
        g_string_append_printf(out, " %s.md", path);
    g_string_append_c(out, '\n');
}

static void put_menu(GString *out, const PageList *pages, const Page *parent, int depth) {
    for (size_t i = 0; i < pages->count; i++) {
        const Page *page = pages->items[i];
        if (page->parent != parent)
            continue;
        put_menu_entry(out, depth, page->name, page->children.count > 0 ? NULL : page->path);
        if (page->children.count == 0)
            continue;
        put_menu_entry(out, depth + 1, page->name, page->path);
        put_menu(out, &page->children, page, depth + 1);
    }
}

static void write_menu(const Site *site, Folder *folder) {
    g_autoptr(GString) out = g_string_new("# The menu of these pages. Name this file in mkdocs.yml's INHERIT.\nnav:\n");
    put_menu(out, &site->manual, NULL, 0);
    put_menu(out, &site->reference, NULL, 0);
    put_menu(out, &site->appendix, NULL, 0);
    folder_write(folder, arena_printf(site->arena, "%snav.yml", md_folder(site->settings)), out->str, out->len);
}

bool write_markdown(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    (void)error;
    g_autoptr(Site) site = site_plan(model, settings);
    site_split(site);
    site_each_page(site, write_page, folder);
    write_menu(site, folder);
    return true;
}
