/* Finds the header through which a folder of inner headers is meant to be included, when it was not among the inputs.
 * Such headers include little themselves, and don't parse without it. */

#include "parse/project.h"

#include "settings/readers.h"

#include <string.h>

enum { FEWEST_INNER_HEADERS = 4, LEVELS_SEARCHED = 2, MOST_CANDIDATES = 200, LARGEST_ENTRY = 1 << 20 };

/* A file of nothing but comments, such as a .dox, needs no way in. */
static size_t count_with_code(const HeaderList *headers) {
    size_t count = 0;
    for (size_t i = 0; i < headers->count; i++)
        count += headers->items[i]->lexed->token_count > 0;
    return count;
}

static size_t count_self_sufficient(const Unit *unit) {
    size_t count = 0;
    for (size_t i = 0; i < unit->roots.count; i++)
        count += unit->roots.items[i]->includes.count > 1;
    return count;
}

/* The set of the project's headers that a file includes directly. */
static GHashTable *included_by(const Project *project, const char *path) {
    GHashTable *included = g_hash_table_new(NULL, NULL);
    size_t size = 0;
    g_autofree char *text = file_read_text(path, LARGEST_ENTRY, &size, NULL);
    if (!text || g_hash_table_contains(project->by_real_path, path))
        return included;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(Lexed) lexed = lexed_new(text, size);
    IncludeList includes = includes_read(scratch, lexed);
    for (size_t i = 0; i < includes.count; i++) {
        g_autofree char *part = g_canonicalize_filename(includes.items[i].name, folder);
        if (g_hash_table_contains(project->by_real_path, part))
            g_hash_table_add(included, g_hash_table_lookup(project->by_real_path, part));
    }
    return included;
}

static void leave_to_entry(const Project *project, Unit *unit, const char *entry) {
    g_autoptr(GHashTable) included = included_by(project, entry);
    unsigned kept = 0;
    for (size_t i = 0; i < unit->roots.count; i++)
        if (!g_hash_table_contains(included, unit->roots.items[i]))
            unit->roots.items[kept++] = unit->roots.items[i];
    unit->roots.count = kept;
}

/* The file in the folder that includes most of the project's headers, if that is more than `needed`. */
static const char *search_folder(Project *project, const char *folder, size_t needed) {
    StringList names = {0}, candidates = {0};
    file_list_folder(project->arena, folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_printf(project->arena, "%s/%s", folder, names.items[i]);
        if ((inputs_is_header(names.items[i]) || !strchr(names.items[i], '.')) && file_is_regular(path))
            LIST_PUSH(project->arena, candidates, path);
    }
    const char *best = NULL;
    for (size_t i = 0; i < candidates.count && candidates.count <= MOST_CANDIDATES; i++) {
        g_autoptr(GHashTable) included = included_by(project, candidates.items[i]);
        size_t count = g_hash_table_size(included);
        if (count > needed) {
            best = candidates.items[i];
            needed = count;
        }
    }
    return best;
}

const char *entry_discover(Project *project, Unit *unit) {
    size_t roots = count_with_code(&unit->roots);
    bool are_mostly_roots = roots >= FEWEST_INNER_HEADERS && 2 * roots >= count_with_code(&unit->headers);
    bool include_little = 4 * count_self_sufficient(unit) <= roots;
    if (!are_mostly_roots || !include_little)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(unit->headers.items[0]->real_path);
    const char *entry = NULL;
    for (int level = 0; !entry && level < LEVELS_SEARCHED && strrchr(folder, '/') > folder; level++) {
        *strrchr(folder, '/') = '\0';
        entry = search_folder(project, folder, roots / 2);
    }
    unit->entry = entry;
    if (entry)
        leave_to_entry(project, unit, entry);
    return entry;
}
