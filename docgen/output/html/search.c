/* Writes the search index, whose form theme/script/search.js describes. */

#include "output/html/page.h"

#include <jansson.h>
#include <string.h>

enum { LONGEST_BRIEF = 100 };

/* Among names that fit equally well, which comes first. Implementation details come after all that fits at all. */
typedef enum { STANDING_MAJOR, STANDING_MINOR, STANDING_OBSCURE, STANDING_DETAIL } Standing;

/* Texts that many rows share, which they refer to by number. */
typedef struct {
    json_t *list;
    GHashTable *numbers;
} Strings;

static json_t *text_of(const char *text, size_t length) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    return json_string_nocheck(valid);
}

static json_t *intern_n(Strings *strings, const char *text, size_t length) {
    g_autofree char *key = g_strndup(text, length);
    json_t *number = g_hash_table_lookup(strings->numbers, key);
    if (!number) {
        number = json_integer((json_int_t)json_array_size(strings->list));
        json_array_append_new(strings->list, text_of(text, length));
        g_hash_table_insert(strings->numbers, g_steal_pointer(&key), number);
    }
    return json_incref(number);
}

static json_t *intern(Strings *strings, const char *text) {
    return intern_n(strings, text, strlen(text));
}

static Standing standing_of(const Symbol *symbol) {
    if (symbol->is_detail)
        return STANDING_DETAIL;
    if (symbol->deprecated || doc_is_empty(symbol->doc))
        return STANDING_OBSCURE;
    bool is_major = !symbol->anchor || symbol->kind == KIND_FUNCTION || symbol->kind == KIND_ENUM;
    return is_major ? STANDING_MAJOR : STANDING_MINOR;
}

static const char *spaces_of(const Symbol *symbol) {
    if (symbol->spaces & SPACE_KERNEL)
        return "kernel";
    if (symbol->spaces & SPACE_DEVICE)
        return symbol->spaces & SPACE_HOST ? "host device" : "device";
    return symbol->is_callable ? "host" : "";
}

static json_t *brief_of(const Symbol *symbol) {
    g_autofree char *brief = doc_plain_text(symbol->doc ? symbol->doc->brief : NULL);
    if (g_utf8_strlen(brief, -1) <= LONGEST_BRIEF)
        return text_of(brief, strlen(brief));
    *g_utf8_offset_to_pointer(brief, LONGEST_BRIEF - 1) = '\0';
    g_autofree char *cut = g_strconcat(brief, "…", NULL);
    return text_of(cut, strlen(cut));
}

/* A C function gives its result through a parameter: one that is marked so, or the first of one that makes a thing. */
static bool is_output(const Symbol *function, size_t index) {
    const Parameter *param = &function->params.items[index];
    const DocEntry *entry = function->doc ? doc_find_entry(&function->doc->params, param->name) : NULL;
    if (entry && entry->direction)
        return strcmp(entry->direction, "out") == 0;
    if (function->role != ROLE_MAKES || !function->parent || !strstr(param->type.text, function->parent->name))
        return false;
    bool is_returned = function->result.text && strstr(function->result.text, function->parent->name);
    return !is_returned && g_str_has_suffix(param->type.text, "*") && !g_str_has_prefix(param->type.text, "const ");
}

static void append_types(json_t *row, Strings *strings, const Symbol *function) {
    json_t *takes = json_array(), *gives = json_array();
    if (function->kind == KIND_METHOD && !(function->specifiers & SPECIFIER_STATIC) && function->parent)
        json_array_append_new(takes, intern(strings, function->parent->name));
    if (function->kind == KIND_CONSTRUCTOR && function->parent)
        json_array_append_new(gives, intern(strings, function->parent->name));
    else if (function->result.text)
        json_array_append_new(gives, intern(strings, function->result.text));
    for (size_t i = 0; i < function->params.count; i++) {
        const char *type = function->params.items[i].type.text;
        if (type && *type)
            json_array_append_new(is_output(function, i) ? gives : takes, intern(strings, type));
    }
    json_array_append_new(row, takes);
    json_array_append_new(row, gives);
}

static json_t *row_of(Strings *strings, const Symbol *symbol) {
    const char *title = layout_title(symbol);
    const char *name = !symbol->title && g_str_has_suffix(title, symbol->name) ? symbol->name : title;
    const char *anchor = symbol->anchor ? symbol->anchor : "";
    json_t *row = json_array();
    json_array_append_new(row, text_of(name, strlen(name)));
    json_array_append_new(row, intern_n(strings, title, strlen(title) - strlen(name)));
    json_array_append_new(row, intern(strings, symbol_kind_name(symbol->kind)));
    json_array_append_new(row, intern(strings, spaces_of(symbol)));
    json_array_append_new(row, json_integer(standing_of(symbol)));
    json_array_append_new(row, intern_n(strings, symbol->url, strcspn(symbol->url, "#")));
    json_array_append_new(row, strcmp(anchor, name) == 0 ? json_integer(0) : json_string(anchor));
    json_array_append_new(row, brief_of(symbol));
    if (symbol->is_callable)
        append_types(row, strings, symbol);
    return row;
}

static int append_bytes(const char *bytes, size_t size, void *text) {
    g_string_append_len(text, bytes, (gssize)size);
    return 0;
}

static void append_json(GString *text, json_t *value) {
    json_dump_callback(value, append_bytes, text, JSON_COMPACT | JSON_ENSURE_ASCII);
    json_decref(value);
}

/* The headings of the manual are found as its pages are. */
static void append_sections(GString *text, Strings *strings, const Symbol *page) {
    g_autofree char *scope = g_strconcat(layout_title(page), " › ", NULL);
    for (const DocNode *node = page->doc && page->doc->body ? page->doc->body->first : NULL; node; node = node->next) {
        if (node->kind != DOC_HEADING || !node->target)
            continue;
        g_autofree char *title = doc_plain_text(node);
        if (*title)
            append_json(g_string_append(text, ",\n"),
                        json_pack("[ooooiooo]", text_of(title, strlen(title)), intern(strings, scope),
                                  intern(strings, "section"), intern(strings, ""), STANDING_OBSCURE,
                                  intern(strings, page->url), text_of(node->target, strlen(node->target)),
                                  json_string("")));
    }
}

static void drop_number(void *number) {
    json_decref(number);
}

void write_search_index(const Site *site, Folder *folder) {
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_number);
    Strings strings = {json_array(), numbers};
    g_autoptr(GString) text = g_string_new("var gantrydocSearchIndex = {\"rows\":[");
    for (size_t i = 0; i < site->model->symbols.count; i++) {
        const Symbol *symbol = site->model->symbols.items[i];
        append_json(g_string_append(text, i ? ",\n" : "\n"), row_of(&strings, symbol));
        if (symbol->kind == KIND_PAGE)
            append_sections(text, &strings, symbol);
    }
    append_json(g_string_append(text, "],\n\"strings\":"), strings.list);
    g_string_append(text, "};\n");
    folder_write(folder, SEARCH_INDEX, text->str, text->len);
}
