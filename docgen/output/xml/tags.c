/* Writes a tag file with Doxygen's addresses, which are also those of a site that m.css makes from the XML. */
#include "output/xml/declaration.h"
#include "output/xml/elements.h"
#include "output/xml/ids.h"

#include <string.h>

static const char *page_of(const XmlPlan *plan, const Compound *compound) {
    const char *stem = id_stem(plan, compound);
    return arena_printf(plan->arena, "%.*s.html", (int)(strlen(stem) - strlen("_1")), stem);
}

static void put_tag(GString *out, const XmlPlan *plan, const char *kind, const char *name, const LinkTarget *target,
                    const char *arguments) {
    xml_open(out, "member", "kind", kind, NULL);
    xml_element(out, "name", name, NULL);
    xml_element(out, "anchorfile", page_of(plan, target->compound), NULL);
    xml_element(out, "anchor", target->id + strlen(id_stem(plan, target->compound)), NULL);
    xml_element(out, "arglist", arguments, NULL);
    xml_close_line(out, "member");
}

static void put_member_tags(GString *out, const XmlPlan *plan, const Member *member) {
    bool is_enum = member->kind == MEMBER_ENUM;
    const char *arguments = is_enum || member->kind == MEMBER_MACRO ? "" : declaration_arguments(plan, member);
    put_tag(out, plan, is_enum ? "enumeration" : member_kind_name(member->kind), member->name,
            &(LinkTarget){member->id, member->home, NULL}, arguments);
    for (size_t i = 0; i < member->values.count; i++)
        put_tag(out, plan, "enumvalue", member->values.items[i]->name, plan_target(plan, member->values.items[i]), "");
}

void xml_put_tag_file(GString *out, const XmlPlan *plan) {
    g_string_append(out, "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n<tagfile>\n");
    for (size_t i = 0; i < plan->compounds.count; i++) {
        const Compound *compound = plan->compounds.items[i];
        if (compound->kind == COMPOUND_FOLDER)
            continue;
        xml_open(out, "compound", "kind", compound_kind_name(compound), NULL);
        xml_element(out, "name", compound->name, NULL);
        if (compound->title)
            xml_element(out, "title", compound->title, NULL);
        xml_element(out, "filename", page_of(plan, compound), NULL);
        for (size_t j = 0; j < compound->members.count; j++)
            if (compound->members.items[j]->symbol->access != ACCESS_PRIVATE)
                put_member_tags(out, plan, compound->members.items[j]);
        xml_close_line(out, "compound");
    }
    xml_close_line(out, "tagfile");
}
