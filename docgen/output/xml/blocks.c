/* Writes a comment's blocks. In Doxygen's XML, a list or a table stands inside a paragraph. */
#include "output/xml/elements.h"
#include "output/xml/ids.h"

#include <string.h>

static const char *number(const XmlFile *file, size_t value) {
    return arena_printf(file->plan->arena, "%zu", value);
}

void xml_put_blocks_or_empty(XmlFile *file, const DocNode *parent) {
    size_t start = file->out->len;
    xml_put_blocks(file, parent->first, NULL);
    if (file->out->len == start)
        xml_element(file->out, "para", NULL, NULL);
}

static void put_container(XmlFile *file, const char *tag, const DocNode *parent) {
    xml_open(file->out, tag, NULL);
    xml_put_blocks_or_empty(file, parent);
    xml_close_line(file->out, tag);
}

void xml_put_simple_section(XmlFile *file, const char *kind, const char *title, const DocNode *blocks) {
    xml_open(file->out, "simplesect", "kind", kind, NULL);
    if (title)
        xml_element(file->out, "title", title, NULL);
    xml_put_blocks_or_empty(file, blocks);
    xml_close_line(file->out, "simplesect");
}

void xml_put_list_item(XmlFile *file, const DocNode *blocks, const char *title) {
    const char *id = g_hash_table_lookup(file->plan->item_ids, blocks);
    if (!id) {
        xml_put_simple_section(file, "par", title, blocks);
        return;
    }
    xml_open(file->out, "xrefsect", "id", id, NULL);
    xml_element(file->out, "xreftitle", title, NULL);
    put_container(file, "xrefdescription", blocks);
    xml_close_line(file->out, "xrefsect");
}

/* The schema also has `important`, on which MkDoxy crashes. */
static void put_aside(XmlFile *file, const DocNode *aside) {
    static const char *const kinds[] = {"see",       "return",    "author",  "version",   "since",
                                        "date",      "note",      "warning", "pre",       "post",
                                        "copyright", "invariant", "remark",  "attention", NULL};
    const char *key = aside->aside->key;
    if (aside->aside->list_title)
        xml_put_list_item(file, aside, strcmp(key, "todo") == 0 ? "Todo" : aside->text);
    else if (strcmp(key, "important") == 0)
        xml_put_simple_section(file, "attention", NULL, aside);
    else if (g_strv_contains(kinds, key))
        xml_put_simple_section(file, key, NULL, aside);
    else
        xml_put_simple_section(file, "par", aside->text ? aside->text : "", aside);
}

static void put_items(XmlFile *file, const DocNode *list) {
    if (!list->first)
        return;
    const char *tag = list->kind == DOC_LIST ? "itemizedlist" : "orderedlist";
    bool starts_later = list->kind == DOC_NUMBERED && list->number > 1;
    xml_open(file->out, tag, "start", starts_later ? number(file, (size_t)list->number) : NULL, NULL);
    xml_end_line(file->out);
    for (const DocNode *item = list->first; item; item = item->next)
        put_container(file, "listitem", item);
    xml_close_line(file->out, tag);
}

static void put_cell(XmlFile *file, const DocNode *cell) {
    static const char *const alignments[] = {[ALIGN_LEFT] = "left", [ALIGN_CENTER] = "center", [ALIGN_RIGHT] = "right"};
    const char *columns = cell->span.extra_columns ? number(file, cell->span.extra_columns + 1U) : NULL;
    const char *rows = cell->span.extra_rows ? number(file, cell->span.extra_rows + 1U) : NULL;
    xml_open(file->out, "entry", "thead", xml_yes_no(cell->kind == DOC_HEADER_CELL), "colspan", columns, "rowspan",
             rows, "align", alignments[cell->number], NULL);
    xml_put_blocks_or_empty(file, cell);
    xml_close_line(file->out, "entry");
}

static void put_table(XmlFile *file, const DocNode *table) {
    size_t rows = 0, columns = 0;
    for (const DocNode *row = table->first; row; row = row->next, rows++) {
        size_t width = 0;
        for (const DocNode *cell = row->first; cell; cell = cell->next)
            width += cell->span.extra_columns + 1U;
        columns = MAX(columns, width);
    }
    if (columns == 0)
        return;
    xml_open(file->out, "table", "rows", number(file, rows), "cols", number(file, columns), NULL);
    for (const DocNode *row = table->first; row; row = row->next) {
        xml_open(file->out, "row", NULL);
        for (const DocNode *cell = row->first; cell; cell = cell->next)
            put_cell(file, cell);
        xml_close_line(file->out, "row");
    }
    xml_close_line(file->out, "table");
}

/* Breathe and m.css draw Graphviz's language only, and drop the others' elements. */
static void put_diagram(XmlFile *file, const DocNode *block) {
    const char *caption = block->diagram->caption;
    if (*block->text && strcmp(block->diagram->language, "dot") == 0) {
        xml_element(file->out, "dot", block->text, "caption", *caption ? caption : NULL, NULL);
        return;
    }
    if (*block->text)
        xml_element(file->out, "verbatim", block->text, NULL);
    xml_text(file->out, caption);
}

/* As the usual alias for @rst leaves it: Breathe blanks the first star of each line, and hands the text to Sphinx. */
static void put_restructured_text(XmlFile *file, const char *text) {
    xml_open(file->out, "verbatim", NULL);
    xml_text(file->out, "embed:rst:leading-asterisk\n");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        xml_text(file->out, **line ? "* " : "*");
        xml_text(file->out, *line);
        xml_end_line(file->out);
    }
    xml_close(file->out, "verbatim");
}

/* m.css's aliases open an element in one @xmlonly and close it in another. */
void xml_put_raw_xml(XmlFile *file, const char *text) {
    file->has_raw_xml = true;
    if (!file->writes_raw_xml)
        return;
    g_string_append(file->out, text);
    for (const char *at = strchr(text, '<'); at; at = strchr(at + 1, '<')) {
        const char *end = strchr(at, '>');
        if (at[1] == '/')
            file->open_raw_tags--;
        else if (end && end[-1] != '/' && at[1] != '!' && at[1] != '?')
            file->open_raw_tags++;
    }
}

/* A section can only start at the top of a comment, so a heading in a list or an aside is a line in bold. */
static void put_inner_heading(XmlFile *file, const DocNode *heading) {
    if (heading->target)
        xml_empty(file->out, "anchor", "id", id_of_anchor(file->plan, &file->owner, heading->target), NULL);
    xml_open(file->out, "bold", NULL);
    xml_put_inlines(file, heading);
    xml_close(file->out, "bold");
}

static void put_block(XmlFile *file, const DocNode *block) {
    switch (block->kind) {
    case DOC_PARAGRAPH:
        xml_put_inlines(file, block);
        break;
    case DOC_HEADING:
        put_inner_heading(file, block);
        break;
    case DOC_CODE_BLOCK:
        xml_put_code_block(file, block);
        break;
    case DOC_MATH_BLOCK:
        /* An environment such as \begin{align} is a formula by itself. */
        if (g_str_has_prefix(block->text + strspn(block->text, " \n"), "\\begin{align") ||
            g_str_has_prefix(block->text + strspn(block->text, " \n"), "\\begin{eq"))
            xml_put_formula(file, "", block->text + strspn(block->text, " \n"), "");
        else
            xml_put_formula(file, "\\[ ", block->text, " \\]");
        break;
    case DOC_DIAGRAM:
        put_diagram(file, block);
        break;
    case DOC_QUOTE:
        put_container(file, "blockquote", block);
        break;
    case DOC_ASIDE:
        put_aside(file, block);
        break;
    case DOC_LIST:
    case DOC_NUMBERED:
        put_items(file, block);
        break;
    case DOC_TABLE:
        put_table(file, block);
        break;
    case DOC_RULE:
        xml_empty(file->out, "hruler", NULL);
        break;
    case DOC_EMBED:
        xml_put_reference(file, block->symbol, block->target);
        break;
    case DOC_RAW:
        if (strcmp(block->target, "rst") == 0)
            put_restructured_text(file, block->text);
        else
            xml_put_raw_xml(file, block->text);
        break;
    default:
        put_container(file, "parblock", block);
    }
}

/* The blocks on the lines of a raw one are its conversion. */
const DocNode *xml_block_after(const DocNode *block) {
    const DocNode *next = block->next;
    while (block->kind == DOC_RAW && next && next->location.file == block->location.file &&
           next->location.line >= block->location.line && next->location.line <= block->number)
        next = next->next;
    return next;
}

/* While @xmlonly holds an element open, the paragraph that it started in goes on. */
void xml_put_blocks(XmlFile *file, const DocNode *first, const DocNode *end) {
    int outer_tags = file->open_raw_tags;
    bool is_open = false;
    for (const DocNode *block = first; block && block != end; block = xml_block_after(block)) {
        if (!is_open)
            xml_open(file->out, "para", NULL);
        put_block(file, block);
        is_open = file->open_raw_tags > outer_tags;
        if (is_open)
            xml_end_line(file->out);
        else
            xml_close_line(file->out, "para");
    }
    if (is_open)
        xml_close_line(file->out, "para");
}

void xml_put_blocks_as_one(XmlFile *file, const DocNode *parent) {
    xml_open(file->out, "para", NULL);
    DocKind previous = DOC_BLOCKS;
    for (const DocNode *block = parent->first; block; previous = block->kind, block = xml_block_after(block)) {
        if (previous == DOC_PARAGRAPH && block->kind == DOC_PARAGRAPH)
            g_string_append(file->out, " <linebreak/>\n");
        put_block(file, block);
    }
    xml_close_line(file->out, "para");
}
