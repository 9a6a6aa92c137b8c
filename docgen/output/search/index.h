/* What the files that write the search index share. theme/script/search-index.js describes its form. */

#pragma once

#include "output/search/compact.h"
#include "output/search/search.h"

/* One thing that a search can find: a symbol, a section of the manual, or one of the site's lists. */
typedef struct {
    const char *name, *scope, *kind, *url; /* The scope ends in its separator: geo:: */
    const Symbol *symbol;                  /* NULL for a section or a list */
    int weight;                            /* how much it is wanted, beside others that fit a query as well */
    const DocNode *first_block;            /* Of a chapter or section: its blocks, up to the next heading. */
} SearchEntry;

typedef LIST(SearchEntry) SearchEntryList;

/* ---- entries.c, weights.c ---- */

SearchEntryList list_search_entries(const Site *site, Arena *arena);
void weigh_search_entries(SearchEntryList *entries);

/* ---- names.c, types.c ---- */

/* Texts that many rows share, and refer to by number. */
typedef struct {
    Arena *arena;
    StringList list;
    GHashTable *numbers;
} SharedTexts;

/* Appends the text's number. The text must outlive `texts`. */
void append_shared_text(GString *out, SharedTexts *texts, const char *text);

/* Appends to a function's row the types that it takes and the types that it gives. */
void append_search_types(GString *row, SharedTexts *texts, const Symbol *function);

/* Appends a pair of names for each alias: its own, and that of the type which it stands for. */
void append_search_aliases(GString *out, const Model *model);

/* ---- text.c, words.c ---- */

/* Writes the pieces of the text index, and appends to `table` the object by which a search finds them. */
void write_text_index(GString *table, const SearchEntryList *entries, Folder *folder, Arena *arena);

/* Which words each entry has, and where. */
typedef struct WordIndex WordIndex;

/* Where in an entry a text stands, which decides how much its words count. */
typedef enum { FIELD_TITLE, FIELD_BRIEF, FIELD_PROSE, FIELD_CODE, FIELD_COUNT } TextField;

WordIndex *word_index_new(Arena *owner);
void word_index_add(WordIndex *index, TextField field, const char *text);

/* What was added since the last call belongs to the entry with this number. The numbers must rise. */
void word_index_end_entry(WordIndex *index, unsigned row);

/* A word, and the entries that have it. */
typedef struct {
    const char *text;
    char *postings; /* The items of a JSON array, each followed by a comma. It doesn't end in a NUL. */
    unsigned size, room;
    unsigned last_row; /* of the latest entry among them */
    bool is_stop_word;
    unsigned tally; /* where the index last counted the word's occurrences */
} IndexedWord;

typedef LIST(IndexedWord *) IndexedWordList;

/* In the order of their bytes. */
IndexedWordList word_index_words(WordIndex *index);

/* The words that are too common to be indexed, with spaces between them. */
extern const char stop_words[];
