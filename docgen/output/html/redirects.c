/* Writes the pages that stand at an earlier site's addresses.
 *
 * Each is a link to where the page went, and one for each of its anchors, which has that anchor as its id. A script
 * follows the one that the address names; with no script, the page goes on to the first. */

#include "output/html/page.h"

#include <string.h>

static void put_head(Html *out, const Redirect *redirect, const char *url) {
    html_open(out, TAG_HEAD, NULL);
    html_open(out, TAG_META, NULL);
    html_attribute(out, ATTR_CHARSET, "utf-8");
    html_element(out, TAG_TITLE, NULL, redirect->name);
    put_resource(out, "canonical", url);
    html_open(out, TAG_NOSCRIPT, NULL);
    html_refresh(out, url);
    html_close(out, TAG_NOSCRIPT);
    html_close(out, TAG_HEAD);
}

static void put_link(Html *out, const char *id, const char *url, const char *text) {
    html_open(out, TAG_P, NULL);
    html_open_link(out, url, NULL);
    html_id(out, id);
    html_text(out, text);
    html_close_link(out);
    html_close(out, TAG_P);
}

static void write_redirect(const Site *site, const Redirect *redirect, const char *url, Folder *folder) {
    Html out = html_start(redirect->path);
    out.moved = site->moved;
    html_open(&out, TAG_HTML, NULL);
    html_attribute(&out, ATTR_LANG, "en");
    put_head(&out, redirect, url);
    html_open(&out, TAG_BODY, redirect->has_lines ? "lines" : NULL);
    html_element(&out, TAG_P, NULL, "This page has moved.");
    put_link(&out, NULL, url, redirect->name);
    for (size_t i = 0; i < redirect->anchors.count; i++) {
        const MovedAnchor *anchor = &redirect->anchors.items[i];
        put_link(&out, anchor->anchor, anchor->url, anchor->name);
    }
    html_open(&out, TAG_SCRIPT, NULL);
    html_address(&out, REDIRECT_SCRIPT);
    html_close(&out, TAG_SCRIPT);
    html_close(&out, TAG_BODY);
    html_close(&out, TAG_HTML);
    g_autoptr(GString) text = html_finish(&out);
    folder_write(folder, redirect->path, text->str, text->len);
}

void write_redirects(const Site *site, Folder *folder) {
    const Appendix *appendix = &site->model->appendix;
    if (appendix->redirects.count == 0)
        return;
    g_autoptr(GHashTable) pages = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < site->pages.count; i++)
        g_hash_table_add(pages, (char *)site->pages.items[i]->url);

    for (size_t i = 0; i < appendix->redirects.count; i++) {
        const Redirect *redirect = appendix->redirects.items[i];
        g_autofree char *target = redirect->url ? g_strndup(redirect->url, strcspn(redirect->url, "#")) : NULL;
        bool has_target = target && g_hash_table_contains(pages, target);
        if (!g_hash_table_contains(pages, redirect->path))
            write_redirect(site, redirect, has_target ? redirect->url : site->home->url, folder);
    }
}
