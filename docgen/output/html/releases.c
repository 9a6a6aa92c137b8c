/* Writes what joins the sites of several releases: their list, and each one's addresses. */

#include "output/html/releases.h"

#include "output/html/page.h"

static void put_list_head(Html *out, const char *title, bool leads_on) {
    html_open(out, TAG_HEAD, NULL);
    html_open(out, TAG_META, NULL);
    html_attribute(out, ATTR_CHARSET, "utf-8");
    put_meta(out, "viewport", "width=device-width, initial-scale=1");
    if (leads_on)
        html_refresh(out, RELEASES_LATEST "/index.html");
    html_element(out, TAG_TITLE, NULL, title);
    put_resource(out, "stylesheet", RELEASES_LATEST "/" THEME_STYLE);
    html_close(out, TAG_HEAD);
}

static void write_list_page(const char *url, const char *project, const StringList *names, const char *latest,
                            Folder *root) {
    g_autofree char *title = g_strconcat("Releases of ", project, NULL);
    Html out = html_start(url);
    html_open(&out, TAG_HTML, NULL);
    html_attribute(&out, ATTR_LANG, "en");
    put_list_head(&out, title, g_str_equal(url, "index.html"));
    html_open(&out, TAG_BODY, NULL);
    html_open(&out, TAG_MAIN, NULL);
    html_element(&out, TAG_H1, NULL, title);
    html_open(&out, TAG_UL, NULL);
    for (size_t i = 0; i < names->count; i++) {
        g_autofree char *home = g_strconcat(names->items[i], "/index.html", NULL);
        html_open(&out, TAG_LI, NULL);
        html_link(&out, home, names->items[i]);
        html_text(&out, g_str_equal(names->items[i], latest) ? " (latest)" : "");
        html_close(&out, TAG_LI);
    }
    html_close(&out, TAG_UL);
    html_close(&out, TAG_MAIN);
    html_close(&out, TAG_BODY);
    html_close(&out, TAG_HTML);
    g_autoptr(GString) text = html_finish(&out);
    folder_write(root, url, text->str, text->len);
}

void write_release_list(const char *project, const StringList *names, const char *latest, Folder *root) {
    json_t *list = json_array();
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(list, json_string(names->items[i]));
    g_autoptr(json_t) data = json_pack("{so ss}", "names", list, "latest", latest);
    write_script_data(root, RELEASES_SCRIPT, "gantrydocReleases", data);
    write_list_page(RELEASES_PAGE, project, names, latest, root);
    write_list_page("index.html", project, names, latest, root);
}

void write_addresses(const Site *site, Folder *folder) {
    json_t *pages = json_array(), *symbols = json_array();
    for (size_t i = 0; i < site->pages.count; i++)
        json_array_append_new(pages, json_string(site->pages.items[i]->url));
    for (size_t i = 0; i < site->model->symbols.count; i++) {
        const Symbol *symbol = site->model->symbols.items[i];
        g_autofree char *name = g_utf8_make_valid(layout_title(symbol), -1);
        json_array_append_new(symbols, json_pack("[sss]", symbol->id, name, symbol->url));
    }
    g_autoptr(json_t) data = json_pack("{so so}", "pages", pages, "symbols", symbols);
    write_script_data(folder, "assets/addresses.js", "gantrydocAddresses", data);
}
