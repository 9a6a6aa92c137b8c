/* Writes doxygen.tag, through which Doxygen's TAGFILES links to this site. */
#include "base/error.h"
#include "output/outputs.h"

#include <string.h>

/* Doxygen's kinds. A symbol with a page of its own is a compound, and any other a member. */
static const char *const kinds[KIND_COUNT] = {
    [KIND_NAMESPACE] = "namespace", [KIND_GROUP] = "group",      [KIND_FILE] = "file",
    [KIND_PAGE] = "page",           [KIND_CLASS] = "class",      [KIND_STRUCT] = "struct",
    [KIND_UNION] = "union",         [KIND_ENUM] = "enumeration", [KIND_ENUMERATOR] = "enumvalue",
    [KIND_FUNCTION] = "function",   [KIND_METHOD] = "function",  [KIND_CONSTRUCTOR] = "function",
    [KIND_DESTRUCTOR] = "function", [KIND_FIELD] = "variable",   [KIND_VARIABLE] = "variable",
    [KIND_ALIAS] = "typedef",       [KIND_MACRO] = "define",     [KIND_CONCEPT] = "typedef",
};

/* Most texts are names, which need no escaping. */
static bool is_plain(const char *text) {
    while (*text >= ' ' && *text <= '~' && *text != '&' && *text != '<' && *text != '>' && *text != '\'' &&
           *text != '"')
        text++;
    return !*text;
}

static char *escape(const char *text) {
    /* A file's name may be in any encoding. */
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_markup_escape_text(valid, -1);
}

static void append_element(GString *out, const char *name, const char *text) {
    g_autofree char *escaped = text && !is_plain(text) ? escape(text) : NULL;
    g_string_append_c(out, '<');
    g_string_append(out, name);
    g_string_append_c(out, '>');
    if (text)
        g_string_append(out, escaped ? escaped : text);
    g_string_append_c(out, '<');
    g_string_append_c(out, '/');
    g_string_append(out, name);
    g_string_append_c(out, '>');
}

static char *argument_list(const Symbol *symbol) {
    GString *list = g_string_new(NULL);
    if (symbol->is_callable && symbol->kind != KIND_VARIABLE && symbol->kind != KIND_FIELD) {
        g_string_append_c(list, '(');
        for (size_t i = 0; i < symbol->params.count; i++) {
            const Parameter *param = &symbol->params.items[i];
            g_string_append(g_string_append(list, i ? ", " : ""),
                            param->type.text && *param->type.text ? param->type.text : param->name);
        }
        g_string_append_c(list, ')');
    }
    return g_string_free(list, false);
}

static void append_member(GString *out, const Symbol *symbol) {
    g_autofree char *arguments = argument_list(symbol);
    g_autofree char *page = g_strconcat(symbol->page, ".html", NULL);
    g_string_append(g_string_append(g_string_append(out, "  <member kind=\""), kinds[symbol->kind]), "\">");
    append_element(out, "type", symbol->result.text);
    append_element(out, "name", symbol->name);
    append_element(out, "anchorfile", page);
    append_element(out, "anchor", symbol->anchor);
    append_element(out, "arglist", arguments);
    g_string_append(out, "</member>\n");
}

/* Doxygen makes a member's name from its compound's, so a C function that belongs to a type must go under its file. */
static const Symbol *compound_of(const Symbol *symbol) {
    for (const Symbol *scope = symbol->parent; scope; scope = scope->parent) {
        size_t length = strlen(scope->qualified_name);
        if (!scope->anchor && strncmp(symbol->qualified_name, scope->qualified_name, length) == 0 &&
            symbol->qualified_name[length] == ':')
            return scope;
    }
    return symbol->location.file ? symbol->location.file->symbol : NULL;
}

static void append_compound(GString *out, const Symbol *symbol, const GPtrArray *members) {
    g_string_append_printf(out, "<compound kind=\"%s\">", kinds[symbol->kind]);
    g_autofree char *file_name = symbol->kind == KIND_FILE ? g_path_get_basename(symbol->qualified_name) : NULL;
    append_element(out, "name", file_name ? file_name : symbol->qualified_name);
    if (symbol->kind == KIND_GROUP || symbol->kind == KIND_PAGE)
        append_element(out, "title", symbol->title);
    append_element(out, "filename", symbol->url);
    g_string_append_c(out, '\n');
    for (guint i = 0; members && i < members->len; i++)
        append_member(out, members->pdata[i]);
    g_string_append(out, "</compound>\n");
}

/* Returns each compound's members. */
static GHashTable *sort_members(const Model *model) {
    GHashTable *members = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        const Symbol *compound = symbol->anchor ? compound_of(symbol) : NULL;
        if (!compound || !*symbol->name)
            continue;
        if (!g_hash_table_contains(members, compound))
            g_hash_table_insert(members, (void *)compound, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(members, compound), symbol);
    }
    return members;
}

/* The copy that a Doxyfile asks for may be anywhere, so only an earlier tag file is replaced there. */
bool tagfile_write_copy(const char *path, const GString *text, GError **error) {
    g_autofree char *present = NULL;
    if (g_file_get_contents(path, &present, NULL, NULL) && !strstr(present, "<tagfile"))
        return fail(error, "%s is not a tag file, so it won't be replaced by one", path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    return g_strcmp0(present, text->str) == 0 || g_file_set_contents(path, text->str, (gssize)text->len, error);
}

bool write_tagfile(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    g_autoptr(GHashTable) members = sort_members(model);
    const char *copy = settings->output.tagfile;
    LargeFile file = large_file_begin(folder, "doxygen.tag");
    g_string_append(file.text, "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n<tagfile>\n");
    for (size_t i = 0; i < model->symbols.count; i++) {
        const Symbol *symbol = model->symbols.items[i];
        if (!symbol->anchor)
            append_compound(file.text, symbol, g_hash_table_lookup(members, symbol));
        if (!copy) /* A copy needs the whole text. */
            large_file_flush(&file);
    }
    g_string_append(file.text, "</tagfile>\n");
    bool is_written = !copy || tagfile_write_copy(copy, file.text, error);
    large_file_end(&file);
    return is_written;
}
