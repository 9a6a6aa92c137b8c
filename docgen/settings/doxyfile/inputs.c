/* Translates the keys that choose which files are read. */
#include "base/files.h"
#include "settings/doxyfile/translation.h"

#include <stdio.h>
#include <string.h>

/* Doxygen has one parser for C and C++, so a mapping to either leaves the choice between them to us. */
typedef enum { CONTENT_CODE, CONTENT_MARKDOWN, CONTENT_OTHER_LANGUAGE } Content;

/* The endings that Doxygen reads as another language. It reads one that it doesn't know as C. */
static const char *const other_endings[] = {
    "java", "idl", "ddl", "odl", "l",   "lex", "cs",  "d",   "php", "php4", "php5", "phtml", "m",   "mm",  "py",  "pyw",
    "f",    "for", "f90", "f95", "f03", "f08", "f18", "vhd", "js",  "vhdl", "ucf",  "qsf",   "ice", "tcl", "sql", NULL,
};

static const StringList *words_of(const Translation *translation, const char *name) {
    return &doxyfile_value(translation->doxyfile, name)->words;
}

static Content content_named(const char *language) {
    g_autofree char *lower = g_strstrip(g_ascii_strdown(language, -1));
    if (strcmp(lower, "c") == 0 || strcmp(lower, "c++") == 0)
        return CONTENT_CODE;
    return strcmp(lower, "md") == 0 || strcmp(lower, "markdown") == 0 ? CONTENT_MARKDOWN : CONTENT_OTHER_LANGUAGE;
}

/* `.inc=C`  ->  inc, C. Returns NULL if there is no =. */
static char **split_mapping(const char *mapping) {
    return strchr(mapping, '=') ? g_strsplit(mapping + (mapping[0] == '.'), "=", 2) : NULL;
}

/* What a file holds, by the ending of its name or pattern. The last mapping of an ending decides. */
static Content content_of(const Translation *translation, const char *name) {
    const char *dot = strrchr(name, '.');
    g_autofree char *ending = g_ascii_strdown(dot && !strchr(dot, '/') ? dot + 1 : "no_extension", -1);
    const StringList *mappings = words_of(translation, "EXTENSION_MAPPING");
    for (size_t i = mappings->count; i-- > 0;) {
        g_auto(GStrv) mapping = split_mapping(mappings->items[i]);
        if (mapping && g_ascii_strcasecmp(g_strstrip(mapping[0]), ending) == 0)
            return content_named(mapping[1]);
    }
    return g_strv_contains(other_endings, ending) ? CONTENT_OTHER_LANGUAGE : CONTENT_CODE;
}

static bool is_excluded(const Translation *translation, const char *path) {
    const StringList *exclusions = words_of(translation, "EXCLUDE");
    for (size_t i = 0; i < exclusions->count; i++) {
        const char *excluded = translation_path(translation, exclusions->items[i]);
        if (strcmp(path, excluded) == 0 || path_within(excluded, path))
            return true;
    }
    return false;
}

static bool is_readable_input(const Translation *translation, const char *path) {
    if (!translation_finds(translation, "INPUT", path) || is_excluded(translation, path))
        return false;
    if (file_is_folder(path) || content_of(translation, path) != CONTENT_OTHER_LANGUAGE)
        return true;
    fprintf(stderr, "%s: warning: %s is not C, C++, CUDA or Markdown, so it is passed over\n",
            doxyfile_value(translation->doxyfile, "INPUT")->place, path);
    return false;
}

/* With no input left, the Doxyfile's folder stands in with all of it excluded: no paths at all would mean a guess. */
static void translate_paths(Translation *translation) {
    const StringList *inputs = words_of(translation, "INPUT");
    size_t count = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        const char *path = translation_path(translation, inputs->items[i]);
        if (is_readable_input(translation, path)) {
            translation_add_path(translation, "input.paths", path);
            count++;
        }
    }
    if (count == 0)
        translation_add_path(translation, "input.paths", translation->doxyfile->root);
    if (count == 0 && inputs->count > 0)
        translation_add_word(translation, "input.exclude", "*");
}

static void exclude_other_language(Translation *translation, const char *pattern) {
    if (content_of(translation, pattern) == CONTENT_OTHER_LANGUAGE)
        translation_add_word(translation, "input.exclude", pattern);
}

static void translate_patterns(Translation *translation) {
    const StringList *patterns = words_of(translation, "FILE_PATTERNS");
    if (patterns->count == 0) {
        const Doxyfile *defaults = doxyfile_new(translation->doxyfile->settings, translation->doxyfile->root);
        patterns = &doxyfile_value(defaults, "FILE_PATTERNS")->words;
    }
    size_t count = 0;
    bool takes_any_ending = false;
    for (size_t i = 0; i < patterns->count; i++) {
        if (content_of(translation, patterns->items[i]) == CONTENT_OTHER_LANGUAGE)
            continue;
        translation_add_word(translation, "input.patterns", patterns->items[i]);
        takes_any_ending |= strcmp(patterns->items[i], "*") == 0 || g_str_has_suffix(patterns->items[i], ".*");
        count++;
    }
    if (count == 0) {
        fprintf(stderr, "%s: warning: FILE_PATTERNS names no C, C++, CUDA or Markdown files\n",
                doxyfile_value(translation->doxyfile, "FILE_PATTERNS")->place);
        translation_add_word(translation, "input.exclude", "*");
    }
    for (size_t i = 0; takes_any_ending && other_endings[i]; i++)
        exclude_other_language(translation, arena_printf(translation->arena, "*.%s", other_endings[i]));
}

static void translate_markdown_endings(Translation *translation) {
    const StringList *mappings = words_of(translation, "EXTENSION_MAPPING");
    for (size_t i = 0; i < mappings->count; i++) {
        g_auto(GStrv) mapping = split_mapping(mappings->items[i]);
        if (mapping && content_named(mapping[1]) == CONTENT_MARKDOWN)
            translation_add_word(translation, "input.markdown_endings", g_strstrip(mapping[0]));
    }
}

/*
 * Doxygen tries a pattern on a file's name and on its absolute path. So one that starts with a star matches a folder
 * above the file too, and one such as `src/old.h` never matches.
 */
static void translate_exclusions(Translation *translation) {
    const StringList *paths = words_of(translation, "EXCLUDE");
    for (size_t i = 0; i < paths->count; i++)
        translation_add_path(translation, "input.exclude", translation_path(translation, paths->items[i]));
    const StringList *patterns = words_of(translation, "EXCLUDE_PATTERNS");
    for (size_t i = 0; i < patterns->count; i++) {
        const char *pattern = patterns->items[i];
        bool has_slash = strchr(pattern, '/');
        if (!has_slash && pattern[0] == '*')
            translation_add_word(translation, "input.exclude", arena_printf(translation->arena, "*/%s", pattern));
        else if (!has_slash || pattern[0] == '*' || pattern[0] == '/')
            translation_add_word(translation, "input.exclude", pattern);
    }
}

/* The home page may be given by its name alone, when it is among the inputs. */
static const char *find_home(const Translation *translation, const char *path) {
    const char *name = strrchr(path, '/');
    const StringList *inputs = words_of(translation, "INPUT");
    for (size_t i = 0; i < inputs->count && !file_is_regular(path); i++) {
        const char *input = translation_path(translation, inputs->items[i]);
        const char *candidate =
            g_str_has_suffix(input, name) ? input : arena_printf(translation->arena, "%s%s", input, name);
        if (file_is_regular(candidate))
            return candidate;
    }
    return path;
}

static void translate_home(Translation *translation) {
    const char *word = doxyfile_text(translation->doxyfile, "USE_MDFILE_AS_MAINPAGE");
    if (!*word)
        return;
    const char *path = find_home(translation, translation_path(translation, word));
    if (translation_finds(translation, "USE_MDFILE_AS_MAINPAGE", path))
        translation_add_path(translation, "input.home", path);
}

/* Doxygen takes files among the folders to search, too. */
static void translate_search_path(Translation *translation, const char *name, const char *recursion,
                                  const char *setting) {
    const StringList *words = words_of(translation, name);
    for (size_t i = 0; i < words->count; i++) {
        const char *path = translation_path(translation, words->items[i]);
        if (file_is_regular(path))
            path = arena_take(translation->arena, g_path_get_dirname(path));
        else if (doxyfile_is_on(translation->doxyfile, recursion))
            path = arena_printf(translation->arena, "%s/**", path);
        translation_add_path(translation, setting, path);
    }
}

void translate_inputs(Translation *translation) {
    translate_paths(translation);
    translate_patterns(translation);
    if (!doxyfile_is_on(translation->doxyfile, "RECURSIVE"))
        translation_add_word(translation, "input.recursive", "false");
    translate_markdown_endings(translation);
    translate_exclusions(translation);
    if (doxyfile_is_on(translation->doxyfile, "EXCLUDE_SYMLINKS"))
        translation_add_word(translation, "input.follow_links", "false");
    translate_home(translation);
    translate_search_path(translation, "EXAMPLE_PATH", "EXAMPLE_RECURSIVE", "input.snippets");
    translate_search_path(translation, "IMAGE_PATH", "RECURSIVE", "input.images");
}
