/* Writes a model as a site of HTML pages. */

#include "output/html/page.h"
#include "output/outputs.h"
#include "output/search/search.h"

typedef struct {
    Folder *folder;
    Assets assets;
    gint has_math;
} Job;

static void write_page(const Site *site, const Page *page, Arena *arena, void *context) {
    Job *job = context;
    Html out = html_start(page->url);
    out.moved = g_hash_table_size(site->moved) > 0 ? site->moved : NULL;
    if (put_page(&out, site, page, &job->assets, arena))
        g_atomic_int_set(&job->has_math, true);
    g_autoptr(GString) text = html_finish(&out);
    folder_write(job->folder, page->url, text->str, text->len);
    if (page->parts && page->parts->items[0] == page)
        write_anchor_list(page, job->folder, arena);
    /* It is made here so that the other threads go on with pages meanwhile. */
    if (page == site->pages.items[0])
        write_search_index(site, job->folder);
}

bool write_html(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    g_autoptr(Site) site = site_plan(model, settings);
    site_split(site);
    Job job = {.folder = folder};
    if (!write_assets(settings, folder, &job.assets, site->arena, error))
        return false;
    if (settings->output.release)
        write_addresses(site, folder);
    site_each_page(site, write_page, &job);
    write_redirects(site, folder);
    return !job.has_math || !job.assets.has_katex || write_katex(folder, error);
}
