/* Reads a BibTeX database. */
#include "passes/appendix/bibtex.h"

#include <string.h>

/* A value that doubles with each @string that it is made of would otherwise fill the memory. */
enum { LONGEST_VALUE = 1 << 16 };

#define SPACES " \t\n"

typedef struct {
    Arena *arena;
    const char *at;
    GHashTable *abbreviations; /* from @string */
} BibReader;

/* Passes over white space, and then over `sign` if that comes next. */
static bool take(BibReader *reader, char sign) {
    reader->at += strspn(reader->at, SPACES);
    if (*reader->at != sign)
        return false;
    reader->at++;
    return true;
}

static const char *take_word(BibReader *reader, const char *delimiters) {
    reader->at += strspn(reader->at, SPACES);
    size_t length = strcspn(reader->at, delimiters);
    reader->at += length;
    return arena_take(reader->arena, g_ascii_strdown(reader->at - length, (gssize)length));
}

static const char *take_name(BibReader *reader) {
    return take_word(reader, SPACES "\"#%'(),={}@");
}

/* Appends all up to a `closer` that is outside braces. Fails at the next entry, if the closer was left out. */
static bool take_until(BibReader *reader, char closer, GString *value) {
    for (int depth = 0; *reader->at && !g_str_has_prefix(reader->at, "\n@"); reader->at++) {
        if (depth == 0 && *reader->at == closer) {
            reader->at++;
            return true;
        }
        depth += (*reader->at == '{') - (*reader->at == '}');
        g_string_append_c(value, *reader->at);
    }
    return false;
}

/* `{In braces} # " in quotes" # abbreviation # 1984`; NULL if it is malformed. */
static const char *take_value(BibReader *reader) {
    g_autoptr(GString) value = g_string_new(NULL);
    do {
        if (take(reader, '{') || take(reader, '"')) {
            if (!take_until(reader, reader->at[-1] == '{' ? '}' : '"', value))
                return NULL;
            continue;
        }
        const char *name = take_name(reader);
        const char *meaning = g_hash_table_lookup(reader->abbreviations, name);
        if (!*name)
            return NULL;
        g_string_append(value, meaning ? meaning : name);
    } while (value->len <= LONGEST_VALUE && take(reader, '#'));
    return value->len <= LONGEST_VALUE ? arena_strdup(reader->arena, value->str) : NULL;
}

/* `name = value, name = value,` and the bracket that ends the entry. */
static bool take_fields(BibReader *reader, char closer, GHashTable *fields) {
    while (!take(reader, closer)) {
        const char *name = take_name(reader);
        const char *value = take(reader, '=') ? take_value(reader) : NULL;
        if (!value)
            return false;
        g_hash_table_insert(fields, (char *)name, (char *)value);
        take(reader, ',');
    }
    return true;
}

/* What follows an @. Outside entries all text is comment, so an @ with no bracket after its word is one too. */
static bool take_entry(BibReader *reader, GHashTable *entries) {
    const char *type = take_name(reader);
    bool is_ignored = strcmp(type, "comment") == 0 || strcmp(type, "preamble") == 0;
    if (is_ignored || !(take(reader, '{') || take(reader, '(')))
        return true;
    char closer = reader->at[-1] == '{' ? '}' : ')';
    if (strcmp(type, "string") == 0)
        return take_fields(reader, closer, reader->abbreviations);

    const char *key = take_word(reader, SPACES ",})");
    GHashTable *fields = arena_table(reader->arena);
    take(reader, ',');
    if (!take_fields(reader, closer, fields))
        return false;
    g_hash_table_insert(entries, (char *)key, fields);
    return true;
}

void bibtex_read(Model *model, const SourceFile *file, GHashTable *entries) {
    BibReader reader = {model->arena, file->text, arena_table(model->arena)};
    Location location = {file, .line = 1};
    const char *counted = file->text;
    for (const char *start; (start = strchr(reader.at, '@'));) {
        for (; counted < start; counted++)
            location.line += *counted == '\n';
        reader.at = start + 1;
        if (!take_entry(&reader, entries))
            model_warn(model, location, "citation",
                       "this entry is passed over, since a brace, a quote or a field's value is missing or too long");
    }
}
