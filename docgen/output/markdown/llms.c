/* Writes llms.txt: an index of the site, with a sentence for each entry, for language models to read. */

#include "comment/comment.h"
#include "output/markdown/writer.h"
#include "output/outputs.h"

#include <string.h>

static const struct {
    const char *title;
    unsigned kinds;
} sections[] = {
    {"Manual", 1U << KIND_PAGE},
    {"Groups", 1U << KIND_GROUP},
    {"Namespaces", 1U << KIND_NAMESPACE},
    {"Types", 1U << KIND_CLASS | 1U << KIND_STRUCT | 1U << KIND_UNION | 1U << KIND_ENUM | 1U << KIND_CONCEPT},
    {"Functions", 1U << KIND_FUNCTION},
    {"Headers", 1U << KIND_FILE},
};

static void append_text(GString *out, const char *text) {
    md_escape(out, text, strlen(text));
}

static void append_summary(GString *out, Arena *arena, const char *before, const Symbol *symbol) {
    const Doc *doc = symbol ? symbol->doc : NULL;
    g_autofree char *text = doc_plain_text(!doc         ? NULL
                                           : doc->brief ? doc->brief
                                                        : comment_first_sentence(arena, doc->body));
    g_string_append(out, *text ? before : "");
    append_text(out, text);
}

/* It links to the Markdown pages where there are any. */
static void append_entry(GString *out, Arena *arena, const Settings *settings, const Symbol *symbol) {
    bool has_markdown = settings->output.formats & FORMAT_MARKDOWN;
    g_string_append(out, "- [");
    append_text(out, layout_title(symbol));
    g_string_append_printf(out, "](%s%s.%s%s%s)", has_markdown ? md_folder(settings) : "", symbol->page,
                           has_markdown ? "md" : "html", symbol->anchor ? "#" : "",
                           symbol->anchor ? symbol->anchor : "");
    append_summary(out, arena, ": ", symbol);
    g_string_append_c(out, '\n');
}

bool write_llms(const Model *model, const Settings *settings, Folder *folder, GError **error) {
    (void)error;
    g_autoptr(Arena) arena = arena_new();
    LargeFile file = large_file_begin(folder, "llms.txt");
    GString *out = g_string_append(file.text, "# ");
    append_text(out, settings->project.name);
    append_summary(out, arena, "\n\n> ", model->home);
    g_string_append_c(out, '\n');
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal); /* One entry serves all overloads. */
        for (size_t j = 0; j < model->symbols.count; j++) {
            const Symbol *symbol = model->symbols.items[j];
            if (!(sections[i].kinds & 1U << symbol->kind) || symbol->is_detail ||
                !g_hash_table_add(listed, (char *)symbol->qualified_name))
                continue;
            if (g_hash_table_size(listed) == 1)
                g_string_append_printf(out, "\n## %s\n\n", sections[i].title);
            append_entry(out, arena, settings, symbol);
            large_file_flush(&file);
        }
    }
    if (settings->output.formats & FORMAT_JSON)
        g_string_append(out,
                        "\n## Optional\n\n- [api.json](api.json): Every symbol, with its signature and comment.\n");
    large_file_end(&file);
    return true;
}
