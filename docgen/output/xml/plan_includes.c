/* Notes on each file what it includes, and what includes it. */
#include "lex/header.h"
#include "output/xml/plan.h"

#include <string.h>

/* The file beside the includer, or else the only one whose path ends as the #include does. */
static Compound *find_included(const CompoundList *namesakes, const Compound *includer, const char *name) {
    g_autofree char *folder = g_path_get_dirname(includer->file->absolute);
    g_autofree char *beside = g_canonicalize_filename(name, folder);
    g_autofree char *ending = g_strconcat("/", name, NULL);
    Compound *found = NULL;
    size_t count = 0;
    for (size_t i = 0; namesakes && i < namesakes->count; i++) {
        Compound *file = namesakes->items[i];
        if (file != includer && strcmp(file->file->absolute, beside) == 0)
            return file;
        if (file != includer && g_str_has_suffix(file->file->absolute, ending) && count++ == 0)
            found = file;
    }
    return count == 1 ? found : NULL;
}

static void read_includes(XmlPlan *plan, GHashTable *by_name, Compound *includer) {
    g_autoptr(Lexed) lexed = lexed_new(includer->file->text, includer->file->size);
    IncludeList lines = includes_read(plan->arena, lexed);
    for (size_t i = 0; i < lines.count; i++) {
        const Include *line = &lines.items[i];
        const char *slash = strrchr(line->name, '/');
        Compound *file =
            find_included(g_hash_table_lookup(by_name, slash ? slash + 1 : line->name), includer, line->name);
        LIST_PUSH(plan->arena, includer->includes, (FileInclusion){line->name, file, line->is_quoted});
        if (file)
            LIST_PUSH(plan->arena, file->included_by, (FileInclusion){includer->path, includer, line->is_quoted});
    }
}

void plan_includes(XmlPlan *plan) {
    GHashTable *by_name = arena_table(plan->arena);
    CompoundList files = {0};
    for (size_t i = 0; i < plan->compounds.count; i++) {
        Compound *file = plan->compounds.items[i];
        if (file->kind != COMPOUND_FILE || !file->symbol)
            continue;
        if (!g_hash_table_contains(by_name, file->name))
            g_hash_table_insert(by_name, (char *)file->name, ARENA_NEW(plan->arena, CompoundList));
        CompoundList *namesakes = g_hash_table_lookup(by_name, file->name);
        LIST_PUSH(plan->arena, *namesakes, file);
        LIST_PUSH(plan->arena, files, file);
    }
    for (size_t i = 0; i < files.count; i++)
        read_includes(plan, by_name, files.items[i]);
}
