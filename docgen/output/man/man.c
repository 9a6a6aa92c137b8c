/* Writes a page in section 3 for each function, function-like macro and type. Overloads share one. */

#include "output/layout/layout.h"
#include "output/man/roff.h"
#include "output/outputs.h"

#include <string.h>

enum { LONGEST_NAME = 200 };

typedef struct {
    Roff roff;
    Arena *arena;
    bool is_overloaded;
} Manual;

static bool has_page(const Symbol *symbol) {
    return !symbol->is_detail && *symbol->name && !(symbol->qualifiers & QUALIFIER_DELETED) &&
           (symbol->is_callable || symbol_is_record(symbol) || symbol->kind == KIND_ENUM);
}

/* What `man` is asked for: the qualified name, unless that would make a bad file name. */
static const char *page_name(const Symbol *symbol) {
    const char *name = symbol->qualified_name;
    size_t plain = strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_:~");
    return !name[plain] && plain < LONGEST_NAME ? name : symbol->id;
}

/* Where overloads share a page, each has its parts under titles rather than in sections. */
static void begin_part(Manual *manual, const char *title) {
    if (manual->is_overloaded) {
        roff_paragraph(&manual->roff);
        roff_styled(&manual->roff, FONT_BOLD, title);
    } else {
        roff_opening(&manual->roff, ".SH", arena_take(manual->arena, g_ascii_strup(title, -1)), NULL);
    }
}

static void put_entries(Manual *manual, const char *title, const DocEntryList *entries) {
    if (entries->count > 0 && title)
        begin_part(manual, title);
    for (size_t i = 0; i < entries->count; i++) {
        const DocEntry *entry = &entries->items[i];
        roff_term(&manual->roff, entry->direction
                                     ? arena_printf(manual->arena, "%s [%s]", entry->name, entry->direction)
                                     : entry->name);
        roff_indented(&manual->roff, entry->text, ".RS");
    }
}

static void put_part(Manual *manual, const char *title, const DocNode *node) {
    if (!node)
        return;
    begin_part(manual, title);
    roff_prose(&manual->roff, node);
}

static const char *signature_of(const Symbol *symbol, Arena *arena) {
    PieceList pieces = layout_signature(symbol, arena);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < pieces.count; i++)
        g_string_append_len(text, pieces.items[i].text, (gssize)pieces.items[i].length);
    return arena_take(arena, g_string_free(g_string_append(text, symbol->kind == KIND_MACRO ? "" : ";"), FALSE));
}

static void put_members(Manual *manual, const Symbol *type) {
    for (size_t i = 0; i < type->members.count; i++) {
        const Symbol *member = type->members.items[i];
        if (i == 0)
            begin_part(manual, "Members");
        bool is_elsewhere = has_page(member);
        roff_term(&manual->roff, is_elsewhere        ? arena_printf(manual->arena, "%s(3)", page_name(member))
                                 : member->signature ? member->signature
                                                     : member->name);
        roff_prose(&manual->roff, member->doc ? member->doc->brief : NULL);
        if (!is_elsewhere && member->doc && member->doc->body)
            roff_indented(&manual->roff, member->doc->body, ".RS");
        manual->roff.has_text = true;
    }
}

static void note_code(DocNode *node, void *found) {
    *(bool *)found |= node->kind == DOC_CODE_BLOCK;
}

static void put_symbol(Manual *manual, const Symbol *symbol) {
    static const Doc none;
    const Doc *doc = symbol->doc ? symbol->doc : &none;
    Roff *roff = &manual->roff;
    roff_prose(roff, doc->brief);
    if (symbol->deprecated) {
        roff_paragraph(roff);
        roff_styled(roff, FONT_BOLD, "Deprecated. ");
        roff_text(roff, symbol->deprecated);
    }
    roff_prose(roff, doc->body);
    put_entries(manual, "Template parameters", &doc->template_params);
    put_entries(manual, "Parameters", &doc->params);
    put_part(manual, "Return value", doc->returns);
    put_entries(manual, doc->returns ? NULL : "Return value", &doc->return_values);
    put_entries(manual, "Exceptions", &doc->throws);
    put_members(manual, symbol);
    bool has_code = false;
    doc_walk_node(doc->closing, note_code, &has_code);
    put_part(manual, has_code ? "Examples" : "Notes", doc->closing);
    put_part(manual, "See also", doc->see_also);
}

static void put_head(Manual *manual, const Settings *settings, const SymbolList *symbols, const char *date) {
    const Symbol *first = symbols->items[0];
    const ProjectSettings *project = &settings->project;
    Arena *arena = manual->arena;
    Roff *roff = &manual->roff;
    g_autofree char *title = g_ascii_strup(page_name(first), -1);
    roff_opening(roff, arena_printf(arena, ".TH \"%s\" 3 %s", title, date),
                 project->version ? arena_printf(arena, "%s %s", project->name, project->version) : project->name,
                 NULL);

    g_autofree char *brief = doc_plain_text(first->doc ? first->doc->brief : NULL);
    roff_opening(roff, ".SH NAME", NULL);
    roff_text(roff,
              arena_printf(arena, "%s - %s", first->qualified_name, *brief ? brief : symbol_kind_name(first->kind)));

    roff_opening(roff, ".SH SYNOPSIS", NULL);
    if (first->location.file && first->location.file->include_name)
        roff_listing(roff, arena_printf(arena, "#include <%s>", first->location.file->include_name));
    for (size_t i = 0; i < symbols->count; i++)
        if (symbols->items[i]->signature)
            roff_listing(roff, signature_of(symbols->items[i], arena));
}

static void write_page(const Settings *settings, Folder *folder, const SymbolList *symbols, const char *date,
                       const char *path) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) out = g_string_sized_new(4096);
    Manual manual = {.roff = {.out = out, .font = FONT_ROMAN}, .arena = arena, .is_overloaded = symbols->count > 1};
    put_head(&manual, settings, symbols, date);
    if (manual.is_overloaded || !doc_is_empty(symbols->items[0]->doc) || symbols->items[0]->deprecated)
        roff_opening(&manual.roff, ".SH DESCRIPTION", NULL);
    for (size_t i = 0; i < symbols->count; i++) {
        if (manual.is_overloaded) {
            roff_opening(&manual.roff, ".SS",
                         arena_printf(arena, "%s [%zu/%zu]", symbols->items[i]->name, i + 1, symbols->count), NULL);
            roff_listing(&manual.roff, signature_of(symbols->items[i], arena));
        }
        put_symbol(&manual, symbols->items[i]);
    }
    roff_macro(&manual.roff, "");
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
    GHashTable *paths = arena_table(arena);
    g_autofree char *date = page_date();
    for (size_t i = 0; i < model->symbols.count; i++) {
        const Symbol *symbol = model->symbols.items[i];
        if (!has_page(symbol) || !g_hash_table_add(written, (char *)symbol->qualified_name))
            continue;
        const SymbolList *named = model_find(model, symbol->qualified_name);
        SymbolList overloads = {0};
        for (size_t j = 0; j < named->count; j++)
            if (has_page(named->items[j]) && strcmp(named->items[j]->qualified_name, symbol->qualified_name) == 0)
                LIST_PUSH(arena, overloads, named->items[j]);
        if (overloads.count > 0)
            write_page(settings, folder, &overloads, date,
                       page_path(arena, settings, paths, page_name(overloads.items[0])));
    }
    return true;
}
