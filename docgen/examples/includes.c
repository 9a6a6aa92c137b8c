/* The headers and namespaces that an example gets without asking. */

#include "examples/includes.h"

#include "examples/standard.h"

#include <string.h>

enum { FEW_HEADERS = 16 };

/* ---- The library's headers ---- */

/* Comments may be in sources too, which nobody includes. */
static bool is_header(const SourceFile *file) {
    static const char *const source_suffixes[] = {".c", ".cc", ".cpp", ".cxx", ".c++", ".cu", ".dox", NULL};
    const char *suffix = file && file->include_name ? strrchr(file->include_name, '.') : NULL;
    g_autofree char *lower = g_ascii_strdown(suffix ? suffix : "", -1);
    return file && file->include_name && !g_strv_contains(source_suffixes, lower);
}

/* Whether the header is named after its folder, as geo/geo.h is. */
static bool looks_like_entry(const char *name) {
    size_t length = strcspn(name, "/");
    return name[length] && strncmp(name, name + length + 1, length) == 0 && name[2 * length + 1] == '.';
}

/*   include/pot/pot.h, which the library has as <pot/pot.h>  ->  pot/pot.h */
static const char *entry_name(const Includer *includer, const char *entry) {
    if (g_hash_table_contains(includer->headers, entry))
        return entry;
    const Model *model = includer->model;
    const char *path = arena_take(model->arena, g_canonicalize_filename(entry, includer->settings->root));
    for (size_t i = 0; i < model->files.count; i++)
        if (model->files.items[i]->include_name && strcmp(model->files.items[i]->absolute, path) == 0)
            return model->files.items[i]->include_name;
    return entry;
}

Includer includer_new(Model *model, const Settings *settings) {
    Includer includer = {model, settings, .headers = arena_table(model->arena)};
    StringList guesses = {0};
    for (size_t i = 0; i < model->files.count; i++) {
        SourceFile *file = model->files.items[i];
        if (!is_header(file))
            continue;
        g_hash_table_insert(includer.headers, (char *)file->include_name, file);
        LIST_PUSH(model->arena, includer.all, file->include_name);
        if (looks_like_entry(file->include_name))
            LIST_PUSH(model->arena, guesses, file->include_name);
    }
    for (size_t i = 0; i < settings->input.entry.count; i++) {
        const char *name = entry_name(&includer, settings->input.entry.items[i]);
        LIST_PUSH(model->arena, includer.entries, name);
    }
    if (includer.entries.count == 0 && guesses.count == 1)
        includer.entries = guesses;
    if (includer.all.count > FEW_HEADERS)
        includer.all.count = 0;
    return includer;
}

/* For a comment in a source file, the header that declares its symbol. NULL if there is none. */
static const SourceFile *public_header(const Example *example, const SourceFile *file) {
    if (is_header(file))
        return file;
    const Symbol *symbol = example->symbol;
    for (size_t i = 0; i < symbol->declarations.count; i++)
        if (is_header(symbol->declarations.items[i].file))
            return symbol->declarations.items[i].file;
    return NULL;
}

/* ---- One example ---- */

static bool names_header(const StringList *includes, const char *header) {
    for (size_t i = 0; i < includes->count; i++) {
        g_autofree char *ending = g_strconcat("/", includes->items[i], NULL);
        if (strcmp(includes->items[i], header) == 0 || g_str_has_suffix(header, ending))
            return true;
    }
    return false;
}

static bool setup_includes(const Setup *setup, const char *name) {
    g_autofree char *angled = g_strdup_printf("#include <%s>", name);
    g_autofree char *quoted = g_strdup_printf("#include \"%s\"", name);
    return setup && (strstr(setup->text, angled) || strstr(setup->text, quoted));
}

static void add_header(const Includer *includer, Wrapping *wrapping, const char *name) {
    if (!name)
        return;
    const SourceFile *file = g_hash_table_lookup(includer->headers, name);
    bool is_foreign = file && file->language != LANGUAGE_C && wrapping->example->language == EXAMPLE_C;
    bool is_there = setup_includes(wrapping->setup, name) || string_list_contains(&wrapping->headers, name) ||
                    names_header(&wrapping->fragment->includes, name);
    if (!is_foreign && !is_there)
        LIST_PUSH(wrapping->arena, wrapping->headers, name);
}

static void add_headers(const Includer *includer, Wrapping *wrapping, const StringList *names) {
    for (size_t i = 0; i < names->count; i++)
        add_header(includer, wrapping, names->items[i]);
}

/* A header that may not compile alone is reached through one that includes it. */
static const SourceFile *including_header(const SourceFile *header) {
    return is_header(header->part_of) ? header->part_of : header;
}

static void add_namespaces(Wrapping *wrapping) {
    for (const Symbol *scope = wrapping->example->symbol; scope; scope = scope->parent)
        if (scope->kind == KIND_NAMESPACE && !scope->is_detail && *scope->name)
            LIST_PUSH(wrapping->arena, wrapping->namespaces, scope->qualified_name);
}

/* A C++ library's entry leaves out its CUDA part, which an example can only have meant to include if it names it. */
static void add_cuda_headers(const Includer *includer, Wrapping *wrapping) {
    const Example *example = wrapping->example;
    if (example->language == EXAMPLE_C || includes_language(includer, &wrapping->headers) == EXAMPLE_CUDA)
        return;
    for (size_t i = 0; i < example->mentions.count; i++) {
        const Symbol *symbol = example->mentions.items[i].symbol;
        const SourceFile *file = symbol->location.file;
        bool is_cuda = is_header(file) && (file->language == LANGUAGE_CUDA || file->needs_nvcc);
        if (is_cuda && symbol_is_type(symbol))
            add_header(includer, wrapping, including_header(file)->include_name);
    }
}

void includes_add(const Includer *includer, Wrapping *wrapping, const SourceFile *file) {
    const SourceFile *header = public_header(wrapping->example, file);
    if (wrapping->fragment->includes.count > 0) {
        add_header(includer, wrapping, header ? header->include_name : NULL);
        return;
    }
    if (includer->entries.count > 0)
        add_headers(includer, wrapping, &includer->entries);
    else if (!header)
        add_headers(includer, wrapping, &includer->all);
    else
        add_header(includer, wrapping, including_header(header)->include_name);
    add_header(includer, wrapping, header ? header->include_name : NULL);
    add_cuda_headers(includer, wrapping);

    ExampleLanguage language = wrapping->example->language;
    if (!(wrapping->setup && wrapping->setup->path))
        wrapping->standard = standard_headers(wrapping->arena, includer->model, wrapping->fragment, language);
    if (language != EXAMPLE_C)
        add_namespaces(wrapping);
}

static ExampleLanguage language_of(const Includer *includer, const char *name) {
    const SourceFile *file = g_hash_table_lookup(includer->headers, name);
    bool is_cuda = file && (file->language == LANGUAGE_CUDA || file->needs_nvcc);
    if (is_cuda || toolkit_header_needs_nvcc(&includer->settings->toolkit, name))
        return EXAMPLE_CUDA;
    if (file)
        return file->language == LANGUAGE_CXX ? EXAMPLE_CXX : EXAMPLE_C;
    /* <vector> and <Eigen/Core> have no suffix. */
    const char *suffix = strrchr(name, '.');
    bool is_cxx = !suffix || g_strv_contains((const char *const[]){".hpp", ".hh", ".hxx", NULL}, suffix);
    return is_cxx ? EXAMPLE_CXX : EXAMPLE_C;
}

ExampleLanguage includes_language(const Includer *includer, const StringList *names) {
    ExampleLanguage language = EXAMPLE_C;
    for (size_t i = 0; i < names->count; i++) {
        ExampleLanguage needed = language_of(includer, names->items[i]);
        language = MAX(language, needed);
    }
    return language;
}
