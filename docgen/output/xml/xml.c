/* Writes the model as Doxygen's XML: index.xml, a file for each compound, and the pictures that comments show. */
#include "base/files.h"
#include "output/outputs.h"
#include "output/xml/elements.h"

#include <stdio.h>
#include <string.h>

static void write_file(const XmlPlan *plan, Folder *folder, const char *name, const char *bytes, size_t size) {
    g_autofree char *path = g_strconcat(plan->settings->output.has_one_format ? "" : "xml/", name, NULL);
    folder_write(folder, path, bytes, size);
}

/* A picture keeps its own name, unless another has it. */
static bool write_images_beside(XmlPlan *plan, Folder *folder, GError **error) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < plan->model->images.count; i++) {
        const Image *image = &plan->model->images.items[i];
        size_t size = 0;
        g_autofree char *bytes = file_read(image->absolute, FILE_SIZE_LIMIT, &size, error);
        if (!bytes)
            return false;
        char *name = strrchr(image->absolute, '/') + 1;
        if (!g_hash_table_add(taken, name))
            name = strrchr(image->url, '/') + 1;
        g_hash_table_insert(plan->images, (char *)image->url, name);
        write_file(plan, folder, name, bytes, size);
    }
    return true;
}

static bool is_well_formed(const GString *text) {
    static const GMarkupParser parser = {0};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, NULL, NULL);
    return g_markup_parse_context_parse(context, text->str, (gssize)text->len, NULL) &&
           g_markup_parse_context_end_parse(context, NULL);
}

static void compose(XmlFile *file, const Compound *compound, bool writes_raw_xml) {
    g_string_truncate(file->out, 0);
    file->writes_raw_xml = writes_raw_xml;
    file->has_raw_xml = false;
    file->open_raw_tags = 0;
    xml_start_document(file->out, "doxygen", "compound.xsd");
    xml_put_compound(file, compound);
    xml_close_line(file->out, "doxygen");
}

/* One broken @xmlonly would make a consumer drop the whole file. */
static void write_compound(XmlFile *file, Folder *folder, const Compound *compound) {
    compose(file, compound, true);
    if (file->has_raw_xml && !is_well_formed(file->out)) {
        fprintf(stderr, "gantrydoc: warning: the @xmlonly text in %s is not well-formed XML, so it is left out\n",
                compound->name);
        compose(file, compound, false);
    }
    write_file(file->plan, folder, arena_printf(file->plan->arena, "%s.xml", compound->id), file->out->str,
               file->out->len);
}

static void put_index_member(GString *out, const char *id, const char *kind, const char *name) {
    xml_open(out, "member", "refid", id, "kind", kind, NULL);
    xml_open(out, "name", NULL);
    xml_text(out, name);
    xml_close(out, "name");
    xml_close_line(out, "member");
}

static void put_index_entry(GString *out, const XmlPlan *plan, const Compound *compound) {
    xml_open(out, "compound", "refid", compound->id, "kind", compound_kind_name(compound), NULL);
    xml_element(out, "name", compound->name, NULL);
    for (size_t i = 0; i < compound->members.count; i++) {
        const Member *member = compound->members.items[i];
        if (member->is_repeat)
            continue;
        put_index_member(out, member->id, member_kind_name(member->kind), member->name);
        for (size_t j = 0; j < member->values.count; j++)
            put_index_member(out, plan_target(plan, member->values.items[j])->id, "enumvalue",
                             member->values.items[j]->name);
    }
    xml_close_line(out, "compound");
}

/* In Doxygen's order, since Breathe takes the first match for a name. */
static void write_index(const XmlPlan *plan, Folder *folder) {
    static const CompoundKind order[] = {COMPOUND_RECORD, COMPOUND_CONCEPT, COMPOUND_NAMESPACE, COMPOUND_FILE,
                                         COMPOUND_GROUP,  COMPOUND_PAGE,    COMPOUND_FOLDER,    COMPOUND_EXAMPLE};
    g_autoptr(GString) out = g_string_new(NULL);
    xml_start_document(out, "doxygenindex", "index.xsd");
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        for (size_t j = 0; j < plan->compounds.count; j++)
            if (plan->compounds.items[j]->kind == order[i])
                put_index_entry(out, plan, plan->compounds.items[j]);
    xml_close_line(out, "doxygenindex");
    write_file(plan, folder, "index.xml", out->str, out->len);
}

bool write_xml(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    XmlPlan *plan = plan_make(arena, model, settings);
    if (!write_images_beside(plan, folder, error))
        return false;
    g_autoptr(GString) out = g_string_new(NULL);
    XmlFile file = {.plan = plan, .out = out};
    for (size_t i = 0; i < plan->compounds.count; i++)
        write_compound(&file, folder, plan->compounds.items[i]);
    write_index(plan, folder);
    if (!settings->output.tagfile || (settings->output.formats & FORMAT_HTML))
        return true;
    xml_put_tag_file(g_string_truncate(out, 0), plan);
    return tagfile_write_copy(settings->output.tagfile, out, error);
}
