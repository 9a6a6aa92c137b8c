/* Finds the marked places in a set-up. */

#include "examples/setup.h"

#include "base/error.h"

#include <string.h>

static const char plain_text[] = "// @definitions\n"
                                 "int main(void) {\n"
                                 "    // @example\n"
                                 "    return 0;\n"
                                 "}\n";

static const char kernel_text[] = "// @definitions\n"
                                  "__global__ void example_kernel() {\n"
                                  "    // @example\n"
                                  "}\n"
                                  "\n"
                                  "int main(void) {\n"
                                  "    example_kernel<<<1, 1>>>();\n"
                                  "    return 0;\n"
                                  "}\n";

static const char marker_pattern[] = "^\\s*(?://|/\\*)\\s*@(example|definitions)( as string)?\\s*(?:\\*/)?\\s*$";

/* Returns what is wrong with the marker, if anything. */
static const char *take_marker(Setup *setup, const GMatchInfo *match, SetupPlace here) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    bool quotes = g_match_info_get_match_count(match) > 2;
    SetupPlace *place = strcmp(name, "example") == 0 ? &setup->statements : &setup->definitions;
    if (place->is_marked || setup->statements.is_marked)
        return "a set-up has one `// @example` line, and at most one `// @definitions` line above it";
    if (setup->definitions.is_marked && quotes != setup->quotes)
        return "either both of a set-up's markers say `as string`, or neither does";
    *place = here;
    setup->quotes = quotes;
    return NULL;
}

static bool find_places(Setup *setup, GError **error) {
    g_autoptr(GRegex) marker = g_regex_new(marker_pattern, 0, 0, NULL);
    SetupPlace after_includes = {.next_line = 1};
    size_t number = 1;
    int conditionals = 0;
    bool has_new_include = false;
    for (const char *line = setup->text, *next; *line; line = next, number++) {
        next = strchrnul(line, '\n');
        next += *next == '\n';
        size_t start = line - setup->text, stop = next - setup->text, indent = strspn(line, " \t");
        g_autoptr(GMatchInfo) match = NULL;
        const char *problem = NULL;
        if (g_regex_match_full(marker, line, next - line, 0, 0, &match, NULL))
            problem = take_marker(setup, match, (SetupPlace){start, stop, number + 1, indent, true});
        if (problem)
            return fail(error, "%s:%zu: %s", setup->path, number, problem);

        conditionals += g_str_has_prefix(line + indent, "#if") - g_str_has_prefix(line + indent, "#endif");
        has_new_include |= g_str_has_prefix(line + indent, "#include");
        if (has_new_include && conditionals == 0 && !setup->statements.is_marked) {
            after_includes = (SetupPlace){.start = stop, .stop = stop, .next_line = number + 1};
            has_new_include = false;
        }
    }
    if (!setup->definitions.is_marked)
        setup->definitions = after_includes;
    return setup->statements.is_marked ||
           fail(error, "%s: a set-up needs a line that says `// @example`, where the example goes", setup->path);
}

static const Setup *built_in(Arena *arena, const char *text) {
    Setup *setup = ARENA_NEW(arena, Setup);
    setup->text = text;
    find_places(setup, NULL);
    return setup;
}

const Setup *setup_plain(Arena *arena) {
    return built_in(arena, plain_text);
}

const Setup *setup_kernel(Arena *arena) {
    return built_in(arena, kernel_text);
}

static ExampleLanguage language_of(const char *path) {
    const char *dot = strrchr(path, '.');
    if (dot && g_ascii_strncasecmp(dot, ".cu", 3) == 0)
        return EXAMPLE_CUDA;
    for (const char *const *suffix = (const char *const[]){".cpp", ".cc", ".cxx", ".hpp", NULL}; dot && *suffix;
         suffix++)
        if (g_ascii_strcasecmp(dot, *suffix) == 0)
            return EXAMPLE_CXX;
    return EXAMPLE_C;
}

const Setup *setup_load(Model *model, const char *path, GError **error) {
    const SourceFile *file = model_load_file(model, path, error);
    if (!file)
        return NULL;
    Setup *setup = ARENA_NEW(model->arena, Setup);
    *setup = (Setup){.text = file->text, .path = file->path, .language = language_of(path)};
    return find_places(setup, error) ? setup : NULL;
}
