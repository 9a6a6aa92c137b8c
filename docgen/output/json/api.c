/* Writes api.json, one symbol on each line, so that it diffs well. api.schema.json describes each key. */
#include "output/json/markup.h"
#include "output/json/writer.h"
#include "output/outputs.h"
#include "output_support.h"

#include <string.h>

enum { API_FORMAT = 1 };

static void put_id(GString *out, const char *key, const Symbol *symbol) {
    json_put_text(out, key, symbol ? symbol->id : NULL);
}

static void put_ids(GString *out, const char *key, const SymbolList *symbols) {
    size_t list = json_begin_list(out, key);
    for (size_t i = 0; i < symbols->count; i++)
        put_id(out, NULL, symbols->items[i]);
    json_end_list(out, list);
}

/* `names` starts at the lowest flag. */
static void put_flags(GString *out, const char *key, unsigned flags, const char *const *names) {
    size_t list = json_begin_list(out, key);
    for (unsigned bit = 0; flags >> bit && names[bit]; bit++)
        if (flags & (1U << bit))
            json_put_string(out, NULL, names[bit]);
    json_end_list(out, list);
}

static void put_access(GString *out, Access access) {
    json_put_text(out, "access", access == ACCESS_PUBLIC ? NULL : access_name(access));
}

static void put_place(GString *out, Location place) {
    json_put_text(out, "file", place.file ? place.file->path : NULL);
    if (place.line)
        json_put_number(out, "line", place.line);
}

static void put_identity(GString *out, const Symbol *symbol) {
    json_put_text(out, "id", symbol->id);
    json_put_text(out, "kind", symbol_kind_name(symbol->kind));
    json_put_string(out, "name", symbol->name);
    json_put_string(out, "qualified_name", symbol->qualified_name);
    json_put_text(out, "title", symbol->title);
    json_put_string(out, "parent", symbol->parent ? symbol->parent->id : NULL);
    json_put_text(out, "url", symbol->url);
    put_place(out, symbol->location);
    if (symbol->definition.file &&
        (symbol->definition.file != symbol->location.file || symbol->definition.line != symbol->location.line)) {
        json_put_open(out, "definition", '{');
        put_place(out, symbol->definition);
        json_put_close(out, '}');
    }
    json_put_text(out, "header", symbol->header);
    json_put_text(out, "module", symbol->location.file ? symbol->location.file->module : NULL);
}

/* ---- The declaration ---- */

static void put_links(GString *out, const Symbol *symbol) {
    size_t list = json_begin_list(out, "links");
    for (size_t i = 0; i < symbol->signature_links.count; i++) {
        const SignatureLink *link = &symbol->signature_links.items[i];
        json_put_open(out, NULL, '{');
        json_put_number(out, "start", link->span.start);
        json_put_number(out, "length", link->span.length);
        json_put_text(out, link->target->id ? "id" : "url", link->target->id ? link->target->id : link->target->url);
        json_put_close(out, '}');
    }
    json_end_list(out, list);
}

static void put_declaration(GString *out, const Symbol *symbol) {
    json_put_text(out, "signature", symbol->signature);
    put_links(out, symbol);
    json_put_flag(out, "parsed", symbol->is_parsed);
    put_flags(out, "specifiers", symbol->specifiers, specifier_names);
    put_flags(out, "qualifiers", symbol->qualifiers, qualifier_names);
    json_put_text(out, "result_type", symbol->result.text);
    json_put_text(out, "canonical_result_type", symbol->result.canonical);
    put_id(out, "result_type_id", symbol->result.symbol);
    json_put_text(out, "type", symbol->type.text);
    json_put_text(out, "canonical_type", symbol->type.canonical);
    put_id(out, "type_id", symbol->type.symbol);
    json_put_text(out, "exception_specification", symbol->exceptions.text);
    json_put_text(out, "constraint", symbol->constraint.text);
    json_put_text(out, "initializer", symbol->initializer.text);
    json_put_text(out, "bit_width", symbol->bit_width.text);
    json_put_text(out, "value", symbol->value);
    json_put_text(out, "tag", symbol->tag);
    json_put_flag(out, "opaque", symbol->is_opaque);
    put_access(out, symbol->access);
    json_put_flag(out, "detail", symbol->is_detail);
    put_flags(out, "spaces", symbol->spaces, space_names);
    json_put_text(out, "condition", symbol->condition);
    if (symbol->deprecated)
        json_put_string(out, "deprecated", symbol->deprecated);
}

/* ---- Relations ---- */

static void put_bases(GString *out, const Symbol *class) {
    size_t list = json_begin_list(out, "bases");
    for (size_t i = 0; i < class->bases.count; i++)
        json_put_string(out, NULL, class->bases.items[i].type.text);
    json_end_list(out, list);

    list = json_begin_list(out, "base_classes");
    for (size_t i = 0; i < class->bases.count; i++) {
        const Base *base = &class->bases.items[i];
        json_put_open(out, NULL, '{');
        json_put_string(out, "type", base->type.text);
        json_put_text(out, "canonical_type", base->type.canonical);
        put_id(out, "id", base->symbol);
        put_access(out, base->access);
        json_put_flag(out, "virtual", base->is_virtual);
        json_put_close(out, '}');
    }
    json_end_list(out, list);
}

static void put_ancestors(GString *out, const Symbol *class) {
    size_t list = json_begin_list(out, "ancestors");
    for (size_t i = 0; i < class->ancestors.count; i++) {
        json_put_open(out, NULL, '{');
        put_id(out, "id", class->ancestors.items[i].symbol);
        put_access(out, class->ancestors.items[i].access);
        json_put_flag(out, "conditional", !class->ancestors.items[i].is_certain);
        json_put_close(out, '}');
    }
    json_end_list(out, list);

    list = json_begin_list(out, "unknown_bases");
    for (size_t i = 0; i < class->unknown_bases.count; i++)
        json_put_string(out, NULL, class->unknown_bases.items[i]);
    json_end_list(out, list);
}

static void put_relations(GString *out, const Symbol *symbol) {
    static const char *const roles[] = {[ROLE_MAKES] = "makes", [ROLE_USES] = "uses", [ROLE_FREES] = "frees"};
    put_bases(out, symbol);
    put_ancestors(out, symbol);
    put_id(out, "specializes", symbol->primary);
    put_id(out, "overrides", symbol->overrides);
    json_put_flag(out, "copy", symbol->original);
    put_id(out, "original", symbol->original);
    json_put_text(out, "role", roles[symbol->role]);
    put_ids(out, "made_by", &symbol->makers);
    size_t list = json_begin_list(out, "uses");
    for (size_t i = 0; i < symbol->uses.count; i++) {
        json_put_open(out, NULL, '{');
        put_id(out, "by", symbol->uses.items[i].by);
        json_put_string(out, "as", use_kind_name(symbol->uses.items[i].as));
        json_put_close(out, '}');
    }
    json_end_list(out, list);
}

/* ---- The documentation ---- */

static void put_plain(GString *out, const char *key, const DocNode *part) {
    g_autofree char *text = part ? doc_plain_text(part) : NULL;
    json_put_text(out, key, text);
}

static void put_entry_text(GString *out, const DocEntry *entry) {
    g_autofree char *text = entry ? doc_plain_text(entry->text) : NULL;
    json_put_string(out, "doc", text ? text : "");
    if (entry && markup_matters(entry->text))
        markup_put(out, "markup", entry->text, NULL);
}

static void put_params(GString *out, const char *key, const ParameterList *params, const DocEntryList *entries) {
    size_t list = json_begin_list(out, key);
    for (size_t i = 0; i < params->count; i++) {
        const Parameter *param = &params->items[i];
        const DocEntry *entry = entries ? doc_find_entry(entries, param->name) : NULL;
        json_put_open(out, NULL, '{');
        json_put_string(out, "name", param->name);
        json_put_string(out, "type", param->type.text ? param->type.text : "");
        put_entry_text(out, entry);
        json_put_text(out, "default", param->default_value);
        json_put_text(out, "direction", entry ? entry->direction : NULL);
        json_put_text(out, "canonical_type", param->type.canonical);
        put_id(out, "type_id", param->type.symbol);
        json_put_close(out, '}');
    }
    json_end_list(out, list);
}

static void put_entries(GString *out, const char *key, const DocEntryList *entries) {
    size_t list = json_begin_list(out, key);
    for (size_t i = 0; i < entries->count; i++) {
        json_put_open(out, NULL, '{');
        json_put_string(out, "name", entries->items[i].name);
        put_entry_text(out, &entries->items[i]);
        put_id(out, "id", entries->items[i].symbol);
        json_put_close(out, '}');
    }
    json_end_list(out, list);
}

/* Only the parts that are more than plain paragraphs, since the others are there as text. */
static void put_markup(GString *out, const Doc *doc) {
    const struct {
        const char *key;
        const DocNode *part, *more;
    } parts[] = {
        {"brief", doc->brief, NULL},       {"description", doc->body, doc->closing}, {"returns", doc->returns, NULL},
        {"see_also", doc->see_also, NULL}, {"deprecation", doc->deprecated, NULL},
    };
    bool is_open = false;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!markup_matters(parts[i].part) && !markup_matters(parts[i].more))
            continue;
        if (!is_open)
            json_put_open(out, "markup", '{');
        is_open = true;
        markup_put(out, parts[i].key, parts[i].part, parts[i].more);
    }
    if (is_open)
        json_put_close(out, '}');
}

static void put_examples(GString *out, const ExampleList *examples) {
    static const char *const languages[] = {[EXAMPLE_C] = "c", [EXAMPLE_CXX] = "cpp", [EXAMPLE_CUDA] = "cuda"};
    static const char *const results[] = {
        [LABEL_NOT_TESTED] = "not_tested",
        [LABEL_PASSED_ON_GPU] = "passed_on_gpu",
        [LABEL_PASSED_BEFORE_CHANGE] = "passed_before_change",
        [LABEL_PASSED_ON_EMULATOR] = "passed_on_emulator",
        [LABEL_PASSED_ON_HOST] = "passed_on_host",
        [LABEL_COMPILED] = "compiled",
        [LABEL_FAILING] = "failing",
    };
    size_t list = json_begin_list(out, "examples");
    for (size_t i = 0; i < examples->count; i++) {
        const Example *example = examples->items[i];
        json_put_open(out, NULL, '{');
        json_put_string(out, "id", example->id);
        put_place(out, example->location);
        json_put_string(out, "language", languages[example->language]);
        json_put_string(out, "result", results[example->label.kind]);
        json_put_text(out, "label", example->label.text);
        json_put_text(out, "reason", example->label.reason);
        json_put_close(out, '}');
    }
    json_end_list(out, list);
}

static void put_documentation(GString *out, const Symbol *symbol) {
    const Doc *doc = symbol->doc;
    if (doc) {
        g_autofree char *description = doc_plain_description(doc);
        put_plain(out, "brief", doc->brief);
        json_put_text(out, "description", description);
        put_plain(out, "returns", doc->returns);
        put_entries(out, "return_values", &doc->return_values);
        put_entries(out, "throws", &doc->throws);
        put_plain(out, "see_also", doc->see_also);
        put_markup(out, doc);
    }
    put_params(out, "template_params", &symbol->template_params, doc ? &doc->template_params : NULL);
    put_params(out, "params", &symbol->params, doc ? &doc->params : NULL);
    put_ids(out, "groups", &symbol->groups);
    json_put_text(out, "section", symbol->section);
    put_examples(out, &symbol->examples);
}

/* `file` is the one whose text `out` is, or NULL. */
static void put_document(GString *out, const Model *model, const Settings *settings, LargeFile *file) {
    g_string_append_c(out, '{');
    json_put_number(out, "format", API_FORMAT);
    json_put_string(out, "project", settings->project.name);
    if (settings->project.version)
        json_put_string(out, "version", settings->project.version);
    json_put_open(out, "symbols", '[');
    for (size_t i = 0; i < model->symbols.count; i++) {
        g_string_append(out, i > 0 ? ",\n{" : "\n{");
        put_identity(out, model->symbols.items[i]);
        put_declaration(out, model->symbols.items[i]);
        put_relations(out, model->symbols.items[i]);
        put_documentation(out, model->symbols.items[i]);
        json_put_close(out, '}');
        if (file)
            large_file_flush(file);
    }
    g_string_append(out, "\n]}\n");
}

GString *api_json_text(const Model *model, const Settings *settings) {
    GString *text = g_string_new(NULL);
    put_document(text, model, settings, NULL);
    return text;
}

bool write_json(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    (void)error;
    LargeFile api = large_file_begin(folder, "api.json");
    put_document(api.text, model, settings, &api);
    large_file_end(&api);
    for (const struct output_support_file *file = output_support; file->path; file++)
        if (strcmp(file->path, "api.schema.json") == 0)
            folder_write(folder, file->path, file->text, file->size);
    return true;
}
