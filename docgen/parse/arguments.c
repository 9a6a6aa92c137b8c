/* Chooses clang's arguments for a unit: the language, the user's flags, the include folders and the CUDA toolkit. */

#include "parse/project.h"
#include "settings/flags.h"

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
        /* This guard leaves out clang's largest header, which only the bodies of the texture functions use. */
        add(project, unit, "-D__CLANG_CUDA_TEXTURE_INTRINSICS_H__");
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

/* As in `#ifndef NAME`, `#define NAME 0`. */
static bool is_fallback(const Lexed *lexed, Directive definition, const char *name) {
    for (uint32_t branch = lexed->branch_of[definition.first]; branch != 0; branch = lexed->branches[branch].parent) {
        Directive test = lexed->branches[lexed->branches[branch].leader].opener;
        for (uint32_t i = test.first; i < test.end; i++)
            if (lexed_is(lexed, i, name))
                return true;
    }
    return false;
}

static bool is_defined_in_project(const Project *project, const char *name, bool fallbacks_count) {
    for (size_t i = 0; i < project->headers.count; i++) {
        const Lexed *lexed = project->headers.items[i]->lexed;
        for (uint32_t j = 0; j < lexed->directive_count; j++) {
            Directive directive = lexed->directives[j];
            bool defines_it = directive.kind == DIRECTIVE_DEFINE && lexed_is(lexed, directive.first + 2, name);
            if (defines_it && (fallbacks_count || !is_fallback(lexed, directive, name)))
                return true;
        }
    }
    return false;
}

/* A Doxyfile's `PAIR(a, b)=` with no quotes is two words, neither of which is a definition. */
static bool is_well_formed(const char *definition) {
    const char *end = definition + strcspn(definition, "(,):=");
    if (end == definition)
        return false;
    return *end == '(' ? strchr(end, ')') != NULL : *end != ',' && *end != ')';
}

/* A Doxyfile defines away keywords and the project's own macros, and unlocks code that is no C++, all to help a parser
 * that a compiler has no need of. What remains are real options.
 *
 *   GEO_WITH_GPU  FOR_DOCS(x)=x                ->  passed on, unless the project defines them without asking
 *   __device__=  protected=private  GEO_API=   ->  dropped, the last if the project defines it at all */
static void add_predefined(Project *project, Unit *unit, const char *definition) {
    g_autofree char *name = g_strndup(definition, strcspn(definition, "(:="));
    size_t length = strlen(name);
    bool is_compilers = lex_is_keyword(name, length) || g_str_has_prefix(name, "__");
    bool is_for_tools = convention_holds(&project->settings->conventions, CONVENTION_DOCUMENTATION_MACRO, name, length);
    bool is_defined_away = g_str_has_suffix(definition, "=");
    if (!is_well_formed(definition) || is_compilers || is_for_tools)
        return;
    if (is_defined_in_project(project, name, is_defined_away))
        return;
    g_autoptr(GString) plain = g_string_new(definition);
    g_string_replace(plain, ":=", "=", 1);
    add_joined(project, unit, "-D", plain->str);
}

/* The language and the standard are chosen for each unit, and clang would refuse nvcc's own flags. */
static void add_flags(Project *project, Unit *unit) {
    const InputSettings *input = &project->settings->input;
    for (size_t i = 0; i < input->predefined.count; i++)
        add_predefined(project, unit, input->predefined.items[i]);
    FlagList flags = flags_read(project->arena, &input->flags);
    for (size_t i = 0; i < flags.count; i++) {
        Flag flag = flags.items[i];
        if (flag.kind == FLAG_DEFINE || flag.kind == FLAG_UNDEFINE)
            add_joined(project, unit, flag.name, flag.value);
        else if (flag.kind != FLAG_LANGUAGE && flag.kind != FLAG_STANDARD && flag.kind != FLAG_NVCC)
            flag_add(project->arena, &unit->arguments, flag);
    }
}

/* ---- The standard ---- */

const char *arguments_given_standard(const Project *project, Language language) {
    FlagList flags = flags_read(project->arena, &project->settings->input.flags);
    for (size_t i = flags.count; i-- > 0;) {
        bool is_for_c = !strstr(flags.items[i].value, "++");
        if (flags.items[i].kind == FLAG_STANDARD && is_for_c == (language == LANGUAGE_C))
            return flags.items[i].value;
    }
    return NULL;
}

/* A keyword or a header of C++20, outside any #if that might be testing for it. */
static bool shows_cxx20(const Header *header) {
    static const char *const new_headers[] = {"barrier",         "bit",   "compare",    "concepts", "coroutine",
                                              "format",          "latch", "numbers",    "ranges",   "semaphore",
                                              "source_location", "span",  "stop_token", NULL};
    for (size_t i = 0; i < header->includes.count; i++)
        if (!header->includes.items[i].is_conditional && g_strv_contains(new_headers, header->includes.items[i].name))
            return true;
    const Lexed *lexed = header->lexed;
    for (uint32_t i = 0; i < lexed->token_count; i++) {
        bool is_new = lexed_is(lexed, i, "concept") || lexed_is(lexed, i, "requires") || lexed_is(lexed, i, "<=>");
        if (is_new && !lexed->tokens[i].in_directive && !lexed_is_conditional(lexed, i))
            return true;
    }
    return false;
}

/* The standard library of a newer one takes much longer to parse. */
static const char *standard(const Project *project, const Unit *unit) {
    const char *given = arguments_given_standard(project, unit->language);
    if (given)
        return given;
    if (unit->wants_newest)
        return unit->language == LANGUAGE_C ? "gnu23" : "gnu++23";
    if (unit->language == LANGUAGE_C)
        return "gnu17";
    for (size_t i = 0; i < unit->headers.count; i++)
        if (shows_cxx20(unit->headers.items[i]))
            return "gnu++20";
    return "gnu++17";
}

void arguments_choose(Project *project, Unit *unit) {
    static const char *const languages[] = {[LANGUAGE_C] = "-xc", [LANGUAGE_CXX] = "-xc++", [LANGUAGE_CUDA] = "-xcuda"};
    /* -H logs each header as it is opened, which is how a crash is traced to one. -v logs the search path. */
    static const char *const always[] = {"-w", "-ferror-limit=0", "-fno-spell-checking",    "-H",
                                         "-v", "-resource-dir",   GANTRYDOC_CLANG_RESOURCES};
    unit->arguments = (StringList){0};
    add(project, unit, languages[unit->language]);
    const char *chosen = standard(project, unit);
    add_joined(project, unit, "-std=", chosen);
    project->model->needs_cxx20 |= strcmp(chosen, "gnu++20") == 0;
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
