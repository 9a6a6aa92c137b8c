/* Writes the files of a prefix: a copy of each of the library's headers with nothing left but its directives.
 *
 * So the outside headers are included in the same order, under the same conditions, and after the same macros as in
 * the library itself, and an edit to a declaration changes no copy. At the end the library's macros are taken back,
 * include guards and all, so that its real headers can follow.
 *
 *   #define FMT_HEADER_ONLY            (saves the macro) #define FMT_HEADER_ONLY
 *   #include <fmt/core.h>        ->    (if it is there) #include <fmt/core.h>
 *   #include "grid.hpp"                #include "/gantrydoc/prefix/2"
 *   int area(Grid g);
 */
#include "parse/prefix.h"

#include <stdlib.h>
#include <string.h>

/* A library with more identifiers than this takes much of the parse itself, and a prefix would save
 * too little. */
enum { MOST_NAMES = 100000 };

typedef struct {
    const char *path;     /* the real one */
    const Header *header; /* NULL for a part of the library that is not being documented */
} Original;

typedef struct {
    Project *project;
    LIST(Original) originals; /* the first is the umbrella */
    GHashTable *numbers;      /* an original's path -> its index */
    GHashTable *macros;       /* the names in `restoration` */
    GString *restoration;     /* takes the macros back */
    size_t names;             /* the identifiers in the originals so far */
    bool has_slow_include;
} PrefixWriter;

static const char *copy_path(Arena *arena, size_t number) {
    return arena_printf(arena, SUPPORT_FOLDER "/prefix/%zu", number);
}

static const char *real_path_if_file(Arena *arena, const char *folder, const char *name) {
    g_autofree char *path = g_canonicalize_filename(name, folder);
    char *real_path = file_is_regular(path) ? realpath(path, NULL) : NULL;
    return real_path ? arena_own(arena, real_path, free) : NULL;
}

/* An include means a part of the library if it is beside its includer, or starts with a folder above that.
 *
 *   <geo/detail/math.hpp> in /src/geo/grid.hpp  ->  /src/geo/detail/math.hpp */
static const char *find_own_file(Arena *arena, const char *includer, const Include *include) {
    if (include->header)
        return include->header->real_path;
    g_autofree char *folder = g_path_get_dirname(includer);
    const char *beside = include->is_quoted ? real_path_if_file(arena, folder, include->name) : NULL;
    if (beside || !strchr(include->name, '/'))
        return beside;
    g_autofree char *library = g_strdup_printf("/%.*s/", (int)strcspn(include->name, "/"), include->name);
    const char *at = g_strrstr(includer, library);
    g_autofree char *root = at ? g_strndup(includer, (size_t)(at - includer) + 1) : NULL;
    return root ? real_path_if_file(arena, root, include->name) : NULL;
}

static size_t number_of(PrefixWriter *writer, const char *path) {
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(writer->numbers, path));
    if (number)
        return number;
    Original original = {path, g_hash_table_lookup(writer->project->by_real_path, path)};
    g_hash_table_insert(writer->numbers, (char *)path, GSIZE_TO_POINTER(writer->originals.count));
    LIST_PUSH(writer->project->arena, writer->originals, original);
    return writer->originals.count - 1;
}

/* The C library's headers, such as <stddef.h> and <cstdint>, are parsed in no time. */
static bool is_quick_to_parse(const char *name) {
    return g_regex_match_simple("^((sys/)?\\w+\\.h|c(std\\w+|assert|errno|float|limits|string|time|ctype))$", name, 0,
                                0);
}

static void write_include(PrefixWriter *writer, GString *out, const char *includer, const Include *include) {
    Arena *arena = writer->project->arena;
    const char *own = find_own_file(arena, includer, include);
    if (own) {
        g_string_append_printf(out, "#include \"%s\"\n", copy_path(arena, number_of(writer, own)));
        return;
    }
    /* One that is missing is reported by the parse that follows, at its real place. */
    const char *name = arena_printf(arena, include->is_quoted ? "\"%s\"" : "<%s>", include->name);
    g_string_append_printf(out, "#if __has_include(%s)\n#include %s\n#endif\n", name, name);
    writer->has_slow_include = writer->has_slow_include || !is_quick_to_parse(include->name);
}

/* Saves a macro before the library first changes it. An #undef at the end would also remove one that is defined
 * outside, and that the library only has a fallback for. */
static void write_saving(PrefixWriter *writer, GString *out, const Lexed *lexed, uint32_t name_token) {
    g_autofree char *name = lexed_spelling(lexed, name_token);
    g_string_append_printf(out, "#ifndef gantrydoc_saved_%s\n#define gantrydoc_saved_%s\n", name, name);
    g_string_append_printf(out, "#pragma push_macro(\"%s\")\n#endif\n", name);
    if (g_hash_table_add(writer->macros, g_strdup(name)))
        g_string_append_printf(writer->restoration, "#pragma pop_macro(\"%s\")\n", name);
}

static void write_directive(PrefixWriter *writer, GString *out, const Lexed *lexed, Directive directive) {
    uint32_t keyword = directive.first + 1, operand = directive.first + 2;
    bool has_name = operand < directive.end && lexed->tokens[operand].kind == TOKEN_IDENTIFIER;
    bool changes_macro = has_name && (directive.kind == DIRECTIVE_DEFINE || lexed_is(lexed, keyword, "undef"));
    bool is_guard = has_name && lexed_is(lexed, keyword, "pragma") && lexed_is(lexed, operand, "once");
    bool is_conditional = directive.kind >= DIRECTIVE_IF;
    if (!changes_macro && !is_guard && !is_conditional)
        return;
    if (changes_macro)
        write_saving(writer, out, lexed, operand);
    for (uint32_t i = directive.first; i < directive.end; i++) {
        if (lexed->tokens[i].after_space)
            g_string_append_c(out, ' ');
        g_string_append_len(out, lexed->text + lexed->tokens[i].offset, lexed->tokens[i].length);
    }
    g_string_append_c(out, '\n');
}

/* A better measure of clang's work than tokens, which a table of numbers has many of. */
static size_t count_names(const Lexed *lexed) {
    size_t count = 0;
    for (uint32_t i = 0; i < lexed->token_count; i++)
        count += lexed->tokens[i].kind == TOKEN_IDENTIFIER;
    return count;
}

static const char *write_copy(PrefixWriter *writer, const char *path, const Lexed *lexed, IncludeList includes) {
    GString *out = g_string_new(NULL);
    size_t next_include = 0;
    int depth = 0;
    for (uint32_t i = 0, token = 0; i < lexed->directive_count; i++) {
        Directive directive = lexed->directives[i];
        for (; token < directive.first; token++)
            depth += bracket_step(lexed, token);
        bool is_include = next_include < includes.count && includes.items[next_include].token == directive.first;
        /* What is included into a namespace or a class has to stay there. */
        if (is_include && depth == 0)
            write_include(writer, out, path, &includes.items[next_include]);
        else if (!is_include)
            write_directive(writer, out, lexed, directive);
        next_include += is_include;
    }
    writer->names += count_names(lexed);
    return arena_take(writer->project->arena, g_string_free(out, false));
}

static const char *copy_text(PrefixWriter *writer, const char *path, const char *text) {
    g_autoptr(Lexed) lexed = lexed_new(text, strlen(text));
    return write_copy(writer, path, lexed, includes_read(writer->project->arena, lexed));
}

static const char *copy_original(PrefixWriter *writer, Original original) {
    if (original.header)
        return write_copy(writer, original.path, original.header->lexed, original.header->includes);
    g_autofree char *text = file_read_text(original.path, TEXT_SIZE_LIMIT, NULL, NULL);
    bool is_left_out = string_list_contains(&writer->project->left_out, original.path);
    return text && !is_left_out ? copy_text(writer, original.path, text) : "";
}

static bool is_small(const Unit *unit) {
    size_t names = 0;
    for (size_t i = 0; i < unit->headers.count; i++)
        names += count_names(unit->headers.items[i]->lexed);
    return names <= MOST_NAMES;
}

MemoryFileList prefix_write_files(Project *project, const Unit *unit) {
    if (!is_small(unit))
        return (MemoryFileList){0};
    Arena *arena = project->arena;
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) restoration = g_string_new(NULL);
    PrefixWriter writer = {
        .project = project, .numbers = arena_table(arena), .macros = macros, .restoration = restoration};
    LIST_PUSH(arena, writer.originals, (Original){0});

    MemoryFileList files = {0};
    for (size_t i = 0; i < writer.originals.count && writer.names <= MOST_NAMES; i++) {
        const char *text = i == 0 ? copy_text(&writer, UMBRELLA_PATH, unit->umbrella)
                                  : copy_original(&writer, writer.originals.items[i]);
        LIST_PUSH(arena, files, (MemoryFile){copy_path(arena, i), text});
    }
    /* Before any CUDA, clang reads the toolkit's runtime. One header alone is more likely a trial than a library. */
    bool is_cuda_library = unit->language == LANGUAGE_CUDA && unit->headers.count > 1;
    if (writer.names > MOST_NAMES || !(writer.has_slow_include || is_cuda_library))
        return (MemoryFileList){0};
    files.items[0].text = arena_printf(arena, "%s%s", files.items[0].text, restoration->str);
    return files;
}
