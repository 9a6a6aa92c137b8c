/* Writes XML. All text is escaped. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The version of Doxygen whose XML this is. Consumers choose their workarounds by it. */
#define DOXYGEN_VERSION "1.18.0"

/* The declaration, and the start tag of the root element. */
void xml_start_document(GString *out, const char *root, const char *schema);

/* The arguments after `tag` are pairs of an attribute's name and its value, ended by NULL. A NULL value leaves that
 * attribute out. */
void xml_open(GString *out, const char *tag, ...) G_GNUC_NULL_TERMINATED;
void xml_empty(GString *out, const char *tag, ...) G_GNUC_NULL_TERMINATED;
void xml_close(GString *out, const char *tag);

/* Exhale reads the XML of a file line by line, so each element outside running text ends its line. */
void xml_end_line(GString *out);
void xml_close_line(GString *out, const char *tag);

/* An element that holds only text, which may be NULL, on a line of its own. Attributes follow as for xml_open(). */
void xml_element(GString *out, const char *tag, const char *text, ...) G_GNUC_NULL_TERMINATED;

void xml_text(GString *out, const char *text);
void xml_text_n(GString *out, const char *text, size_t length);

/* The values of a boolean attribute: one that is always there, and one that is there only when true. */
const char *xml_yes_no(bool value);
const char *xml_yes_only(bool value);
