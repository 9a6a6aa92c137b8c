/* Writes what the layout has of a symbol with the man macros. */
#include "output/man/page.h"

#include <string.h>

void man_begin(ManPage *page, const char *title) {
    const char *capitals = arena_take(page->arena, g_utf8_strup(title, -1));
    if (page->is_nested) {
        roff_paragraph(&page->roff);
        roff_styled(&page->roff, FONT_BOLD, title);
    } else if (g_strcmp0(page->section, capitals) != 0) {
        roff_opening(&page->roff, ".SH", capitals, NULL);
        page->section = capitals;
    }
}

static void begin_held_heading(ManPage *page) {
    if (page->heading)
        man_begin(page, g_steal_pointer(&page->heading));
}

/* ---- A comment ---- */

static void note_code(DocNode *node, void *found) {
    *(bool *)found |= node->kind == DOC_CODE_BLOCK;
}

/* Readers of man pages know the sections by these names. */
static const char *title_of(const CommentPart *part, const Symbol *symbol) {
    static const Pair usual[] = {
        {"Returns", "Return value"}, {"Return values", "Return value"}, {"Throws", "Exceptions"}};
    for (size_t i = 0; part->title && i < G_N_ELEMENTS(usual); i++)
        if (strcmp(part->title, usual[i].name) == 0)
            return usual[i].value;
    if (!part->prose || part->prose != symbol->doc->closing)
        return part->title;
    bool has_code = false;
    doc_walk_node(symbol->doc->closing, note_code, &has_code);
    return has_code ? "Examples" : "Notes";
}

static void put_entries(ManPage *page, const DocEntryList *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        const DocEntry *entry = &entries->items[i];
        const char *term = entry->name;
        if (entry->direction)
            term = arena_printf(page->arena, "%s [%s]", entry->name, entry->direction);
        roff_term(&page->roff, term);
        roff_indented(&page->roff, entry->text, ".RS");
    }
}

static void put_deprecation(ManPage *page, const Symbol *symbol) {
    roff_term(&page->roff, "Deprecated");
    if (symbol->doc && symbol->doc->deprecated && symbol->doc->deprecated->first)
        roff_indented(&page->roff, symbol->doc->deprecated, ".RS");
    else
        roff_text(&page->roff, *symbol->deprecated ? symbol->deprecated : NO_DEPRECATION_REASON);
}

static void put_comment(ManPage *page, const Symbol *symbol) {
    CommentPartList parts = layout_comment(symbol, page->arena);
    const char *last_title = NULL;
    for (size_t i = 0; i < parts.count; i++) {
        const CommentPart *part = &parts.items[i];
        const char *title = title_of(part, symbol);
        if (!title)
            begin_held_heading(page);
        else if (g_strcmp0(title, last_title) != 0)
            man_begin(page, title);
        last_title = title;
        if (part->is_deprecation)
            put_deprecation(page, symbol);
        roff_prose(&page->roff, part->prose);
        put_entries(page, &part->entries);
    }
}

/*   [host] [device] [#if defined(GEO_GPU)] */
static void put_labels(ManPage *page, const Symbol *symbol) {
    CellList labels = layout_labels(symbol, page->arena);
    if (labels.count == 0)
        return;
    begin_held_heading(page);
    roff_paragraph(&page->roff);
    for (size_t i = 0; i < labels.count; i++)
        roff_text(&page->roff, arena_printf(page->arena, "[%s] ", labels.items[i].text));
}

/* A member that has no page of its own, in full under its signature. */
static void put_member(ManPage *page, const Symbol *member, const char *term) {
    begin_held_heading(page);
    roff_term(&page->roff, term);
    bool has_text = layout_labels(member, page->arena).count + layout_comment(member, page->arena).count > 0;
    if (has_text) {
        bool was_nested = page->is_nested;
        page->is_nested = true;
        roff_macro(&page->roff, ".RS");
        put_labels(page, member);
        put_comment(page, member);
        roff_macro(&page->roff, ".RE");
        page->is_nested = was_nested;
    }
    page->roff.has_text = true;
}

static void put_values(ManPage *page, const Symbol *symbol) {
    SymbolList values = layout_values(symbol, page->arena);
    if (values.count > 0)
        page->heading = "Values";
    for (size_t i = 0; i < values.count; i++) {
        const Symbol *value = values.items[i];
        const char *term = value->signature ? value->signature : value->name;
        if (value->value && !strchr(term, '='))
            term = arena_printf(page->arena, "%s = %s", term, value->value);
        put_member(page, value, term);
    }
}

/* ---- Blocks ---- */

static void put_text(ManPage *page, const Block *block) {
    begin_held_heading(page);
    roff_paragraph(&page->roff);
    roff_text(&page->roff, block->text ? block->text : "");
    for (size_t i = 0; i < block->links.count; i++) {
        roff_text(&page->roff, i > 0 ? ", " : " ");
        roff_styled(&page->roff, FONT_BOLD, block->links.items[i].text);
    }
}

static void put_related(ManPage *page, const Symbol *symbol) {
    BlockList lines = layout_related(symbol, false, page->arena);
    if (lines.count > 0)
        page->heading = page->is_nested ? NULL : "See also";
    for (size_t i = 0; i < lines.count; i++)
        put_text(page, &lines.items[i]);
}

static void put_family(ManPage *page, const Symbol *class) {
    Block bases = {BLOCK_TEXT, .text = "Inherits from"}, derived = {BLOCK_TEXT, .text = "Inherited by"};
    for (size_t i = 0; i < class->bases.count; i++)
        LIST_PUSH(page->arena, bases.links, (Link){class->bases.items[i].type.text, NULL});
    for (size_t i = 0; i < class->derived.count; i++)
        LIST_PUSH(page->arena, derived.links, (Link){class->derived.items[i]->qualified_name, NULL});
    if (bases.links.count + derived.links.count > 0)
        page->heading = "Inheritance";
    if (bases.links.count > 0)
        put_text(page, &bases);
    if (derived.links.count > 0)
        put_text(page, &derived);
}

/* A page in a terminal has no links to details further down, so a summary has them in place. */
static void put_summary(ManPage *page, const Block *block) {
    for (size_t i = 0; i < block->symbols.count; i++) {
        const Symbol *member = block->symbols.items[i];
        if (!man_has_page(member)) {
            put_member(page, member, member->signature ? member->signature : member->name);
            continue;
        }
        bool is_overload = i > 0 && strcmp(member->qualified_name, block->symbols.items[i - 1]->qualified_name) == 0;
        if (is_overload)
            continue;
        begin_held_heading(page);
        roff_term(&page->roff, arena_printf(page->arena, "%s(3)", man_page_name(member)));
        roff_prose(&page->roff, member->doc ? member->doc->brief : NULL);
        page->roff.has_text = true;
    }
}

static void put_block(ManPage *page, const Block *block) {
    switch (block->kind) {
    case BLOCK_HEADING:
        page->heading = block->text;
        break;
    case BLOCK_TEXT:
        put_text(page, block);
        break;
    case BLOCK_PROSE:
        begin_held_heading(page);
        roff_prose(&page->roff, block->doc);
        break;
    case BLOCK_COMMENT:
        put_comment(page, block->symbol);
        break;
    case BLOCK_FAMILY:
        put_family(page, block->symbol);
        break;
    case BLOCK_SUMMARY:
        put_summary(page, block);
        break;
    case BLOCK_DETAIL: /* The summary had it, so its heading goes unused. Only the page's last lines follow. */
        page->heading = "See also";
        break;
    default: /* The synopsis has the rest, or it only leads to other pages of the site. */
        break;
    }
}

void man_describe(ManPage *page, const Symbol *symbol) {
    page->heading = page->is_nested ? NULL : "Description";
    put_labels(page, symbol);
    const Page *own_page = g_hash_table_lookup(page->site->own_pages, symbol);
    if (own_page) {
        BlockList blocks = layout_page(page->site, own_page, page->arena);
        for (size_t i = 0; i < blocks.count; i++)
            put_block(page, &blocks.items[i]);
    } else {
        put_comment(page, symbol);
        put_values(page, symbol);
    }
    put_related(page, symbol);
}
