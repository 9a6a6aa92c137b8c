/* Doxygen's ids. They are the addresses of MkDoxy's, m.css's and Exhale's pages, so they must be the same as its own. */
#pragma once

#include "output/xml/plan.h"

/* `prefix`, and `name` as a file's name can hold it:  class, geo::Vec< bool >  ->  classgeo_1_1Vec_3_01bool_01_4 */
const char *id_escaped(const XmlPlan *plan, const char *prefix, const char *name);

/* The same for a page's label, whose underscores and dots stay as they are. */
const char *id_of_label(const XmlPlan *plan, const char *label);

/*   first_use.c  ->  first_use_8c-example   */
const char *id_of_example(const XmlPlan *plan, const char *file);

/* `prefix` and the MD5 sum of `text`. */
const char *id_hashed(const XmlPlan *plan, const char *prefix, const char *text);

/* Takes `id`, or if that is taken, the first free one with a number added. */
const char *id_claim(XmlPlan *plan, const char *id);

/* What the ids of a compound's members and anchors start with. */
const char *id_stem(const XmlPlan *plan, const Compound *compound);

/* The id of a heading or anchor in the comment of `owner`. */
const char *id_of_anchor(XmlPlan *plan, const LinkTarget *owner, const char *anchor);
