/* Draws what surrounds a page's content: the head, the bar, the breadcrumb, the title and the footer. */

#include "output/html/page.h"
#include "output/html/releases.h"

#define MAIN_ID "site-main"

void put_meta(Html *out, const char *name, const char *content) {
    html_open(out, TAG_META, NULL);
    html_attribute(out, ATTR_NAME, name);
    html_attribute(out, ATTR_CONTENT, content);
}

void put_resource(Html *out, const char *relation, const char *url) {
    if (!url)
        return;
    html_open(out, TAG_LINK, NULL);
    html_attribute(out, ATTR_REL, relation);
    html_address(out, url);
}

static void put_script(Html *out, const char *url) {
    html_open(out, TAG_SCRIPT, NULL);
    html_address(out, url);
    html_close(out, TAG_SCRIPT);
}

static void put_head(Sheet *sheet, const Assets *assets) {
    Html *out = sheet->out;
    const Page *page = sheet->page;
    const char *project = sheet->site->settings->project.name;
    html_open(out, TAG_HEAD, NULL);
    html_open(out, TAG_META, NULL);
    html_attribute(out, ATTR_CHARSET, "utf-8");
    put_meta(out, "viewport", "width=device-width, initial-scale=1");
    put_meta(out, "generator", "gantrydoc");
    if (page->symbol && page->symbol->doc && page->symbol->doc->brief)
        put_meta(out, "description", arena_take(sheet->arena, doc_plain_text(page->symbol->doc->brief)));

    html_open(out, TAG_TITLE, NULL);
    const Page *whole = page->parts ? page->parts->items[0] : page;
    if (page != whole)
        html_printf(out, "%s · ", page->part_title);
    if (whole->kind == PAGE_USES || whole->kind == PAGE_SOURCE)
        html_printf(out, "%s ", page->genre);
    if (page->kind != PAGE_HOME)
        html_printf(out, "%s · ", page->title);
    html_text(out, project);
    html_close(out, TAG_TITLE);

    put_resource(out, "icon", assets->logo ? assets->logo : THEME_ICON);
    put_resource(out, "stylesheet", THEME_STYLE);
    put_resource(out, "stylesheet", assets->stylesheet);
    put_script(out, THEME_SCRIPT);
    html_close(out, TAG_HEAD);
}

static void put_bar(Sheet *sheet, const Assets *assets) {
    Html *out = sheet->out;
    const ProjectSettings *project = &sheet->site->settings->project;
    html_open(out, TAG_HEADER, "bar");
    html_open_link(out, "#" MAIN_ID, "skip");
    html_text(out, "Skip to the content");
    html_close_link(out);
    html_open_link(out, "#" MENU_ID, "skip");
    html_text(out, "Skip to the sidebar");
    html_close_link(out);
    html_open_link(out, sheet->site->home->url, "brand");
    if (assets->logo) {
        html_open(out, TAG_IMG, NULL);
        html_address(out, assets->logo);
        html_attribute(out, ATTR_ALT, "");
    }
    html_text(out, project->name);
    const char *release = sheet->site->settings->output.release;
    if (project->version && !release) {
        html_text(out, " ");
        html_element(out, TAG_SPAN, NULL, project->version);
    }
    html_close_link(out);
    if (release) {
        html_open_link(out, "../" RELEASES_PAGE, "release");
        html_text(out, release);
        html_close_link(out);
    }
    html_open_link(out, "#" MENU_ID, "menu");
    html_text(out, "Menu");
    html_close_link(out);
    html_close(out, TAG_HEADER);
}

static void put_title(Sheet *sheet, const PageList *trail) {
    Html *out = sheet->out;
    LinkList crumbs = {0}, actions = layout_actions(sheet->site, sheet->page, sheet->arena);
    for (size_t i = 0; i < trail->count && trail->count > 1; i++)
        LIST_PUSH(sheet->arena, crumbs, (Link){trail->items[i]->name, trail->items[i]->url});

    html_open(out, TAG_DIV, "above");
    if (crumbs.count > 0) {
        html_open(out, TAG_NAV, NULL);
        html_attribute(out, ATTR_ARIA_LABEL, "Breadcrumb");
        put_link_list(sheet, TAG_OL, &crumbs);
        html_close(out, TAG_NAV);
    }
    if (actions.count > 0)
        put_link_list(sheet, TAG_UL, &actions);
    html_close(out, TAG_DIV);

    html_open(out, TAG_H1, NULL);
    if (sheet->page->genre) {
        html_element(out, TAG_SPAN, "kind", sheet->page->genre);
        html_text(out, " ");
    }
    html_text(out, sheet->page->title);
    html_close(out, TAG_H1);
}

static void put_neighbour(Html *out, Link link, const char *class, const char *word) {
    if (!link.url)
        return;
    html_open_link(out, link.url, class);
    html_element(out, TAG_SPAN, "muted", word);
    html_text(out, link.text);
    html_close_link(out);
}

static void put_neighbours(Sheet *sheet) {
    Neighbours neighbours = layout_neighbours(sheet->site, sheet->page);
    if (!neighbours.previous.url && !neighbours.next.url)
        return;
    html_open(sheet->out, TAG_NAV, "neighbours");
    html_attribute(sheet->out, ATTR_ARIA_LABEL, sheet->page->parts ? "Neighbouring parts" : "Chapters");
    put_neighbour(sheet->out, neighbours.previous, NULL, "Previous ");
    put_neighbour(sheet->out, neighbours.next, "next", "Next ");
    html_close(sheet->out, TAG_NAV);
}

static void put_main(Sheet *sheet, const PageList *trail) {
    Html *out = sheet->out;
    html_open(out, TAG_MAIN, NULL);
    html_id(out, MAIN_ID);
    put_title(sheet, trail);
    BlockList blocks = layout_page(sheet->site, sheet->page, sheet->arena);
    put_blocks(sheet, &blocks);
    put_neighbours(sheet);

    const char *footer = sheet->site->settings->project.footer;
    html_open(out, TAG_FOOTER, NULL);
    if (footer)
        html_element(out, TAG_P, NULL, footer);
    html_element(out, TAG_P, NULL, "Made with gantrydoc");
    html_close(out, TAG_FOOTER);
    html_close(out, TAG_MAIN);
}

bool put_page(Html *out, const Site *site, const Page *page, const Assets *assets, Arena *arena) {
    Sheet sheet = {out, site, page, arena, .level = 1};
    PageList trail = layout_trail(site, page, arena);
    html_open(out, TAG_HTML, NULL);
    html_attribute(out, ATTR_LANG, "en");
    html_attribute(out, ATTR_DATA_ROOT, arena_take(arena, html_root(out)));
    put_head(&sheet, assets);
    html_open(out, TAG_BODY, NULL);
    put_bar(&sheet, assets);
    html_open(out, TAG_DIV, "frame");
    put_main(&sheet, &trail);
    put_contents(&sheet);
    put_menu(&sheet, &trail);
    html_close(out, TAG_DIV);
    if (sheet.has_math && assets->has_katex) {
        put_resource(out, "stylesheet", KATEX_STYLE);
        put_script(out, KATEX_SCRIPT);
    }
    html_close(out, TAG_BODY);
    html_close(out, TAG_HTML);
    return sheet.has_math;
}
