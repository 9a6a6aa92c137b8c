/* A Doxyfile's values, with their defaults. */
#include "settings/doxyfile/doxyfile.h"

#include "base/files.h"
#include "settings/doxyfile/words.h"
#include "settings/readers.h"

#include <stdio.h>
#include <string.h>

static StringList default_words(Settings *settings, const DoxyKey *key) {
    StringList words = {0};
    doxy_split_value(settings, key->kind, key->default_value, &words);
    return words;
}

Doxyfile *doxyfile_new(Settings *settings, const char *root) {
    Doxyfile *doxyfile = ARENA_NEW(settings->arena, Doxyfile);
    *doxyfile = (Doxyfile){settings, root, arena_table(settings->arena)};
    for (const DoxyKey *key = doxy_keys; key->name; key++) {
        DoxyValue *value = ARENA_NEW(settings->arena, DoxyValue);
        value->words = default_words(settings, key);
        g_hash_table_insert(doxyfile->values, (char *)key->name, value);
    }
    return doxyfile;
}

static size_t count_inputs_in(const Doxyfile *doxyfile, const char *folder) {
    const StringList *inputs = &doxyfile_value(doxyfile, "INPUT")->words;
    size_t count = 0;
    for (size_t i = 0; i < inputs->count; i++)
        count += file_exists(settings_path(doxyfile->settings, folder, inputs->items[i]));
    return count;
}

/* Doxygen's paths start where it is run: beside the Doxyfile, unless the current folder has more of the inputs. */
Doxyfile *doxyfile_open(Settings *settings, const char *path, GError **error) {
    Doxyfile *doxyfile = doxyfile_new(settings, arena_take(settings->arena, g_path_get_dirname(path)));
    if (!doxyfile_parse_file(doxyfile, path, error))
        return NULL;
    const char *here = settings_path(settings, NULL, ".");
    if (count_inputs_in(doxyfile, here) > count_inputs_in(doxyfile, doxyfile->root))
        doxyfile->root = here;
    return doxyfile;
}

bool doxyfile_read(Settings *settings, const char *path, GError **error) {
    const Doxyfile *doxyfile = doxyfile_open(settings, path, error);
    if (doxyfile)
        doxyfile_note_ignored(doxyfile, false);
    return doxyfile && doxyfile_apply(doxyfile, error);
}

const DoxyValue *doxyfile_value(const Doxyfile *doxyfile, const char *name) {
    const DoxyValue *value = g_hash_table_lookup(doxyfile->values, name);
    g_assert(value);
    return value;
}

const char *doxyfile_text(const Doxyfile *doxyfile, const char *name) {
    const StringList *words = &doxyfile_value(doxyfile, name)->words;
    return words->count > 0 ? words->items[0] : "";
}

static bool means_yes(const char *word) {
    g_autofree char *lower = g_ascii_strdown(word, -1);
    return g_strv_contains((const char *const[]){"yes", "true", "1", "all", NULL}, lower);
}

bool doxyfile_is_on(const Doxyfile *doxyfile, const char *name) {
    return means_yes(doxyfile_text(doxyfile, name));
}

bool doxyfile_is_changed(const Doxyfile *doxyfile, const DoxyKey *key) {
    if (key->kind == DOXY_SWITCH)
        return doxyfile_is_on(doxyfile, key->name) != means_yes(key->default_value);
    const StringList *words = &doxyfile_value(doxyfile, key->name)->words;
    StringList usual = default_words(doxyfile->settings, key);
    bool is_same = words->count == usual.count;
    for (size_t i = 0; is_same && i < usual.count; i++)
        is_same = strcmp(words->items[i], usual.items[i]) == 0;
    return !is_same;
}

const char *doxyfile_output_folder(const Doxyfile *doxyfile, const char *name) {
    Settings *settings = doxyfile->settings;
    const char *outputs = settings_path(settings, doxyfile->root, doxyfile_text(doxyfile, "OUTPUT_DIRECTORY"));
    const char *folder = doxyfile_text(doxyfile, name);
    return settings_path(settings, outputs, *folder ? folder : doxy_key_find(name)->default_value);
}

static bool is_missed(const Doxyfile *doxyfile, const DoxyKey *key, bool as_doxygen) {
    bool has_effect = key->support == DOXY_HONOURED || (key->support == DOXY_COMMAND_ONLY && as_doxygen);
    bool matters = !key->matters_if || doxyfile_is_on(doxyfile, key->matters_if);
    return !has_effect && matters && *doxyfile_text(doxyfile, key->name) && doxyfile_is_changed(doxyfile, key);
}

void doxyfile_note_ignored(const Doxyfile *doxyfile, bool as_doxygen) {
    for (const DoxyKey *key = doxy_keys; key->name; key++)
        if (is_missed(doxyfile, key, as_doxygen))
            fprintf(stderr, "%s: note: %s has no effect: %s\n", doxyfile_value(doxyfile, key->name)->place, key->name,
                    key->support == DOXY_MISSED ? key->help : "only gantrydoc-doxygen honours it");
}
