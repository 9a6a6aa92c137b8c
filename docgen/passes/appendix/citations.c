/* Numbers the works that @cite names, in the order of their first citations, and describes each for the bibliography. */
#include "model/walk.h"
#include "passes/appendix/bibtex.h"
#include "passes/passes.h"

#include <string.h>

typedef struct {
    Model *model;
    GHashTable *entries; /* of the databases, by key in lower case */
    GHashTable *numbers; /* of the works that have been cited, by entry */
    bool has_database;
    bool has_warned; /* that there is none */
} Citer;

/* The fields that a description has, in order, and what goes before each. */
static const struct {
    const char *name, *lead;
} described[] = {
    {"title", ". "},         {"journal", ". "},     {"booktitle", ". In "}, {"volume", ", volume "},
    {"number", ", number "}, {"pages", ", pages "}, {"howpublished", ". "}, {"publisher", ". "},
    {"institution", ". "},   {"school", ". "},      {"organization", ". "}, {"year", ", "},
    {"date", ", "},          {"note", ". "},
};

/* "Knuth, Donald and Leslie Lamport and others" gives "Donald Knuth, Leslie Lamport, et al". */
static void append_people(GString *out, const char *tex) {
    g_auto(GStrv) people = g_regex_split_simple("\\s+and\\s+(?![^{]*})", tex, 0, 0);
    for (char **person = people; *person; person++) {
        bool is_one_name = **person == '{' && g_str_has_suffix(*person, "}");
        g_autofree char *name = tex_to_text(*person);
        char *comma = is_one_name ? NULL : strrchr(name, ',');
        g_string_append(out, person > people ? ", " : "");
        if (comma)
            g_string_append_printf(out, "%s %.*s", comma + 1 + (comma[1] == ' '), (int)(comma - name), name);
        else
            g_string_append(out, strcmp(name, "others") == 0 ? "et al" : name);
    }
}

static const char *describe(Arena *arena, GHashTable *entry) {
    g_autoptr(GString) out = g_string_new(NULL);
    const char *author = g_hash_table_lookup(entry, "author"), *editor = g_hash_table_lookup(entry, "editor");
    if (author || editor)
        append_people(out, author ? author : editor);
    for (size_t i = 0; i < G_N_ELEMENTS(described); i++) {
        const char *tex = g_hash_table_lookup(entry, described[i].name);
        if (!tex)
            continue;
        g_autofree char *text = tex_to_text(tex);
        const char *lead = out->len > 0 ? described[i].lead : "";
        bool has_full_stop = *lead == '.' && strchr(".?!", out->str[out->len - 1]);
        g_string_append_printf(out, "%s%s", has_full_stop ? lead + 1 : lead, text);
    }
    return arena_printf(arena, "%s%s", out->str, g_str_has_suffix(out->str, ".") ? "" : ".");
}

static const char *url_of(Arena *arena, GHashTable *entry) {
    const char *url = g_hash_table_lookup(entry, "url"), *doi = g_hash_table_lookup(entry, "doi");
    if (url && g_str_has_prefix(url, "http"))
        return url;
    if (!doi || g_str_has_prefix(doi, "http"))
        return doi;
    return arena_printf(arena, "https://doi.org/%s", doi);
}

static const CitedWork *cite(Citer *citer, const char *key, GHashTable *entry) {
    Arena *arena = citer->model->arena;
    Appendix *appendix = &citer->model->appendix;
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(citer->numbers, entry));
    if (number == 0) {
        number = appendix->bibliography.count + 1;
        CitedWork work = {key, arena_printf(arena, "[%zu]", number), describe(arena, entry), url_of(arena, entry)};
        LIST_PUSH(arena, appendix->bibliography, work);
        g_hash_table_insert(citer->numbers, entry, GSIZE_TO_POINTER(number));
    }
    return &appendix->bibliography.items[number - 1];
}

static void resolve_citation(Symbol *owner, DocNode *node, void *context) {
    (void)owner;
    Citer *citer = context;
    if (node->kind != DOC_CITE)
        return;
    g_autofree char *key = g_ascii_strdown(node->target, -1);
    GHashTable *entry = g_hash_table_lookup(citer->entries, key);
    if (entry) {
        const CitedWork *work = cite(citer, node->target, entry);
        node->text = work->label;
        node->url = arena_printf(citer->model->arena, BIBLIOGRAPHY_PAGE ".html#CITEREF_%s", work->key);
    } else if (citer->has_database) {
        model_warn(citer->model, node->location, "citation", "the bibliography has no work '%s'", node->target);
    } else if (!citer->has_warned) {
        model_warn(citer->model, node->location, "citation",
                   "citations show only their keys, since [input] bibliography (CITE_BIB_FILES) names no BibTeX file");
        citer->has_warned = true;
    }
}

bool pass_citations(Model *model, const Settings *settings, GError **error) {
    const StringList *paths = &settings->input.bibliography;
    g_autoptr(GHashTable) entries = g_hash_table_new(g_str_hash, g_str_equal), numbers = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < paths->count; i++) {
        const SourceFile *file = model_load_file(model, paths->items[i], error);
        if (!file)
            return false;
        bibtex_read(model, file, entries);
    }
    Citer citer = {model, entries, numbers, .has_database = paths->count > 0};
    model_walk_comments(model, resolve_citation, &citer);
    return true;
}
