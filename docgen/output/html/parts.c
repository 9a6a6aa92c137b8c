/* Draws the links between the parts of a page that was split, through which its anchors go on working.
 *
 * On the first part, the link to each other part holds that part's anchors. A reader who has no JavaScript thus lands
 * on the link to follow, and theme/script/parts.js follows it for the others. */

#include "output/html/page.h"

#include <string.h>

/* More would make the first part too large in its turn. The script finds the rest in the list of anchors. */
enum { MOST_ANCHORS_IN_LINKS = 8000 };

static const char *anchor_list_path(const Page *first, Arena *arena) {
    return arena_printf(arena, "%s--anchors.js", first->path);
}

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void put_parts(Sheet *sheet, const Block *block) {
    Html *out = sheet->out;
    const Page *first = block->pages.items[0];
    html_open(out, TAG_NAV, "parts");
    html_attribute(out, ATTR_ARIA_LABEL, "Parts of this page");
    html_attribute(out, ATTR_DATA_ANCHORS, file_name(anchor_list_path(first, sheet->arena)));
    put_part_title(out, arena_printf(sheet->arena, "This page is in %u parts", first->parts->count));
    html_open(out, TAG_UL, NULL);
    size_t room = sheet->page == first ? MOST_ANCHORS_IN_LINKS : 0;
    for (size_t i = 0; i < block->pages.count; i++) {
        const Page *part = block->pages.items[i];
        html_open(out, TAG_LI, NULL);
        html_open_link(out, part->url, NULL);
        if (part == sheet->page)
            html_attribute(out, ATTR_ARIA_CURRENT, "page");
        for (size_t j = 0; part != first && j < part->anchors.count && room > 0; j++, room--)
            put_anchor(out, part->anchors.items[j]);
        html_text(out, part->part_title);
        html_close_link(out);
        html_close(out, TAG_LI);
    }
    html_close(out, TAG_UL);
    html_close(out, TAG_NAV);
}

void write_anchor_list(const Page *first, Folder *folder, Arena *arena) {
    g_autoptr(json_t) parts = json_array();
    for (size_t i = 0; i < first->parts->count; i++) {
        const Page *part = first->parts->items[i];
        json_t *anchors = json_array();
        for (size_t j = 0; j < part->anchors.count && !part->lines.text; j++)
            json_array_append_new(anchors, json_string(part->anchors.items[j]));
        json_array_append_new(parts, json_pack("{ss si so}", "url", file_name(part->url), "lastLine", part->lines.last,
                                               "anchors", anchors));
    }
    write_script_data(folder, anchor_list_path(first, arena), "gantrydocParts", parts);
}
