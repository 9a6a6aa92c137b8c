/* Parses objects.inv and tag files. */
#include "settings/inventory.h"

#include "base/error.h"
#include "settings/tagfile.h"

#include <string.h>
#include <zlib.h>

/* ---- objects.inv ---- */

static bool inflate_text(const char *bytes, size_t size, GString *text, GError **error) {
    z_stream stream = {.next_in = (Bytef *)bytes, .avail_in = (uInt)size};
    int status = inflateInit(&stream);
    while (status == Z_OK && text->len <= INVENTORY_SIZE_LIMIT) {
        char chunk[1 << 16];
        stream.next_out = (Bytef *)chunk;
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        g_string_append_len(text, chunk, (gssize)(sizeof chunk - stream.avail_out));
    }
    inflateEnd(&stream);
    if (text->len > INVENTORY_SIZE_LIMIT)
        return fail(error, "it unpacks to more than the limit of %d MiB", INVENTORY_SIZE_LIMIT >> 20);
    return status == Z_STREAM_END || fail(error, "its compressed part is damaged or cut short");
}

/* A line is `name domain:type priority address title`, and the name may have spaces in it. */
static void parse_sphinx_line(const GRegex *pattern, const char *line, InventoryEntry *found, void *context) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_utf8_validate(line, -1, NULL) || !g_regex_match(pattern, line, 0, &match))
        return;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_autoptr(GString) name = g_string_new(parts[1]);
    g_autoptr(GString) address = g_string_new(parts[3]);
    if (g_str_has_suffix(address->str, "$"))
        g_string_append(g_string_truncate(address, address->len - 1), name->str);
    if (parts[2][0] == 'c' && parts[2][1] == ':')
        g_string_replace(name, ".", "::", 0);
    if (!g_str_has_suffix(parts[2], "Param"))
        found(name->str, address->str, context);
}

static bool parse_sphinx(const char *bytes, size_t size, InventoryEntry *found, void *context, GError **error) {
    const char *body = bytes, *end = bytes + size;
    for (int line = 0; line < 4; line++) {
        body = memchr(body, '\n', end - body);
        if (!body)
            return fail(error, "it is cut short");
        body++;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    if (!inflate_text(body, end - body, text, error))
        return false;
    g_autoptr(GRegex) pattern = g_regex_new("^(.{1,1000}?) ((?:c|cpp):\\w+|std:label) -?\\d+ (\\S+)", 0, 0, NULL);
    char *rest = NULL;
    for (char *line = strtok_r(text->str, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        parse_sphinx_line(pattern, line, found, context);
    return true;
}

/* ---- Tag files ---- */

static void report_tag(Arena *arena, const TagEntry *entry, InventoryEntry *found, void *context) {
    static const char *const scopes[] = {"namespace", "class", "struct", "union", NULL};
    const TagEntry *compound = entry->parent;
    bool is_scoped = compound && g_strv_contains(scopes, compound->kind) && strcmp(entry->kind, "friend") != 0;
    found(is_scoped ? arena_printf(arena, "%s::%s", compound->name, entry->name) : entry->name,
          *entry->anchor ? arena_printf(arena, "%s#%s", entry->page, entry->anchor) : entry->page, context);
}

static bool parse_tags(const char *bytes, size_t size, InventoryEntry *found, void *context, GError **error) {
    if (!g_strstr_len(bytes, (gssize)size, "<tagfile"))
        return fail(error, "it is neither a Doxygen tag file nor a Sphinx inventory of version 2");
    g_autoptr(Arena) arena = arena_new();
    TagEntryList entries = {0};
    if (!tagfile_parse(arena, bytes, size, &entries, error))
        return false;
    for (size_t i = 0; i < entries.count; i++) {
        const TagEntry *entry = entries.items[i];
        bool is_inside_member = entry->parent && entry->parent->parent;
        if (!is_inside_member && strcmp(entry->kind, "docanchor") != 0)
            report_tag(arena, entry, found, context);
    }
    return true;
}

bool inventory_parse(const char *bytes, size_t size, InventoryEntry *found, void *context, GError **error) {
    static const char sphinx[] = "# Sphinx inventory version 2";
    bool is_sphinx = size >= strlen(sphinx) && memcmp(bytes, sphinx, strlen(sphinx)) == 0;
    return (is_sphinx ? parse_sphinx : parse_tags)(bytes, size, found, context, error);
}
