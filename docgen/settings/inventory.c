/* Parses objects.inv and tag files. */
#include "settings/inventory.h"

#include "base/error.h"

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

typedef struct {
    char *kind, *name, *file, *anchor;
} Tag;

typedef struct {
    InventoryEntry *found;
    void *context;
    Tag compound, member;
    bool is_tagfile;
} TagReader;

static void tag_reset(Tag *tag, const char *kind) {
    g_free(tag->kind);
    g_free(tag->name);
    g_free(tag->file);
    g_free(tag->anchor);
    *tag = (Tag){.kind = g_strdup(kind)};
}

static void open_element(GMarkupParseContext *parser, const char *element, const char **names, const char **values,
                         void *data, GError **error) {
    (void)parser, (void)error;
    TagReader *reader = data;
    const char *kind = "";
    for (size_t i = 0; names[i]; i++)
        if (strcmp(names[i], "kind") == 0)
            kind = values[i];
    reader->is_tagfile |= strcmp(element, "tagfile") == 0;
    if (strcmp(element, "compound") == 0)
        tag_reset(&reader->compound, kind);
    else if (strcmp(element, "member") == 0)
        tag_reset(&reader->member, kind);
}

static void read_text(GMarkupParseContext *parser, const char *text, gsize length, void *data, GError **error) {
    (void)error;
    TagReader *reader = data;
    Tag *tag = reader->member.kind ? &reader->member : &reader->compound;
    const char *element = g_markup_parse_context_get_element(parser);
    char **field = g_strcmp0(element, "name") == 0                                                ? &tag->name
                   : g_strcmp0(element, "anchor") == 0                                            ? &tag->anchor
                   : g_strcmp0(element, "filename") == 0 || g_strcmp0(element, "anchorfile") == 0 ? &tag->file
                                                                                                  : NULL;
    if (field && !*field)
        *field = g_strndup(text, length);
}

static void report_tag(const TagReader *reader, const Tag *tag, const char *scope) {
    if (!tag->name || !tag->file)
        return;
    g_autofree char *name = scope ? g_strconcat(scope, "::", tag->name, NULL) : g_strdup(tag->name);
    /* Older versions of Doxygen leave the extension off. */
    g_autofree char *address = g_strconcat(tag->file, g_str_has_suffix(tag->file, "html") ? "" : ".html",
                                           tag->anchor && *tag->anchor ? "#" : "", tag->anchor, NULL);
    reader->found(name, address, reader->context);
}

static void close_element(GMarkupParseContext *parser, const char *element, void *data, GError **error) {
    (void)parser, (void)error;
    static const char *const scopes[] = {"namespace", "class", "struct", "union", NULL};
    TagReader *reader = data;
    const char *kind = reader->compound.kind ? reader->compound.kind : "";
    if (strcmp(element, "compound") == 0) {
        report_tag(reader, &reader->compound, NULL);
    } else if (strcmp(element, "member") == 0) {
        bool scoped = g_strv_contains(scopes, kind) && g_strcmp0(reader->member.kind, "friend") != 0;
        report_tag(reader, &reader->member, scoped ? reader->compound.name : NULL);
        tag_reset(&reader->member, NULL);
    }
}

static bool parse_tags(const char *bytes, size_t size, InventoryEntry *found, void *context, GError **error) {
    static const GMarkupParser handlers = {open_element, close_element, read_text, NULL, NULL};
    const char *start = memchr(bytes, '<', MIN(size, 16));
    TagReader reader = {.found = found, .context = context};
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&handlers, 0, &reader, NULL);
    bool parsed = !start || (g_markup_parse_context_parse(parser, start, bytes + size - start, error) &&
                             g_markup_parse_context_end_parse(parser, error));
    tag_reset(&reader.compound, NULL);
    tag_reset(&reader.member, NULL);
    return parsed &&
           (reader.is_tagfile || fail(error, "it is neither a Doxygen tag file nor a Sphinx inventory of version 2"));
}

bool inventory_parse(const char *bytes, size_t size, InventoryEntry *found, void *context, GError **error) {
    static const char sphinx[] = "# Sphinx inventory version 2";
    bool is_sphinx = size >= strlen(sphinx) && memcmp(bytes, sphinx, strlen(sphinx)) == 0;
    return (is_sphinx ? parse_sphinx : parse_tags)(bytes, size, found, context, error);
}
