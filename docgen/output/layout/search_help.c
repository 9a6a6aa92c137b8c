/* The Help page's part on searching, whose samples come from the library itself so that each finds something. */

#include "output/layout/compose.h"

#include <string.h>

/* A query that finds this symbol, or NULL if the symbol doesn't show that way of searching well. */
typedef const char *SampleMaker(const Symbol *symbol, Arena *arena);

/* "Returns the area of a shape." gives "area of a shape". */
static const char *sample_words(const Symbol *symbol, Arena *arena) {
    g_autofree char *brief = doc_plain_text(symbol->doc->brief);
    if (!symbol->is_callable || !g_regex_match_simple("^\\p{L}+( \\p{L}+){2,5}\\.$", brief, 0, 0))
        return NULL;
    const char *second_word = strchr(brief, ' ') + 1;
    return arena_strndup(arena, second_word, strlen(second_word) - 1);
}

static bool starts_word(const char *name, size_t at) {
    if (!g_ascii_isalpha(name[at]))
        return false;
    return at == 0 || name[at - 1] == '_' || (g_ascii_isupper(name[at]) && g_ascii_islower(name[at - 1]));
}

/* verify_checksum gives checksum. */
static const char *sample_part(const Symbol *symbol, Arena *arena) {
    size_t length = strlen(symbol->name), last = 0;
    for (size_t at = 0; at < length; at++)
        if (starts_word(symbol->name, at))
            last = at;
    bool is_telling = symbol->is_callable && last > 0 && length - last >= 4;
    return is_telling ? arena_take(arena, g_ascii_strdown(symbol->name + last, -1)) : NULL;
}

/* getShippingDeadline gives gsd. */
static const char *sample_initials(const Symbol *symbol, Arena *arena) {
    if (!g_regex_match_simple("^[A-Za-z][a-z]+((_[a-z]|[A-Z])[a-z]+){2,3}$", symbol->name, 0, 0))
        return NULL;
    g_autoptr(GString) initials = g_string_new(NULL);
    for (size_t at = 0; symbol->name[at]; at++)
        if (starts_word(symbol->name, at))
            g_string_append_c(initials, g_ascii_tolower(symbol->name[at]));
    return arena_strdup(arena, initials->str);
}

static const char *sample_scope(const Symbol *symbol, Arena *arena) {
    bool is_member = symbol->kind == KIND_METHOD || symbol->kind == KIND_FIELD;
    if (!is_member || !symbol->parent || strchr(symbol->parent->name, '<'))
        return NULL;
    return arena_printf(arena, "%s::%s", symbol->parent->name, symbol->name);
}

static const char *sample_header(const Symbol *symbol, Arena *arena) {
    const SourceFile *file = symbol->location.file;
    return file && file->include_name ? arena_printf(arena, "#include <%s>", file->include_name) : NULL;
}

static const char *sample_types(const Symbol *symbol, Arena *arena) {
    if (symbol->kind != KIND_FUNCTION || symbol->params.count != 1 || !symbol->result.text)
        return NULL;
    const Type *taken = &symbol->params.items[0].type;
    bool is_input = taken->is_const || taken->pointers == 0;
    if (!is_input || strcmp(symbol->result.text, "void") == 0)
        return NULL;
    return arena_printf(arena, "%s -> %s", taken->text, symbol->result.text);
}

static const char *sample_kind(const Symbol *symbol, Arena *arena) {
    return symbol->anchor ? arena_printf(arena, "kind:%s", symbol_kind_name(symbol->kind)) : NULL;
}

static const char *sample_space(const Symbol *symbol, Arena *arena) {
    if (!(symbol->spaces & (SPACE_KERNEL | SPACE_DEVICE)))
        return NULL;
    return arena_printf(arena, "space:%s", symbol->spaces & SPACE_KERNEL ? "kernel" : "device");
}

static const struct {
    SampleMaker *make;
    const char *meaning;
} ways[] = {
    {sample_words, "Comments and chapters that have these words, in any of their forms."},
    {sample_part, "Names with this in them, wherever it stands. A slip or two is forgiven."},
    {sample_initials, "Names with these initials."},
    {sample_scope, "A name inside a scope, or inherited by it. A space or a dot does as well as the colons."},
    {sample_header, "What a pasted line names: a header, a call, a declaration, or a linker's symbol."},
    {sample_types, "Functions that take these types, in any order, and give that one. Either side may be empty."},
    {sample_kind, "Only this kind: function, type, class, struct, enum, field, variable, macro, namespace, group, "
                  "file, page or section."},
    {sample_space, "Only CUDA code that runs there: host, device or kernel."},
};

static const char *find_sample(const PageDraft *draft, SampleMaker *make) {
    const SymbolList *symbols = &draft->site->model->symbols;
    for (size_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = symbols->items[i];
        bool is_typical = symbol->doc && !symbol->is_detail && !symbol->deprecated;
        const char *sample = is_typical ? make(symbol, draft->arena) : NULL;
        if (sample)
            return sample;
    }
    return NULL;
}

void add_search_help(PageDraft *draft) {
    static const char *const columns[] = {"Type", "To find", NULL};
    add_heading(draft, 2, "help", "Search", NULL);
    add_block(draft, (Block){BLOCK_TEXT, .text = "Press / to search, the arrow keys to choose, and Enter to go there. "
                                                 "To link to a search, add ?search=WORDS to any page's address."});
    Block table = {BLOCK_TABLE, .columns = columns};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        const char *sample = find_sample(draft, ways[i].make);
        if (sample)
            ADD_ROW(draft->arena, &table.rows, 0, (Cell){CELL_CODE, .text = sample}, (Cell){.text = ways[i].meaning});
    }
    if (table.rows.count > 0)
        add_block(draft, table);
}
