/* Writes objects.inv, version 2, through which Sphinx's intersphinx links to this site. */
#include "base/error.h"
#include "output/outputs.h"

#include <string.h>
#include <zlib.h>

/* The object types of Sphinx's C and C++ domains. A name that C can spell is listed in both. */
static const struct {
    const char *c, *cxx;
} object_types[KIND_COUNT] = {
    [KIND_CLASS] = {NULL, "class"},
    [KIND_STRUCT] = {"struct", "class"},
    [KIND_UNION] = {"union", "union"},
    [KIND_ENUM] = {"enum", "enum"},
    [KIND_ENUMERATOR] = {"enumerator", "enumerator"},
    [KIND_FUNCTION] = {"function", "function"},
    [KIND_METHOD] = {NULL, "function"},
    [KIND_CONSTRUCTOR] = {NULL, "function"},
    [KIND_DESTRUCTOR] = {NULL, "function"},
    [KIND_FIELD] = {"member", "member"},
    [KIND_VARIABLE] = {"member", "member"},
    [KIND_ALIAS] = {"type", "type"},
    [KIND_MACRO] = {"macro", NULL},
    [KIND_CONCEPT] = {NULL, "concept"},
    [KIND_NAMESPACE] = {NULL, "type"},
};

/* Each entry is one line, whatever a title holds, and UTF-8, whatever a file is named. */
static void append_line(GString *out, char *line) {
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    if (strpbrk(valid, "\r\n"))
        g_strdelimit(valid, "\r\n", ' ');
    g_string_append_c(g_string_append(out, valid), '\n');
    g_free(line);
}

static bool is_c_name(const Symbol *symbol) {
    for (const Symbol *scope = symbol->parent; scope; scope = scope->parent)
        if (scope->kind == KIND_NAMESPACE || scope->kind == KIND_CLASS)
            return false;
    return !strpbrk(symbol->qualified_name, "< ");
}

static void append_symbol(GString *out, const Symbol *symbol) {
    if (symbol->kind == KIND_GROUP || symbol->kind == KIND_PAGE) {
        g_autofree char *name = g_utf8_make_valid(symbol->qualified_name, -1);
        g_autofree char *label = g_utf8_strdown(name, -1);
        append_line(out,
                    g_strdup_printf("%s std:label -1 %s %s", label, symbol->url, symbol->title ? symbol->title : "-"));
    }
    if (object_types[symbol->kind].cxx)
        append_line(out, g_strconcat(symbol->qualified_name, " cpp:", object_types[symbol->kind].cxx, " 1 ",
                                     symbol->url, " -", NULL));
    if (object_types[symbol->kind].c && is_c_name(symbol)) {
        g_autoptr(GString) name = g_string_new(symbol->qualified_name);
        g_string_replace(name, "::", ".", 0);
        append_line(out, g_strconcat(name->str, " c:", object_types[symbol->kind].c, " 1 ", symbol->url, " -", NULL));
    }
}

/* A name leads to one place, so only the first of its overloads is listed. */
static bool is_first_of_name(const Model *model, const Symbol *symbol) {
    const SymbolList *named = model_find(model, symbol->qualified_name);
    for (size_t i = 0; i < named->count; i++)
        if (named->items[i]->kind == symbol->kind)
            return named->items[i] == symbol;
    return true;
}

/* Moves the text through the compressor to the end of `out`. `flush` is Z_FINISH for the last of it. */
static void compress_text(z_stream *zlib, GString *text, int flush, GString *out) {
    zlib->next_in = (Bytef *)text->str;
    zlib->avail_in = (uInt)text->len;
    do {
        char buffer[1 << 14];
        zlib->next_out = (Bytef *)buffer;
        zlib->avail_out = sizeof buffer;
        deflate(zlib, flush);
        g_string_append_len(out, buffer, (gssize)(sizeof buffer - zlib->avail_out));
    } while (zlib->avail_out == 0);
    g_string_truncate(text, 0);
}

bool write_inventory(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    enum { PIECE_SIZE = 256 << 10 };
    g_autoptr(GString) out = g_string_new("# Sphinx inventory version 2\n");
    append_line(out, g_strconcat("# Project: ", settings->project.name, NULL));
    append_line(out, g_strconcat("# Version: ", settings->project.version, NULL));
    g_string_append(out, "# The remainder of this file is compressed using zlib.\n");

    z_stream zlib = {0};
    if (deflateInit(&zlib, Z_BEST_SPEED) != Z_OK)
        return fail(error, "there is no memory left to compress objects.inv");
    g_autoptr(GString) entries = g_string_new(NULL);
    for (size_t i = 0; i < model->symbols.count; i++) {
        if (*model->symbols.items[i]->qualified_name && is_first_of_name(model, model->symbols.items[i]))
            append_symbol(entries, model->symbols.items[i]);
        if (entries->len >= PIECE_SIZE)
            compress_text(&zlib, entries, Z_NO_FLUSH, out);
    }
    compress_text(&zlib, entries, Z_FINISH, out);
    deflateEnd(&zlib);
    folder_write(folder, "objects.inv", out->str, out->len);
    return true;
}
