/* Writes the elements of a compound's file. */
#pragma once

#include "output/xml/plan.h"
#include "output/xml/writer.h"

typedef struct {
    XmlPlan *plan;
    GString *out;
    LinkTarget owner;    /* of the comment that is being written */
    unsigned formulas;   /* how many there were so far, in all files */
    bool writes_raw_xml; /* whether @xmlonly passes through */
    bool has_raw_xml;    /* whether the file has any */
    int open_raw_tags;   /* how many elements @xmlonly has opened and not yet closed */
} XmlFile;

/* compound.c */
void xml_put_compound(XmlFile *file, const Compound *compound);

/* member.c */
void xml_put_member(XmlFile *file, const Member *member);
void xml_put_template_parameters(XmlFile *file, const Symbol *symbol);
void xml_put_location(XmlFile *file, const Symbol *symbol, Location location);

/* description.c: `briefdescription` and `detaileddescription`, even when they are empty. `symbol` may be NULL. */
void xml_put_descriptions(XmlFile *file, const Symbol *symbol, const Compound *compound);
void xml_put_section_description(XmlFile *file, const Doc *doc);

/* blocks.c: the blocks from `first` up to `end`, each in a `para`. */
void xml_put_blocks(XmlFile *file, const DocNode *first, const DocNode *end);

/* The children of `parent`: in at least one `para`, or in exactly one, as Breathe wants for a parameter. */
void xml_put_blocks_or_empty(XmlFile *file, const DocNode *parent);
void xml_put_blocks_as_one(XmlFile *file, const DocNode *parent);

/* The next block that the XML has, or NULL. */
const DocNode *xml_block_after(const DocNode *block);

/* The text of an @xmlonly, as it is. */
void xml_put_raw_xml(XmlFile *file, const char *text);

/* An `xrefsect`, such as a @todo; a `simplesect`, such as a @note, whose `title` may be NULL. */
void xml_put_list_item(XmlFile *file, const DocNode *blocks, const char *title);
void xml_put_simple_section(XmlFile *file, const char *kind, const char *title, const DocNode *blocks);

/* inlines.c: the children of `parent`. */
void xml_put_inlines(XmlFile *file, const DocNode *parent);
void xml_put_formula(XmlFile *file, const char *open, const char *tex, const char *close);
void xml_put_reference(XmlFile *file, const Symbol *symbol, const char *text);

/* listing.c */
void xml_put_code_block(XmlFile *file, const DocNode *block);
void xml_put_file_listing(XmlFile *file, const SourceFile *source);

/* tags.c */
void xml_put_tag_file(GString *out, const XmlPlan *plan);
