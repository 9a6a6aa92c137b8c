/* Splits texts into words, and notes for each word the entries that have it. */

#include "output/search/index.h"

#include <string.h>

enum {
    LONGEST_WORD = 80,
    MOST_POSITIONS = 12, /* of one word in one entry */
    FIELD_GAP = 8,       /* keeps the last word of one field from making a phrase with the first of the next */
    TYPICAL_PROSE = 60,  /* in words */
    RECENT_WORDS = 4096,
};

const char stop_words[] = "a an and are as at be by can do does how i in into is it its my of on or s that the their "
                          "then there these this was what which will with";

/* A word's occurrences in the entry that is being read. */
typedef struct {
    IndexedWord *word;
    unsigned counts[FIELD_COUNT];
    unsigned positions[MOST_POSITIONS], position_count;
} Tally;

struct WordIndex {
    Arena *arena;
    GHashTable *by_text;
    IndexedWord *recent[RECENT_WORDS]; /* by a hash of their text; most of a text is a few words, over and over */
    IndexedWordList words;             /* all but the stop words */

    /* In the entry that is being read. */
    LIST(Tally) tallies;
    unsigned position, lengths[FIELD_COUNT];
};

static void free_postings(void *data) {
    const WordIndex *index = data;
    for (size_t i = 0; i < index->words.count; i++)
        g_free(index->words.items[i]->postings);
}

static IndexedWord *add_word(WordIndex *index, const char *text) {
    IndexedWord *word = ARENA_NEW(index->arena, IndexedWord);
    word->text = arena_strdup(index->arena, text);
    g_hash_table_insert(index->by_text, (char *)word->text, word);
    return word;
}

WordIndex *word_index_new(Arena *owner) {
    Arena *arena = arena_own(owner, arena_new(), (GDestroyNotify)arena_free);
    WordIndex *index = arena_own(owner, ARENA_NEW(arena, WordIndex), free_postings);
    index->arena = arena;
    index->by_text = arena_table(arena);
    g_auto(GStrv) stops = g_strsplit(stop_words, " ", -1);
    for (char **text = stops; *text; text++)
        add_word(index, *text)->is_stop_word = true;
    return index;
}

static IndexedWord *find_word(WordIndex *index, const char *lower) {
    IndexedWord *word = g_hash_table_lookup(index->by_text, lower);
    if (!word) {
        word = add_word(index, lower);
        LIST_PUSH(index->arena, index->words, word);
    }
    return word;
}

/* Finds the word that is written so in any case, or adds it. */
static IndexedWord *word_written_as(WordIndex *index, const char *start, size_t length) {
    char lower[LONGEST_WORD + 1];
    unsigned hash = 0, all_bits = 0;
    for (size_t i = 0; i < length; i++) {
        lower[i] = (char)(g_ascii_isupper(start[i]) ? start[i] - 'A' + 'a' : start[i]);
        unsigned char byte = (unsigned char)lower[i];
        hash = hash * 31 + byte;
        all_bits |= byte;
    }
    lower[length] = '\0';
    if (all_bits >= 0x80) {
        g_autofree char *folded = g_utf8_strdown(lower, -1);
        return find_word(index, folded);
    }
    IndexedWord **recent = &index->recent[hash % RECENT_WORDS];
    if (!*recent || strcmp((*recent)->text, lower) != 0)
        *recent = find_word(index, lower);
    return *recent;
}

static Tally *find_tally(WordIndex *index, IndexedWord *word) {
    if (word->tally >= index->tallies.count || index->tallies.items[word->tally].word != word) {
        word->tally = index->tallies.count;
        LIST_PUSH(index->arena, index->tallies, (Tally){.word = word});
    }
    return &index->tallies.items[word->tally];
}

/* Notes a word at the present position. Returns false for one that isn't indexed. */
static bool note_word(WordIndex *index, TextField field, const char *start, const char *end) {
    size_t length = (size_t)(end - start);
    if (length == 0 || length > LONGEST_WORD)
        return false;
    IndexedWord *word = word_written_as(index, start, length);
    if (word->is_stop_word)
        return false;
    Tally *tally = find_tally(index, word);
    if (tally->position_count < MOST_POSITIONS)
        tally->positions[tally->position_count++] = index->position;
    tally->counts[field]++;
    return true;
}

static void add_part(WordIndex *index, TextField field, const char *start, const char *end) {
    if (note_word(index, field, start, end)) {
        index->position++;
        index->lengths[field]++;
    }
}

/* Whether a capital that isn't the first letter starts a part, as the H and the P of readHTMLPage do. */
static bool is_hump(const char *at) {
    if (!g_ascii_isupper(at[0]))
        return false;
    return g_ascii_islower(at[-1]) || (g_ascii_isupper(at[-1]) && g_ascii_islower(at[1]));
}

/* An identifier is found whole, and by its parts:
 *
 *   read_HTMLPage  ->  read_htmlpage, read, html, page
 *
 * A title is not noted whole, since the index of names has it. */
static void add_identifier(WordIndex *index, TextField field, const char *start, const char *end) {
    const char *part = start;
    for (const char *at = start; at < end; at++) {
        bool is_joint = *at == '_' || (at > part && is_hump(at));
        if (!is_joint)
            continue;
        if (part == start && field != FIELD_TITLE)
            note_word(index, field, start, end);
        add_part(index, field, part, at);
        part = *at == '_' ? at + 1 : at;
    }
    add_part(index, field, part, end);
}

/* Chinese and Japanese put no spaces between words, so each character is one, and their words are found as phrases. */
static bool is_word_by_itself(gunichar character) {
    GUnicodeScript script = g_unichar_get_script(character);
    return script == G_UNICODE_SCRIPT_HAN || script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA;
}

/* Returns `start` if no word starts there. Bytes that aren't UTF-8 belong to none. */
static const char *end_of_word(const char *start) {
    for (const char *at = start;; at = g_utf8_next_char(at)) {
        while (g_ascii_isalnum(*at) || *at == '_')
            at++;
        if ((unsigned char)*at < 0x80)
            return at;
        gunichar character = g_utf8_get_char_validated(at, -1);
        if (!g_unichar_validate(character))
            return at;
        if (is_word_by_itself(character))
            return at == start ? g_utf8_next_char(at) : at;
        if (!g_unichar_isalnum(character) && !g_unichar_ismark(character))
            return at;
    }
}

void word_index_add(WordIndex *index, TextField field, const char *text) {
    while (*text) {
        const char *end = end_of_word(text);
        if (end > text)
            add_identifier(index, field, text, end);
        text = MAX(end, text + 1);
    }
    index->position += FIELD_GAP;
}

/* How much the entry is about this word, from 1 to 99. It is BM25F's measure: a word counts for more in a more
 * prominent field, for less in a long one, and for less each time that it is repeated. */
static unsigned strength_of(const WordIndex *index, const Tally *tally) {
    static const struct {
        double weight, typical_length;
    } fields[FIELD_COUNT] = {
        [FIELD_TITLE] = {5, 2},
        [FIELD_BRIEF] = {2.5, 8},
        [FIELD_PROSE] = {0.7, TYPICAL_PROSE},
        [FIELD_CODE] = {0.15, TYPICAL_PROSE},
    };
    double frequency = 0;
    for (int field = 0; field < FIELD_COUNT; field++) {
        if (tally->counts[field] == 0)
            continue;
        double relative_length = index->lengths[field] / fields[field].typical_length;
        frequency += tally->counts[field] * fields[field].weight / (0.5 + 0.5 * relative_length);
    }
    return 1 + (unsigned)(98 * frequency / (frequency + 2));
}

/* Most words are in one entry, and a GString would take several times the room of their postings. */
static void append_postings(IndexedWord *word, const char *text, unsigned length) {
    enum { LEAST_ROOM = 24 };
    if (word->size + length > word->room) {
        word->room = MAX(word->size + word->size / 2 + length, LEAST_ROOM);
        word->postings = g_realloc(word->postings, word->room);
    }
    memcpy(word->postings + word->size, text, length);
    word->size += length;
}

static void add_posting(const WordIndex *index, const Tally *tally, unsigned row) {
    char text[(3 + MOST_POSITIONS) * LONGEST_ITEM];
    char *end = compact_spell_item(text, row - tally->word->last_row);
    end = compact_spell_item(end, strength_of(index, tally));
    end = compact_spell_item(end, tally->position_count);
    for (unsigned i = 0; i < tally->position_count; i++)
        end = compact_spell_item(end, tally->positions[i]);
    append_postings(tally->word, text, (unsigned)(end - text));
    tally->word->last_row = row;
}

void word_index_end_entry(WordIndex *index, unsigned row) {
    for (size_t i = 0; i < index->tallies.count; i++)
        add_posting(index, &index->tallies.items[i], row);
    index->tallies.count = 0;
    index->position = 0;
    memset(index->lengths, 0, sizeof index->lengths);
}

static int compare_words(const void *first, const void *second) {
    return strcmp((*(IndexedWord *const *)first)->text, (*(IndexedWord *const *)second)->text);
}

IndexedWordList word_index_words(WordIndex *index) {
    LIST_SORT(index->words, compare_words);
    return index->words;
}
