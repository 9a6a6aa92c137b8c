/* Writes the index of all the text, in pieces that a search fetches as it needs them.
 *
 * Pieces of words say which entries have each word, and are cut from the sorted vocabulary. Pieces of texts hold what
 * the entries say, for the passage that a result shows. */

#include "output/search/index.h"

#include <string.h>

enum { PIECE_SIZE = 48 << 10 };

/* A JSON array that is written out as one script after another. */
typedef struct {
    Folder *folder;
    const char *series; /* the pieces are named words-0, words-1 and so on */
    size_t count;       /* of the pieces written */
    GString *items;
} PieceWriter;

static void end_piece(PieceWriter *writer) {
    if (writer->items->len == 0)
        return;
    g_autofree char *name = g_strdup_printf("%s-%zu", writer->series, writer->count++);
    g_autofree char *path = g_strdup_printf("assets/search/%s.js", name);
    g_autofree char *start = g_strdup_printf("gantrydocSearchIndex.text.pieces[\"%s\"] = [", name);
    g_string_append(g_string_prepend(writer->items, start), "];\n");
    folder_write(writer->folder, path, writer->items->str, writer->items->len);
    g_string_truncate(writer->items, 0);
}

/* Makes room for another item, and returns whether that is the first of a piece. */
static bool begin_item(PieceWriter *writer) {
    if (writer->items->len >= PIECE_SIZE)
        end_piece(writer);
    if (writer->items->len == 0)
        return true;
    g_string_append(writer->items, ",\n");
    return false;
}

/* What one entry says, by field. */
typedef struct {
    GString *fields[FIELD_COUNT];
    TextField prose_goes_to;
} EntryText;

/* Appends with each run of white space as one space. */
static void append_spaced(GString *to, const char *text) {
    size_t length = to->len;
    char *bytes = g_string_set_size(to, length + strlen(text))->str;
    for (; *text; text++) {
        if (*text != ' ' && *text != '\t' && *text != '\n')
            bytes[length++] = *text;
        else if (length > 0 && bytes[length - 1] != ' ')
            bytes[length++] = ' ';
    }
    g_string_truncate(to, length);
}

static void gather_node(DocNode *node, void *context) {
    EntryText *text = context;
    GString *to = text->fields[node->kind == DOC_CODE_BLOCK ? FIELD_CODE : text->prose_goes_to];
    if (!doc_is_inline(node->kind) || node->kind == DOC_BREAK)
        append_spaced(to, " ");
    bool is_read =
        node->kind == DOC_TEXT || node->kind == DOC_CODE || node->kind == DOC_CODE_BLOCK || node->kind == DOC_ASIDE;
    if (is_read && node->text)
        append_spaced(to, node->text);
}

static void gather_comment(EntryText *text, const Doc *doc) {
    text->prose_goes_to = FIELD_BRIEF;
    doc_walk_node(doc->brief, gather_node, text);

    Doc rest = *doc;
    rest.brief = NULL;
    text->prose_goes_to = FIELD_PROSE;
    doc_walk(&rest, gather_node, text);
}

static void gather_section(EntryText *text, const DocNode *first_block) {
    text->prose_goes_to = FIELD_PROSE;
    for (const DocNode *node = first_block; node && node->kind != DOC_HEADING; node = node->next)
        doc_walk_node((DocNode *)node, gather_node, text);
}

/* A member is also known by its class, and a chapter by its file:
 *
 *   geo::Grid::resize  ->  Grid resize            manual/emulator.html, "With no GPU"  ->  emulator With no GPU */
static void gather_title(EntryText *text, const SearchEntry *entry) {
    const Symbol *symbol = entry->symbol;
    GString *title = text->fields[FIELD_TITLE];
    if (symbol && symbol->kind == KIND_PAGE) {
        const char *slash = strrchr(symbol->page, '/');
        g_string_append_printf(title, "%s ", slash ? slash + 1 : "");
    } else if (symbol && *entry->scope && symbol->parent && symbol_is_record(symbol->parent)) {
        g_string_append_len(title, symbol->parent->name, (gssize)strcspn(symbol->parent->name, "<"));
        g_string_append_c(title, ' ');
    }
    g_string_append(title, entry->name);
}

/* `indexed` holds the comments that an entry has been found by. Its copies, in other classes, would only repeat it. */
static void gather_entry(EntryText *text, const SearchEntry *entry, GHashTable *indexed) {
    for (int field = 0; field < FIELD_COUNT; field++)
        g_string_truncate(text->fields[field], 0);
    gather_title(text, entry);

    const Doc *doc = entry->symbol ? entry->symbol->doc : NULL;
    if (entry->first_block) {
        text->prose_goes_to = FIELD_BRIEF;
        doc_walk_node(doc ? doc->brief : NULL, gather_node, text);
        gather_section(text, entry->first_block);
    } else if (doc && !g_hash_table_contains(indexed, doc)) {
        gather_comment(text, doc);
        if (!entry->symbol->is_detail)
            g_hash_table_add(indexed, (void *)doc);
    }
}

/* Adds each entry's words to the index, and appends to the table the first row of each piece of texts. */
static void write_texts(GString *table, const SearchEntryList *entries, WordIndex *words, Folder *folder) {
    g_autoptr(GString) items = g_string_new(NULL), title = g_string_new(NULL), brief = g_string_new(NULL);
    g_autoptr(GString) prose = g_string_new(NULL), code = g_string_new(NULL);
    g_autoptr(GHashTable) indexed = g_hash_table_new(NULL, NULL);
    PieceWriter writer = {folder, "texts", .items = items};
    EntryText text = {.fields = {title, brief, prose, code}};

    for (unsigned row = 0; row < entries->count; row++) {
        gather_entry(&text, &entries->items[row], indexed);
        for (int field = 0; field < FIELD_COUNT; field++)
            word_index_add(words, field, text.fields[field]->str);
        word_index_end_entry(words, row);

        g_autofree char *whole = g_strjoin(" ", brief->str, prose->str, code->str, NULL);
        if (begin_item(&writer))
            compact_number(table, row);
        compact_string(items, g_strstrip(whole));
    }
    end_piece(&writer);
}

/* Appends to the table the first word of each piece. */
static void write_words(GString *table, WordIndex *index, Folder *folder) {
    g_autoptr(GString) items = g_string_new(NULL);
    PieceWriter writer = {folder, "words", .items = items};
    IndexedWordList words = word_index_words(index);
    for (size_t i = 0; i < words.count; i++) {
        const IndexedWord *word = words.items[i];
        if (begin_item(&writer))
            compact_string(table, word->text);
        compact_open_array(items);
        compact_string(items, word->text);
        compact_open_array(items);
        g_string_append_len(items, word->postings, word->size - 1);
        compact_close_array(items);
        compact_close_array(items);
    }
    end_piece(&writer);
}

void write_text_index(GString *table, const SearchEntryList *entries, Folder *folder, Arena *arena) {
    WordIndex *words = word_index_new(arena);
    g_string_append(table, "{\"stopWords\":");
    compact_string(table, stop_words);
    g_string_append(table, ",\"firstRows\":[");
    write_texts(table, entries, words, folder);
    g_string_append(table, "],\"firstWords\":[");
    write_words(table, words, folder);
    g_string_append(table, "],\"pieces\":{}}");
}
