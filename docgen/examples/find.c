/* Finds the examples among the code blocks of comments and pages. */

#include "base/error.h"
#include "base/parallel.h"
#include "examples/examples.h"
#include "examples/lines.h"
#include "examples/listing.h"
#include "examples/marks.h"
#include "examples/mentions.h"
#include "examples/prepare.h"
#include "model/doc.h"

#include <string.h>

typedef struct {
    Location location;
    const char *check, *text;
} ExampleWarning;

/* One symbol's comments. Each is searched apart from the others, on any thread, and so keeps its own warnings. */
typedef struct {
    Symbol *symbol;
    const Doc *doc, *section_doc; /* NULL if an earlier symbol has the same. */
    LIST(ExampleWarning) warnings;
} CommentsToSearch;

typedef struct {
    const Model *model;
    const Settings *settings;
    const Preparer *preparer;
    GHashTable *declared; /* The library's names, without their scopes. */
    LIST(CommentsToSearch) all;

    /* For the symbol at hand. */
    CommentsToSearch *comments;
    Symbol *symbol;
    Arena *arena;
    Arena *scratch;      /* For its blocks; NULL before the first. */
    EarlierList earlier; /* What those declare. */
} Finder;

static const struct {
    const char *name;
    Language language;
} fences[] = {
    {"c", LANGUAGE_C},     {"h", LANGUAGE_C},      {"cpp", LANGUAGE_CXX},       {"c++", LANGUAGE_CXX},
    {"cxx", LANGUAGE_CXX}, {"cc", LANGUAGE_CXX},   {"hpp", LANGUAGE_CXX},       {"cuda", LANGUAGE_CUDA},
    {"cu", LANGUAGE_CUDA}, {"cuh", LANGUAGE_CUDA}, {"cuda-cpp", LANGUAGE_CUDA},
};

/* Markdown stands for any language but the three. */
static Language language_of(const char *fence, const SourceFile *header) {
    for (size_t i = 0; i < G_N_ELEMENTS(fences); i++)
        if (strcmp(fence, fences[i].name) == 0)
            return fences[i].language;
    return *fence || !header ? LANGUAGE_MARKDOWN : header->language;
}

/* A fence with no language may start with a mark. */
static bool is_mark(Arena *arena, const char *word) {
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    g_autofree char *with_value = g_strconcat(name, "=x", NULL);
    return *word && !marks_apply(arena, &(ExampleMarks){0}, with_value, true);
}

/* Applies the default, the settings' marks and the example's own, in that order. Returns what is wrong with the last. */
static const char *gather_marks(const Finder *finder, Example *example, const char *own) {
    const Settings *settings = finder->settings;
    Arena *arena = finder->arena;
    if (strcmp(settings->examples.default_mode, "compile") == 0)
        example->marks = (ExampleMarks){.mode = EXAMPLE_NO_RUN, .detail = "examples are only compiled by default"};
    else if (strcmp(settings->examples.default_mode, "ignore") == 0)
        example->marks = (ExampleMarks){.mode = EXAMPLE_IGNORE, .detail = "examples are ignored by default"};
    for (size_t i = 0; i < settings->marks.count; i++)
        if (marks_pattern_matches(settings->marks.items[i].name, example))
            marks_apply(arena, &example->marks, settings->marks.items[i].value, true);
    return marks_apply(arena, &example->marks, own, false);
}

static Example *new_example(const Finder *finder, const DocNode *node) {
    Arena *arena = finder->arena;
    Example *example = ARENA_NEW(arena, Example);
    *example = (Example){.id = arena_printf(arena, "%s/%u", finder->symbol->id, finder->symbol->examples.count + 1),
                         .symbol = finder->symbol,
                         .location = node->code->location,
                         .lines = lines_split(arena, node->text)};
    return example;
}

/* A block that is not meant to compile declares nothing for the next. Nor does any replace the library's names. */
static void offer_declarations(Finder *finder, const Example *example, const Fragment *fragment) {
    if (example->marks.mode == EXAMPLE_IGNORE || example->marks.mode == EXAMPLE_COMPILE_FAIL)
        return;
    EarlierList declarations = {0};
    earlier_add(finder->scratch, &declarations, fragment);
    for (size_t i = 0; i < declarations.count; i++) {
        const SymbolList *namesakes = model_find(finder->model, declarations.items[i].construct->names.items[0]);
        bool is_the_librarys = false;
        for (size_t j = 0; j < namesakes->count; j++)
            is_the_librarys |= namesakes->items[j]->signature != NULL;
        if (!is_the_librarys)
            LIST_PUSH(finder->scratch, finder->earlier, declarations.items[i]);
    }
}

static void consider_block(DocNode *node, void *context) {
    Finder *finder = context;
    Arena *arena = finder->arena;
    DocCode *code = node->code;
    if (node->kind != DOC_CODE_BLOCK || code->original || code->example || !code->location.file)
        return;
    bool starts_with_mark = is_mark(arena, code->language);
    const SourceFile *header = node->location.file;
    if (!header || !header->include_name)
        header = finder->symbol->location.file;
    Language language = language_of(starts_with_mark ? "" : code->language, header);
    if (language == LANGUAGE_MARKDOWN)
        return;
    if (strlen(node->text) > FRAGMENT_SIZE_LIMIT) {
        const char *text =
            arena_printf(arena, "this block is not tested: it is over the limit of %d KiB", FRAGMENT_SIZE_LIMIT >> 10);
        LIST_PUSH(arena, finder->comments->warnings, (ExampleWarning){code->location, "example-size", text});
        return;
    }

    Example *example = new_example(finder, node);
    if (!finder->scratch)
        finder->scratch = arena_new();
    Arena *scratch = finder->scratch;
    Fragment *fragment = ARENA_NEW(scratch, Fragment);
    *fragment = fragment_split(scratch, lines_join(scratch, &example->lines));
    const char *own_marks =
        starts_with_mark ? arena_printf(scratch, "%s %s", code->language, code->marks) : code->marks;
    if (fragment->constructs.count == 0 || (!*own_marks && fragment_is_listing(fragment, finder->declared)))
        return;
    example->language = example_language(language);
    mentions_note(finder->model, arena, example);
    const char *problem = prepare_example(finder->preparer, arena, example, fragment, &finder->earlier, header,
                                          gather_marks(finder, example, own_marks));
    if (problem)
        LIST_PUSH(arena, finder->comments->warnings, (ExampleWarning){example->location, "example-mark", problem});
    offer_declarations(finder, example, fragment);
    code->example = example;
    LIST_PUSH(arena, finder->symbol->examples, example);
}

static void search_comments(size_t index, Arena *arena, void *context) {
    Finder finder = *(const Finder *)context;
    finder.comments = &finder.all.items[index];
    finder.symbol = finder.comments->symbol;
    finder.arena = arena;
    doc_walk_blocks(finder.comments->doc, consider_block, &finder);
    doc_walk_blocks(finder.comments->section_doc, consider_block, &finder);
    arena_free(finder.scratch);
}

static void list_comments(Finder *finder, Arena *arena) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    LIST_RESERVE(arena, finder->all, finder->model->symbols.count);
    for (size_t i = 0; i < finder->model->symbols.count; i++) {
        Symbol *symbol = finder->model->symbols.items[i];
        if (symbol->original)
            continue;
        CommentsToSearch comments = {.symbol = symbol};
        if (symbol->doc && g_hash_table_add(seen, symbol->doc))
            comments.doc = symbol->doc;
        if (symbol->section_doc && g_hash_table_add(seen, symbol->section_doc))
            comments.section_doc = symbol->section_doc;
        if (comments.doc || comments.section_doc)
            LIST_PUSH(arena, finder->all, comments);
    }
}

/* Adds what was found to the lists that all symbols share. */
static void gather_findings(Model *model, const CommentsToSearch *comments) {
    for (size_t i = 0; i < comments->warnings.count; i++) {
        ExampleWarning warning = comments->warnings.items[i];
        model_warn(model, warning.location, warning.check, "%s", warning.text);
    }
    for (size_t i = 0; i < comments->symbol->examples.count; i++) {
        Example *example = comments->symbol->examples.items[i];
        LIST_PUSH(model->arena, model->examples, example);
        for (size_t j = 0; j < example->mentions.count; j++)
            LIST_PUSH(model->arena, example->mentions.items[j].symbol->example_uses, example);
    }
}

/* A block that came through @copydoc or inheritance shows its original's example. */
static void share_example(DocNode *node, void *context) {
    (void)context;
    if (node->kind == DOC_CODE_BLOCK && node->code->original)
        node->code->example = node->code->original->example;
}

static bool check_settings_marks(Model *model, const Settings *settings, GError **error) {
    for (size_t i = 0; i < settings->marks.count; i++) {
        const Pair *pair = &settings->marks.items[i];
        const char *problem = marks_apply(model->arena, &(ExampleMarks){0}, pair->value, true);
        if (problem)
            return fail(error, "[marks] %s: %s", pair->name, problem);
    }
    return true;
}

static int by_place(const void *left, const void *right) {
    Location a = (*(const Example *const *)left)->location, b = (*(const Example *const *)right)->location;
    int order = strcmp(a.file->path, b.file->path);
    return order ? order : a.line - b.line;
}

bool examples_find(Model *model, const Settings *settings, GError **error) {
    const Preparer *preparer = preparer_new(model, settings, error);
    if (!preparer || !check_settings_marks(model, settings, error))
        return false;
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < model->symbols.count; i++) {
        const Symbol *symbol = model->symbols.items[i];
        if (symbol->kind != KIND_GROUP && symbol->kind != KIND_PAGE && symbol->kind != KIND_FIELD)
            g_hash_table_add(declared, (char *)symbol->name);
    }
    g_autoptr(Arena) scratch = arena_new();
    Finder finder = {model, settings, preparer, .declared = declared};
    list_comments(&finder, scratch);
    parallel_for(finder.all.count, settings->jobs, model->arena, search_comments, &finder);
    for (size_t i = 0; i < finder.all.count; i++)
        gather_findings(model, &finder.all.items[i]);
    for (size_t i = 0; i < model->symbols.count; i++)
        doc_walk_blocks(model->symbols.items[i]->doc, share_example, NULL);
    LIST_SORT(model->examples, by_place);
    return true;
}
