/* Writes a page in section 3 for each function, function-like macro and type. Overloads share one. */

#include "output/man/page.h"
#include "output/outputs.h"

#include <string.h>

enum { LONGEST_NAME = 200 };

bool man_has_page(const Symbol *symbol) {
    bool is_usable = !symbol->is_detail && *symbol->name && !(symbol->qualifiers & QUALIFIER_DELETED);
    return is_usable && (symbol->is_callable || symbol_is_record(symbol) || symbol->kind == KIND_ENUM);
}

const char *man_page_name(const Symbol *symbol) {
    const char *name = symbol->qualified_name;
    size_t plain = strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_:~");
    return !name[plain] && plain < LONGEST_NAME ? name : symbol->id;
}

const char *man_signature(const Symbol *symbol, Arena *arena) {
    PieceList pieces = layout_signature(symbol, arena);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < pieces.count; i++)
        g_string_append_len(text, pieces.items[i].text, (gssize)pieces.items[i].length);
    return arena_take(arena, g_string_free(g_string_append(text, symbol->kind == KIND_MACRO ? "" : ";"), FALSE));
}

static void put_head(ManPage *page, const SymbolList *symbols, const char *date) {
    const Symbol *first = symbols->items[0];
    const ProjectSettings *project = &page->site->settings->project;
    Arena *arena = page->arena;
    Roff *roff = &page->roff;
    g_autofree char *title = g_ascii_strup(man_page_name(first), -1);
    const char *source =
        project->version ? arena_printf(arena, "%s %s", project->name, project->version) : project->name;
    roff_opening(roff, arena_printf(arena, ".TH \"%s\" 3 %s", title, date), source, NULL);

    g_autofree char *brief = doc_plain_text(first->doc ? first->doc->brief : NULL);
    roff_opening(roff, ".SH NAME", NULL);
    roff_text(roff,
              arena_printf(arena, "%s - %s", first->qualified_name, *brief ? brief : symbol_kind_name(first->kind)));

    roff_opening(roff, ".SH SYNOPSIS", NULL);
    IncludeLine include = layout_include(page->site, first);
    if (include.name.text)
        roff_listing(roff, arena_printf(arena, "%s%s%s", include.before, include.name.text, include.after));
    for (size_t i = 0; i < symbols->count; i++)
        if (symbols->items[i]->signature)
            roff_listing(roff, man_signature(symbols->items[i], arena));
}

static void put_overloads(ManPage *page, const SymbolList *symbols) {
    man_begin(page, "Description");
    page->is_nested = true;
    for (size_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = symbols->items[i];
        roff_opening(&page->roff, ".SS", arena_printf(page->arena, "%s [%zu/%u]", symbol->name, i + 1, symbols->count),
                     NULL);
        roff_listing(&page->roff, man_signature(symbol, page->arena));
        man_describe(page, symbol);
    }
}

static void write_page(const Site *site, Folder *folder, const SymbolList *symbols, const char *date,
                       const char *path) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) out = g_string_sized_new(4096);
    ManPage page = {.site = site, .arena = arena, .roff = {.out = out, .font = FONT_ROMAN}};
    put_head(&page, symbols, date);
    if (symbols->count > 1)
        put_overloads(&page, symbols);
    else
        man_describe(&page, symbols->items[0]);
    roff_macro(&page.roff, "");
    folder_write(folder, path, out->str, out->len);
}

/* Names that differ only in case would be one file on some systems. `man` also finds name.3a, name.3b and so on. */
static const char *page_path(Arena *arena, const Settings *settings, GHashTable *taken, const char *name) {
    GString *path = g_string_new(NULL);
    g_string_printf(path, "%sman3/%s.3", settings->output.has_one_format ? "" : "man/", name);
    while (!g_hash_table_add(taken, arena_take(arena, g_ascii_strdown(path->str, -1))))
        if (strchr("3z", path->str[path->len - 1]))
            g_string_append_c(path, 'a');
        else
            path->str[path->len - 1]++;
    return arena_take(arena, g_string_free(path, FALSE));
}

/* A page must have a date, and today's would make every build differ. */
static char *page_date(void) {
    const char *epoch = g_getenv("SOURCE_DATE_EPOCH");
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(epoch ? g_ascii_strtoll(epoch, NULL, 10) : 0);
    return time ? g_date_time_format(time, "%F") : g_strdup("1970-01-01");
}

bool write_man(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    (void)error;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Site) site = site_plan(model, settings);
    GHashTable *paths = arena_table(arena);
    g_autofree char *date = page_date();
    for (size_t i = 0; i < model->symbols.count; i++) {
        const Symbol *symbol = model->symbols.items[i];
        if (!man_has_page(symbol) || !g_hash_table_add(written, (char *)symbol->qualified_name))
            continue;
        const SymbolList *named = model_find(model, symbol->qualified_name);
        SymbolList overloads = {0};
        for (size_t j = 0; j < named->count; j++)
            if (man_has_page(named->items[j]) && strcmp(named->items[j]->qualified_name, symbol->qualified_name) == 0)
                LIST_PUSH(arena, overloads, named->items[j]);
        if (overloads.count > 0)
            write_page(site, folder, &overloads, date,
                       page_path(arena, settings, paths, man_page_name(overloads.items[0])));
    }
    return true;
}
