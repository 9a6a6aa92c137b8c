/*
 * Gives each symbol its id, page, anchor and URL.
 *
 * All come from names, never from positions, so they survive edits to the rest of a header. Where two symbols want the
 * same one, each gets a suffix that is a hash of what tells it from the others.
 */
#include "passes/passes.h"

#include "base/parallel.h"

#include <string.h>

enum { LONGEST_SEGMENT = 100, HASH_DIGITS = 6 };

/* The site's own files and folders, which no namespace or class may take. */
static const char *const reserved[] = {
    "api",        "api-changes", "assets", "classes", "coverage", "deprecated", "examples", "files",
    "groups",     "help",        "images", "index",   "llms",     "man",        "manual",   "markdown",
    "namespaces", "search",      "source", "symbols", "uses",     NULL,
};

bool address_is_reserved(const char *name) {
    return g_strv_contains(reserved, name);
}

static const char *const punctuation_words[128] = {
    ['+'] = "plus", ['-'] = "minus", ['*'] = "star",  ['/'] = "slash", ['%'] = "mod",     ['^'] = "xor",
    ['&'] = "and",  ['|'] = "or",    ['~'] = "tilde", ['!'] = "not",   ['='] = "eq",      ['<'] = "lt",
    ['>'] = "gt",   [','] = "comma", ['('] = "call",  ['['] = "index", ['"'] = "literal",
};

/* How many claims have one key. */
typedef struct {
    unsigned all;
    unsigned unyielding; /* those whose symbols lack `yields_address` */
} KeyCount;

typedef struct {
    Symbol *symbol;
    const char *text; /* what it wants, and then what it gets */
    const char *key;  /* claims with the same key clash */
    KeyCount *count;  /* for its key */
} Claim;

typedef LIST(Claim) ClaimList;

/* ---- Names as parts of an address ---- */

static void append_dash(GString *out) {
    if (out->len > 0 && out->str[out->len - 1] != '-')
        g_string_append_c(out, '-');
}

static char *short_hash(const char *text) {
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    digest[HASH_DIGITS] = '\0';
    return digest;
}

static bool is_identifier(const char *name) {
    const char *end = name;
    while (g_ascii_isalnum(*end) || *end == '_')
        end++;
    return end > name && !*end;
}

/* `operator+=` is operator-plus-eq, `Grid<T, 1>` is Grid-T-1, and `~Grid` is tilde-Grid. */
static const char *slug(Arena *arena, const char *name, bool keep_dots) {
    if (is_identifier(name) && strlen(name) <= LONGEST_SEGMENT)
        return name;
    bool spell = name[0] == '~' || (g_str_has_prefix(name, "operator") && !g_ascii_isalnum(name[8]) && name[8] != '_');
    g_autoptr(GString) out = g_string_new(NULL);
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        if (g_ascii_isalnum(*c) || *c == '_' || (keep_dots && *c == '.' && out->len > 0)) {
            g_string_append_c(out, (char)*c);
        } else if (*c >= 128) {
            g_string_append_printf(out, "%02x", *c);
        } else {
            append_dash(out);
            if (spell && punctuation_words[*c])
                g_string_append_printf(out, "%s-", punctuation_words[*c]);
        }
    }
    if (out->len > 0 && out->str[out->len - 1] == '-')
        g_string_truncate(out, out->len - 1);
    if (out->len > LONGEST_SEGMENT) {
        g_autofree char *hash = short_hash(name);
        g_string_append_printf(g_string_truncate(out, LONGEST_SEGMENT), "-%s", hash);
    }
    return out->len ? arena_strdup(arena, out->str) : "unnamed";
}

/* Slugs each part of a qualified name, leaving the :: inside template arguments or an operator's name alone. */
static const char *dotted(Arena *arena, const char *qualified_name) {
    if (!strchr(qualified_name, ':'))
        return slug(arena, qualified_name, false);
    g_autoptr(GString) out = g_string_new(NULL);
    const char *start = qualified_name;
    int depth = 0;
    for (const char *c = start; *c; c++) {
        if (c == start && g_str_has_prefix(start, "operator "))
            break;
        depth += (*c == '<' || *c == '(') - (*c == '>' || *c == ')');
        if (depth == 0 && c[0] == ':' && c[1] == ':') {
            g_string_append(out, slug(arena, arena_strndup(arena, start, c - start), false));
            g_string_append_c(out, '.');
            start = ++c + 1;
        }
    }
    return arena_strdup(arena, g_string_append(out, slug(arena, start, false))->str);
}

/* A file goes by the name that users include, which is the same wherever the project is installed. */
static const char *file_address(Arena *arena, const Symbol *symbol) {
    const SourceFile *file = symbol->location.file;
    g_auto(GStrv) parts = g_strsplit(file && file->include_name ? file->include_name : symbol->qualified_name, "/", -1);
    g_autoptr(GString) out = g_string_new(NULL);
    for (char **part = parts; *part; part++)
        if (**part && strcmp(*part, "..") != 0)
            g_string_append_printf(out, "%s%s", out->len ? "/" : "", slug(arena, *part, true));
    return arena_strdup(arena, out->str);
}

/* `using Shape::Shape;` is not listed, and the first constructor that it brings in goes by its name: geo::Square::Shape */
static const char *addressed_name(Arena *arena, const Symbol *symbol) {
    if (symbol->using_name)
        return arena_concat(arena, symbol->parent->qualified_name, "::", symbol->using_name, NULL);
    return symbol->qualified_name;
}

/* ---- Clashes ---- */

static const char *distinction(Arena *arena, const Symbol *symbol) {
    const char *key = symbol->overload_key && !symbol->using_name ? symbol->overload_key : "";
    const char *condition = symbol->condition ? symbol->condition : "";
    return arena_concat(arena, symbol_kind_name(symbol->kind), "\n", addressed_name(arena, symbol), "\n", key, "\n",
                        condition, NULL);
}

static void claim(Arena *arena, ClaimList *claims, Symbol *symbol, const char *text, const char *key) {
    LIST_PUSH(arena, *claims, (Claim){symbol, text, key, NULL});
}

static KeyCount *count_for(Arena *arena, GHashTable *counts, const char *key) {
    KeyCount *count = g_hash_table_lookup(counts, key);
    if (!count) {
        count = ARENA_NEW(arena, KeyCount);
        g_hash_table_insert(counts, (char *)key, count);
    }
    return count;
}

/* Adds a suffix to each claim that shares its key, unless all the others yield. Symbols that nothing tells apart are
 * numbered as well. */
static void resolve_clashes(Arena *arena, ClaimList *claims) {
    GHashTable *counts = arena_table(arena);
    for (size_t i = 0; i < claims->count; i++) {
        Claim *each = &claims->items[i];
        each->count = count_for(arena, counts, each->key);
        each->count->all++;
        each->count->unyielding += !each->symbol->yields_address;
    }
    for (size_t i = 0; i < claims->count; i++) {
        Claim *each = &claims->items[i];
        unsigned contenders = each->symbol->yields_address ? each->count->all : each->count->unyielding;
        if (contenders == 1)
            continue;
        g_autofree char *hash = short_hash(distinction(arena, each->symbol));
        unsigned number = ++count_for(arena, counts, arena_concat(arena, each->key, "-", hash, NULL))->all;
        each->text = number == 1 ? arena_concat(arena, each->text, "-", hash, NULL)
                                 : arena_printf(arena, "%s-%s-%u", each->text, hash, number);
    }
}

/* ---- Ids ---- */

static const char *wanted_id(Arena *arena, const Symbol *symbol) {
    if (symbol->kind == KIND_FILE)
        return arena_printf(arena, "file:%s", file_address(arena, symbol));
    if (symbol->kind == KIND_GROUP || symbol->kind == KIND_PAGE)
        return arena_printf(arena, "%s:%s", symbol_kind_name(symbol->kind), slug(arena, symbol->qualified_name, true));
    return dotted(arena, addressed_name(arena, symbol));
}

static void give_ids(const Model *model, Arena *arena, Arena *scratch) {
    ClaimList claims = {0};
    LIST_RESERVE(scratch, claims, model->symbols.count);
    for (size_t i = 0; i < model->symbols.count; i++) {
        const char *id = wanted_id(scratch, model->symbols.items[i]);
        claim(scratch, &claims, model->symbols.items[i], id, id);
    }
    resolve_clashes(scratch, &claims);
    for (size_t i = 0; i < claims.count; i++)
        claims.items[i].symbol->id = arena_strdup(arena, claims.items[i].text);
}

/* ---- Pages ---- */

static bool has_own_page(const Symbol *symbol) {
    return symbol->kind == KIND_NAMESPACE || symbol->kind == KIND_GROUP || symbol->kind == KIND_FILE ||
           symbol->kind == KIND_PAGE || symbol_is_record(symbol);
}

static const char *wanted_page(Arena *arena, const Symbol *symbol) {
    /* Doxygen can't link to a page that has a second dot in its name. */
    if (symbol->kind == KIND_FILE)
        return g_strdelimit(arena_printf(arena, "files/%s", file_address(arena, symbol)), ".", '-');
    if (symbol->kind == KIND_GROUP || symbol->kind == KIND_PAGE)
        return arena_printf(arena, "%s/%s", symbol->kind == KIND_GROUP ? "groups" : "manual",
                            slug(arena, symbol->qualified_name, false));
    g_auto(GStrv) parts = g_strsplit(dotted(arena, symbol->qualified_name), ".", -1);
    g_autoptr(GString) path = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        g_autofree char *lower = g_ascii_strdown(*part, -1);
        bool taken = part == parts ? address_is_reserved(lower) : strcmp(lower, "index") == 0;
        g_string_append_printf(path, "%s%s%s", part == parts ? "" : "/", *part, taken ? "-api" : "");
    }
    return arena_printf(arena, "%s%s", path->str, symbol->kind == KIND_NAMESPACE ? "/index" : "");
}

static void give_pages(const Model *model, Arena *arena, Arena *scratch) {
    ClaimList claims = {0};
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        if (!has_own_page(symbol))
            continue;
        const char *page = symbol == model->home ? "index" : wanted_page(scratch, symbol);
        claim(scratch, &claims, symbol, page, arena_take(scratch, g_ascii_strdown(page, -1)));
    }
    resolve_clashes(scratch, &claims);
    for (size_t i = 0; i < claims.count; i++) {
        Symbol *symbol = claims.items[i].symbol;
        symbol->page = arena_strdup(arena, claims.items[i].text);
        symbol->url = arena_concat(arena, symbol->page, ".html", NULL);
    }
}

/* ---- Anchors ---- */

/* The symbol whose page has the details: the nearest scope with a page, else the first group, else the header. */
static const Symbol *host_of(const Symbol *symbol) {
    while (symbol->parent && !has_own_page(symbol))
        symbol = symbol->parent;
    if (has_own_page(symbol))
        return symbol;
    if (symbol->groups.count > 0)
        return symbol->groups.items[0];
    return symbol->location.file ? symbol->location.file->symbol : NULL;
}

static const char *wanted_anchor(Arena *arena, const Symbol *symbol, const Symbol *host) {
    const char *name = addressed_name(arena, symbol);
    if (host && g_str_has_prefix(name, host->qualified_name) &&
        g_str_has_prefix(name + strlen(host->qualified_name), "::"))
        name += strlen(host->qualified_name) + 2;
    return dotted(arena, name);
}

static void give_anchors(const Model *model, Arena *arena, Arena *scratch) {
    ClaimList claims = {0};
    LIST_RESERVE(scratch, claims, model->symbols.count);
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        if (has_own_page(symbol))
            continue;
        const Symbol *host = host_of(symbol);
        const char *anchor = wanted_anchor(scratch, symbol, host);
        symbol->page = host && host->page ? host->page : "index";
        claim(scratch, &claims, symbol, anchor, arena_concat(scratch, symbol->page, "#", anchor, NULL));
    }
    resolve_clashes(scratch, &claims);
    for (size_t i = 0; i < claims.count; i++) {
        Symbol *symbol = claims.items[i].symbol;
        symbol->url = arena_concat(arena, symbol->page, ".html#", claims.items[i].text, NULL);
        symbol->anchor = strchr(symbol->url, '#') + 1;
    }
}

/* Ids and URLs don't depend on each other, so one thread gives each. */
static void give_ids_or_urls(size_t index, Arena *arena, void *model) {
    g_autoptr(Arena) scratch = arena_new();
    if (index == 0) {
        give_ids(model, arena, scratch);
    } else {
        give_pages(model, arena, scratch);
        give_anchors(model, arena, scratch);
    }
}

bool pass_addresses(Model *model, const Settings *settings, GError **error) {
    (void)error;
    parallel_for(2, settings->jobs, model->arena, give_ids_or_urls, model);
    return true;
}
