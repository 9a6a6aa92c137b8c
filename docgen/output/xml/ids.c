/* Makes ids by Doxygen's rules. */
#include "output/xml/ids.h"

#include <string.h>

enum { LONGEST_ID = 128, MD5_DIGITS = 32 };

/* A character's code is its place in these: `:` is _1, and `,` is _00. */
static const char short_escapes[] = ":/<>*&|.!";
static const char long_escapes[] = ", {}?^%()+=$\\@][#\"~';`";

static void append_escaped(GString *id, char character, const char *kept, bool lower_case) {
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    const char *in_short = strchr(short_escapes, character), *in_long = strchr(long_escapes, character);
    bool is_plain = g_ascii_isalnum(character) ? !(lower_case && g_ascii_isupper(character)) : character == '-';
    if (is_plain || strchr(kept, character))
        g_string_append_c(id, character);
    else if (character == '_')
        g_string_append(id, "__");
    else if (in_short)
        g_string_append_printf(id, "_%c", digits[1 + in_short - short_escapes]);
    else if (in_long)
        g_string_append_printf(id, "_0%c", digits[in_long - long_escapes]);
    else if (g_ascii_isupper(character))
        g_string_append_printf(id, "_%c", g_ascii_tolower(character));
    else
        g_string_append_printf(id, "_x%02X", (unsigned char)character);
}

static const char *escape(const XmlPlan *plan, const char *prefix, const char *name, const char *kept) {
    g_autoptr(GString) id = g_string_new(prefix);
    for (const char *at = name; *at; at++)
        append_escaped(id, *at, kept, !plan->settings->xml.case_in_ids);
    if (id->len < LONGEST_ID)
        return arena_strdup(plan->arena, id->str);
    return id_hashed(plan, arena_strndup(plan->arena, id->str, LONGEST_ID - MD5_DIGITS), id->str);
}

const char *id_escaped(const XmlPlan *plan, const char *prefix, const char *name) {
    return escape(plan, prefix, name, "");
}

const char *id_of_label(const XmlPlan *plan, const char *label) {
    return escape(plan, "", label, "_.");
}

const char *id_of_example(const XmlPlan *plan, const char *file) {
    return arena_printf(plan->arena, "%s-example", escape(plan, "", file, "_"));
}

const char *id_hashed(const XmlPlan *plan, const char *prefix, const char *text) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
    return arena_printf(plan->arena, "%s%s", prefix, sum);
}

/* The table holds how often each id was asked for, so that the next free number is found at once. */
const char *id_claim(XmlPlan *plan, const char *id) {
    const char *claimed = id;
    while (g_hash_table_contains(plan->ids, claimed)) {
        unsigned *uses = g_hash_table_lookup(plan->ids, id);
        claimed = arena_printf(plan->arena, "%sx%u", id, ++*uses);
    }
    g_hash_table_insert(plan->ids, (char *)claimed, ARENA_NEW(plan->arena, unsigned));
    return claimed;
}

const char *id_stem(const XmlPlan *plan, const Compound *compound) {
    bool is_home = strcmp(compound->id, "indexpage") == 0;
    return arena_printf(plan->arena, "%s_1", is_home ? "index" : compound->id);
}

/* An anchor is unique on a page of the site, but one compound may gather members from several pages. */
const char *id_of_anchor(XmlPlan *plan, const LinkTarget *owner, const char *anchor) {
    char *key = arena_printf(plan->arena, "%s %s", owner->id, anchor);
    const char *id = g_hash_table_lookup(plan->anchors, key);
    if (id)
        return id;
    /* m.css takes the last _1 of an id for the end of the page's name. */
    g_autoptr(GString) name = g_string_new(anchor);
    g_string_replace(name, "_1", "-1", 0);
    id = id_claim(plan, arena_printf(plan->arena, "%s%s", id_stem(plan, owner->compound), name->str));
    g_hash_table_insert(plan->anchors, key, (char *)id);
    return id;
}
