/* Reads a Doxygen tag file. */
#include "settings/tagfile.h"

#include "base/error.h"

#include <string.h>

typedef struct {
    Arena *arena;
    TagEntryList *entries;
    TagEntry *open; /* the innermost */
    bool is_tagfile;
} TagReader;

static bool is_entry(const char *element) {
    static const char *const elements[] = {"compound", "member", "enumvalue", "docanchor", NULL};
    return g_strv_contains(elements, element);
}

/* The field that an element or an attribute of this name sets, or NULL. A short entry's own text is its name. */
static const char **field_of(TagEntry *entry, const char *name, bool is_attribute) {
    if (strcmp(name, "name") == 0 || strcmp(name, "enumvalue") == 0 || strcmp(name, "docanchor") == 0)
        return &entry->name;
    if (strcmp(name, "filename") == 0 || strcmp(name, "anchorfile") == 0 || (is_attribute && strcmp(name, "file") == 0))
        return &entry->page;
    if (strcmp(name, "anchor") == 0)
        return &entry->anchor;
    if (strcmp(name, "title") == 0)
        return &entry->title;
    if (strcmp(name, "path") == 0)
        return &entry->folder;
    if (strcmp(name, "arglist") == 0)
        return &entry->arguments;
    return is_attribute && strcmp(name, "kind") == 0 ? &entry->kind : NULL;
}

static void open_element(GMarkupParseContext *parser, const char *element, const char **names, const char **values,
                         void *data, GError **error) {
    (void)parser, (void)error;
    TagReader *reader = data;
    reader->is_tagfile |= strcmp(element, "tagfile") == 0;
    if (!is_entry(element))
        return;
    TagEntry *entry = ARENA_NEW(reader->arena, TagEntry);
    *entry = (TagEntry){arena_strdup(reader->arena, element), "", "", "", "", "", "", reader->open};
    for (size_t i = 0; names[i]; i++) {
        const char **field = field_of(entry, names[i], true);
        if (field)
            *field = arena_strdup(reader->arena, values[i]);
    }
    reader->open = entry;
}

static void read_text(GMarkupParseContext *parser, const char *text, gsize length, void *data, GError **error) {
    (void)error;
    TagReader *reader = data;
    const char **field =
        reader->open ? field_of(reader->open, g_markup_parse_context_get_element(parser), false) : NULL;
    if (field && !**field)
        *field = arena_strndup(reader->arena, text, length);
}

static void close_element(GMarkupParseContext *parser, const char *element, void *data, GError **error) {
    (void)parser, (void)error;
    TagReader *reader = data;
    if (!is_entry(element))
        return;
    TagEntry *entry = reader->open;
    reader->open = (TagEntry *)entry->parent;
    if (!*entry->name || !*entry->page)
        return;
    /* Older versions of Doxygen leave the extension off. */
    if (!g_str_has_suffix(entry->page, "html"))
        entry->page = arena_printf(reader->arena, "%s.html", entry->page);
    if (strcmp(element, "docanchor") == 0)
        entry->anchor = entry->name;
    LIST_PUSH(reader->arena, *reader->entries, entry);
}

bool tagfile_parse(Arena *arena, const char *bytes, size_t size, TagEntryList *entries, GError **error) {
    static const GMarkupParser handlers = {open_element, close_element, read_text, NULL, NULL};
    const char *start = memchr(bytes, '<', MIN(size, 16));
    TagReader reader = {.arena = arena, .entries = entries};
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&handlers, 0, &reader, NULL);
    if (start && !(g_markup_parse_context_parse(parser, start, bytes + size - start, error) &&
                   g_markup_parse_context_end_parse(parser, error)))
        return false;
    return reader.is_tagfile || fail(error, "it is not a Doxygen tag file");
}
