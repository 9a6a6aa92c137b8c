/* Writes a plan as a CMake project: a copy of the runner, the plan as C, and the list of tests.
 *
 * The project has to work after the checkout has moved, so each path inside the checkout is written from ${root}. */

#include "examples/export.h"

#include "base/files.h"
#include "base/folder.h"
#include "example_runner.h"
#include "example_support.h"
#include "examples/literal.h"
#include "model/source.h"

#include <string.h>

/* ---- The checkout ---- */

static bool is_inside(const char *path, const char *folder) {
    return g_str_has_prefix(path, folder) && (path[strlen(folder)] == '/' || path[strlen(folder)] == '\0');
}

/* Widens the folder until it holds the paths, except those that share only the file system's root with it. */
static const char *widen(Arena *arena, const char *folder, const StringList *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        char *wider = arena_strdup(arena, folder);
        while (*wider && !is_inside(paths->items[i], wider))
            *strrchr(wider, '/') = '\0';
        folder = *wider ? wider : folder;
    }
    return folder;
}

static const char *find_checkout(Arena *arena, const Settings *settings) {
    const char *folder = widen(arena, settings->root, &settings->input.paths);
    return widen(arena, folder, &settings->examples.sources);
}

/* Writes ${root} for the checkout wherever a path starts with it: at the start of a word, or after a flag. */
static char *from_root(const char *word, const char *checkout) {
    g_autofree char *quoted = g_regex_escape_string(checkout, -1);
    g_autofree char *pattern = g_strdup_printf("(^|^-[A-Za-z]+|[=,:\"])%s(?=$|[/,:\"])", quoted);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace(regex, word, -1, 0, "\\1${root}", 0, NULL);
}

/* ---- plan.c ---- */

static void write_text(GString *out, const char *field, const char *text) {
    if (!text)
        return;
    g_string_append_printf(out, "        .%s =", field);
    if (strchr(text, '\n')) {
        literal_append_lines(g_string_append_c(out, '\n'), text, 12);
        g_string_truncate(out, out->len - 1);
    } else {
        literal_append(g_string_append_c(out, ' '), text, strlen(text));
    }
    g_string_append(out, ",\n");
}

static void write_program(GString *out, const Program *program) {
    g_string_append(out, "    {\n");
#define TEXT(field) write_text(out, #field, program->field)
#define NUMBER(field) g_string_append_printf(out, "        ." #field " = %d,\n", (int)program->field)
    TEXT(id), TEXT(symbol), TEXT(hash), TEXT(file), NUMBER(line), NUMBER(last_line), NUMBER(column);
    NUMBER(language), NUMBER(goal), TEXT(reason), NUMBER(needs), NUMBER(known_failure);
    NUMBER(fits_host), TEXT(source), TEXT(lead), NUMBER(is_quoted), TEXT(omitted_names), TEXT(omitted_lines);
    TEXT(parts.prologue), TEXT(parts.includes), TEXT(parts.shared), TEXT(parts.body), TEXT(parts.name_checks);
    TEXT(output), NUMBER(output_line), NUMBER(output_unordered);
#undef TEXT
#undef NUMBER
    g_string_append(out, "    },\n");
}

static void write_list(GString *out, const char *field, const char *const *words, const char *checkout) {
    if (!words)
        return;
    g_string_append_printf(out, "    .%s = (const char *const[]){\n", field);
    for (; *words; words++) {
        g_autofree char *word = from_root(*words, checkout);
        literal_append(g_string_append(out, "        "), word, strlen(word));
        g_string_append(out, ",\n");
    }
    g_string_append(out, "        NULL},\n");
}

static void write_plan(GString *out, const Plan *plan, const char *checkout) {
    g_string_append(out, "/* Written by `gantrydoc test --export`. */\n\n#include \"runner/plan.h\"\n\n"
                         "static const Program programs[] = {\n");
    for (size_t i = 0; i < plan->count; i++)
        write_program(out, &plan->programs[i]);
    g_string_append_printf(out,
                           "    {0},\n};\n\nconst Plan exported_plan = {\n"
                           "    .programs = programs,\n    .count = %zu,\n    .timeout = %g,\n",
                           plan->count, plan->timeout);
    for (int language = 0; language < PROGRAM_LANGUAGES; language++) {
        g_autofree char *compiler = g_strdup_printf("compilers[%d]", language);
        g_autofree char *flags = g_strdup_printf("compile_flags[%d]", language);
        write_list(out, compiler, plan->compilers[language], checkout);
        write_list(out, flags, plan->compile_flags[language], checkout);
    }
    write_list(out, "link_flags", plan->link_flags, checkout);
    write_list(out, "host_compile_flags", plan->host_compile_flags, checkout);
    write_list(out, "host_link_flags", plan->host_link_flags, checkout);
    write_list(out, "launcher", plan->launcher, checkout);
    write_list(out, "stand_in", plan->stand_in, checkout);
    write_list(out, "sources", plan->sources, checkout);
    g_string_append(out, "};\n");
}

/* ---- tests.cmake ---- */

static void append_cmake_string(GString *out, const char *text) {
    g_string_append_c(out, '"');
    for (; *text; text++)
        g_string_append_c(strchr("\\\"$", *text) ? g_string_append_c(out, '\\') : out, *text);
    g_string_append_c(out, '"');
}

static void write_tests(GString *out, const Plan *plan, const char *relative, const char *absolute,
                        const char *landmark) {
    const char *const variables[][2] = {
        {"relative_root", relative}, {"absolute_root", absolute}, {"landmark", landmark}};
    g_string_append(out, "# Written by `gantrydoc test --export`.\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_string_append_printf(out, "set(%s ", variables[i][0]);
        append_cmake_string(out, variables[i][1]);
        g_string_append(out, ")\n");
    }
    g_string_append(out, "\nfunction(gantrydoc_add_all_examples)\n");
    for (size_t i = 0; i < plan->count; i++) {
        const Program *program = &plan->programs[i];
        g_string_append(out, "    gantrydoc_add_example(");
        append_cmake_string(out, program->id);
        bool wants_gpu = program->needs == NEEDS_GPU || program->needs == NEEDS_GPU_OR_STAND_IN;
        g_string_append_printf(out, " %s)\n", wants_gpu ? "gpu" : "host");
    }
    g_string_append(out, "endfunction()\n");
}

/* A path in the checkout by which the project can tell that it has found it. */
static const char *find_landmark(const Plan *plan, const char *checkout) {
    for (const char *const *source = plan->sources; *source; source++)
        if (is_inside(*source, checkout))
            return *source + strlen(checkout);
    return "";
}

bool export_write(const char *directory, const Plan *plan, const Settings *settings, GError **error) {
    g_autoptr(Folder) folder = folder_open(directory, error);
    if (!folder)
        return false;
    g_autoptr(Arena) arena = arena_new();
    for (const struct example_support_file *file = example_support; file->path; file++)
        folder_write(folder, file->path, file->text, file->size);
    for (const struct example_runner_file *file = example_runner; file->path; file++)
        folder_write(folder, arena_printf(arena, "runner/%s", file->path), file->text, file->size);

    const char *checkout = find_checkout(arena, settings);
    g_autoptr(GString) out = g_string_new(NULL);
    write_plan(out, plan, checkout);
    folder_write(folder, "plan.c", out->str, out->len);
    /* Asking for the way to a name inside it keeps the checkout's own name, which may change, out of the path. */
    const char *relative = path_relative(arena, directory, arena_printf(arena, "%s/.", checkout));
    write_tests(g_string_truncate(out, 0), plan, relative, checkout, find_landmark(plan, checkout));
    folder_write(folder, "tests.cmake", out->str, out->len);
    return folder_commit(folder, error);
}
