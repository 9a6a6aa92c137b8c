/* Chooses clang's arguments for a unit: the language, the user's flags, the include folders and the CUDA toolkit. */

#include "parse/project.h"

#include <stdlib.h>
#include <string.h>

static void add(Project *project, Unit *unit, const char *argument) {
    LIST_PUSH(project->arena, unit->arguments, argument);
}

static void add_joined(Project *project, Unit *unit, const char *option, const char *value) {
    add(project, unit, arena_printf(project->arena, "%s%s", option, value));
}

/* ---- The CUDA toolkit ---- */

static bool has_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_exists(path);
}

/* clang's wrapper needs the toolkit's compiler headers too, which a set of runtime packages may lack. */
static bool is_whole_toolkit(const char *toolkit) {
    return toolkit && has_file(toolkit, "include/crt/host_defines.h") && has_file(toolkit, "bin");
}

static void add_cuda(Project *project, Unit *unit, const char *toolkit) {
    add(project, unit, "--cuda-host-only");
    add(project, unit, "-nocudalib");
    if (is_whole_toolkit(toolkit)) {
        add_joined(project, unit, "--cuda-path=", toolkit);
        add(project, unit, "-idirafter" SUPPORT_FOLDER "/patches");
        return;
    }
    add(project, unit, "-nocudainc");
    add(project, unit, "-isystem" SUPPORT_FOLDER "/cuda");
    add(project, unit, "-include" SUPPORT_FOLDER "/cuda/cuda_runtime.h");
}

/* Plain C and C++ include the toolkit's headers too. */
static void add_toolkit(Project *project, Unit *unit) {
    const Toolkit *toolkit = &project->settings->toolkit;
    if (unit->language == LANGUAGE_CUDA)
        add_cuda(project, unit, toolkit->root);
    for (size_t i = 0; i < toolkit->include_folders.count; i++)
        add_joined(project, unit, "-idirafter", toolkit->include_folders.items[i]);
}

/* ---- Flags ---- */

static bool is_defined_in_project(const Project *project, const char *name) {
    for (size_t i = 0; i < project->headers.count; i++) {
        const Lexed *lexed = project->headers.items[i]->lexed;
        for (uint32_t j = 0; j < lexed->directive_count; j++)
            if (lexed->directives[j].kind == DIRECTIVE_DEFINE && lexed_is(lexed, lexed->directives[j].first + 2, name))
                return true;
    }
    return false;
}

/* A Doxyfile defines away keywords and the project's own macros, and unlocks code that is no C++, all to help a parser
 * that a compiler has no need of. What remains are real options. */
static void add_predefined(Project *project, Unit *unit, const char *definition) {
    g_autofree char *name = g_strndup(definition, strcspn(definition, "(:="));
    bool is_for_tools =
        convention_holds(&project->settings->conventions, CONVENTION_DOCUMENTATION_MACRO, name, strlen(name));
    if (!*name || lex_is_keyword(name, strlen(name)) || g_str_has_prefix(name, "__") || is_for_tools ||
        is_defined_in_project(project, name))
        return;
    g_autoptr(GString) plain = g_string_new(definition);
    g_string_replace(plain, ":=", "=", 1);
    add_joined(project, unit, "-D", plain->str);
}

static void add_flags(Project *project, Unit *unit) {
    const InputSettings *input = &project->settings->input;
    for (size_t i = 0; i < input->predefined.count; i++)
        add_predefined(project, unit, input->predefined.items[i]);
    for (size_t i = 0; i < input->flags.count; i++) {
        const char *flag = input->flags.items[i];
        bool is_other_standard =
            g_str_has_prefix(flag, "-std=") && !strstr(flag, "++") != (unit->language == LANGUAGE_C);
        if (strcmp(flag, "-x") == 0)
            i++;
        else if (!is_other_standard && !g_str_has_prefix(flag, "-x"))
            add(project, unit, flag);
    }
}

static bool shows_cxx20(const Header *header) {
    const Lexed *lexed = header->lexed;
    for (uint32_t i = 0; i < lexed->token_count; i++)
        if ((lexed_is(lexed, i, "concept") || lexed_is(lexed, i, "requires") || lexed_is(lexed, i, "<=>")) &&
            !lexed->tokens[i].in_directive && !lexed_is_conditional(lexed, i))
            return true;
    return false;
}

/* The standard library of a newer one takes much longer to parse. */
static const char *standard(const Unit *unit) {
    if (unit->wants_newest)
        return unit->language == LANGUAGE_C ? "-std=gnu23" : "-std=gnu++23";
    if (unit->language == LANGUAGE_C)
        return "-std=gnu17";
    for (size_t i = 0; i < unit->headers.count; i++)
        if (shows_cxx20(unit->headers.items[i]))
            return "-std=gnu++20";
    return "-std=gnu++17";
}

void arguments_choose(Project *project, Unit *unit) {
    static const char *const languages[] = {[LANGUAGE_C] = "-xc", [LANGUAGE_CXX] = "-xc++", [LANGUAGE_CUDA] = "-xcuda"};
    /* -H logs each header as it is opened, which is how a crash is traced to one. */
    static const char *const always[] = {"-w", "-ferror-limit=0", "-fno-spell-checking",
                                         "-H", "-resource-dir",   GANTRYDOC_CLANG_RESOURCES};
    add(project, unit, languages[unit->language]);
    add(project, unit, standard(unit));
    for (size_t i = 0; i < G_N_ELEMENTS(always); i++)
        add(project, unit, always[i]);
    dialects_define(project, unit,
                    unit->language == LANGUAGE_CUDA && is_whole_toolkit(project->settings->toolkit.root));
    add_flags(project, unit);
    for (size_t i = 0; i < project->model->include_folders.count; i++)
        add_joined(project, unit, "-I", project->model->include_folders.items[i]);
    for (size_t i = 0; i < project->model->late_folders.count; i++)
        add_joined(project, unit, "-idirafter", project->model->late_folders.items[i]);
    add_toolkit(project, unit);
}
