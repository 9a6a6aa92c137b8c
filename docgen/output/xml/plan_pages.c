/* Makes the compounds of pages, examples and groups. */
#include "output/xml/ids.h"
#include "output/xml/plan.h"

#include <string.h>

/* The site takes any README for its home page. Doxygen wants @mainpage, or a setting. */
static bool is_main_page(const XmlPlan *plan, const Symbol *page) {
    return page == plan->model->home && (page->label || plan->settings->input.home);
}

/* The folder that a page describes: that of its @dir, or the one that it is the README of. */
static Compound *described_folder(const XmlPlan *plan, const Symbol *page) {
    if (page->folder)
        return g_hash_table_lookup(plan->by_name, page->folder);
    if (page->page_origin != PAGE_OF_FILE || page->label || is_main_page(plan, page))
        return NULL;
    const char *path = page->location.file->absolute;
    g_autofree char *folder = g_path_get_dirname(path);
    bool is_readme = g_ascii_strcasecmp(strrchr(path, '/'), "/README.md") == 0;
    return is_readme ? g_hash_table_lookup(plan->by_name, folder) : NULL;
}

/*   docs/a.md  ->  md_docs_2a   */
static const char *id_of_markdown(const XmlPlan *plan, const Symbol *page) {
    const char *path = plan_shown_path(plan, &plan->settings->xml.strip_from_paths, page->location.file->absolute);
    const char *dot = strrchr(path, '.');
    return id_escaped(plan, "md_", dot ? arena_strndup(plan->arena, path, (size_t)(dot - path)) : path);
}

static void add_titled(XmlPlan *plan, const Symbol *page, const char *name, const char *id, const char *untitled) {
    plan_add_compound(plan, COMPOUND_PAGE, page, name, id)->title = page->title ? page->title : untitled;
}

/* A page that gantrydoc made itself has neither a label nor a file, and gets no compound. */
static void add_page(XmlPlan *plan, const Symbol *page) {
    Compound *folder = described_folder(plan, page);
    if (folder && !folder->symbol) {
        folder->symbol = page;
        plan_add_target(plan, page, (LinkTarget){folder->id, folder, NULL});
    } else if (page->page_origin == PAGE_OF_EXAMPLE) {
        plan_add_compound(plan, COMPOUND_EXAMPLE, page, page->name, id_of_example(plan, page->name));
    } else if (is_main_page(plan, page)) {
        add_titled(plan, page, "index", "indexpage", plan->settings->project.name);
    } else if (page->label) {
        add_titled(plan, page, page->label, id_of_label(plan, page->label), page->label);
    } else if (page->page_origin == PAGE_OF_FILE) {
        const char *id = id_of_markdown(plan, page);
        add_titled(plan, page, id, id, page->name);
    }
}

void plan_pages(XmlPlan *plan) {
    for (size_t i = 0; i < plan->model->symbols.count; i++) {
        const Symbol *symbol = plan->model->symbols.items[i];
        if (symbol->kind == KIND_PAGE)
            add_page(plan, symbol);
        if (symbol->kind != KIND_GROUP)
            continue;
        const char *id = id_escaped(plan, "group__", symbol->name);
        plan_add_compound(plan, COMPOUND_GROUP, symbol, symbol->name, id)->title = symbol->title;
    }
}
