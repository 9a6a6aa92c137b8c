/* The lines of a comment without its markers, each knowing where it came from. */

#pragma once

#include "comment/comment.h"

#include <string.h>

enum { CODE_INDENT = 4 };

typedef struct {
    GString *chars;  /* Valid UTF-8 without control characters. Every line ends in a newline. */
    GArray *origins; /* For each line, the Location of its first character. */
    GPtrArray *rst;  /* The blocks that text_rewrite_rst() has replaced, as RstBlocks; or NULL. */
} Text;

/* Its place in the text is marked by the command \irst with its index. */
typedef struct {
    int last_line;
    char source[];
} RstBlock;

Text text_new(void);
void text_clear(Text *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Text, text_clear)

/* Ends the line that is being written. */
void text_end_line(Text *text, Location origin);

Location text_origin(const Text *text, size_t line);

Text text_from_source(const char *source, size_t length, Location start, CommentSyntax syntax);

/* The width of the white space at the start of `line`; sets `*rest`, unless NULL, to what follows it. */
int text_indent(const char *line, const char **rest);

/* Expands the aliases in `text` that start with one of `signs`. Past a limit, it records a flaw and leaves `text` as
 * it was. */
void text_expand_aliases(Text *text, GHashTable *aliases, const char *signs, Arena *arena, ParsedComment *parsed);

/* Replaces each @includedoc and its like by the text that it names. */
void text_include_shared(Text *text, const CommentDialect *dialect, Arena *arena, ParsedComment *parsed);

/* Rewrites each @rst block in `text` as Markdown with commands, line for line. */
void text_rewrite_rst(Text *text, Arena *arena, ParsedComment *parsed);

/* The same for a text that is all reStructuredText. */
void text_rewrite_all_rst(Text *text, Arena *arena, ParsedComment *parsed);

/* The end of the code that starts at `at`, in which commands mean nothing; or `at` itself. */
const char *skip_code(const char *at);

/* The end of the path or quoted word that starts at `at` and is text throughout, whatever signs it holds; or `at`. */
const char *skip_literal(const char *at);

/* Appends the reStructuredText from `start` to `end`, rewritten; newlines stay where they are. */
void rst_rewrite_inlines(GString *out, const char *start, const char *end);

static inline bool is_word_char(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

/* Also of a word in another script. */
static inline bool is_name_char(char c) {
    return is_word_char(c) || (c & 0x80);
}

static inline bool is_command_sign(char c) {
    return c == '\\' || c == '@';
}

static inline const char *skip_word(const char *at) {
    while (is_word_char(*at))
        at++;
    return at;
}

static inline const char *skip_spaces(const char *at) {
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static inline const char *line_end(const char *at) {
    return strchrnul(at, '\n');
}

static inline const char *next_line(const char *at) {
    at = line_end(at);
    return *at ? at + 1 : at;
}

static inline bool is_blank_line(const char *at) {
    at = skip_spaces(at);
    return *at == '\n' || !*at;
}

static inline bool starts_with(const char *at, const char *prefix) {
    return strncmp(at, prefix, strlen(prefix)) == 0;
}

/* Whether `at` is the command `name`, after either sign. */
static inline bool is_command(const char *at, const char *name) {
    return is_command_sign(*at) && starts_with(at + 1, name) && !is_word_char(at[1 + strlen(name)]);
}
