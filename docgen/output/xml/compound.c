/* Writes a `compounddef`: what is inside it, and its members by section. */
#include "output/xml/declaration.h"
#include "output/xml/elements.h"

#include <string.h>

static void put_relatives(XmlFile *file, const Symbol *record) {
    const XmlPlan *plan = file->plan;
    for (size_t i = 0; i < record->bases.count; i++) {
        const Base *base = &record->bases.items[i];
        const LinkTarget *target = plan_target(plan, base->symbol);
        CodeWordList type = declaration_bare_type(plan, record, &base->type);
        const char *name = words_spell(plan, &type);
        /* Doxygen gives a base's qualified name, which consumers look up. */
        if (target && !target->member && base->type.symbol == base->symbol && !strchr(name, '<'))
            name = target->compound->name;
        xml_element(file->out, "basecompoundref", name, "refid", target && !target->member ? target->id : NULL, "prot",
                    access_name(base->access), "virt", base->is_virtual ? "virtual" : "non-virtual", NULL);
    }
    for (size_t i = 0; i < record->derived.count; i++) {
        const Symbol *derived = record->derived.items[i];
        const LinkTarget *target = plan_target(plan, derived);
        for (size_t j = 0; target && !target->member && j < derived->bases.count; j++) {
            const Base *base = &derived->bases.items[j];
            if (base->symbol == record)
                xml_element(file->out, "derivedcompoundref", target->compound->name, "refid", target->id, "prot",
                            access_name(base->access), "virt", base->is_virtual ? "virtual" : "non-virtual", NULL);
        }
    }
}

/* The header that declares a class, as a user would include it. */
static void put_header(XmlFile *file, const Symbol *symbol) {
    const XmlPlan *plan = file->plan;
    const SourceFile *source = symbol->location.file;
    const Compound *header = g_hash_table_lookup(plan->files, source);
    const char *name = symbol->header ? symbol->header : source->include_name;
    const char *stripped = plan_shown_path(plan, &plan->settings->xml.strip_from_includes, source->absolute);
    if (plan->settings->xml.strip_from_includes.count > 0 && stripped != source->absolute)
        name = stripped;
    if (header && name && symbol->doc)
        xml_element(file->out, "includes", name, "refid", header->id, "local", "no", NULL);
}

static void put_includes(XmlFile *file, const char *tag, const InclusionList *list) {
    for (size_t i = 0; i < list->count; i++) {
        const FileInclusion *inclusion = &list->items[i];
        xml_element(file->out, tag, inclusion->name, "refid", inclusion->file ? inclusion->file->id : NULL, "local",
                    xml_yes_no(inclusion->is_quoted), NULL);
    }
}

static void put_inner(XmlFile *file, const Compound *compound) {
    static const char *const tags[] = {
        [COMPOUND_FOLDER] = "innerdir",      [COMPOUND_FILE] = "innerfile",           [COMPOUND_RECORD] = "innerclass",
        [COMPOUND_CONCEPT] = "innerconcept", [COMPOUND_NAMESPACE] = "innernamespace", [COMPOUND_PAGE] = "innerpage",
        [COMPOUND_GROUP] = "innergroup",
    };
    for (CompoundKind kind = 0; kind < COMPOUND_EXAMPLE; kind++) {
        for (size_t i = 0; i < compound->inner.count; i++) {
            const Compound *inner = compound->inner.items[i];
            if (inner->kind == kind)
                xml_element(file->out, tags[kind], inner->title ? inner->title : inner->name, "refid", inner->id,
                            "prot", kind == COMPOUND_RECORD ? access_name(inner->symbol->access) : NULL, "inline",
                            xml_yes_only(inner->is_inline), NULL);
        }
    }
}

/* ---- Sections ---- */

typedef struct {
    const char *kind, *title;
    const Doc *doc;
    MemberList members;
} MemberSection;

static const char *class_section(const XmlPlan *plan, const Compound *class, const Member *member) {
    static const char *const endings[] = {
        [MEMBER_ENUM] = "type", [MEMBER_TYPEDEF] = "type", [MEMBER_VARIABLE] = "attrib", [MEMBER_FUNCTION] = "func"};
    if (member->scope != class)
        return "related";
    if (member->kind == MEMBER_FRIEND)
        return "friend";
    bool is_static = member->specifiers & SPECIFIER_STATIC;
    return arena_printf(plan->arena, "%s-%s%s", access_name(member->symbol->access), is_static ? "static-" : "",
                        endings[member->kind]);
}

static const char *section_kind(const XmlPlan *plan, const Compound *compound, const Member *member) {
    static const char *const kinds[] = {[MEMBER_MACRO] = "define",    [MEMBER_ENUM] = "enum",
                                        [MEMBER_TYPEDEF] = "typedef", [MEMBER_VARIABLE] = "var",
                                        [MEMBER_FUNCTION] = "func",   [MEMBER_FRIEND] = "friend"};
    if (member->symbol->section)
        return "user-defined";
    return compound->kind == COMPOUND_RECORD ? class_section(plan, compound, member) : kinds[member->kind];
}

static void put_section(XmlFile *file, const MemberSection *section) {
    xml_open(file->out, "sectiondef", "kind", section->kind, NULL);
    xml_end_line(file->out);
    if (section->title)
        xml_element(file->out, "header", section->title, NULL);
    if (section->doc)
        xml_put_section_description(file, section->doc);
    for (size_t i = 0; i < section->members.count; i++)
        xml_put_member(file, section->members.items[i]);
    xml_close_line(file->out, "sectiondef");
}

/* The author's own sections come first, and then the others as their first members come in the source. */
static void put_sections(XmlFile *file, const Compound *compound, LinkTarget owner) {
    XmlPlan *plan = file->plan;
    LIST(MemberSection *) sections = {0};
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < compound->members.count; i++) {
        Member *member = compound->members.items[i];
        const char *kind = section_kind(plan, compound, member), *title = member->symbol->section;
        const char *key = title ? arena_printf(plan->arena, " %s", title) : kind;
        MemberSection *section = g_hash_table_lookup(by_key, key);
        if (!section) {
            section = ARENA_NEW(plan->arena, MemberSection);
            *section = (MemberSection){.kind = kind, .title = title, .doc = member->symbol->section_doc};
            g_hash_table_insert(by_key, (char *)key, section);
            LIST_PUSH(plan->arena, sections, section);
        }
        LIST_PUSH(plan->arena, section->members, member);
    }
    for (int is_own = 1; is_own >= 0; is_own--) {
        for (size_t i = 0; i < sections.count; i++) {
            file->owner = owner;
            if ((sections.items[i]->title != NULL) == is_own)
                put_section(file, sections.items[i]);
        }
    }
}

/* ---- The whole ---- */

static bool is_abstract(const Compound *record) {
    for (size_t i = 0; i < record->members.count; i++)
        if (record->members.items[i]->symbol->qualifiers & QUALIFIER_PURE)
            return true;
    return false;
}

/* m.css reads only what claims to be C++, as all C does in Doxygen's XML. It crashes on a concept that it reads. */
static const char *language_of(const Compound *compound) {
    if (compound->kind == COMPOUND_CONCEPT)
        return "Unknown";
    if (compound->kind == COMPOUND_FILE && compound->file->language == LANGUAGE_MARKDOWN)
        return "Markdown";
    bool is_code =
        compound->kind == COMPOUND_FILE || compound->kind == COMPOUND_RECORD || compound->kind == COMPOUND_NAMESPACE;
    return is_code ? "C++" : NULL;
}

static void open_compound(GString *out, const Compound *compound) {
    bool is_record = compound->kind == COMPOUND_RECORD;
    const char *access = is_record ? access_name(compound->symbol->access) : NULL;
    bool is_final = is_record && (compound->symbol->qualifiers & QUALIFIER_FINAL);
    xml_open(out, "compounddef", "id", compound->id, "kind", compound_kind_name(compound), "language",
             language_of(compound), "prot", access, "final", xml_yes_only(is_final), "inline",
             xml_yes_only(compound->is_inline), "abstract", xml_yes_only(is_record && is_abstract(compound)), NULL);
    xml_end_line(out);
    xml_element(out, "compoundname", compound->name, NULL);
    if (compound->title)
        xml_element(out, "title", compound->title, NULL);
}

/* The whole declaration, from which Breathe takes what follows the name. */
static void put_concept_definition(XmlFile *file, const Compound *concept) {
    const char *value = concept->symbol->initializer.text;
    const char *text = arena_printf(file->plan->arena, "concept %s = %s", concept->name, value ? value : "...");
    xml_element(file->out, "initializer", text, NULL);
}

static void put_place(XmlFile *file, const Compound *compound) {
    const Symbol *symbol = compound->symbol;
    if (compound->kind == COMPOUND_GROUP)
        return;
    if (!compound->path && symbol && symbol->location.file) {
        xml_put_location(file, symbol,
                         compound->kind == COMPOUND_PAGE ? (Location){.file = symbol->location.file}
                                                         : symbol->location);
        return;
    }
    xml_empty(file->out, "location", "file", compound->path ? compound->path : compound->name, NULL);
    xml_end_line(file->out);
}

void xml_put_compound(XmlFile *file, const Compound *compound) {
    const Symbol *symbol = compound->symbol;
    LinkTarget owner = {compound->id, (Compound *)compound, NULL};
    bool is_declaration = compound->kind == COMPOUND_RECORD || compound->kind == COMPOUND_CONCEPT;
    open_compound(file->out, compound);
    if (is_declaration) {
        put_relatives(file, symbol);
        put_header(file, symbol);
    }
    put_includes(file, "includes", &compound->includes);
    put_includes(file, "includedby", &compound->included_by);
    put_inner(file, compound);
    if (is_declaration)
        xml_put_template_parameters(file, symbol);
    put_sections(file, compound, owner);
    if (is_declaration && symbol->constraint.text)
        xml_element(file->out, "requiresclause", symbol->constraint.text, NULL);
    if (compound->kind == COMPOUND_CONCEPT)
        put_concept_definition(file, compound);
    file->owner = owner;
    xml_put_descriptions(file, symbol, compound);
    if (compound->kind == COMPOUND_FILE && file->plan->settings->xml.listings)
        xml_put_file_listing(file, compound->file);
    put_place(file, compound);
    xml_close_line(file->out, "compounddef");
}
