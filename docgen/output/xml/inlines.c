/* Writes running text. */
#include "output/xml/elements.h"
#include "output/xml/ids.h"

#include <string.h>

static void put_inline(XmlFile *file, const DocNode *node, bool is_in_link);

static void put_children(XmlFile *file, const DocNode *parent, bool is_in_link) {
    for (const DocNode *child = parent->first; child; child = child->next)
        put_inline(file, child, is_in_link);
}

void xml_put_inlines(XmlFile *file, const DocNode *parent) {
    put_children(file, parent, false);
}

/* Returns false, and opens nothing, if the XML doesn't have the symbol. `anchor` may be NULL. */
static bool open_reference(XmlFile *file, const Symbol *symbol, const char *anchor) {
    const LinkTarget *target = plan_target(file->plan, symbol);
    if (!target)
        return false;
    const char *id = anchor ? id_of_anchor(file->plan, target, anchor) : target->id;
    xml_open(file->out, "ref", "refid", id, "kindref", anchor || target->member ? "member" : "compound", NULL);
    return true;
}

void xml_put_reference(XmlFile *file, const Symbol *symbol, const char *text) {
    bool is_link = open_reference(file, symbol, NULL);
    xml_text(file->out, text);
    if (is_link)
        xml_close(file->out, "ref");
}

/* Breathe takes only plain text inside a link, so code goes around it:  <computeroutput><ref>name</ref>... */
static void put_link(XmlFile *file, const DocNode *link) {
    const char *url = link->symbol && !link->symbol->page ? link->symbol->url : link->url;
    /* A path that leads nowhere in the project is for the site that is made from the XML. */
    if (!url && !link->symbol && link->number == LINK_FILE)
        url = link->target;
    bool is_code = link->first && !link->first->next && link->first->kind == DOC_CODE;
    const char *tag = NULL;
    if (is_code)
        xml_open(file->out, "computeroutput", NULL);
    if (open_reference(file, link->symbol, link->text)) {
        tag = "ref";
    } else if (url) {
        tag = "ulink";
        xml_open(file->out, tag, "url", url, NULL);
    }
    if (is_code)
        xml_text(file->out, link->first->text);
    else
        put_children(file, link, tag != NULL);
    if (tag)
        xml_close(file->out, tag);
    if (is_code)
        xml_close(file->out, "computeroutput");
}

void xml_put_formula(XmlFile *file, const char *open, const char *tex, const char *close) {
    xml_open(file->out, "formula", "id", arena_printf(file->plan->arena, "%u", file->formulas++), NULL);
    xml_text(file->out, open);
    xml_text(file->out, tex);
    xml_text(file->out, close);
    xml_close(file->out, "formula");
}

/* A picture that wasn't found has become its text, and keeps its name: MkDoxy's users put the file in place later. */
static bool is_picture(const DocNode *node) {
    return node->kind == DOC_IMAGE || (node->kind == DOC_TEXT && node->target);
}

static void put_image(XmlFile *file, const DocNode *image) {
    const char *copied = image->url ? g_hash_table_lookup(file->plan->images, image->url) : NULL;
    const char *written = image->url ? image->url : image->target;
    bool has_caption = image->number == IMAGE_CAPTIONED;
    xml_open(file->out, "image", "type", "html", "name", copied ? copied : written, "alt",
             has_caption ? NULL : image->text, "inline", xml_yes_only(!has_caption), NULL);
    xml_text(file->out, has_caption ? image->text : NULL);
    xml_close(file->out, "image");
}

static void put_wrapped_text(XmlFile *file, const char *tag, const char *prefix, const char *text) {
    xml_open(file->out, tag, NULL);
    xml_text(file->out, prefix);
    xml_text(file->out, text);
    xml_close(file->out, tag);
}

static void put_styled(XmlFile *file, const DocNode *node, bool is_in_link) {
    static const char *const tags[] = {[DOC_EMPHASIS] = "emphasis",
                                       [DOC_STRONG] = "bold",
                                       [DOC_STRIKE] = "strike",
                                       [DOC_SUBSCRIPT] = "subscript",
                                       [DOC_SUPERSCRIPT] = "superscript"};
    const char *tag = node->kind < G_N_ELEMENTS(tags) && !is_in_link ? tags[node->kind] : NULL;
    if (tag)
        xml_open(file->out, tag, NULL);
    xml_text(file->out, node->first ? NULL : node->text);
    put_children(file, node, is_in_link);
    if (tag)
        xml_close(file->out, tag);
}

static void put_inline(XmlFile *file, const DocNode *node, bool is_in_link) {
    if (node->kind == DOC_CODE && node->target && !is_in_link)
        put_wrapped_text(file, "verbatim", "embed:rst:inline ", node->target);
    else if (node->kind == DOC_CODE && !is_in_link)
        put_wrapped_text(file, "computeroutput", NULL, node->text);
    else if (node->kind == DOC_XML)
        xml_put_raw_xml(file, node->target);
    else if (node->kind == DOC_MATH)
        xml_put_formula(file, "$", node->text, "$");
    else if (node->kind == DOC_BREAK)
        xml_empty(file->out, "linebreak", NULL);
    else if (node->kind == DOC_LINK && !is_in_link)
        put_link(file, node);
    else if (node->kind == DOC_LINK)
        put_children(file, node, true);
    else if (is_picture(node))
        put_image(file, node);
    else if (node->kind == DOC_ANCHOR && node->target)
        xml_empty(file->out, "anchor", "id", id_of_anchor(file->plan, &file->owner, node->target), NULL);
    else
        put_styled(file, node, is_in_link);
}
