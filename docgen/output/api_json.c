/* Writes api.json, one symbol on each line, so that it diffs well and is never held twice in memory as a tree. */
#include "base/json.h"
#include "model/doc.h"
#include "output/outputs.h"
#include "output_support.h"

#include <string.h>

enum { API_FORMAT = 1 };

static json_t *text_of(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}

/* Each of these leaves out a key whose value is empty. */

static void set_text(json_t *object, const char *key, const char *text) {
    if (text && *text)
        json_object_set_new_nocheck(object, key, text_of(text));
}

static void set_doc(json_t *object, const char *key, const DocNode *node) {
    g_autofree char *text = node ? doc_plain_text(node) : NULL;
    set_text(object, key, text);
}

static void set_flag(json_t *object, const char *key, bool flag) {
    if (flag)
        json_object_set_new_nocheck(object, key, json_true());
}

static void append(json_t *object, const char *key, json_t *item) {
    if (!json_object_get(object, key))
        json_object_set_new_nocheck(object, key, json_array());
    json_array_append_new(json_object_get(object, key), item);
}

static void set_params(json_t *object, const char *key, const ParameterList *params, const DocEntryList *docs) {
    for (size_t i = 0; i < params->count; i++) {
        const Parameter *param = &params->items[i];
        const DocEntry *entry = docs ? doc_find_entry(docs, param->name) : NULL;
        g_autofree char *doc = doc_plain_text(entry ? entry->text : NULL);
        json_t *item = json_pack("{sososo}", "name", text_of(param->name), "type",
                                 text_of(param->type.text ? param->type.text : ""), "doc", text_of(doc));
        set_text(item, "default", param->default_value);
        append(object, key, item);
    }
}

static void set_entries(json_t *object, const char *key, const DocEntryList *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        g_autofree char *doc = doc_plain_text(entries->items[i].text);
        append(object, key, json_pack("{soso}", "name", text_of(entries->items[i].name), "doc", text_of(doc)));
    }
}

static void set_identity(json_t *object, const Symbol *symbol) {
    set_text(object, "id", symbol->id);
    set_text(object, "kind", symbol_kind_name(symbol->kind));
    json_object_set_new_nocheck(object, "name", text_of(symbol->name));
    json_object_set_new_nocheck(object, "qualified_name", text_of(symbol->qualified_name));
    set_text(object, "title", symbol->title);
    json_object_set_new_nocheck(object, "parent", symbol->parent ? text_of(symbol->parent->id) : json_null());
    set_text(object, "url", symbol->url);
    set_text(object, "file", symbol->location.file ? symbol->location.file->path : NULL);
    if (symbol->location.line)
        json_object_set_new_nocheck(object, "line", json_integer(symbol->location.line));
}

static void set_declaration(json_t *object, const Symbol *symbol) {
    static const char *const accesses[] = {[ACCESS_PROTECTED] = "protected", [ACCESS_PRIVATE] = "private"};
    static const struct {
        Space space;
        const char *name;
    } spaces[] = {{SPACE_KERNEL, "kernel"}, {SPACE_HOST, "host"}, {SPACE_DEVICE, "device"}};

    set_text(object, "signature", symbol->signature);
    set_text(object, "result_type", symbol->result.text);
    set_text(object, "value", symbol->value);
    set_text(object, "access", accesses[symbol->access]);
    set_flag(object, "detail", symbol->is_detail);
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++)
        if (symbol->spaces & spaces[i].space)
            append(object, "spaces", json_string(spaces[i].name));
    set_text(object, "condition", symbol->condition);
    if (symbol->deprecated)
        json_object_set_new_nocheck(object, "deprecated", text_of(symbol->deprecated));
    for (size_t i = 0; i < symbol->bases.count; i++)
        append(object, "bases", text_of(symbol->bases.items[i].type.text));
    for (size_t i = 0; i < symbol->uses.count; i++)
        append(object, "uses",
               json_pack("{ssss}", "by", symbol->uses.items[i].by->id, "as", use_kind_name(symbol->uses.items[i].as)));
}

static void set_documentation(json_t *object, const Symbol *symbol) {
    const Doc *doc = symbol->doc;
    if (doc) {
        g_autofree char *description = doc_plain_description(doc);
        set_doc(object, "brief", doc->brief);
        set_text(object, "description", description);
        set_doc(object, "returns", doc->returns);
        set_entries(object, "return_values", &doc->return_values);
        set_entries(object, "throws", &doc->throws);
    }
    set_params(object, "template_params", &symbol->template_params, doc ? &doc->template_params : NULL);
    set_params(object, "params", &symbol->params, doc ? &doc->params : NULL);
    for (size_t i = 0; i < symbol->groups.count; i++)
        append(object, "groups", text_of(symbol->groups.items[i]->id));
    set_text(object, "section", symbol->section);
}

static int append_bytes(const char *bytes, size_t size, void *out) {
    g_string_append_len(out, bytes, (gssize)size);
    return 0;
}

static void append_json(GString *out, const char *before, json_t *value) {
    json_dump_callback(value, append_bytes, g_string_append(out, before), JSON_ENCODE_ANY);
    json_decref(value);
}

bool write_json(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    (void)error;
    g_autoptr(GString) out = g_string_new(NULL);
    append_json(out, "{\"format\": ", json_integer(API_FORMAT));
    append_json(out, ", \"project\": ", text_of(settings->project.name));
    if (settings->project.version)
        append_json(out, ", \"version\": ", text_of(settings->project.version));
    g_string_append(out, ", \"symbols\": [");
    for (size_t i = 0; i < model->symbols.count; i++) {
        json_t *object = json_object();
        set_identity(object, model->symbols.items[i]);
        set_declaration(object, model->symbols.items[i]);
        set_documentation(object, model->symbols.items[i]);
        append_json(out, i ? ",\n" : "\n", object);
    }
    g_string_append(out, "\n]}\n");
    folder_write(folder, "api.json", out->str, out->len);
    for (const struct output_support_file *file = output_support; file->path; file++)
        if (strcmp(file->path, "api.schema.json") == 0)
            folder_write(folder, file->path, file->text, file->size);
    return true;
}
