/* Writes a comment's parts in the order and the elements that Doxygen has for them. */
#include "output/xml/elements.h"
#include "output/xml/ids.h"

#include <string.h>

enum { DEEPEST_SECTION = 4 };

static const DocNode *first_block(const DocNode *blocks) {
    return blocks ? blocks->first : NULL;
}

/* The first heading from `block` on, or NULL. One that was made from reStructuredText is no heading here. */
static const DocNode *next_heading(const DocNode *block) {
    while (block && block->kind != DOC_HEADING)
        block = xml_block_after(block);
    return block;
}

/* Writes the sections from `heading` on that are deeper than `outer_level`, and returns the heading after them. */
static const DocNode *put_sections(XmlFile *file, const DocNode *heading, int outer_level, int depth) {
    const char *tag = arena_printf(file->plan->arena, "sect%d", depth);
    while (heading && heading->number > outer_level) {
        const char *anchor = heading->target ? heading->target : "section";
        xml_open(file->out, tag, "id", id_of_anchor(file->plan, &file->owner, anchor), NULL);
        xml_end_line(file->out);
        g_autofree char *title = doc_plain_text(heading);
        xml_element(file->out, "title", title, NULL);
        const DocNode *next = next_heading(heading->next);
        xml_put_blocks(file, heading->next, next);
        heading = depth < DEEPEST_SECTION ? put_sections(file, next, heading->number, depth + 1) : next;
        xml_close_line(file->out, tag);
    }
    return heading;
}

static void put_entries(XmlFile *file, const char *kind, const DocEntryList *entries) {
    if (entries->count == 0)
        return;
    GString *out = file->out;
    xml_open(out, "parameterlist", "kind", kind, NULL);
    for (size_t i = 0; i < entries->count; i++) {
        const DocEntry *entry = &entries->items[i];
        const char *direction = g_strcmp0(entry->direction, "in,out") == 0 ? "inout" : entry->direction;
        xml_open(out, "parameteritem", NULL);
        xml_open(out, "parameternamelist", NULL);
        xml_open(out, "parametername", "direction", direction, NULL);
        xml_put_reference(file, entry->symbol, entry->name);
        xml_close(out, "parametername");
        xml_close_line(out, "parameternamelist");
        xml_open(out, "parameterdescription", NULL);
        xml_put_blocks_as_one(file, entry->text);
        xml_close(out, "parameterdescription");
        xml_close_line(out, "parameteritem");
    }
    xml_close_line(out, "parameterlist");
}

static void put_fields(XmlFile *file, const Doc *doc) {
    size_t entries = doc->template_params.count + doc->params.count + doc->return_values.count + doc->throws.count;
    if (entries == 0 && !doc->returns)
        return;
    xml_open(file->out, "para", NULL);
    put_entries(file, "templateparam", &doc->template_params);
    put_entries(file, "param", &doc->params);
    if (doc->returns)
        xml_put_simple_section(file, "return", NULL, doc->returns);
    put_entries(file, "retval", &doc->return_values);
    put_entries(file, "exception", &doc->throws);
    xml_close_line(file->out, "para");
}

/* CUDA's qualifiers can't stand in the declaration, which Sphinx must parse, so the description says them. */
static void put_spaces(XmlFile *file, unsigned spaces) {
    const char *qualifiers = "__global__";
    if (!(spaces & (SPACE_KERNEL | SPACE_DEVICE)))
        return;
    if (!(spaces & SPACE_KERNEL))
        qualifiers = spaces & SPACE_HOST ? "__host__ __device__" : "__device__";
    g_string_append_printf(file->out,
                           "<para><simplesect kind=\"par\"><title>CUDA</title><para><computeroutput>%s"
                           "</computeroutput></para>\n</simplesect>\n</para>\n",
                           qualifiers);
}

static void put_list(XmlFile *file, const Compound *page) {
    GString *out = file->out;
    g_string_append(out, "<para><variablelist>\n");
    for (size_t i = 0; i < page->items.count; i++) {
        const ListItem *item = &page->items.items[i];
        g_string_append(out, "<varlistentry><term>");
        xml_put_reference(file, item->owner, item->owner->title ? item->owner->title : item->owner->qualified_name);
        g_string_append(out, "</term></varlistentry>\n<listitem><para>");
        xml_empty(out, "anchor", "id", item->id, NULL);
        xml_close_line(out, "para");
        xml_put_blocks(file, item->blocks->first, NULL);
        xml_close_line(out, "listitem");
    }
    g_string_append(out, "</variablelist>\n</para>\n");
}

/* The schema wants all paragraphs before the first section. */
static void put_details(XmlFile *file, const Symbol *symbol, const Doc *doc, const Compound *compound) {
    const DocNode *body_heading = next_heading(first_block(doc->body));
    const DocNode *closing_heading = next_heading(first_block(doc->closing));
    xml_put_blocks(file, first_block(doc->body), body_heading);
    if (doc->deprecated) {
        xml_open(file->out, "para", NULL);
        xml_put_list_item(file, doc->deprecated, "Deprecated");
        xml_close_line(file->out, "para");
    }
    put_fields(file, doc);
    xml_put_blocks(file, first_block(doc->closing), closing_heading);
    if (symbol && symbol_is_function(symbol) && !doc_is_empty(doc))
        put_spaces(file, symbol->spaces);
    if (doc->see_also) {
        xml_open(file->out, "para", NULL);
        xml_put_simple_section(file, "see", NULL, doc->see_also);
        xml_close_line(file->out, "para");
    }
    if (compound && compound->items.count > 0)
        put_list(file, compound);
    put_sections(file, body_heading, 0, 1);
    put_sections(file, closing_heading, 0, 1);
}

/* An implied brief may only repeat what the XML has elsewhere: the result, or raw reStructuredText. */
static bool is_repeated(const Doc *doc) {
    const DocNode *first = first_block(doc->body), *result = first_block(doc->returns);
    int line = doc->brief->location.line;
    bool is_from_raw_text = first && first->kind == DOC_RAW && line >= first->location.line && line <= first->number;
    return doc->brief_is_implied && (is_from_raw_text || (!first && result && result->location.line == line));
}

static void put_brief(XmlFile *file, const Doc *doc) {
    if (doc->brief && !is_repeated(doc))
        xml_put_blocks(file, doc->brief, doc->brief->next);
}

void xml_put_descriptions(XmlFile *file, const Symbol *symbol, const Compound *compound) {
    static const Doc empty = {0};
    const Doc *doc = symbol && symbol->doc ? symbol->doc : &empty;
    xml_open(file->out, "briefdescription", NULL);
    xml_end_line(file->out);
    put_brief(file, doc);
    xml_close_line(file->out, "briefdescription");
    xml_open(file->out, "detaileddescription", NULL);
    xml_end_line(file->out);
    put_details(file, symbol, doc, compound);
    xml_close_line(file->out, "detaileddescription");
}

void xml_put_section_description(XmlFile *file, const Doc *doc) {
    xml_open(file->out, "description", NULL);
    put_brief(file, doc);
    put_details(file, NULL, doc, NULL);
    xml_close_line(file->out, "description");
}
