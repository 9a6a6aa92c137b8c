/* Makes the manual's pages, from Markdown files and from @page, and puts them in order. */

#include "base/error.h"
#include "base/files.h"
#include "lex/lex.h"
#include "model/nested_comments.h"
#include "passes/docs/lookup.h"
#include "passes/docs/reading.h"
#include "settings/readers.h"

#include <string.h>

enum { DEEPEST_FOLDER = 16 };

#define RST_ADVICE                                                                                                     \
    "gantrydoc reads no .rst pages. Keep them in Sphinx, and give Breathe the output of `--format xml`, or link to "   \
    "this site's objects.inv with intersphinx"

static Symbol *add_page(Model *model, const char *label, Location location) {
    Symbol *page = model_add(model, KIND_PAGE, NULL, label, label);
    page->location = location;
    return page;
}

/* In a Markdown file, a @page at the top renames the file's own page. */
Symbol *pages_find_or_add(Reading *reading, const Topic *topic) {
    Model *model = reading->model;
    bool is_main = topic->kind == TOPIC_MAIN_PAGE;
    const char *label = is_main ? "index" : topic->name;
    Symbol *own = topic->location.file->symbol;
    Symbol *page = is_main ? model->home : lookup_labelled(model, label, KIND_PAGE);
    if (own && own->kind == KIND_PAGE && !own->doc && !own->title && own != page) {
        page = own;
        page->name = page->qualified_name = label;
        model_add_name(model, page, label);
    }
    if (!page)
        page = add_page(model, label, topic->location);
    page->label = label;
    if (is_main)
        model->home = page;
    if (*topic->title && !page->title)
        page->title = topic->title;
    else if (*topic->title && strcmp(topic->title, page->title) != 0)
        model_warn(model, topic->location, "duplicate-page", "the page '%s' keeps its first title '%s' instead of '%s'",
                   label, page->title, topic->title);
    return page;
}

static DocNode *append_new(Arena *arena, DocNode *parent, DocKind kind, Location at) {
    return doc_append(parent, doc_node_new(arena, kind, at));
}

/* The list at the end of the page that is above all those of @example. */
static DocNode *list_of_examples(Reading *reading, Location at) {
    Arena *arena = reading->model->arena;
    Topic heading = {.kind = TOPIC_PAGE, .name = "example-programs", .title = "Example programs", .location = at};
    Symbol *index = pages_find_or_add(reading, &heading);
    index->label = NULL; /* No author made this page. */
    if (!index->doc)
        index->doc = comment_from_blocks(arena, doc_node_new(arena, DOC_BLOCKS, at));
    if (!index->doc->closing) {
        index->doc->closing = doc_node_new(arena, DOC_BLOCKS, at);
        append_new(arena, index->doc->closing, DOC_LIST, at);
    }
    return index->doc->closing->first;
}

static void add_subpage_item(Arena *arena, DocNode *list, const char *label, Location at) {
    DocNode *item = append_new(arena, list, DOC_ITEM, at);
    DocNode *paragraph = append_new(arena, item, DOC_PARAGRAPH, at);
    DocNode *link = append_new(arena, paragraph, DOC_LINK, at);
    link->number = LINK_SUBPAGE;
    link->target = label;
    append_new(arena, link, DOC_TEXT, at)->text = label;
}

/* The label of an @example's page is its file's name, as in Doxygen. */
Symbol *pages_add_example(Reading *reading, const Topic *topic) {
    Symbol *page = lookup_labelled(reading->model, topic->name, KIND_PAGE);
    if (page)
        return page;
    add_subpage_item(reading->model->arena, list_of_examples(reading, topic->location), topic->name, topic->location);
    page = add_page(reading->model, topic->name, topic->location);
    page->title = topic->title;
    page->page_origin = PAGE_OF_EXAMPLE;
    return page;
}

/* A first heading is the page's title, and its {#label}, if any, a second name. */
static void take_title(Model *model, Symbol *page) {
    DocNode *body = page->doc ? page->doc->body : NULL, *heading = body ? body->first : NULL;
    if (page->title || !heading || heading->kind != DOC_HEADING || heading->number > 2)
        return;
    page->title = arena_take(model->arena, doc_plain_text(heading));
    if (heading->target) {
        page->label = heading->target;
        model_add_name(model, page, page->label);
    }
    bool names_home =
        heading->target && (strcmp(heading->target, "mainpage") == 0 || strcmp(heading->target, "index") == 0);
    if (names_home && !model->home)
        model->home = page;
    body->first = heading->next;
    if (!body->first)
        page->doc->body = NULL;
}

static bool has_extension(const char *path, const char *extension) {
    return path_has_extension(path, (const char *const[]){extension, NULL});
}

static bool is_markdown(const char *path) {
    return has_extension(path, "md") || has_extension(path, "markdown");
}

static char *label_for(Arena *arena, const char *relative) {
    const char *dot = strrchr(relative, '.');
    return arena_strndup(arena, relative, dot && dot > relative ? (size_t)(dot - relative) : strlen(relative));
}

/* A .dox file is nothing but comments. A run of line comments is one. */
static bool read_comment_file(Reading *reading, SourceFile *file, GError **error) {
    LIST(RawComment) comments = {0};
    nested_comments_mask(file);
    uint32_t last_line = 0;
    Lexer lexer = lex_start(file->text, file->size);
    for (Token token; lex_next(&lexer, &token);) {
        const char *text = file->text + token.offset;
        if (token.kind != TOKEN_COMMENT || token.length < 3)
            continue;
        RawComment *last = comments.count > 0 ? &comments.items[comments.count - 1] : NULL;
        bool is_doc = text[2] == '!' || text[2] == text[1];
        bool goes_on = last && text[1] == '/' && last->text[1] == '/' && token.line == last_line + 1;
        if (is_doc && goes_on)
            last->length = (size_t)(text + token.length - last->text);
        else if (is_doc)
            LIST_PUSH(reading->scratch, comments,
                      (RawComment){.text = text, .length = token.length, .location = {file, (int)token.line, 1}});
        if (is_doc)
            last_line = token.line;
    }
    nested_comments_unmask(file);
    for (size_t i = 0; i < comments.count; i++)
        if (!reading_place(reading, &comments.items[i], SYNTAX_COMMENT, error))
            return false;
    return true;
}

/* Sets `*page`, unless the file has been read before or makes no page of its own. */
static bool read_file(Reading *reading, const char *path, const char *relative, bool is_named, Symbol **page,
                      GError **error) {
    Model *model = reading->model;
    if (!g_hash_table_add(reading->page_files, arena_strdup(reading->scratch, path)))
        return true;
    g_autoptr(GError) unreadable = NULL;
    SourceFile *file = model_load_file(model, path, is_named ? error : &unreadable);
    if (unreadable)
        model_warn_left_out(model, path, unreadable);
    if (!file)
        return !is_named;
    file->language = LANGUAGE_MARKDOWN;
    g_hash_table_insert(reading->included, (char *)file->absolute, file);
    groups_begin_file(reading, file);
    if (has_extension(path, "dox"))
        return read_comment_file(reading, file, error);

    RawComment raw = {.text = file->text, .length = file->size, .location = {file, 1, 1}};
    *page = file->symbol = add_page(model, label_for(model->arena, relative), raw.location);
    (*page)->page_origin = PAGE_OF_FILE;
    LIST_PUSH(reading->scratch, raw.symbols, *page);
    if (!reading_place(reading, &raw, SYNTAX_PAGE, error))
        return false;
    groups_end_file(reading);
    take_title(model, *page);
    return true;
}

static bool is_index(const char *name) {
    return g_ascii_strcasecmp(name, "index.md") == 0 || g_ascii_strcasecmp(name, "README.md") == 0;
}

/* The index first, and then as a person would sort them: 2 before 10. */
static int compare_names(const void *left, const void *right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    int order = is_index(b) - is_index(a);
    return order ? order : strverscmp(a, b);
}

static bool list_folder(Reading *reading, const char *folder, StringList *names, GError **error) {
    if (!file_list_folder(reading->scratch, folder, names, error))
        return false;
    LIST_SORT(*names, compare_names);
    return true;
}

/* One warning stands for all the .rst files in a folder. */
static void warn_of_rst(Reading *reading, const char *folder, const StringList *names) {
    Model *model = reading->model;
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++)
        if (has_extension(names->items[i], "rst") && count++ == 0)
            first = arena_printf(reading->scratch, "%s/%s", folder, names->items[i]);
    if (!first)
        return;
    SourceFile *file = ARENA_NEW(model->arena, SourceFile);
    file->path = path_relative(model->arena, reading->settings->root, first);
    const char *which = count == 1 ? "this page is" : arena_printf(reading->scratch, "%zu pages here are", count);
    model_warn(model, (Location){file, 0, 0}, "rst-page", "%s left out: " RST_ADVICE, which);
}

/* The pages of an inner folder go below its index. The index of the outermost is the home page, if none is set. */
static bool read_folder(Reading *reading, const char *folder, const char *prefix, Symbol *parent, int depth,
                        GError **error) {
    StringList names = {0};
    if (depth > DEEPEST_FOLDER)
        return fail(error, "%s: folders of pages nest over %d deep", folder, DEEPEST_FOLDER);
    g_autoptr(GError) unreadable = NULL;
    if (!list_folder(reading, folder, &names, depth == 0 ? error : &unreadable) && depth == 0)
        return false;
    if (unreadable)
        model_warn_left_out(reading->model, folder, unreadable);
    warn_of_rst(reading, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        g_autofree char *path = g_build_filename(folder, name, NULL), *relative = g_build_filename(prefix, name, NULL);
        Symbol *page = NULL;
        bool is_folder = file_is_folder(path) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
        if (is_folder && !inputs_is_generated(path) && !read_folder(reading, path, relative, parent, depth + 1, error))
            return false;
        if (!is_folder && (is_markdown(name) || has_extension(name, "dox")) &&
            !read_file(reading, path, relative, false, &page, error))
            return false;
        if (!page)
            continue;
        page->parent = parent;
        if (i == 0 && is_index(name) && depth > 0)
            parent = page;
        else if (i == 0 && is_index(name) && !reading->model->home)
            reading->model->home = page;
    }
    return true;
}

static bool read_path(Reading *reading, const char *path, GError **error) {
    if (file_is_folder(path))
        return read_folder(reading, path, "", NULL, 0, error);
    g_autofree char *name = g_path_get_basename(path);
    Symbol *page = NULL;
    bool is_named = !string_list_contains(&reading->settings->input.found_pages, path);
    if (!read_file(reading, path, name, is_named, &page, error))
        return false;
    if (page && has_extension(name, "rst"))
        model_warn(reading->model, page->location, "rst-page", "this page is taken for Markdown: " RST_ADVICE);
    if (page && !reading->model->home && (path == reading->settings->input.home || is_index(name)))
        reading->model->home = page;
    return true;
}

bool pages_read(Reading *reading, GError **error) {
    const InputSettings *input = &reading->settings->input;
    if (input->home && !read_path(reading, input->home, error))
        return false;
    for (size_t i = 0; i < input->pages.count; i++)
        if (!read_path(reading, input->pages.items[i], error))
            return false;
    return true;
}

typedef struct {
    Model *model;
    Symbol *page; /* whose @subpage commands are being followed */
    GHashTable *placed;
} PageTree;

static void place(PageTree *tree, Symbol *page) {
    Model *model = tree->model;
    if (page == model->home || !g_hash_table_add(tree->placed, page))
        return;
    if (page->parent)
        LIST_PUSH(model->arena, page->parent->members, page);
    else
        LIST_PUSH(model->arena, model->pages, page);
}

static bool is_at_or_above(const Symbol *page, const Symbol *below) {
    while (below && below != page)
        below = below->parent;
    return below != NULL;
}

static void place_subpage(DocNode *node, void *context) {
    PageTree *tree = context;
    if (node->kind != DOC_LINK || node->number != LINK_SUBPAGE)
        return;
    const Symbol *home = tree->model->home;
    Symbol *child = lookup_labelled(tree->model, node->target, KIND_PAGE);
    if (!child || child == home || is_at_or_above(child, tree->page) || g_hash_table_contains(tree->placed, child))
        return;
    child->parent = tree->page == home ? NULL : tree->page;
    place(tree, child);
}

/* Pages that a @subpage names come first, in its order; the others keep the order in which they were read. */
void pages_arrange(Reading *reading) {
    Model *model = reading->model;
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    PageTree tree = {model, NULL, placed};
    SymbolList pages = {0};
    for (size_t i = 0; i < model->symbols.count; i++)
        if (model->symbols.items[i]->kind == KIND_PAGE)
            LIST_PUSH(reading->scratch, pages, model->symbols.items[i]);
    for (size_t i = 0; i < pages.count; i++) {
        Symbol *page = pages.items[i];
        tree.page = page;
        if (!page->title)
            page->title = page == model->home ? reading->settings->project.name : page->name;
        doc_walk(page->doc, place_subpage, &tree);
    }
    for (size_t i = 0; i < pages.count; i++)
        place(&tree, pages.items[i]);
}
